//! Which functions are defined, and where they return.

use std::collections::BTreeMap;

use super::unit::Unit;
use crate::lang::code::Inspection;

pub fn functions(unit: &Unit<'_>, found: &mut Inspection) {
    unit.doubt_unread(possible_bodies(unit), found);
    for function in unit.parts_of_kind("function_definition") {
        let at = name_of(unit, function);
        let name = unit.tokens[at];
        // In C++, `= default` defines nothing of the student's own.
        let has_body = unit.tokens[unit.parts[function].last].text == "}";
        if has_body && !is_main(unit, function) && !name.from_library {
            unit.report(at, format!("This defines the function `{}`.", name.text), found);
        }
    }
}

pub fn misplaced_returns(unit: &Unit<'_>, found: &mut Inspection) {
    let in_doubt = unit.doubt_unread(unit.written("return").chain(possible_bodies(unit)), found);
    let enclosing =
        unit.nearest(|part| matches!(part.kind, "function_definition" | "lambda_expression"));
    let mut returns: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    for statement in unit.parts_of_kind("return_statement") {
        if let Some(function) = enclosing[statement] {
            returns.entry(function).or_default().push(statement);
        }
    }
    for function in
        unit.parts_of_kind("function_definition").chain(unit.parts_of_kind("lambda_expression"))
    {
        let returns = returns.remove(&function).unwrap_or_default();
        // C++ has always let `main` end without one.
        if returns.is_empty() && is_main(unit, function) && !in_doubt && !unit.is_cpp {
            unit.report(unit.parts[function].last, "`main` ends without a return.", found);
        }
        let name = match unit.parts[function].kind {
            "lambda_expression" => "its lambda".to_owned(),
            _ => format!("`{}`", unit.tokens[name_of(unit, function)].text),
        };
        let last = last_statement(unit, function);
        for statement in returns.into_iter().filter(|&statement| Some(statement) != last) {
            let at = unit.parts[statement].first;
            if !unit.tokens[at].from_library {
                let message = format!("This return is not the last statement of {name}.");
                unit.report(at, message, found);
            }
        }
    }
}

/// A body follows the parameter list, or in the old style the parameters' declarations.
fn possible_bodies(unit: &Unit<'_>) -> impl Iterator<Item = usize> {
    unit.written("{").filter(|&at| {
        unit.is_cpp || (at > 0 && matches!(unit.tokens[at - 1].text, ")" | ";" | "]"))
    })
}

fn name_of(unit: &Unit<'_>, function: usize) -> usize {
    let heading =
        || unit.heading(function).map_or(unit.parts[function].first, |it| unit.parts[it].first);
    unit.declared_name(function).unwrap_or_else(heading)
}

fn is_main(unit: &Unit<'_>, function: usize) -> bool {
    unit.parts[function].parent.is_none() && unit.tokens[name_of(unit, function)].text == "main"
}

/// Looks through labels and plain blocks, and past empty statements.
fn last_statement(unit: &Unit<'_>, function: usize) -> Option<usize> {
    let mut pending = vec![unit.child(function, "body")?];
    while let Some(index) = pending.pop() {
        let part = &unit.parts[index];
        match part.kind {
            "compound_statement" | "labeled_statement" => pending.extend(&part.children),
            // The whole body of a function may be a `try`.
            "try_statement" if part.parent == Some(function) => {
                pending.extend(unit.child(index, "body"))
            }
            "statement_identifier" => {}
            "expression_statement" if part.children.is_empty() => {}
            _ => return Some(index),
        }
    }
    None
}
