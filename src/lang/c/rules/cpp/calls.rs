//! Whose function each call in a C++ program reaches, as far as names and counts of arguments tell.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use crate::lang::c::rules::unit::Unit;
use crate::lang::inventory::{Callee, Inventory};
use crate::lang::lexer::{self, Dialect};

/// The names of the functions in the system's headers that a program includes.
pub struct Library<'a> {
    all: HashSet<&'a str>,
    /// Those that a call can reach without an object.
    free: HashSet<&'a str>,
}

impl<'a> Library<'a> {
    pub fn of(preprocessed: &'a str) -> Self {
        let (mut all, mut free) = (HashSet::new(), HashSet::new());
        let mut is_system = false;
        // How many brackets other than a namespace's are open, and whether one of those comes next.
        let (mut depth, mut opens_a_namespace) = (0_usize, false);
        let mut last = [""; 2];
        for line in lexer::lines(&lexer::tokens(preprocessed, Dialect::Gnu)) {
            if let ["#", _, path] = Vec::from_iter(line.iter().take(3).map(|it| it.text))[..]
                && path.starts_with('"')
            {
                is_system = path.starts_with("\"/");
            }
            for text in line.iter().map(|it| it.text).filter(|_| is_system && line[0].text != "#") {
                if text == "(" {
                    all.insert(last[1]);
                    free.extend((depth == 0 && last[0] != ":").then_some(last[1]));
                }
                match text {
                    "{" if depth == 0 && (opens_a_namespace || last[0] == "extern") => {
                        opens_a_namespace = false
                    }
                    "{" | "(" => depth += 1,
                    "}" | ")" => depth = depth.saturating_sub(1),
                    "namespace" | ";" => opens_a_namespace = text == "namespace",
                    _ => {}
                }
                last = [last[1], text];
            }
        }
        Self { all, free }
    }
}

/// One of the student's functions.
struct Function<'a> {
    name: &'a str,
    /// The class or namespace that holds it, or that its definition names.
    owner: Option<&'a str>,
    is_method: bool,
    /// How many arguments it takes. A declaration elsewhere may give defaults, and then any fewer do.
    arguments: RangeInclusive<usize>,
    /// This is the same in every unit that includes its definition.
    key: String,
}

/// The token that ends a name such as `a::b<c>` or `a.b`, and the name before its last `::`.
fn last_name<'a>(unit: &Unit<'a>, mut part: usize) -> (usize, Option<&'a str>) {
    let mut scope = None;
    loop {
        if unit.parts[part].kind == "qualified_identifier" {
            scope = Some(
                unit.child(part, "scope").map_or("", |it| unit.tokens[unit.parts[it].first].text),
            );
        }
        let inner = unit.child(part, "name").or_else(|| unit.child(part, "field"));
        let is_bracketed = unit.parts[part].kind == "parenthesized_expression";
        match inner.or(unit.parts[part].children.first().copied().filter(|_| is_bracketed)) {
            Some(inner) => part = inner,
            None => return (unit.parts[part].first, scope),
        }
    }
}

fn ancestors(unit: &Unit<'_>, part: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(unit.parts[part].parent, |it| unit.parts[*it].parent)
}

fn is_class(unit: &Unit<'_>, part: usize) -> bool {
    matches!(unit.parts[part].kind, "class_specifier" | "struct_specifier" | "union_specifier")
}

fn function<'a>(
    unit: &Unit<'a>,
    definition: usize,
    defaulted: &HashSet<&str>,
) -> Option<Function<'a>> {
    let heading = unit.heading(definition)?;
    let (at, scope) = last_name(unit, unit.child(heading, "declarator")?);
    let is_friend = unit.parent_kind(&unit.parts[definition]) == "friend_declaration";
    let holds = |it: &usize| {
        (is_class(unit, *it) && !is_friend) || unit.parts[*it].kind == "namespace_definition"
    };
    let holder = ancestors(unit, definition).find(holds);
    let owner = holder
        .and_then(|it| unit.child(it, "name"))
        .map(|it| unit.tokens[unit.parts[it].first].text);
    let list = &unit.parts[unit.child(heading, "parameters")?];
    let written = Vec::from_iter(unit.tokens[list.first..=list.last].iter().map(|it| it.text));
    let (name, count) =
        (unit.tokens[at].text, if written == ["(", "void", ")"] { 0 } else { list.children.len() });
    let arguments = match written.contains(&"...") {
        true => 0..=usize::MAX,
        false if defaulted.contains(name) => 0..=count,
        false => count..=count,
    };
    let key =
        format!("{}:{}:{name}{}", unit.tokens[at].file, unit.tokens[at].line, written.concat());
    let is_method = scope.is_some() || holder.is_some_and(|it| is_class(unit, it));
    Some(Function { name, owner: scope.or(owner), is_method, arguments, key })
}

/// The names of the things that the student declares, for which `is_wanted` holds of the declarator.
fn declared<'a>(
    units: &[Unit<'a>],
    is_wanted: impl Fn(&Unit<'a>, usize) -> bool,
) -> HashSet<&'a str> {
    let of_unit = |unit: &Unit<'a>| {
        let is_declared = |it: &usize| {
            let part = &unit.parts[*it];
            part.kind.ends_with("identifier")
                && (matches!(part.field, "declarator" | "name")
                    || unit.parent_kind(part) == "reference_declarator")
        };
        let names = (0..unit.parts.len())
            .filter(is_declared)
            .filter(|it| unit.parts[*it].parent.is_some_and(|up| is_wanted(unit, up)));
        Vec::from_iter(names.map(|it| unit.tokens[last_name(unit, it).0].text))
    };
    units.iter().flat_map(of_unit).collect()
}

/// Every call of a program, and the edges among its own functions. A call that may be of a free
/// function of the library is also known as `std.NAME`.
pub fn calls(units: &[Unit<'_>], library: &Library<'_>) -> Inventory {
    let defaulted = declared(units, |unit, up| {
        let list = unit.child(up, "parameters").map_or(&[][..], |it| &unit.parts[it].children);
        list.iter().any(|it| unit.parts[*it].kind.starts_with("optional"))
    });
    // Variables, types and constants, any of which can hide a function's name.
    let others = declared(units, |unit, up| {
        !matches!(
            unit.parts[up].kind,
            "function_declarator"
                | "qualified_identifier"
                | "template_function"
                | "template_method"
                | "template_type"
        )
    });
    let all = units
        .iter()
        .flat_map(|unit| unit.parts_of_kind("function_definition").map(move |it| (unit, it)));
    let mut functions = Vec::from_iter(all.filter_map(|(unit, it)| function(unit, it, &defaulted)));
    functions.sort_by(|one, other| (one.name, &one.key).cmp(&(other.name, &other.key)));
    functions.dedup_by(|one, other| one.key == other.key);

    let mut inventory = Inventory::default();
    for unit in units {
        let enclosing = unit.nearest(|part| part.kind == "function_definition");
        let mut called = HashSet::new();
        for call in unit.parts_of_kind("call_expression") {
            let (Some(callee), Some(arguments)) =
                (unit.child(call, "function"), unit.child(call, "arguments"))
            else {
                continue;
            };
            let (at, scope) = last_name(unit, callee);
            let (name, place, count) =
                (unit.tokens[at].text, unit.place(at), unit.parts[arguments].children.len());
            if unit.tokens[at].from_library
                || !name.starts_with(|c: char| c.is_alphabetic() || c == '_')
            {
                continue;
            }
            called.insert(at);
            let caller = enclosing[call].and_then(|it| function(unit, it, &defaulted));
            let receiver = unit
                .child(callee, "argument")
                .filter(|_| unit.parts[callee].kind == "field_expression");
            let receiver = receiver.map(|it| unit.tokens[unit.parts[it].last].text);
            let start = functions.partition_point(|it| it.name < name);
            let namesakes = functions[start..].iter().take_while(|it| it.name == name);
            let mut fitting = Vec::from_iter(namesakes.filter(|it| it.arguments.contains(&count)));
            let is_in_std =
                unit.tokens[unit.parts[callee].first..at].iter().any(|it| it.text == "std")
                    && receiver.is_none();
            let own_class = caller.as_ref().filter(|it| it.is_method).map(|it| it.owner);
            // A method of the caller's own class hides every other function of its name.
            let is_own_method = matches!(receiver, None | Some("this"))
                && scope.is_none()
                && fitting.iter().any(|it| Some(it.owner) == own_class);
            fitting.retain(|it| match (receiver, scope) {
                _ if is_in_std => false,
                _ if is_own_method => Some(it.owner) == own_class,
                (Some(_), _) => it.is_method,
                (None, Some(scope)) => it.owner.unwrap_or_default() == scope,
                (None, None) => !it.is_method || own_class.is_some(),
            });
            let known = if receiver.is_some() { &library.all } else { &library.free };
            let may_be_the_librarys =
                known.contains(name) && !is_own_method && scope.is_none_or(str::is_empty);
            let is_hidden = others.contains(name) && !is_in_std;
            let whose = match (fitting.is_empty(), is_hidden) {
                (true, false) => Callee::Library,
                _ if may_be_the_librarys => Callee::Either,
                _ => Callee::Own,
            };
            if let Some(caller) = &caller {
                let is_sure = fitting.len() == 1 && whose == Callee::Own && !is_hidden;
                fitting.iter().for_each(|it| inventory.edge(&caller.key, &it.key, is_sure, &place));
            }
            // A lambda calls itself through a variable or a parameter.
            if is_hidden
                && receiver.is_none()
                && ancestors(unit, call).any(|it| unit.parts[it].kind == "lambda_expression")
            {
                let is_its_own = |it: usize| {
                    matches!(unit.parts[it].kind, "init_declarator" | "assignment_expression")
                        && unit.tokens[unit.parts[it].first].text == name
                };
                if ancestors(unit, call).any(is_its_own)
                    || unit.tokens[unit.parts[arguments].first + 1].text == name
                {
                    inventory.edge(name, name, false, &place);
                }
            }
            let mut names = vec![match (receiver, scope) {
                (Some(receiver), _) => format!("{receiver}.{name}"),
                (None, Some(scope)) if !scope.is_empty() => format!("{scope}.{name}"),
                _ => name.to_owned(),
            }];
            names.extend(
                (receiver.is_none()
                    && whose != Callee::Own
                    && (is_in_std || scope.is_none_or(str::is_empty)))
                .then(|| format!("std.{name}")),
            );
            inventory.calls.push((names, whose, place));
        }
        // A library's function that is passed on may be called under any name.
        for part in unit
            .parts_of_kind("identifier")
            .map(|it| &unit.parts[it])
            .filter(|it| !called.contains(&it.first))
        {
            let name = unit.tokens[part.first].text;
            let is_own =
                others.contains(name) || functions.binary_search_by(|it| it.name.cmp(name)).is_ok();
            let is_value = !unit.parent_kind(part).ends_with("declarator")
                && !ancestors(unit, unit.owners[part.first].unwrap_or_default()).take(2).any(
                    |it| matches!(unit.parts[it].kind, "using_declaration" | "function_declarator"),
                );
            if library.free.contains(name)
                && !is_own
                && is_value
                && !unit.tokens[part.first].from_library
            {
                inventory.calls.push((
                    vec![format!("std.{name}")],
                    Callee::Passed,
                    unit.place(part.first),
                ));
            }
        }
    }
    inventory
}
