//! Edits that concern Python.

use super::proposal::Proposal;
use super::tree::{Kind, Node};
use super::{Context, returns};
use crate::model::MistakeKind;

pub fn print_for_return(node: Node<'_>, _: &Context<'_>) -> Option<Vec<Proposal>> {
    let call = node
        .expression()
        .filter(|it| it.called() == "print" && node.inside(&[Kind::Function]).is_some())?;
    let [only] = call.arguments()[..] else { return None };
    Some(vec![Proposal::replace(node, format!("return {}", only.text())).at(call.callee()?)])
}

/// An early answer for a collection that is empty.
pub fn empty_guard<'a>(node: Node<'a>, context: &Context<'a>) -> Option<Vec<Proposal>> {
    let body = node.get("body")?;

    let first =
        body.statements().into_iter().find(|it| !it.is_prose()).filter(|it| it.starts_a_line())?;
    let mut changes = Vec::new();
    for parameter in
        context.names.variables.iter().filter(|it| it.is_parameter && it.scope == Some(node))
    {
        let name = parameter.name.text();
        let is_collection = |it: Node<'_>| {
            let is_walked =
                it.is_child_of(&[Kind::ForEach, Kind::Index]) && it.role() != "subscript";
            it.text() == name
                && (is_walked
                    || it.passed_to().is_some_and(|it| {
                        ["len", "max", "min", "enumerate", "list", "sum"].contains(&it.called())
                    }))
        };
        if let Some(first_use) = body.descendants().find(|it| is_collection(*it)) {
            let mut results = returns::results(first, context);
            results.retain(|(result, _)| {
                result == name || result.starts_with(|c: char| !c.is_lowercase())
            });
            for (result, weight) in
                results.into_iter().chain([("None".to_owned(), 0.5), ("[]".to_owned(), 0.5)])
            {
                let guard =
                    Proposal::before(first, &format!("if len({name}) == 0: return {result}"));
                changes.push(guard.reaching(body.range()).at(first_use).times(weight));
            }
        }
    }
    Some(changes)
}

/// A test for an empty list that an empty tuple does not meet, or the other way round.
pub fn emptiness(node: Node<'_>, _: &Context<'_>) -> Option<Vec<Proposal>> {
    let (left, operator, right) = node.operands()?;
    let is_empty = ["[]", "()", "None", "False"].contains(&right.text())
        && ["==", "!="].contains(&operator.text());
    is_empty.then(|| {
        vec![Proposal::replace(node, format!("len({}) {} 0", left.text(), operator.text()))]
    })
}

/// A loop over a number in place of a range, or over indexes in place of elements.
pub fn iterable(node: Node<'_>, _: &Context<'_>) -> Option<Vec<Proposal>> {
    let over = node.get("right")?;
    let is_pair = node.get("left")?.kind() != Kind::Name;
    Some(match (over.called(), &over.arguments()[..]) {
        ("len", [inner]) => {
            vec![
                Proposal::wrap(over, "range(", ")").times(1.35),
                Proposal::replace(over, inner.text()),
            ]
        }
        ("range", [only]) if only.called() == "len" => {
            vec![
                Proposal::replace(over, only.arguments().first()?.text()).times(0.4),
                Proposal::wrap(*only, "1, ", "").times(0.6),
            ]
        }
        ("range", [.., last]) if last.kind() == Kind::Name => {
            let from_one =
                (over.arguments().len() == 1).then(|| Proposal::wrap(*last, "1, ", " + 1"));
            from_one.into_iter().chain([Proposal::wrap(*last, "len(", ")").times(0.6)]).collect()
        }
        ("", _) if is_pair => vec![
            Proposal::wrap(over, "enumerate(", ")").times(0.6),
            Proposal::wrap(over, "", ".items()").times(0.6),
        ],
        ("", _) => vec![
            Proposal::wrap(over, "range(len(", "))").times(0.45),
            Proposal::wrap(over, "range(", ")").times(0.35),
        ],
        _ => return None,
    })
}

/// A copy of a list that is changed while another name or a loop still uses it.
pub fn copy(node: Node<'_>, _: &Context<'_>) -> Option<Vec<Proposal>> {
    let list = node.get("right")?.only(Kind::Name)?;
    let changes_a_list = |it: Node<'_>| {
        ["remove", "pop", "append", "insert", "sort", "reverse"].contains(&it.called())
            || (it.kind() == Kind::Index && it.is_written())
            || it.raw() == "delete_statement"
    };
    let scope = node.inside(&[Kind::Function]).or(node.ancestors().last())?;
    scope.descendants().any(changes_a_list).then(|| vec![Proposal::wrap(list, "list(", ")")])
}

/// An element where a list of one was meant, or a tuple for a list.
pub fn collection(node: Node<'_>, _: &Context<'_>) -> Option<Vec<Proposal>> {
    let (_, operator, right) = node.operands()?;
    let is_element = right.bare().is(&[Kind::Name, Kind::Index]);
    Some(match (operator.text(), right.text()) {
        ("=", "()") => vec![Proposal::replace(right, "[]")],
        ("=", "[]") => vec![Proposal::replace(right, "()").times(0.5)],
        ("+=" | "+", _) if is_element && node.inside(&[Kind::Index]).is_none() => {
            let inner = right.bare().text();
            [format!("[{inner}]"), format!("({inner},)")]
                .map(|it| Proposal::replace(right, it).times(0.6))
                .into()
        }
        ("+=" | "+", _) if right.raw() == "tuple" => {
            vec![Proposal::replace(
                right,
                format!("[{}]", right.text()[1..right.text().len() - 1].trim_end_matches(',')),
            )]
        }
        _ => return None,
    })
}

/// What was read, turned into a number or rid of its newline.
pub fn reading(node: Node<'_>, _: &Context<'_>) -> Option<Vec<Proposal>> {
    let stripped = Proposal::wrap(node, "", ".strip()");
    Some(match node.called() {
        "input" if node.passed_to().is_none() && !node.is_child_of(&[Kind::Field]) => {
            vec![
                Proposal::wrap(node, "int(", ")"),
                Proposal::wrap(node, "float(", ")").times(0.9),
                stripped.times(0.4),
            ]
        }
        "readline" | "read" => vec![stripped.called(MistakeKind::KeptNewline)],
        "split" if !node.arguments().is_empty() => {
            vec![Proposal::replace(node.get("arguments")?, "()")]
        }
        _ => return None,
    })
}

/// A string with `{name}` in it and no `f` before it, or a misspelt `"__main__"`.
pub fn string(node: Node<'_>, _: &Context<'_>) -> Option<Vec<Proposal>> {
    if node.previous().is_some_and(|it| it.text() == "__name__") {
        return Some(vec![Proposal::replace(node, "\"__main__\"").called(MistakeKind::Constant)]);
    }
    let has_a_name = regex::regex!(r#"^["'].*\{[A-Za-z_][^{}]*\}"#).is_match(node.text());
    (has_a_name && !node.is_child_of(&[Kind::Field, Kind::Simple]))
        .then(|| vec![Proposal::wrap(node, "f", "")])
}

/// A function or a method that is named and not called.
pub fn uncalled<'a>(node: Node<'a>, context: &Context<'a>) -> Option<Vec<Proposal>> {
    const METHODS: [&str; 9] =
        ["strip", "lower", "upper", "split", "pop", "sort", "reverse", "items", "keys"];
    let name = node.get("attribute").or(Some(node).filter(|it| it.is_variable()))?;
    let is_own =
        context.names.function(name.text()).filter(|_| context.names.resolve(name).is_none());
    let is_a_function = is_own.is_some_and(|it| {
        it.parameters.is_empty()
            && it.node.parent().is_some_and(|it| it.raw() != "decorated_definition")
    }) || (name != node && METHODS.contains(&name.text()));
    (is_a_function && node.role() != "function").then(|| vec![Proposal::wrap(node, "", "()")])
}
