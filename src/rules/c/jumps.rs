//! `goto`, `continue` and `break`. The first two are keywords that no context excuses.

use super::unit::Unit;
use crate::rules::Inspection;

const LOOPS: [(&str, &str); 3] =
    [("for_statement", "for"), ("while_statement", "while"), ("do_statement", "do-while")];

pub fn gotos(unit: &Unit<'_>, outcome: &mut Inspection) {
    unit.written("goto").for_each(|at| unit.report(at, "This uses goto.", outcome));
}

pub fn continues(unit: &Unit<'_>, outcome: &mut Inspection) {
    unit.written("continue").for_each(|at| unit.report(at, "This uses continue.", outcome));
}

pub fn breaks_in_loops(unit: &Unit<'_>, outcome: &mut Inspection) {
    unit.doubt_unread(unit.written("break"), outcome);
    // Only loops and switches are statements with a body.
    let bodies =
        unit.nearest(|part| part.field == "body" && unit.parent_kind(part).ends_with("_statement"));
    for at in unit.written("break") {
        let body = unit.owners[at].and_then(|part| bodies[part]);
        let left = body.map(|body| unit.parent_kind(&unit.parts[body]));
        if let Some((_, name)) = LOOPS.iter().find(|(kind, _)| Some(*kind) == left) {
            unit.report(at, format!("This break leaves a {name} loop."), outcome);
        }
    }
}
