//! What stands under what in a document, and which of its headings name holders.

use std::collections::HashMap;

use crate::import::documents::limits::MOST_DEPTH;
use crate::import::documents::outline::{Block, Line, LineKind};
use crate::model::Refusal;
use crate::phrase::{Caption, Grammar, Naming, Topic, is_sentence};

/// How deep a block is. A block stands under the last one before it that is less deep. Depth goes
/// first by heading level, then by indentation, and then by how little the line looks like a
/// heading.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Depth {
    level: u8,
    pub indent: usize,
    plainness: u8,
}

const BODY: u8 = 7;

pub struct Structure {
    pub depths: Vec<Depth>,
    pub parents: Vec<Option<usize>>,
    /// The captions of the lines that look like headings. A caption that still has a `holder` names
    /// one.
    pub captions: HashMap<usize, Caption>,
}

fn is_caption(line: &Line, grammar: Grammar<'_>) -> bool {
    match line.kind {
        LineKind::Heading(_) | LineKind::Title | LineKind::Callout => true,
        LineKind::Plain | LineKind::Bullet if line.text.ends_with(':') => true,
        LineKind::Plain => {
            Caption::is_only_heading(&line.text, grammar)
                || line.is_bold
                    && !is_sentence(&line.text)
                    && !grammar.read_line(&line.text).is_evident()
        }
        LineKind::Bullet | LineKind::Field | LineKind::Aside(_) => false,
    }
}

/// The document's title: its only top heading, or a first line that is not a thing and is set apart
/// from what follows.
fn title(blocks: &[Block], grammar: Grammar<'_>) -> Option<usize> {
    let line = |index: usize| blocks.get(index)?.line();
    let mut tops = (0..blocks.len())
        .filter(|&index| line(index).is_some_and(|line| line.kind == LineKind::Heading(1)));
    let follows = |index: usize| {
        line(index).zip(line(index + 1)).map(|(line, next)| next.number == line.number + 1)
    };
    let is_set_apart =
        follows(0) == Some(false) && (1..30).any(|index| follows(index) == Some(true));
    let is_bare = |first: &Line| {
        first.kind == LineKind::Plain
            && !is_sentence(&first.text)
            && !grammar.read_line(&first.text).is_evident()
    };
    tops.next()
        .filter(|_| tops.next().is_none())
        .or((is_set_apart && line(0).is_some_and(is_bare)).then_some(0))
}

impl Structure {
    pub fn of(blocks: &[Block], grammar: Grammar<'_>) -> Result<Self, Refusal> {
        let title = title(blocks, grammar);
        let mut captions = HashMap::new();
        for (index, line) in
            blocks.iter().enumerate().filter_map(|(index, block)| Some((index, block.line()?)))
        {
            let is_title = title == Some(index) || line.kind == LineKind::Title;
            if is_title || is_caption(line, grammar) {
                let mut caption = Caption::of(&line.text, grammar);
                if (is_title || line.kind == LineKind::Callout)
                    && caption.naming() < Some(Naming::Keyed)
                {
                    caption.holder = None;
                    caption.container = None;
                }
                captions.insert(index, caption);
            }
        }
        let depth = |(index, block): (usize, &Block)| {
            let (mark, indent) = match block {
                Block::Line(line) => (line.kind, line.indent),
                Block::Table(table) => (LineKind::Bullet, table.indent),
            };
            let is_over_caption = captions.contains_key(&(index + 1))
                && blocks[index + 1].line().is_some_and(|next| next.kind == LineKind::Plain);
            let is_over_indented = blocks
                .get(index + 1)
                .and_then(Block::line)
                .is_some_and(|next| next.indent > indent);
            let plainness = match (mark, captions.contains_key(&index)) {
                (LineKind::Heading(level), _) => return Depth { level, indent: 0, plainness: 0 },
                (LineKind::Title, _) => return Depth { level: 1, indent: 0, plainness: 0 },
                (LineKind::Plain, true) => u8::from(!is_over_caption),
                (LineKind::Plain, false) => 2,
                (LineKind::Bullet, true) if !is_over_indented => 2,
                _ => 3,
            };
            Depth { level: BODY, indent, plainness }
        };
        let depths: Vec<Depth> = blocks.iter().enumerate().map(depth).collect();
        let mut parents = Vec::new();
        let mut open = Vec::<usize>::new();
        for (index, block) in blocks.iter().enumerate() {
            open.truncate(open.partition_point(|&over| depths[over] < depths[index]));
            // A label such as `Loot:` covers its list, but not the story that continues after the
            // list.
            let ends_list = block
                .line()
                .is_some_and(|line| line.kind == LineKind::Plain && line.text.ends_with('.'))
                && index > 0
                && depths[index - 1].plainness == 3;
            open.pop_if(|&mut over| {
                ends_list
                    && depths[over].level == BODY
                    && depths[over].indent == depths[index].indent
            });
            parents.push(open.last().copied());
            open.push(index);
            if open.len() > MOST_DEPTH {
                return Err(format!(
                    "line {}: the limit is {MOST_DEPTH} levels of nesting",
                    block.line().map_or(0, |line| line.number)
                )
                .into());
            }
        }
        let mut structure = Self { depths, parents, captions };
        structure.treat_siblings_alike();
        Ok(structure)
    }

    /// Makes sibling headings agree: either all of them name holders, or none does.
    fn treat_siblings_alike(&mut self) {
        let mut families = HashMap::<_, Vec<Option<Naming>>>::new();
        let family = |index: usize| {
            (self.parents[index], self.depths[index].level, self.depths[index].indent)
        };
        for (&index, caption) in self
            .captions
            .iter()
            .filter(|(_, caption)| caption.holder.is_some() || caption.topic == Topic::Section)
        {
            families.entry(family(index)).or_default().push(caption.naming());
        }
        let are_holders = |namings: &[Option<Naming>]| match namings {
            [only] => *only == Some(Naming::Guessed),
            _ => {
                namings.contains(&Some(Naming::Keyed))
                    || namings.iter().filter(|&&naming| naming >= Some(Naming::Site)).count() * 2
                        > namings.len()
            }
        };
        families.retain(|_, namings| are_holders(namings));
        for (&index, caption) in &mut self.captions {
            let is_holder = caption.naming() >= Some(Naming::Keyed)
                || caption.is_hidden
                || families.contains_key(&family(index));
            caption.holder.take_if(|_| !is_holder);
        }
    }

    /// The first few blocks that stand under this one.
    pub fn under(&self, index: usize) -> impl Iterator<Item = usize> {
        (index + 1..self.parents.len())
            .take_while(move |&next| self.parents[next] >= Some(index))
            .take(30)
    }

    /// Whether the block is under a heading, or is indented under the line.
    pub fn is_deeper(&self, next: usize, index: usize) -> bool {
        self.depths[index].level < BODY || self.depths[next].indent > self.depths[index].indent
    }
}
