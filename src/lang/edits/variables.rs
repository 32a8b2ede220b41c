//! Edits to which variable or function is used, and to when a variable gets its value.

use super::Context;
use super::names::{CONSTANT, Variable};
use super::parts::JOINING;
use super::proposal::Proposal;
use super::tree::{Kind, LOOPS, Node, Syntax};
use crate::model::MistakeKind;

/// How many other names are tried in the place of one.
const MOST_OTHERS: usize = 6;

/// Functions of each language's library that are taken for one another.
fn confused(syntax: Syntax) -> &'static [&'static str] {
    match syntax {
        Syntax::C | Syntax::Cpp => &[
            "abs fabs",
            "floor ceil round",
            "min max",
            "sin cos",
            "tolower toupper",
            "islower isupper",
            "isalpha isdigit isalnum",
            "strcpy strcat",
            "front back",
        ],
        Syntax::Java => &[
            "floor ceil",
            "min max",
            "sin cos",
            "toLowerCase toUpperCase",
            "isLowerCase isUpperCase",
            "isLetter isDigit",
            "next nextLine",
            "nextInt nextLong",
            "indexOf lastIndexOf",
            "equals equalsIgnoreCase",
            "getX getY",
        ],
        Syntax::Python => &[
            "floor ceil",
            "min max",
            "int float round",
            "sin cos",
            "lower upper",
            "islower isupper",
            "isalpha isdigit isalnum",
            "append extend",
            "remove pop",
            "any all",
            "keys values items",
        ],
    }
}

/// From 0 to 1: how easily one name is written for the other.
fn likeness(one: &str, other: &str) -> f32 {
    match (one.len(), other.len()) {
        (1, 1) if one.as_bytes()[0].abs_diff(other.as_bytes()[0]) <= 2 => 0.7,
        (1, 1) => 0.45,
        _ => strsim::normalized_levenshtein(&one.to_lowercase(), &other.to_lowercase()) as f32,
    }
}

/// The likeliest few of `others`, each with its weight, as changes to `node`.
fn likeliest<'n>(node: Node<'_>, others: impl Iterator<Item = (&'n str, f32)>) -> Vec<Proposal> {
    let mut others = Vec::from_iter(others.filter(|(name, _)| *name != node.text()));
    others.sort_by(|one, other| other.1.total_cmp(&one.1).then(one.0.cmp(other.0)));
    others.dedup_by_key(|(name, _)| *name);
    let change = |(name, weight)| Proposal::replace(node, name).times(weight);
    others.into_iter().take(MOST_OTHERS).map(change).collect()
}

pub fn other_variable<'a>(node: Node<'a>, context: &Context<'a>) -> Option<Vec<Proposal>> {
    let names = &context.names;
    let is_member = ["field", "attribute"].contains(&node.role());
    if !(node.is_variable() || is_member)
        || node.inside(&[Kind::Call]).and_then(Node::callee) == Some(node)
    {
        return None;
    }
    let sum = node.user().and_then(Node::user).and_then(|it| it.get("left"));
    // `total = total + x` is surely meant.
    if sum.is_some_and(|it| {
        it != node && it.text() == node.text() && it.parent().is_some_and(|it| it.operator() == "=")
    }) {
        return None;
    }
    let own = names.resolve(node);
    // In Python, a name that nothing defines is a slip for one that is.
    let is_undefined =
        own.is_none() && node.is_python() && !is_member && names.function(node.text()).is_none();
    let is_defined_here = own.is_some_and(|it| it.name == node);
    let is_set_once = node.syntax() == Syntax::Java
        && (node.is_written() || node.parent()?.is_written())
        && own.is_some_and(|it| it.is_final() || (it.is_local() && it.value.is_none()));
    if is_set_once
        || (own.is_none() && !is_undefined)
        || (is_defined_here && names.count(node.text()) > 1)
    {
        return None;
    }
    let fits = |it: &&Variable<'_>| {
        own.is_none_or(|own| it.kind == own.kind || (it.is_decimal() && own.is_decimal()))
    };
    let all: Vec<&Variable<'_>> = match is_member {
        true => names
            .variables
            .iter()
            .filter(|it| {
                it.is_field && (node.is_python() || Some(it.scope) == own.map(|own| own.scope))
            })
            .collect(),
        false => names.visible(node).collect(),
    };
    let is_read_in = node.inside(&[Kind::Call]).is_some_and(|it| it.called() == "scanf");
    let weighed = |it: &Variable<'a>| {
        let name = it.name.text();
        let is_counter = it.name.heading().is_some_and(|it| it.contains(node));
        let rarity = if names.count(name) <= 2 { 1.35 } else { 1.0 };
        let place = if node.is_written() || is_read_in { 0.6 } else { 1.0 };
        let weight = (0.4 + 0.6 * likeness(node.text(), name) + if is_counter { 0.1 } else { 0.0 })
            * rarity
            * place;
        (name, if is_undefined { weight + 1.3 } else { weight })
    };
    let mut changes = likeliest(node, all.into_iter().filter(fits).map(weighed));
    if is_undefined {
        // The same slip is mostly made all through the function.
        let function = node.inside(&[Kind::Function]).unwrap_or(node);
        let uses = Vec::from_iter(
            function.descendants().filter(|it| it.is_variable() && it.text() == node.text()),
        );
        changes.retain(|_| uses.first() == Some(&node));
        for change in &mut changes {
            let name = change.splices[0].1.clone();
            *change = uses[1..]
                .iter()
                .fold(change.clone(), |all, it| all.and(Proposal::replace(*it, &name)));
        }
    }
    Some(changes)
}

/// The same slip twice in one place: `box_row, box_column` for `row, column`, or `i` for `j` in a loop's head.
pub fn other_variables<'a>(node: Node<'a>, context: &Context<'a>) -> Option<Vec<Proposal>> {
    let is_known = |name: &str| context.names.is_visible(name, node);
    let mut changes = Vec::new();
    let pairs = match node.kind() {
        Kind::Call => Vec::from_iter(node.arguments().windows(2).map(|it| (it[0], it[1]))),
        Kind::Binary if JOINING.contains(&node.operator()) => {
            let (left, _, right) = node.operands()?;
            Vec::from_iter(left.bare().parts().zip(right.bare().parts()))
        }
        Kind::For => {
            let (condition, step) =
                (node.condition()?.parts().next()?, node.get("update")?.parts().next()?);
            vec![(condition, step)]
        }
        _ => return None,
    };
    for (one, other) in
        pairs.into_iter().filter(|(one, other)| one.is_variable() && other.is_variable())
    {
        let same = one.text().bytes().zip(other.text().bytes()).take_while(|(a, b)| a == b).count();
        let (end, other_end) = (one.text().get(same..)?, other.text().get(same..)?);
        let own = &context.names.resolve(one)?.kind;
        for variable in context.names.visible(node).filter(|it| it.kind == *own && same > 0) {
            if let Some(start) = variable.name.text().strip_suffix(end)
                && is_known(&format!("{start}{other_end}"))
                && (!end.is_empty() || likeness(start, one.text()) > 0.5)
            {
                let second = Proposal::replace(other, format!("{start}{other_end}"));
                changes.push(Proposal::replace(one, variable.name.text()).and(second));
            }
        }
    }
    Some(changes)
}

pub fn for_constant<'a>(node: Node<'a>, context: &Context<'a>) -> Option<Vec<Proposal>> {
    let names = &context.names;
    if node.role() == "size"
        || node.is_child_of(&[Kind::Case, Kind::Macro])
        || node.parent()?.raw() == "switch_label"
    {
        return None;
    }
    let is_named = node.is_variable() && names.resolve(node).is_some_and(|it| it.kind == CONSTANT);
    if node.kind() == Kind::Name && !(is_named && node.passed_to().is_some()) {
        return None;
    }
    let is_character = node.kind() == Kind::Character;
    let fits = |it: &&Variable<'_>| {
        it.value != Some(node)
            && if is_character {
                it.kind == "char"
            } else {
                it.is_integer() || it.kind.is_empty() || (is_named && it.kind == "char")
            }
    };
    // Noughts and ones are mostly meant.
    let usual = if ["0", "1"].contains(&node.text()) { 0.55 } else { 1.2 };
    let weighed = |it: &Variable<'a>| {
        let rarity = if names.count(it.name.text()) <= 2 { 1.6 } else { 1.0 };
        (it.name.text(), usual * rarity * if node.heading().is_some() { 1.6 } else { 1.0 })
    };
    Some(likeliest(node, names.visible(node).filter(fits).map(weighed)))
}

/// Another function with the same signature, or no call at all.
pub fn other_function<'a>(node: Node<'a>, context: &Context<'a>) -> Option<Vec<Proposal>> {
    let (callee, names) = (node.callee()?, &context.names);
    let (name, arguments) = (callee.text(), node.arguments());
    let own = names.function(name);
    let is_undefined = node.is_python() && own.is_none() && node.receiver().is_none();
    let others = names.functions.iter().filter(|it| {
        let is_alike = match own {
            Some(own) => {
                let is_at_hand = match node.receiver() {
                    Some(_) => it.node.parent() == own.node.parent(),
                    None => names.can_call(it, node),
                };
                is_at_hand && (it.returns, &it.signature) == (own.returns, &own.signature)
            }
            None => is_undefined && likeness(name, it.name) > 0.6,
        };
        is_alike
            && it.parameters.len() == arguments.len()
            && it.name != "main"
            && !it.node.contains(node)
    });
    let others = others.map(|it| {
        let rarity = if names.count(it.name) == 1 { 1.4 } else { 1.0 };
        (it.name, (0.4 + 0.6 * likeness(name, it.name)) * rarity)
    });
    let sets = confused(node.syntax()).iter().map(|it| it.split(' '));
    let confused = sets.filter(|it| own.is_none() && it.clone().any(|it| it == name)).flatten();
    let mut changes = likeliest(callee, others.chain(confused.map(|it| (it, 1.3))));
    let keeps_the_type = |only: Node<'a>| {
        node.is_python()
            || own.is_none_or(|it| names.type_of(only).is_none_or(|kind| kind == it.returns))
    };
    if let [only] = arguments[..]
        && !node.is_child_of(&[Kind::Simple])
        && (node.receiver().is_none() || node.text().starts_with("Math."))
        && keeps_the_type(only)
    {
        changes.push(Proposal::replace(node, only.tight()).at(callee).times(0.7));
    }
    Some(changes)
}

pub fn order<'a>(node: Node<'a>, context: &Context<'a>) -> Option<Vec<Proposal>> {
    let are_alike = |one: Node<'a>, other: Node<'a>| {
        let kinds = context.names.type_of(one).zip(context.names.type_of(other));
        kinds.is_none_or(|(one, other)| one == other)
            && (one.kind() == Kind::Text) == (other.kind() == Kind::Text)
    };
    let pairs = match (node.kind(), node.operator()) {
        (Kind::Call, _) => node.arguments().windows(2).map(|it| (it[0], it[1], 1.0)).collect(),
        (Kind::Index, _) => vec![(node.parts().next()?.subscript()?, node.subscript()?, 1.2)],
        (_, "-" | "/" | "//" | "%") => vec![(node.operands()?.0, node.operands()?.2, 0.9)],
        (_, "&&" | "and") => vec![(node.operands()?.0, node.operands()?.2, 0.5)],
        (_, "+") if node.is_python() => vec![(node.operands()?.0, node.operands()?.2, 0.6)],
        (_, "=")
            if node.syntax() == Syntax::Java && node.get("left")?.text().starts_with("this.") =>
        {
            return None;
        }
        (_, "=")
            if node.get("right")?.is(&[Kind::Name, Kind::Index, Kind::Field])
                && context.names.type_of(node.get("right")?).is_none_or(|it| it != CONSTANT) =>
        {
            vec![(node.operands()?.0, node.operands()?.2, 0.8)]
        }
        _ => return None,
    };
    let pairs = pairs.into_iter().filter(|(one, other, _)| are_alike(*one, *other));
    Some(pairs.map(|(one, other, weight)| Proposal::swap(one, other).times(weight)).collect())
}

/// A first value for a variable that is counted or multiplied up without one.
pub fn first_value<'a>(node: Node<'a>, context: &Context<'a>) -> Option<Vec<Proposal>> {
    let own =
        context.names.variables.iter().filter(|it| node.contains(it.name) && it.value.is_none());
    let mut changes = Vec::new();
    for variable in own.filter(|it| (it.is_integer() || it.is_decimal()) && !it.is_parameter) {
        let mut uses = variable.scope.into_iter().flat_map(Node::descendants);
        let first = uses.find(|it| it.is_variable() && it.text() == variable.name.text());
        let is_set_at_once = first.and_then(Node::parent).is_some_and(|it| {
            let is_set = it.operator() == "="
                && !it.get("right").is_some_and(|it| it.mentions(variable.name.text()));
            it.operator() == "&"
                || (is_set && it.inside(&[Kind::If]).is_none_or(|it| it.contains(node)))
        });
        if first.is_some() && !is_set_at_once {
            changes.extend([" = 0", " = 1"].map(|value| Proposal::wrap(variable.name, "", value)));
        }
    }
    Some(changes)
}

/// `row = row` where a field was meant, a local variable that hides one, or `parameter = field`.
pub fn self_assignment<'a>(node: Node<'a>, context: &Context<'a>) -> Option<Vec<Proposal>> {
    let function = node.inside(&[Kind::Function])?;
    let is_field = |name: &str| {
        let is_own =
            |it: &Variable<'a>| node.is_python() || it.scope.is_some_and(|it| it.contains(node));
        context.names.variables.iter().any(|it| it.is_field && it.name.text() == name && is_own(it))
    };
    let this = match node.syntax() {
        Syntax::Java => "this.",
        Syntax::Cpp => "this->",
        Syntax::Python if function.get("parameters")?.text().starts_with("(self") => "self.",
        _ => return None,
    };
    if node.kind() == Kind::Declaration {
        let variable = context
            .names
            .variables
            .iter()
            .find(|it| node.contains(it.name) && it.value.is_some())?;
        let change = Proposal::of(node.start()..variable.name.start(), this).at(variable.name);
        return is_field(variable.name.text())
            .then(|| vec![change.reaching(node.range()).times(0.8)]);
    }
    let (left, _, right) = node.operands().filter(|(left, ..)| left.kind() == Kind::Name)?;
    let [target, value] =
        [left, right].map(|it| context.names.resolve(it).filter(|_| it.kind() == Kind::Name));
    if target.is_some_and(|it| it.is_parameter)
        && value.is_some_and(|it| it.is_field)
        && node.operator() == "="
    {
        return Some(vec![Proposal::swap(left, right).called(MistakeKind::Order).times(0.9)]);
    }
    let is_lost =
        node.is_python() && (is_field(left.text()) || function.text().contains("__init__"));
    let weight = if left.text() == right.text() { 1.0 } else { 0.7 };
    (left.text() == right.text() || is_lost)
        .then(|| vec![Proposal::wrap(left, this, "").at(node).times(weight)])
}

/// `x == 1;`, `x + 1;` and `text.trim();`, and in Python `list = list.sort()`.
pub fn unused_result(node: Node<'_>, _: &Context<'_>) -> Option<Vec<Proposal>> {
    const PURE: [&str; 16] = [
        "strip",
        "rstrip",
        "lower",
        "upper",
        "replace",
        "sorted",
        "list",
        "int",
        "abs",
        "trim",
        "toLowerCase",
        "toUpperCase",
        "substring",
        "concat",
        "toupper",
        "tolower",
    ];
    const IN_PLACE: [&str; 6] = ["append", "extend", "sort", "reverse", "remove", "insert"];
    let own = node.expression()?;
    let change = match (own.kind(), own.operator()) {
        (Kind::Binary, "==") => Proposal::replace(own.operands()?.1, "="),
        (Kind::Binary, "+" | "-" | "*" | "/" | "%") => {
            Proposal::wrap(own.operands()?.1, "", "=").at(own)
        }
        (Kind::Call, _) if PURE.contains(&own.called()) => {
            let subject = own.receiver().or(own.arguments().first().copied())?;
            Proposal::wrap(own, &format!("{} = ", subject.text()), "")
        }
        (Kind::Assign, "=" | "+=")
            if own.is_python() && IN_PLACE.contains(&own.get("right")?.called()) =>
        {
            Proposal::of(own.start()..own.get("right")?.start(), "").at(own)
        }
        _ => return None,
    };
    Some(vec![change])
}

/// A variable that is set before a loop and changed in it, set again in each turn.
pub fn reset<'a>(node: Node<'a>, context: &Context<'a>) -> Option<Vec<Proposal>> {
    let body = node.get("body")?;
    let first = *body.statements().first()?;
    let mut changes = Vec::new();
    for variable in context.names.visible(node).filter(|it| !node.contains(it.name)) {
        let name = variable.name.text();
        let is_changed = |it: &Node<'_>| {
            it.text() == name
                && (it.is_written()
                    || it.inside(&[Kind::Call]).and_then(Node::receiver) == Some(*it))
        };
        let Some(change) = body.descendants().find(is_changed) else { continue };
        let assignments = node.inside(&[Kind::Function]).into_iter().flat_map(Node::descendants);
        let before = assignments.take_while(|it| it.end() <= node.start() || it.contains(node));
        let last = before
            .filter(|it| it.operator() == "=" && it.get("left").is_some_and(|it| it.text() == name))
            .last();
        let value = last.and_then(|it| it.get("right")).or(variable.value);
        let setting = last.unwrap_or(variable.name);
        let at = if setting.source.index == node.source.index {
            setting
        } else {
            node.children().next()?
        };
        let value = value.map(Node::text).or(variable.is_integer().then_some("0"));
        if let Some(value) = value.filter(|it| it.len() <= 8 && !it.starts_with('{')) {
            // A flag, or what an inner loop adds up, is the likeliest to need it.
            let is_a_flag = change.parent().and_then(|it| it.get("right")).is_some_and(|it| {
                it.is(&[Kind::Number, Kind::Truth])
                    && change.user().is_some_and(|it| it.operator() == "=")
            });
            let is_nested = change.inside(LOOPS) != Some(node) || is_a_flag;
            let reset = Proposal::before(first, &format!("{name} = {value}"));
            changes.push(reset.at(at).times(if is_nested { 1.0 } else { 0.4 }));
        }
    }
    Some(changes)
}

/// A step for a variable that a loop tests and never changes.
pub fn missing_step<'a>(node: Node<'a>, context: &Context<'a>) -> Option<Vec<Proposal>> {
    let (condition, last) = (node.condition()?, *node.get("body")?.statements().last()?);
    let tested = Vec::from_iter(condition.descendants().filter(|it| it.is_variable()));
    let is_changed = |name: &Node<'_>| {
        node.descendants().any(|it| {
            it.text() == name.text()
                && (it.is_written() || it.user().is_some_and(|it| it.operator() == "&"))
        })
    };
    let weight = if tested.iter().any(is_changed) { 0.3 } else { 1.0 };
    let unchanged =
        tested.iter().filter(|it| !is_changed(it) && context.names.may_be_integer(**it));
    let steps =
        unchanged.flat_map(|it| ["+= 1", "-= 1"].map(|step| format!("{} {step}", it.text())));
    Some(steps.map(|step| Proposal::after(last, &step).at(condition).times(weight)).collect())
}

/// A value that should first go through a function from its type to the same, such as `tolower`.
pub fn missing_call<'a>(node: Node<'a>, context: &Context<'a>) -> Option<Vec<Proposal>> {
    let is_handed_on = node.passed_to().is_some()
        || node.role() == "right" && node.parent()?.operator() == "="
        || node.parent()?.raw() == "cast_expression";
    let kind = context
        .names
        .type_of(node)
        .filter(|_| is_handed_on && (node.is_variable() || node.kind() == Kind::Field))?;
    let own = context.names.functions.iter().filter(|it| {
        it.returns == kind
            && it.signature == format!("({kind})")
            && !it.node.contains(node)
            && context.names.can_call(it, node)
    });
    let is_a_letter = kind == "char" || node.parent()?.text().starts_with("(char)");
    let of_library: &[&str] = match node.syntax() {
        Syntax::Java if kind == "char" => &["Character.toLowerCase"],
        Syntax::C | Syntax::Cpp if is_a_letter && node.source.text.contains("ctype") => {
            &["tolower"]
        }
        _ => &[],
    };
    let all = own.map(|it| it.name).chain(of_library.iter().copied()).take(MOST_OTHERS);
    Some(all.map(|name| Proposal::wrap(node, &format!("{name}("), ")")).collect())
}

/// The bound of another loop in the same function, such as `grid.size()` for `3`.
pub fn other_bound<'a>(node: Node<'a>, context: &Context<'a>) -> Option<Vec<Proposal>> {
    let bound =
        |it: Node<'a>| it.condition().filter(|_| it.is(LOOPS))?.operands().map(|(.., right)| right);
    let own = bound(node)?;
    let is_usable = |it: &Node<'a>| {
        let is_known = |name: Node<'_>| context.names.is_visible(name.text(), node);
        !it.is(&[Kind::Name, Kind::Number])
            && it.descendants().all(|it| !it.is_variable() || is_known(it))
    };
    let others = node.inside(&[Kind::Function])?.descendants().filter_map(bound).filter(is_usable);
    Some(likeliest(
        own,
        others.map(|it| (it.text(), if own.kind() == Kind::Number { 1.3 } else { 1.0 })),
    ))
}

/// Two neighbouring constants, each of which has the other's value.
pub fn swapped_constants(node: Node<'_>, _: &Context<'_>) -> Option<Vec<Proposal>> {
    let next = node.next().filter(|it| it.raw() == node.raw())?;
    let values =
        |it| -> Vec<Node<'_>> { Node::arguments(it).into_iter().chain(it.get("value")).collect() };
    let is_a_constant = ["preproc_def", "enumerator", "enum_constant"].contains(&node.raw());
    let pairs = values(node)
        .into_iter()
        .zip(values(next))
        .filter(|(one, other)| is_a_constant && one.text() != other.text());
    Some(pairs.map(|(one, other)| Proposal::swap(one, other).at(one)).collect())
}
