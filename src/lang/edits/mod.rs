//! The small edits that could mend a beginner's program. `table.rs` lists them. Nothing is run here.

mod blocks;
mod c;
mod change;
mod conditions;
mod java;
mod names;
mod numbers;
mod parts;
mod python;
mod returns;
mod slips;
mod table;
mod texts;
mod tree;
mod variables;

use std::collections::HashSet;
use std::ops::Range;

pub use change::{Splice, spliced};
pub use names::Names;
pub use slips::{Sample, slip};
pub use tree::{Kind, LOOPS, Node, Source, Syntax};

use crate::model::MistakeKind;
use change::Change;

/// One small edit to one file.
#[derive(Clone, Debug)]
pub struct Edit {
    /// The file's index among the program's.
    pub file: usize,
    /// These are in order, and do not overlap.
    pub splices: Vec<Splice>,
    /// What the student is pointed at.
    pub at: Range<usize>,
    /// All the text whose meaning changes.
    pub reach: Range<usize>,
    pub kind: MistakeKind,
    /// From 0 to 1: how often such code is this mistake.
    pub weight: f32,
}

impl Edit {
    /// Whether the code is wrong on sight, or the edit was read off a wrong output.
    pub fn is_sure(&self) -> bool {
        self.weight >= 0.9
    }
}

/// What a rule may know beyond its node.
struct Context<'a> {
    names: Names<'a>,
    /// Some wrong outputs, with the right ones.
    samples: &'a [Sample],
}

/// Every edit that the table proposes for `sources`, the likeliest first.
pub fn propose(sources: &[Source], samples: &[Sample]) -> Vec<Edit> {
    let context = Context { names: Names::of(sources), samples };
    let mut edits = Vec::new();
    for node in sources.iter().flat_map(Source::nodes) {
        let is_constant = |it: Node<'_>| it.raw().starts_with("preproc_i") && it.role() != "";
        if node.kind() == Kind::Token || is_constant(node) {
            continue;
        }
        for rule in table::RULES.iter().filter(|it| it.applies_to(node)) {
            let changes = (rule.propose)(node, &context).unwrap_or_default();
            edits.extend(changes.into_iter().map(|change| {
                let Change { mut splices, at, reach, weight, kind } = change;
                splices.retain(|(old, new)| node.source.text[old.clone()] != *new);
                let kind = in_its_place(kind.unwrap_or(rule.kind), node);
                let weight = (weight * rule.weight).min(1.0);
                Edit { file: node.source.index, splices, at, reach, kind, weight }
            }));
        }
    }
    edits.sort_by(|one, other| other.weight.total_cmp(&one.weight));
    let mut seen = HashSet::new();
    edits.retain(|it| !it.splices.is_empty() && seen.insert((it.file, it.splices.clone())));
    edits
}

/// A wrong number or operator in the head of a loop is a mistake in its bounds, or in its step.
fn in_its_place(kind: MistakeKind, node: Node<'_>) -> MistakeKind {
    use MistakeKind::{Arithmetic, Bound, Comparison, Constant, OffByOne, StartingValue, Step};
    let Some(own) = node.heading() else { return kind };
    let is_in_step = own.children().any(|it| it.role() == "update" && it.contains(node));
    match kind {
        Arithmetic | Constant | OffByOne if is_in_step => Step,
        Comparison | Constant | OffByOne | StartingValue => Bound,
        other => other,
    }
}
