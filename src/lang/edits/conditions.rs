//! Edits to comparisons and to the logic that joins them.

use super::Context;
use super::parts::{COMPARING, JOINING};
use super::proposal::Proposal;
use super::tree::{Kind, Node, Syntax};

/// How many calls are tried as a condition's missing clause.
const MOST_CLAUSES: usize = 8;

pub fn comparison(node: Node<'_>, _: &Context<'_>) -> Option<Vec<Proposal>> {
    let mut changes = Vec::new();
    for operator in node.children().filter(|it| it.kind() == Kind::Token) {
        let others: &[(&str, f32)] = match operator.text() {
            "<" => &[("<=", 1.0), (">", 0.65), (">=", 0.35), ("==", 0.3), ("!=", 0.25)],
            ">" => &[(">=", 1.0), ("<", 0.65), ("<=", 0.35), ("==", 0.35), ("!=", 0.4)],
            "<=" => &[("<", 1.0), (">=", 0.65), ("==", 0.45), (">", 0.35)],
            ">=" => &[(">", 1.0), ("<=", 0.65), ("==", 0.45), ("<", 0.35), ("!=", 0.2)],
            "==" => &[("!=", 0.6), ("<=", 0.45), (">=", 0.45), ("<", 0.2), (">", 0.25)],
            "!=" => &[("==", 0.6), ("<", 0.35), (">", 0.35), ("<=", 0.2), (">=", 0.2)],
            "in" => &[("not in", 0.7), ("==", 0.3)],
            "not in" => &[("in", 0.7)],
            "is" => &[("==", 1.0)],
            "is not" => &[("!=", 1.0)],
            _ => &[],
        };
        // Java orders only numbers.
        let is_unordered = node.syntax() == Syntax::Java
            && node.parts().any(|it| {
                it.is(&[Kind::Text, Kind::Truth]) || ["null", "this"].contains(&it.text())
            });
        let others =
            others.iter().filter(|(other, _)| !is_unordered || ["==", "!="].contains(other));
        changes.extend(
            others.map(|(other, weight)| Proposal::replace(operator, *other).times(*weight)),
        );
    }
    Some(changes)
}

/// The other connective, in one place or in a whole chain.
pub fn connective(node: Node<'_>, _: &Context<'_>) -> Option<Vec<Proposal>> {
    let (_, operator, _) = node.operands()?;
    let other = match operator.text() {
        "&&" => "||",
        "||" => "&&",
        "and" => "or",
        "or" => "and",
        "&" if node.is_tested() && !node.is_python() => "&&",
        _ => return None,
    };
    let chain = std::iter::successors(Some(node), |it| it.parts().next());
    let chain = chain.take_while(|it| it.operator() == operator.text()).filter_map(Node::operands);
    let all =
        chain.map(|(_, operator, _)| Proposal::replace(operator, other)).reduce(Proposal::and);
    Some(Vec::from_iter(all.into_iter().chain([Proposal::replace(operator, other).times(0.9)])))
}

pub fn negation(node: Node<'_>, _: &Context<'_>) -> Option<Vec<Proposal>> {
    let is_negation = |it: Node<'_>| ["!", "not"].contains(&it.operator());
    if is_negation(node) {
        let dropped = Proposal::replace(node, node.parts().next()?.text());
        return Some(vec![dropped.at(node.children().next()?).times(1.2)]);
    }
    let not = if node.is_python() { "not " } else { "!" };
    if node.kind() == Kind::Binary {
        let is_whole = JOINING.contains(&node.operator()) && node.user()?.kind() == Kind::If;
        return is_whole.then(|| vec![Proposal::wrap(node, &format!("{not}("), ")").times(0.6)]);
    }
    (node.is_tested() && !node.user().is_some_and(is_negation))
        .then(|| vec![Proposal::wrap(node, not, "")])
}

/// The branches of a conditional expression the other way round, or only one of them.
pub fn branches(node: Node<'_>, _: &Context<'_>) -> Option<Vec<Proposal>> {
    let [first, second, last] = Vec::from_iter(node.parts())[..] else { return None };
    let chosen = if node.is_python() { first } else { second };
    let alone = [chosen, last].map(|it| Proposal::replace(node, it.text()).times(0.5));
    Some(Vec::from_iter([Proposal::swap(chosen, last)].into_iter().chain(alone)))
}

pub fn needless_clause(node: Node<'_>, _: &Context<'_>) -> Option<Vec<Proposal>> {
    let (left, _, right) = node.operands().filter(|_| JOINING.contains(&node.operator()))?;
    let without_right = Proposal::of(left.end()..right.end(), "").at(right);
    let without_left = Proposal::of(left.start()..right.start(), "").at(left);
    Some(vec![without_right, without_left.times(0.9)])
}

/// A test that the program makes elsewhere, or has a function for, and does not make here.
pub fn missing_clause<'a>(node: Node<'a>, context: &Context<'a>) -> Option<Vec<Proposal>> {
    let names = &context.names;
    let own = names.enclosing(node)?;
    let is_boolean = |returns: &str| ["bool", "boolean"].contains(&returns);
    let condition = node.condition().or(node.expression().filter(|_| is_boolean(own.returns)))?;
    if ["false", "False"].contains(&condition.text()) {
        return None;
    }
    let is_known = |name: &str| names.is_visible(name, node);
    let mut clauses: Vec<(usize, String)> = Vec::new();
    for function in
        names.functions.iter().filter(|it| is_boolean(it.returns) && it.name != own.name)
    {
        if condition.text().contains(function.name) || !names.can_call(function, node) {
            continue;
        }
        // It is given what it is given elsewhere, or the variables that its parameters are named after.
        let calls =
            names.mentions(function.name).iter().filter_map(|it| it.parent()).take(MOST_CLAUSES);
        let calls = calls.filter(|it| it.called() == function.name && it.receiver().is_none());
        let usable =
            calls.filter(|it| it.descendants().all(|it| !it.is_variable() || is_known(it.text())));
        let for_parameter = |name: &&'a str| {
            let is_its_field = |it: &Node<'_>| {
                it.kind() == Kind::Field
                    && it.parts().next_back().is_some_and(|it| it.text() == *name)
            };
            if is_known(name) {
                Some(*name)
            } else {
                own.node.descendants().find(is_its_field).map(Node::text)
            }
        };
        let named: Option<Vec<&str>> = function.parameters.iter().map(for_parameter).collect();
        let named = named.map(|arguments| format!("{}({})", function.name, arguments.join(", ")));
        let all = usable.map(|it| it.text().to_owned()).chain(named);
        clauses.extend(all.map(|call| (names.count(function.name), call)));
    }
    clauses.sort();
    clauses.dedup();
    let and = if node.is_python() { "and" } else { "&&" };
    let change =
        |(count, call): &(usize, String)| {
            let new = match condition.kind() {
                Kind::Truth => call.clone(),
                _ if ["||", "or"].contains(&condition.operator()) => {
                    format!("{} {and} {call}", condition.tight())
                }
                _ => format!("{} {and} {call}", condition.text()),
            };
            // A function that nothing calls was written for some such place.
            Proposal::replace(condition, new)
                .times(if *count == 1 || condition.kind() == Kind::Truth { 1.6 } else { 1.0 })
        };
    Some(clauses.iter().take(MOST_CLAUSES).map(change).collect())
}

/// `a < b < c` outside Python, and `x == 1 || 2`.
pub fn chain(node: Node<'_>, _: &Context<'_>) -> Option<Vec<Proposal>> {
    let (left, operator, right) = node.operands()?;
    let last = if JOINING.contains(&left.operator()) { left.parts().next_back()? } else { left };
    let (subject, comparing, middle) =
        last.operands().filter(|_| COMPARING.contains(&last.operator()))?;
    if COMPARING.contains(&operator.text()) && !COMPARING.contains(&right.operator()) {
        let repeated = Proposal::wrap(left, "", &format!(" && {}", middle.text()));
        return Some(vec![repeated.at(node)]);
    }
    let is_value = right.is(&[Kind::Number, Kind::Character, Kind::Text])
        || ["list", "tuple"].contains(&right.raw());
    let repeated = Proposal::wrap(right, &format!("{} {} ", subject.text(), comparing.text()), "");
    (JOINING.contains(&operator.text()) && is_value).then(|| vec![repeated])
}

pub fn assignment(node: Node<'_>, _: &Context<'_>) -> Option<Vec<Proposal>> {
    let (_, operator, _) =
        node.operands().filter(|_| node.operator() == "=" && node.is_tested())?;
    Some(vec![Proposal::replace(operator, "==")])
}

/// `==` between strings, where it compares their addresses.
pub fn strings<'a>(node: Node<'a>, context: &Context<'a>) -> Option<Vec<Proposal>> {
    let (left, operator, right) =
        node.operands().filter(|_| ["==", "!="].contains(&node.operator()))?;
    let is = |side: Node<'a>, kinds: &[&str]| {
        context.names.type_of(side).is_some_and(|it| kinds.contains(&&*it))
    };
    let new = if node.syntax() == Syntax::Java {
        let gives_text = |it: Node<'_>| {
            ["next", "nextLine", "substring", "toLowerCase", "toUpperCase", "trim", "toString"]
                .contains(&it.called())
        };
        let is_object = |it: Node<'a>| {
            gives_text(it)
                || context.names.type_of(it).is_some_and(|it| it.starts_with(char::is_uppercase))
        };
        if !(is_object(left) || is_object(right))
            || [left, right].iter().any(|it| ["null", "this"].contains(&it.text()))
        {
            return None;
        }
        let not = if operator.text() == "!=" { "!" } else { "" };
        format!("{not}{}.equals({})", left.tight(), right.text())
    } else if [left, right].into_iter().all(|it| is(it, &["char*", "String"])) {
        format!("strcmp({}, {}) {} 0", left.text(), right.text(), operator.text())
    } else {
        return None;
    };
    Some(vec![Proposal::replace(node, new).at(operator)])
}
