//! Putting a party's comments back into its text, each by the part that it stood by.

use std::collections::HashMap;

use super::outline::{Level, Part, comments_outside, key};
use super::write::INDENT;
use crate::model::{Comment, Comments, Holder, Hop, Party, Stack, Stance};

/// How a comment is set. Those at one place in the text go in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Setting {
    /// After a value, with the line going on.
    Close,
    /// It ends the line. Nothing can follow a `//` comment, so those come last.
    Trailing {
        is_line: bool,
    },
    /// Indented as what follows it, or one level more.
    Alone {
        is_deeper: bool,
    },
    Leading,
}

/// `text` is the party's, with no comments.
pub fn weave(text: String, party: &Party) -> String {
    let has_any = |comments: &Comments| !comments.all().is_empty();
    if !has_any(&party.comments) && !party.holders().any(is_commented) {
        return text;
    }
    let start = comments_outside(&text, 0).1;
    let mut loom = Loom { text: &text, levels: HashMap::new(), placed: Vec::new() };
    let end = loom.level(start).end;
    let root = Part { span: 0..end + 1, inside: Some(start..end), ..Part::default() };
    loom.place_all(&party.comments, &root);
    let lists = ["creatures", "vehicles", "places"].map(|list| loom.elements(&root, list));
    for (holder, part) in party.holders().zip(lists.concat()) {
        if is_commented(holder) {
            loom.place_all(&holder.comments, &part);
            loom.place_stacks(&holder.items, &part, "items");
        }
    }
    loom.finish()
}

fn is_commented(holder: &Holder) -> bool {
    !holder.comments.all().is_empty() || holder.stacks().any(|own| !own.comments.all().is_empty())
}

struct Loom<'a> {
    text: &'a str,
    /// Those that have been read, by where they start.
    levels: HashMap<usize, Level<'a>>,
    placed: Vec<(usize, Setting, &'a str)>,
}

impl<'a> Loom<'a> {
    fn level(&mut self, start: usize) -> &Level<'a> {
        self.levels.entry(start).or_insert_with(|| Level::at(self.text, start))
    }

    /// An element that has shifted is the nearest with its key.
    fn follow(&mut self, from: &Part<'a>, hop: &Hop) -> Option<Part<'a>> {
        let (text, parts) = (self.text, &self.level(from.inside.as_ref()?.start).parts);
        let found = match hop {
            Hop::Field(name) => parts.iter().find(|part| part.field == Some(name)),
            Hop::Element { index, key: wanted } => {
                let near = |by| [index.checked_add(by), index.checked_sub(by)];
                let near = (0..=parts.len().max(*index)).flat_map(near).flatten();
                let is_meant =
                    |part: &&Part<'_>| wanted.as_ref().is_none_or(|own| **own == key(text, part));
                near.filter_map(|index| parts.get(index)).find(is_meant)
            }
        };
        found.cloned()
    }

    fn elements(&mut self, of: &Part<'a>, list: &str) -> Vec<Part<'a>> {
        let inside = self.follow(of, &Hop::Field(list.into())).and_then(|list| list.inside);
        inside.map_or(Vec::new(), |inside| Level::at(self.text, inside.start).parts)
    }

    fn place_stacks(&mut self, stacks: &'a [Stack], of: &Part<'a>, list: &str) {
        let parts = if stacks.is_empty() { Vec::new() } else { self.elements(of, list) };
        for (stack, part) in stacks.iter().zip(parts) {
            self.place_all(&stack.comments, &part);
            self.place_stacks(&stack.attached, &part, "attached");
            self.place_stacks(&stack.contents, &part, "contents");
        }
    }

    /// One whose part has gone stays with what that was in.
    fn place_all(&mut self, comments: &'a Comments, keeper: &Part<'a>) {
        for Comment { path, stance, text } in comments.all() {
            let (mut part, mut stance) = (keeper.clone(), *stance);
            for hop in path {
                let Some(next) = self.follow(&part, hop) else {
                    stance = match (hop, stance) {
                        (Hop::Element { .. }, _) => Stance::Closing,
                        _ if part.span.start == 0 => Stance::Closing,
                        (_, Stance::Beside | Stance::After | Stance::Opening) => Stance::Beside,
                        _ => Stance::Above,
                    };
                    break;
                };
                part = next;
            }
            let (at, setting) = self.spot(&part, stance, text.starts_with("//"));
            self.placed.push((at, setting, text));
        }
    }

    fn spot(&self, part: &Part<'_>, stance: Stance, is_line: bool) -> (usize, Setting) {
        let (span, trailing) = (&part.span, Setting::Trailing { is_line });
        let (first_line, rest) = (self.text[span.clone()].find('\n'), &self.text[span.end..]);
        match (stance, &part.inside, first_line) {
            (Stance::Above, ..) | (Stance::Closing, None, _) => {
                (span.start, Setting::Alone { is_deeper: false })
            }
            (Stance::Before, ..) => (span.start, Setting::Leading),
            (Stance::Opening, Some(inside), _) => (inside.start, trailing),
            (Stance::Closing, Some(inside), _) => (inside.end, Setting::Alone { is_deeper: true }),
            (Stance::Beside, _, Some(length)) => (span.start + length, trailing),
            _ if span.start == 0 => (span.end, Setting::Alone { is_deeper: false }),
            _ if is_line || rest.starts_with(",\n") => {
                (span.end + usize::from(rest.starts_with(',')), trailing)
            }
            _ => (span.end, Setting::Close),
        }
    }

    /// That of a line that starts with what is at `at`: deeper, if it is the rest of a broken one.
    fn indent(&self, at: usize) -> String {
        let line = self.text[..at].rsplit('\n').next().unwrap_or("");
        let (words, rest) = (line.trim_start(), &self.text[at..]);
        let is_rest = !words.is_empty() && !rest.starts_with([')', ']', '\n']);
        line[..line.len() - words.len()].to_owned() + if is_rest { INDENT } else { "" }
    }

    fn finish(mut self) -> String {
        let mut placed = std::mem::take(&mut self.placed);
        placed.sort_by_key(|&(at, setting, _)| (at, setting));
        let (mut out, mut done, mut is_line_over) =
            (String::with_capacity(self.text.len()), 0, false);
        let start_line = |out: &mut String, indent: &str| {
            out.truncate(out.trim_end_matches(' ').len());
            *out += if out.is_empty() || out.ends_with('\n') { "" } else { "\n" };
            *out += indent;
        };
        for (at, setting, comment) in
            placed.into_iter().chain([(self.text.len(), Setting::Leading, "")])
        {
            let mut between = &self.text[done..at];
            if is_line_over && (at > done || setting == Setting::Leading) {
                if !between.starts_with('\n') {
                    start_line(&mut out, &self.indent(done));
                    between = between.trim_start_matches(' ');
                }
                is_line_over = false;
            }
            out += between;
            match setting {
                Setting::Close | Setting::Trailing { .. } => out.push(' '),
                Setting::Alone { is_deeper } => {
                    start_line(&mut out, &(self.indent(at) + if is_deeper { INDENT } else { "" }))
                }
                Setting::Leading => {}
            }
            out += comment;
            out += if setting == Setting::Leading && !comment.is_empty() { " " } else { "" };
            is_line_over |= matches!(setting, Setting::Trailing { .. } | Setting::Alone { .. });
            done = at;
        }
        out
    }
}
