//! Says that a class is missing, and what the student may have meant for it.

use super::hierarchy::{Hierarchy, Id};
use super::source::{Type, simple_name};
use super::wanted::{Class, Kind};
use crate::model::File;
use crate::text::visible;

pub fn sentence(class: &Class, types: &Hierarchy<'_>, student: &[File]) -> String {
    let name = simple_name(&class.name);
    let advice = advice(class, types, student);
    let advice = advice.unwrap_or_else(|| format!("write it in {name}.java"));
    format!("There is no {} {name}; {advice}.", noun(class.kind))
}

/// Whether `written` is `wanted` but for letter case or a typing mistake. The first letter must
/// agree, since names such as `IBlock` and `JBlock` differ there on purpose.
pub fn is_typo_for(written: &str, wanted: &str) -> bool {
    let (written, wanted) = (written.to_lowercase(), wanted.to_lowercase());
    let allowed = (wanted.len() / 4).min(2);
    written.chars().next() == wanted.chars().next()
        && written.len().abs_diff(wanted.len()) <= allowed
        && strsim::damerau_levenshtein(&written, &wanted) <= allowed
}

fn advice(class: &Class, types: &Hierarchy<'_>, student: &[File]) -> Option<String> {
    let name = simple_name(&class.name);
    let spare: Vec<(Id, &Type)> = (types.all())
        .filter(|(_, it)| !it.source.is_support && !types.is_asked_for(&it.name))
        .collect();
    let is_namesake = |file: &&File| {
        let stem = file.path.file_name().split('.').next().unwrap_or_default();
        stem.eq_ignore_ascii_case(name)
    };
    let files: Vec<&File> = student.iter().filter(is_namesake).collect();
    let has_extension = |wanted| files.iter().find(|it| it.path.extension() == Some(wanted));

    let misnamed = (spare.iter().find(|(_, it)| is_typo_for(&it.name, name)))
        .or_else(|| spare.iter().find(|(_, it)| it.source.stem().eq_ignore_ascii_case(name)));
    if let Some((_, other)) = misnamed {
        return Some(renaming(other, name));
    }
    if let Some(file) = has_extension("java") {
        return Some(format!("{} does not declare it", visible(file.path.as_str())));
    }
    if let Some(file) = files.iter().find(|it| it.path.extension() != Some("class")) {
        let path = visible(file.path.as_str());
        return Some(format!("if it is in {path}, name that file {name}.java"));
    }
    if has_extension("class").is_some() {
        return Some(format!("hand in {name}.java, not the compiled {name}.class"));
    }
    let mut in_its_place = spare.iter().filter(|(id, _)| could_be(*id, class, types));
    let (Some((_, other)), None) = (in_its_place.next(), in_its_place.next()) else { return None };
    Some(renaming(other, name))
}

/// Whether the type is of the kind asked for, with the parents asked for.
fn could_be(id: Id, class: &Class, types: &Hierarchy<'_>) -> bool {
    let mut wanted = class.extends.iter().chain(&class.implements).peekable();
    let parents = types.lineage(id).parents;
    wanted.peek().is_some()
        && types[id].kind() == Some(class.kind.unwrap_or(Kind::Class))
        && wanted.all(|name| parents.iter().any(|parent| parent.name == simple_name(name)))
}

fn renaming(other: &Type, name: &str) -> String {
    let (noun, path) = (noun(other.kind()), visible(other.source.path.as_str()));
    let file = if other.source.stem() == name { "" } else { " and its file to match" };
    format!("if you meant {noun} {} in {path}, rename it to {name}{file}", visible(&other.name))
}

fn noun(kind: Option<Kind>) -> &'static str {
    if kind == Some(Kind::Interface) { "interface" } else { "class" }
}
