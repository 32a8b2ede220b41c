//! Uses of a library function such as `exit`, as opposed to the student's own things of that name.

use super::respell::is_modifier;
use super::unit::{Part, Unit};
use crate::lang::code::Inspection;

pub const NAMES: &str =
    "exit _Exit _exit quick_exit __builtin_exit __builtin__Exit __builtin__exit";

/// What one appearance of a name does.
enum Role {
    Use,
    /// Declares a variable, parameter, constant or type, which hides the library's function.
    Hides,
    Prototype,
    /// A member, label or tag, whose names live apart from those of functions.
    Unrelated,
}

pub fn exits(unit: &Unit<'_>, found: &mut Inspection) {
    for name in NAMES.split(' ') {
        for at in library_uses(unit, name, found) {
            unit.report(at, format!("This uses `{name}`."), found);
        }
    }
}

/// The tokens at which `name` means the library's function.
pub fn library_uses(unit: &Unit<'_>, name: &str, found: &mut Inspection) -> Vec<usize> {
    let is_defined = unit.parts_of_kind("function_definition").any(|function| {
        unit.parts[function].parent.is_none()
            && unit.declared_name(function).is_some_and(|at| unit.tokens[at].text == name)
    });
    // One unread appearance could be the declaration that excuses all the others.
    if is_defined
        || unit.written(name).next().is_none()
        || unit.doubt_unread(unit.written(name), found)
    {
        return Vec::new();
    }
    let scopes = unit.nearest(|part| {
        matches!(part.kind, "compound_statement" | "for_statement" | "parameter_list")
    });
    let functions = unit.nearest(|part| part.kind == "function_definition");
    let mut uses = Vec::new();
    // The declarations in force: the last token of each one's scope, and whether it hides.
    let mut declarations: Vec<(usize, bool)> = Vec::new();
    for (at, part) in unit.written(name).filter_map(|at| Some((at, unit.owners[at]?))) {
        while declarations.pop_if(|(end, _)| *end < at).is_some() {}
        // A definition's parameters, unlike a prototype's, last to the end of its body.
        let in_heading = |&function: &usize| {
            unit.child(function, "body").is_some_and(|body| at < unit.parts[body].first)
        };
        let scope = functions[part].filter(in_heading).or(scopes[part]);
        let end = scope.map_or(usize::MAX, |scope| unit.parts[scope].last);
        match role(unit, &unit.parts[part], at) {
            Role::Hides => declarations.push((end, true)),
            Role::Prototype => declarations.push((end, false)),
            Role::Use if !declarations.last().is_some_and(|(_, hides)| *hides) => {
                uses.push(at);
            }
            Role::Use | Role::Unrelated => {}
        }
    }
    uses
}

fn role(unit: &Unit<'_>, name: &Part, at: usize) -> Role {
    let before = at.checked_sub(1).map_or("", |before| unit.tokens[before].text);
    let mut outer = name;
    while let (Some(parent), "parenthesized_declarator") = (outer.parent, unit.parent_kind(outer)) {
        outer = &unit.parts[parent];
    }
    match (name.kind, outer.field, unit.parent_kind(outer)) {
        ("field_identifier" | "statement_identifier", ..) => Role::Unrelated,
        _ if matches!(before, "struct" | "union" | "enum") => Role::Unrelated,
        (.., "pointer_expression") if before == "&&" => Role::Unrelated,
        (_, "declarator", "function_declarator") => Role::Prototype,
        (_, "declarator", _) | (_, "name", "enumerator") => Role::Hides,
        (.., "parameter_list" | "parameter_declaration") => Role::Hides,
        // With its type left out, `static exit = 0;` parses as an assignment.
        _ if is_modifier(before) => Role::Hides,
        _ => Role::Use,
    }
}
