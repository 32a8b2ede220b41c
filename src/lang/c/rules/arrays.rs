//! Arrays. Outside attributes and assembly, every `[` in valid C belongs to one.

use super::unit::Unit;
use crate::lang::code::Inspection;
use crate::lang::lexer::Kind;

pub fn arrays(unit: &Unit<'_>, found: &mut Inspection) {
    if unit.is_cpp {
        return super::cpp::arrays(unit, found);
    }
    let in_main_parameters = in_main_parameters(unit);
    let text = |at: Option<usize>| at.and_then(|at| unit.tokens.get(at)).map_or("", |it| it.text);
    for at in unit.written("[") {
        let (before, after) = (text(at.checked_sub(1)), text(Some(at + 1)));
        let is_attribute = before == "[" || after == "[";
        let is_asm_operand = text(Some(at + 2)) == "]"
            && unit.tokens.get(at + 3).is_some_and(|constraint| constraint.kind == Kind::String);
        let is_further_dimension = before == "]"
            && text(at.checked_sub(2)) != "]"
            && !unit.tokens[at - 1].from_library
            && unit.owners[at].is_some();
        if is_attribute || is_asm_operand || is_further_dimension {
            continue;
        }
        let Some(part) = unit.owners[at] else {
            // Outside braces this may be main's `argv[]`.
            if unit.in_braces[at] {
                unit.report(at, "This uses an array.", found);
            } else {
                unit.doubt_unread([at], found);
            }
            continue;
        };
        let name = at.checked_sub(1).filter(|&name| unit.tokens[name].kind == Kind::Word);
        let message = match unit.parts[part].kind {
            "subscript_designator" => continue,
            "subscript_expression" => "This uses an array subscript.".to_owned(),
            _ if in_main_parameters[part] => continue,
            "array_declarator" if name.is_some() => format!("`{before}` is declared as an array."),
            _ => "This uses an array type.".to_owned(),
        };
        unit.report(at, message, found);
    }
}

/// For each part, whether it helps to declare a parameter of `main`, in either style.
pub fn in_main_parameters(unit: &Unit<'_>) -> Vec<bool> {
    let mut inside = Vec::with_capacity(unit.parts.len());
    for part in &unit.parts {
        let lists_parameters = part.field == "parameters"
            || part.kind == "declaration" && unit.parent_kind(part) == "function_definition";
        inside.push(part.parent.is_some_and(|parent| {
            let name = lists_parameters.then(|| unit.declared_name(parent)).flatten();
            inside[parent] || name.is_some_and(|name| unit.tokens[name].text == "main")
        }));
    }
    inside
}
