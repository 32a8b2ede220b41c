//! A change to a file's text, and the ways to make one.

use std::ops::Range;

use super::tree::{Kind, Node};
use crate::model::MistakeKind;

/// Some bytes of a text, and what takes their place.
pub type Splice = (Range<usize>, String);

/// What a rule proposes.
#[derive(Clone, Debug)]
pub struct Proposal {
    /// These do not overlap.
    pub splices: Vec<Splice>,
    /// What the student is pointed at.
    pub at: Range<usize>,
    /// All the text whose meaning changes.
    pub reach: Range<usize>,
    /// How likely it is, beside the rule's other changes.
    pub weight: f32,
    /// The kind of mistake, where it is not the rule's usual one.
    pub kind: Option<MistakeKind>,
}

/// The part `range` of `text`, with `splices` made in it. They must be in order.
pub fn spliced(text: &str, range: Range<usize>, splices: &[Splice]) -> String {
    let (mut result, mut at) = (String::new(), range.start);
    for (old, new) in splices {
        result.extend([&text[at..old.start.max(at)], new]);
        at = old.end.max(at);
    }
    result + &text[at..range.end]
}

impl Proposal {
    pub fn of(range: Range<usize>, text: impl Into<String>) -> Self {
        let splices = vec![(range.clone(), text.into())];
        Self { splices, at: range.clone(), reach: range, weight: 1.0, kind: None }
    }

    pub fn replace(node: Node<'_>, text: impl Into<String>) -> Self {
        Self::of(node.range(), text)
    }

    /// Puts text before and after `node`.
    pub fn wrap(node: Node<'_>, before: &str, after: &str) -> Self {
        Self::of(node.start()..node.start(), before)
            .and(Self::of(node.end()..node.end(), after))
            .at(node)
    }

    pub fn swap(one: Node<'_>, other: Node<'_>) -> Self {
        let both = Self::replace(one, other.text()).and(Self::replace(other, one.text()));
        Self { at: both.reach.clone(), ..both }
    }

    /// Takes a statement out, and leaves an empty one where the language needs that.
    pub fn delete(statement: Node<'_>) -> Self {
        let is_alone = statement.next().is_none() && statement.previous().is_none();
        match statement.is_python() {
            true if is_alone || !statement.starts_a_line() => Self::replace(statement, "pass"),
            false if !statement.is_child_of(&[Kind::Block, Kind::Case]) => {
                Self::replace(statement, "{}")
            }
            _ => Self::replace(statement, ""),
        }
    }

    /// Adds `new` after `statement`, in its block. The text of `new` has no semicolon yet.
    pub fn after(statement: Node<'_>, new: &str) -> Self {
        let new = format!("{}{new}{}", gap(statement), terminator(statement));
        match statement.is_child_of(&[Kind::Block, Kind::Case]) || statement.is_python() {
            true => Self::wrap(statement, "", &new),
            false => Self::wrap(statement, "{ ", &(new + " }")),
        }
    }

    /// The same, before it.
    pub fn before(statement: Node<'_>, new: &str) -> Self {
        let new = format!("{new}{}{}", terminator(statement), gap(statement));
        match statement.is_child_of(&[Kind::Block, Kind::Case]) || statement.is_python() {
            true => Self::wrap(statement, &new, ""),
            false => Self::wrap(statement, &format!("{{ {new}"), " }"),
        }
    }

    /// Both changes at once, pointing at the first.
    pub fn and(mut self, other: Self) -> Self {
        self.splices.extend(other.splices);
        self.splices.sort_by_key(|(range, _)| (range.start, range.end));
        self.reaching(other.reach)
    }

    pub fn reaching(self, more: Range<usize>) -> Self {
        Self { reach: self.reach.start.min(more.start)..self.reach.end.max(more.end), ..self }
    }

    pub fn at(self, node: Node<'_>) -> Self {
        Self { at: node.range(), ..self }
    }

    pub fn times(self, factor: f32) -> Self {
        Self { weight: self.weight * factor, ..self }
    }

    pub fn called(self, kind: MistakeKind) -> Self {
        Self { kind: Some(kind), ..self }
    }
}

fn terminator(statement: Node<'_>) -> &'static str {
    if statement.is_python() { "" } else { ";" }
}

/// What parts `statement` from a new one beside it.
fn gap(statement: Node<'_>) -> String {
    if statement.starts_a_line() && statement.inside(&[Kind::Macro]).is_none() {
        format!("\n{}", statement.indent())
    } else if statement.is_python() {
        "; ".to_owned()
    } else {
        " ".to_owned()
    }
}

/// A statement's text without its semicolon.
pub fn unterminated(statement: Node<'_>) -> &str {
    statement.text().trim_end_matches(';')
}
