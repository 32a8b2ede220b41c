//! The small edits that could mend a beginner's program. `table.rs` lists them. Nothing is run here.

mod blocks;
mod c;
mod conditions;
mod java;
mod names;
mod numbers;
mod parts;
mod proposal;
mod python;
mod returns;
mod slips;
mod table;
#[cfg(test)]
mod tests;
mod texts;
mod tree;
mod variables;

use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

pub use names::Names;
pub use proposal::{Splice, spliced};
pub use slips::{Sample, slip};
pub use tree::{Kind, LOOPS, Node, Source, Syntax};

use crate::model::MistakeKind;
use proposal::Proposal;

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
    for source in sources {
        // One slip is often made throughout a statement, as in `a < b || b < c`.
        let mut alike: BTreeMap<_, Vec<Edit>> = BTreeMap::new();
        for node in source.nodes().filter(|it| it.kind() != Kind::Token) {
            let statement =
                node.ancestors().find(|it| it.is_statement() || it.kind() == Kind::Macro);
            for edit in at_node(node, &context) {
                if let ([(old, new)], Some(statement)) = (&edit.splices[..], statement)
                    && !node.is_statement()
                {
                    let key = (statement.start(), &source.text[old.clone()], new.clone());
                    let known = alike.entry(key).or_default();
                    let is_apart = known
                        .iter()
                        .all(|it| it.reach.end <= old.start || old.end <= it.reach.start);
                    known.extend((is_apart && !old.is_empty()).then(|| edit.clone()));
                }
                edits.push(edit);
            }
        }
        edits.extend(alike.into_values().filter(|it| it.len() > 1).filter_map(together));
    }
    edits.sort_by(|one, other| other.weight.total_cmp(&one.weight));
    let mut seen = HashSet::new();
    edits.retain(|it| !it.splices.is_empty() && seen.insert((it.file, it.splices.clone())));
    edits
}

fn at_node<'a>(node: Node<'a>, context: &Context<'a>) -> Vec<Edit> {
    let mut edits = Vec::new();
    for rule in table::RULES.iter().filter(|it| it.applies_to(node)) {
        for change in (rule.propose)(node, context).unwrap_or_default() {
            let Proposal { mut splices, at, reach, weight, kind } = change;
            splices.retain(|(old, new)| node.source.text[old.clone()] != *new);
            let kind = in_its_place(kind.unwrap_or(rule.kind), node);
            let weight = (weight * rule.weight).min(1.0);
            edits.push(Edit { file: node.source.index, splices, at, reach, kind, weight });
        }
    }
    edits
}

/// One edit that makes all of `edits`, which are in one file and do not overlap.
fn together(mut edits: Vec<Edit>) -> Option<Edit> {
    edits.sort_by_key(|it| it.reach.start);
    edits.into_iter().reduce(|all, next| Edit {
        reach: all.reach.start..next.reach.end,
        weight: all.weight.max(next.weight),
        splices: [all.splices, next.splices].concat(),
        ..all
    })
}

/// A wrong number or operator in the head of a loop is a mistake in its bounds, or in its step.
fn in_its_place(kind: MistakeKind, node: Node<'_>) -> MistakeKind {
    use MistakeKind::{Arithmetic, Bound, Comparison, Constant, OffByOne, StartingValue, Step};
    let Some(own) = node.heading() else { return kind };
    let is_in_step = own.children().any(|it| it.role() == "update" && it.contains(node));
    match kind {
        Arithmetic | Constant | OffByOne if is_in_step => Step,
        Comparison if node.descendants().any(|it| it.kind() == Kind::Index) => Comparison,
        Comparison | Constant | OffByOne | StartingValue => Bound,
        other => other,
    }
}
