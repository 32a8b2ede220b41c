//! Checks that a class declares or inherits the members asked for.

use super::hierarchy::{Hierarchy, Id};
use super::member::{Member, Visibility};
use super::missing::is_typo_for;
use super::source::{Declared, Type};
use super::wanted::Kind;
use crate::lang::code::Finding;
use crate::text::listed;

const MAX_LISTED: usize = 4;

const OBJECT_METHODS: [&str; 5] = [
    "public String toString()",
    "public boolean equals(Object)",
    "public int hashCode()",
    "public final Class getClass()",
    "protected Object clone()",
];

pub fn check(members: &[Member], id: Id, types: &Hierarchy<'_>) -> Vec<Finding> {
    let class = &types[id];
    let finding = |wanted: &Member| {
        if wanted.is_constructor() && wanted.name == class.name {
            constructor(wanted, class)
        } else {
            field_or_method(wanted, id, types)
        }
    };
    members.iter().filter_map(finding).collect()
}

fn constructor(wanted: &Member, class: &Type) -> Option<Finding> {
    let (name, title) = (&class.name, wanted.title());
    let members = class.members.as_ref()?;
    let constructors = || members.iter().filter(|it| it.member.is_constructor());
    let same = || constructors().filter(|it| it.member.clashes_with(wanted));
    if same().any(|it| fault(&it.member, wanted).is_none()) {
        None
    } else if let Some(found) = same().next() {
        let message = format!("The constructor {title} must {}.", fault(&found.member, wanted)?);
        class.source.finding(found.line, message)
    } else if let Some(method) = members.iter().find(|it| it.member.clashes_with(wanted)) {
        let result = method.member.result.as_ref()?;
        let message = format!("{title} is a method; remove `{result}` to make it a constructor.");
        class.source.finding(method.line, message)
    } else {
        let others = instead(constructors().filter(|it| !it.code.is_empty()));
        class.finding(format!("{name} has no constructor {title}{others}."))
    }
}

fn field_or_method(wanted: &Member, id: Id, types: &Hierarchy<'_>) -> Option<Finding> {
    let class = &types[id];
    let lineage = types.lineage(id);
    let mut of_object = OBJECT_METHODS.iter().filter_map(|text| Member::parse(text).ok());
    if lineage.may_hide(wanted.is_field() && !wanted.modifiers.is_static)
        || of_object.any(|it| it.clashes_with(wanted) && fault(&it, wanted).is_none())
    {
        return None;
    }
    let candidates: Vec<(Id, &Declared)> = (lineage.types.iter())
        .flat_map(|&owner| types[owner].declared().iter().map(move |it| (owner, it)))
        .filter(|(_, it)| !it.member.is_constructor() && it.member.is_field() == wanted.is_field())
        .filter(|&(owner, it)| owner == id || !is_interface_function(&it.member, &types[owner]))
        .collect();

    let noun = if wanted.is_field() { "field" } else { "method" };
    let mut nearest = None;
    for &(owner, found) in candidates.iter().filter(|(_, it)| it.member.clashes_with(wanted)) {
        let is_hidden = owner != id && found.member.modifiers.visibility == Visibility::Private;
        let hidden = || is_hidden.then(|| format!("not be private, as {} needs it", class.name));
        let fault = fault(&found.member, wanted).or_else(hidden)?;
        let (title, owner) = (found.member.title(), &types[owner]);
        let message = format!("The {noun} {title} in {} must {fault}.", owner.name);
        nearest = nearest.or(owner.source.finding(found.line, message));
    }
    nearest.or_else(|| {
        let own = candidates.iter().filter(|(owner, _)| *owner == id).map(|(_, it)| *it);
        let others = instead(own.filter(|it| is_typo_for(&it.member.name, &wanted.name)));
        class.finding(format!("{} has no {noun} {}{others}.", class.name, wanted.typed_title()))
    })
}

/// The static methods of an interface are not inherited.
fn is_interface_function(member: &Member, owner: &Type) -> bool {
    owner.kind() == Some(Kind::Interface) && member.modifiers.is_static && !member.is_field()
}

/// What `found` must do to be `wanted`, given that name and parameters agree.
fn fault(found: &Member, wanted: &Member) -> Option<String> {
    if let Some((actual, result)) = found.result.as_ref().zip(wanted.result.as_ref())
        && !actual.fits(result)
    {
        let verb = if wanted.is_field() { "have the type" } else { "have the return type" };
        return Some(format!("{verb} {result}, not {actual}"));
    }
    let lacking = found.modifiers.lacking(wanted.modifiers);
    (!lacking.is_empty()).then(|| format!("be {}", listed(lacking, "and")))
}

fn instead<'a>(others: impl Iterator<Item = &'a Declared>) -> String {
    let others = listed(others.take(MAX_LISTED).map(|it| it.member.typed_title()), "and");
    if others.is_empty() { others } else { format!("; it has {others}") }
}
