//! Checks a class's package, kind and parents.

use super::hierarchy::{Hierarchy, Id, Origin, Parent};
use super::source::{Type, simple_name, split_name};
use super::wanted::{Class, Kind};
use crate::lang::code::Finding;

pub fn check(class: &Class, id: Id, types: &Hierarchy<'_>) -> Vec<Finding> {
    let found = &types[id];
    let mut messages = Vec::from_iter(class.kind.and_then(|wanted| kind(wanted, found)));
    messages.extend(class.extends.iter().filter_map(|it| parent(it, true, id, types)));
    messages.extend(class.implements.iter().filter_map(|it| parent(it, false, id, types)));
    let findings = messages.into_iter().filter_map(|message| found.finding(message));
    findings.chain(package(class, found, types)).collect()
}

fn package(class: &Class, found: &Type, types: &Hierarchy<'_>) -> Option<Finding> {
    let (wanted, name) = split_name(&class.name);
    let actual = found.source.package.as_ref()?;
    let message = if found.is_within(wanted) {
        return None;
    } else if wanted.is_empty() {
        // A package does harm only when it cuts the class off from the course's.
        types.all().find(|(_, it)| it.source.is_support && it.is_within(""))?;
        format!("{name} must not be in a package; remove the line `package {actual};`.")
    } else if actual.is_empty() {
        format!(
            "{name} must be in the package {wanted}; add `package {wanted};` as its first line."
        )
    } else {
        format!("{name} is in the package {actual}; change that line to `package {wanted};`.")
    };
    found.source.finding(found.source.package_line, message)
}

fn kind(wanted: Kind, found: &Type) -> Option<String> {
    let name = &found.name;
    let actual = found.kind().filter(|actual| *actual != wanted)?;
    Some(match (wanted, actual) {
        (Kind::Class, Kind::AbstractClass) => {
            format!("{name} must not be abstract; remove `abstract` and write all its methods.")
        }
        (Kind::Class, _) => format!("{name} must be a class; declare it as `class {name}`."),
        (Kind::AbstractClass, _) => {
            format!("{name} must be an abstract class; declare it as `abstract class {name}`.")
        }
        (Kind::Interface, _) => {
            format!("{name} must be an interface; declare it as `interface {name}`.")
        }
    })
}

fn parent(wanted: &str, must_extend: bool, id: Id, types: &Hierarchy<'_>) -> Option<String> {
    let (name, wanted) = (&types[id].name, simple_name(wanted));
    let is_interface = types[id].kind()? == Kind::Interface;
    let lineage = types.lineage(id);
    let counts = |parent: &Parent| parent.is_superclass || is_interface || !must_extend;
    let is_in_program = types.find(wanted).is_some() || types.is_asked_for(wanted);
    let may_lead_there =
        |parent: &Parent| counts(parent) && !(parent.origin == Origin::Library && is_in_program);
    if wanted == "Object"
        || !lineage.has_all_headers
        || lineage.parents.iter().any(|parent| counts(parent) && parent.name == wanted)
        || lineage.outsiders().any(may_lead_there)
    {
        return None;
    }
    let verb = if must_extend || is_interface { "extend" } else { "implement" };
    let mut in_clause =
        types.parents(id).iter().filter(|it| it.is_superclass == (must_extend && !is_interface));
    let advice = match in_clause.next() {
        Some(other) if other.is_superclass => format!("it extends {} instead", other.name),
        Some(_) => format!("add {wanted} to the list after `{verb}s`"),
        None => format!("add `{verb}s {wanted}` to its declaration"),
    };
    Some(format!("{name} must {verb} {wanted}; {advice}."))
}
