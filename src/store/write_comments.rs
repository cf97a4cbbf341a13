//! Putting a party's comments back into its text, each beside the part that it was written by.

use std::collections::HashMap;

use super::outline::{Bracketed, RonPart, comments_outside, key};
use super::write::INDENT;
use crate::model::{Comment, CommentPosition, Comments, Holder, Party, PathStep, Stack};

/// How a comment is laid out. Comments at the same position in the text are written in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum CommentLayout {
    /// After a value, with the line continuing.
    Close,
    /// At the end of the line. Nothing can follow a `//` comment, so those come last.
    Trailing {
        is_line: bool,
    },
    /// On its own line, indented like what follows it or one level more.
    Alone {
        is_deeper: bool,
    },
    Leading,
}

/// Inserts the party's comments into `text`, which is the party written without them.
pub fn insert_comments(text: String, party: &Party) -> String {
    let has_any = |comments: &Comments| !comments.all().is_empty();
    if !has_any(&party.comments) && !party.holders().any(is_commented) {
        return text;
    }
    let start = comments_outside(&text, 0).1;
    let mut placer = CommentPlacer { text: &text, levels: HashMap::new(), placed: Vec::new() };
    let end = placer.level(start).end;
    let root = RonPart { span: 0..end + 1, inside: Some(start..end), ..RonPart::default() };
    placer.place_all(&party.comments, &root);
    let lists = ["creatures", "vehicles", "places"].map(|list| placer.elements(&root, list));
    for (holder, part) in party.holders().zip(lists.concat()) {
        if is_commented(holder) {
            placer.place_all(&holder.comments, &part);
            placer.place_stacks(&holder.stacks, &part, "items");
        }
    }
    placer.finish()
}

fn is_commented(holder: &Holder) -> bool {
    !holder.comments.all().is_empty()
        || holder.all_stacks().any(|stack| !stack.comments.all().is_empty())
}

struct CommentPlacer<'a> {
    text: &'a str,
    /// The levels of brackets that have been read, keyed by where they start.
    levels: HashMap<usize, Bracketed<'a>>,
    placed: Vec<(usize, CommentLayout, &'a str)>,
}

impl<'a> CommentPlacer<'a> {
    fn level(&mut self, start: usize) -> &Bracketed<'a> {
        self.levels.entry(start).or_insert_with(|| Bracketed::at(self.text, start))
    }

    /// Follows one step of a path. If an element has moved, it finds the nearest one with the same
    /// key.
    fn follow(&mut self, from: &RonPart<'a>, step: &PathStep) -> Option<RonPart<'a>> {
        let text = self.text;
        let parts = &self.level(from.inside.as_ref()?.start).parts;
        let found = match step {
            PathStep::Field(name) => parts.iter().find(|part| part.field == Some(name)),
            PathStep::Element { index, key: wanted } => {
                let near = |by| [index.checked_add(by), index.checked_sub(by)];
                let near = (0..=parts.len().max(*index)).flat_map(near).flatten();
                let is_meant = |part: &&RonPart<'_>| {
                    wanted.as_ref().is_none_or(|wanted_key| **wanted_key == key(text, part))
                };
                near.filter_map(|index| parts.get(index)).find(is_meant)
            }
        };
        found.cloned()
    }

    fn elements(&mut self, of: &RonPart<'a>, list: &str) -> Vec<RonPart<'a>> {
        let inside = self.follow(of, &PathStep::Field(list.into())).and_then(|list| list.inside);
        inside.map_or(Vec::new(), |inside| Bracketed::at(self.text, inside.start).parts)
    }

    fn place_stacks(&mut self, stacks: &'a [Stack], of: &RonPart<'a>, list: &str) {
        let parts = if stacks.is_empty() { Vec::new() } else { self.elements(of, list) };
        for (stack, part) in stacks.iter().zip(parts) {
            self.place_all(&stack.comments, &part);
            self.place_stacks(&stack.attached, &part, "attached");
            self.place_stacks(&stack.contents, &part, "contents");
        }
    }

    /// Places comments. A comment whose part is gone stays with whatever that part was in.
    fn place_all(&mut self, comments: &'a Comments, commented: &RonPart<'a>) {
        for Comment { path, position, text } in comments.all() {
            let mut part = commented.clone();
            let mut position = *position;
            for step in path {
                let Some(next) = self.follow(&part, step) else {
                    position = match (step, position) {
                        (PathStep::Element { .. }, _) => CommentPosition::Closing,
                        _ if part.span.start == 0 => CommentPosition::Closing,
                        (
                            _,
                            CommentPosition::Beside
                            | CommentPosition::After
                            | CommentPosition::Opening,
                        ) => CommentPosition::Beside,
                        _ => CommentPosition::Above,
                    };
                    break;
                };
                part = next;
            }
            let (index, layout) = self.spot(&part, position, text.starts_with("//"));
            self.placed.push((index, layout, text));
        }
    }

    fn spot(
        &self,
        part: &RonPart<'_>,
        position: CommentPosition,
        is_line: bool,
    ) -> (usize, CommentLayout) {
        let span = &part.span;
        let trailing = CommentLayout::Trailing { is_line };
        let first_line = self.text[span.clone()].find('\n');
        let rest = &self.text[span.end..];
        match (position, &part.inside, first_line) {
            (CommentPosition::Above, ..) | (CommentPosition::Closing, None, _) => {
                (span.start, CommentLayout::Alone { is_deeper: false })
            }
            (CommentPosition::Before, ..) => (span.start, CommentLayout::Leading),
            (CommentPosition::Opening, Some(inside), _) => (inside.start, trailing),
            (CommentPosition::Closing, Some(inside), _) => {
                (inside.end, CommentLayout::Alone { is_deeper: true })
            }
            (CommentPosition::Beside, _, Some(length)) => (span.start + length, trailing),
            _ if span.start == 0 => (span.end, CommentLayout::Alone { is_deeper: false }),
            _ if is_line || rest.starts_with(",\n") => {
                (span.end + usize::from(rest.starts_with(',')), trailing)
            }
            _ => (span.end, CommentLayout::Close),
        }
    }

    /// The indent for a new line that starts with the text at `at`. It is one level deeper if that
    /// text continues a broken line.
    fn indent(&self, index: usize) -> String {
        let line = self.text[..index].rsplit('\n').next().unwrap_or("");
        let words = line.trim_start();
        let rest = &self.text[index..];
        let is_rest = !words.is_empty() && !rest.starts_with([')', ']', '\n']);
        line[..line.len() - words.len()].to_owned() + if is_rest { INDENT } else { "" }
    }

    fn finish(mut self) -> String {
        let mut placed = std::mem::take(&mut self.placed);
        placed.sort_by_key(|&(index, layout, _)| (index, layout));
        let mut out = String::with_capacity(self.text.len());
        let mut done = 0;
        let mut is_line_over = false;
        let start_line = |out: &mut String, indent: &str| {
            out.truncate(out.trim_end_matches(' ').len());
            *out += if out.is_empty() || out.ends_with('\n') { "" } else { "\n" };
            *out += indent;
        };
        for (index, layout, comment) in
            placed.into_iter().chain([(self.text.len(), CommentLayout::Leading, "")])
        {
            let mut between = &self.text[done..index];
            if is_line_over && (index > done || layout == CommentLayout::Leading) {
                if !between.starts_with('\n') {
                    start_line(&mut out, &self.indent(done));
                    between = between.trim_start_matches(' ');
                }
                is_line_over = false;
            }
            out += between;
            match layout {
                CommentLayout::Close | CommentLayout::Trailing { .. } => out.push(' '),
                CommentLayout::Alone { is_deeper } => start_line(
                    &mut out,
                    &(self.indent(index) + if is_deeper { INDENT } else { "" }),
                ),
                CommentLayout::Leading => {}
            }
            out += comment;
            out += if layout == CommentLayout::Leading && !comment.is_empty() { " " } else { "" };
            is_line_over |=
                matches!(layout, CommentLayout::Trailing { .. } | CommentLayout::Alone { .. });
            done = index;
        }
        out
    }
}
