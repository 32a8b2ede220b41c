//! What is read otherwise in C++. Operators and names can be overloaded there, so whatever only
//! types could settle is a doubt.

mod calls;
mod respell;

pub use calls::{Library, calls};
pub use respell::respelled;

use super::arrays::in_main_parameters;
use super::unit::Unit;
use crate::lang::code::{Inspection, Subject};
use crate::lang::construct::Construct;
use crate::lang::syntax::Grammar;

pub const GRAMMAR: Grammar =
    Grammar { language: || tree_sitter_cpp::LANGUAGE.into(), ..super::GRAMMAR };

/// A subscript is no sign of an array here, since strings and maps have one too.
pub fn arrays(unit: &Unit<'_>, found: &mut Inspection) {
    let subject = Subject::Construct(Construct::Array);
    let is_bracket = |at: usize| unit.tokens.get(at).is_some_and(|it| it.text == "[");
    let is_attribute = |at: &usize| is_bracket(at + 1) || is_bracket(at.wrapping_sub(1));
    unit.doubt_unread(unit.written("[").filter(|at| !is_attribute(at)), found);
    let is_of_main = in_main_parameters(unit);
    let declared = |kind| unit.parts_of_kind(kind).filter(|part| !is_of_main[*part]);
    let pointers = declared("pointer_declarator")
        .filter_map(|part| Some(unit.tokens[unit.declared_name(part)?].text));
    let pointers = Vec::from_iter(pointers);
    for at in unit.written("[").filter(|at| *at > 0) {
        let (before, Some(part)) = (unit.tokens[at - 1].text, unit.owners[at]) else { continue };
        match unit.parts[part].kind {
            _ if is_of_main[part] || before == "]" => {}
            "array_declarator" if unit.declared_name(part) == Some(at - 1) => {
                unit.report(at, format!("`{before}` is declared as an array."), found)
            }
            "array_declarator" | "abstract_array_declarator" | "new_declarator" => {
                unit.report(at, "This uses an array type.", found)
            }
            // Another variable of that name may be meant.
            "subscript_argument_list" if pointers.contains(&before) => {
                found.report_use(&unit.place(at), subject, false)
            }
            _ => {}
        }
    }
    // Whether a vector counts is for the instructor to say.
    for (name, is_sure) in [("array", true), ("vector", false), ("valarray", false)] {
        let is_own = unit
            .written(name)
            .any(|at| at > 0 && matches!(unit.tokens[at - 1].text, "class" | "struct"));
        for at in unit.written(name).filter(|at| {
            unit.owners[*at].is_some_and(|it| unit.parent_kind(&unit.parts[it]) == "template_type")
        }) {
            found.report_use(&unit.place(at), subject, is_sure && !is_own);
        }
    }
}

/// Whether a part defines a class. A struct is one only if it has a method or a base.
pub fn is_class(unit: &Unit<'_>, index: usize) -> bool {
    let part = &unit.parts[index];
    let is_telling = |it: &super::unit::Part| {
        (part.first..part.last).contains(&it.first)
            && (it.kind == "base_class_clause"
                || (it.kind == "function_declarator" && unit.tokens[it.first].text != "("))
    };
    unit.child(index, "body").is_some()
        && (part.kind == "class_specifier"
            || unit.parts[index..].iter().take_while(|it| it.first <= part.last).any(is_telling))
}

/// The header that has the same contents in the other language: `<cstring>` for `<string.h>`.
pub fn twin_of(header: &str) -> Option<String> {
    const SHARED: &str = "assert ctype errno float inttypes limits locale math setjmp signal stdarg stddef stdint stdio stdlib string time wchar wctype";
    let is_shared = |stem: &&str| SHARED.split(' ').any(|it| it == *stem);
    let of_c = header.strip_suffix(".h").filter(is_shared).map(|stem| format!("c{stem}"));
    of_c.or_else(|| Some(format!("{}.h", header.strip_prefix('c').filter(is_shared)?)))
}
