//! Attaching each comment in a party file to the stack, holder or party that it is written in or
//! beside.

use std::ops::Range;
use std::sync::Arc;

use memchr::memmem;

use super::outline::{Bracketed, LISTS_WITH_OWN_COMMENTS, RonPart, comments_outside, key};
use crate::model::{Comment, CommentPosition, Comments, Holder, Party, PathStep, Stack};

/// Adds the comments in `source` to `party`, which was parsed from it.
pub fn gather(source: &str, party: &mut Party) {
    if [b"//", b"/*"].iter().all(|mark| memmem::find(source.as_bytes(), *mark).is_none()) {
        return;
    }
    let mut gatherer = Gatherer { source, path: Vec::new(), found: Vec::new() };
    let (above, start) = comments_outside(source, 0);
    above.into_iter().for_each(|span| gatherer.note(span, Vec::new(), CommentPosition::Above));
    let level = Bracketed::at(source, start);
    gatherer.read(&level, start, None);
    let below = comments_outside(source, level.end).0;
    below.into_iter().for_each(|span| gatherer.note(span, Vec::new(), CommentPosition::After));

    gatherer.found.sort_by_key(|&(index, _)| index);
    let count = |is: fn(&&Holder) -> bool| party.holders().filter(is).count();
    let firsts =
        [0, count(|holder| holder.creature().is_some()), count(|holder| !holder.is_place())];
    for (_, mut comment) in gatherer.found {
        comments_at(party, firsts, &mut comment.path).push(comment);
    }
}

/// If the path starts in one of these lists, removes those two steps, and returns which list it is
/// and the element's index.
fn enter(path: &mut Vec<PathStep>, lists: &[&str]) -> Option<(usize, usize)> {
    let [PathStep::Field(field), PathStep::Element { index, .. }, ..] = &path[..] else {
        return None;
    };
    let entered = (lists.iter().position(|list| **list == **field)?, *index);
    path.drain(..2);
    Some(entered)
}

/// The comments of whatever the path leads into. `firsts` has the indexes where creatures, vehicles
/// and places start among the holders.
fn comments_at<'a>(
    party: &'a mut Party,
    firsts: [usize; 3],
    path: &mut Vec<PathStep>,
) -> &'a mut Comments {
    let holder = enter(path, &["creatures", "vehicles", "places"]);
    match holder.and_then(|(list, index)| party.holders.get_mut(firsts[list] + index)) {
        Some(holder) => {
            let Holder { stacks: items, comments, .. } = Arc::make_mut(holder);
            let stack = enter(path, &["items"]).and_then(|(_, index)| items.get_mut(index));
            stack.map_or(comments, |stack| comments_within(stack, path))
        }
        None => &mut party.comments,
    }
}

fn comments_within<'a>(stack: &'a mut Stack, path: &mut Vec<PathStep>) -> &'a mut Comments {
    let inner = match enter(path, &["attached", "contents"]) {
        Some((0, index)) => stack.attached.get_mut(index),
        Some((_, index)) => stack.contents.get_mut(index),
        None => None,
    };
    inner.map_or(&mut stack.comments, |inner| comments_within(inner, path))
}

struct Gatherer<'a> {
    source: &'a str,
    /// The path to the part that is being read.
    path: Vec<PathStep>,
    /// The comments so far, each with its position in the text. Their paths start at the party.
    found: Vec<(usize, Comment)>,
}

impl Gatherer<'_> {
    fn note(&mut self, span: Range<usize>, path: Vec<PathStep>, position: CommentPosition) {
        let text = self.source[span.clone()].trim_end().replace("\r\n", "\n").into();
        self.found.push((span.start, Comment { path, position, text }));
    }

    fn is_one_line(&self, span: Range<usize>) -> bool {
        !self.source[span].contains('\n')
    }

    fn is_in(&self, lists: &[&str]) -> bool {
        matches!(self.path.last(), Some(PathStep::Field(field)) if lists.contains(&&**field))
    }

    fn path_step(&self, part: &RonPart<'_>, index: usize) -> PathStep {
        let key = || (!self.is_in(&LISTS_WITH_OWN_COMMENTS)).then(|| key(self.source, part).into());
        part.field.map_or_else(
            || PathStep::Element { index, key: key() },
            |field| PathStep::Field(field.into()),
        )
    }

    /// Reads one level of brackets, which starts at `start`. `outer` is where the level around it
    /// starts.
    fn read(&mut self, level: &Bracketed<'_>, start: usize, outer: Option<usize>) {
        for (span, (index, mut position)) in level.comments.iter().zip(self.positions(level, start))
        {
            let mut path = self.path.clone();
            path.extend(index.map(|index| self.path_step(&level.parts[index], index)));
            // The comment in `(name: "Ann", items: [ // like this` is about Ann, not her items.
            if position == CommentPosition::Opening
                && self.is_in(&["items", "contents"])
                && outer.is_some_and(|outer| self.is_one_line(outer..start))
            {
                path.pop();
                position = CommentPosition::Beside;
            }
            self.note(span.clone(), path, position);
        }
        for (index, part) in level.parts.iter().enumerate() {
            if let Some(inside) = part.inside.as_ref().filter(|_| part.has_comments_inside) {
                self.path.push(self.path_step(part, index));
                self.read(&Bracketed::at(self.source, inside.start), inside.start, Some(start));
                self.path.pop();
            }
        }
    }

    /// For each comment: the index of the part that it belongs to, or `None` for the whole level,
    /// and its position.
    fn positions(
        &self,
        level: &Bracketed<'_>,
        start: usize,
    ) -> Vec<(Option<usize>, CommentPosition)> {
        let parts_before =
            |at: &Range<usize>| level.parts.partition_point(|part| part.span.start < at.start);
        let mut places = Vec::new();
        for run in level.comments.chunk_by(|a, b| parts_before(a) == parts_before(b)) {
            let before = parts_before(&run[0]);
            let index = before.checked_sub(1);
            let next = level.parts.get(before);
            let last = index.map(|index| level.parts[index].span.clone());
            let from = last.as_ref().map_or(start, |last| last.end);
            let (inner, run) = run.split_at(run.partition_point(|at| at.start < from));
            places.extend(inner.iter().map(|_| (index, CommentPosition::Above)));

            // Count the comments that share a line with the previous part, and those that share one
            // with the next.
            let ends = [from].into_iter().chain(run.iter().map(|at| at.end));
            let starts = run.iter().map(|at| at.start).chain(next.map(|next| next.span.start));
            let gaps: Vec<&str> =
                ends.zip(starts).map(|(end, start)| &self.source[end..start]).collect();
            let trailing = gaps.iter().take_while(|gap| !gap.contains('\n')).count();
            let is_joined = |gap: &&&str| next.is_some() && !gap.contains(['\n', ',']);
            let leading = gaps.iter().rev().take_while(is_joined).count();
            places.extend((0..run.len()).map(|nth| match &last {
                _ if nth + leading >= run.len() => (Some(before), CommentPosition::Before),
                Some(last) if nth < trailing && self.is_one_line(last.clone()) => {
                    (index, CommentPosition::Beside)
                }
                Some(_) if nth < trailing => (index, CommentPosition::After),
                None if nth < trailing => (None, CommentPosition::Opening),
                _ if next.is_some() => (Some(before), CommentPosition::Above),
                _ => (None, CommentPosition::Closing),
            }));
        }
        places
    }
}
