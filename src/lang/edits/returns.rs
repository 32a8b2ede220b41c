//! Edits to where a function returns, and what.

use super::Context;
use super::proposal::{Proposal, unterminated};
use super::tree::{Kind, LOOPS, Node, Syntax};

/// What a function could return at `node`, each with its weight.
pub fn results<'a>(node: Node<'a>, context: &Context<'a>) -> Vec<(String, f32)> {
    let Some(function) = context.names.enclosing(node) else {
        return Vec::new();
    };
    let given = Vec::from_iter(
        function.node.descendants().filter_map(|it| it.only(Kind::Return)?.expression()),
    );
    let gives_truth = given.iter().any(|it| it.kind() == Kind::Truth);
    let constants: &[&str] = match (node.syntax(), function.returns) {
        (Syntax::Python, _) if gives_truth => &["False", "True"],
        (Syntax::Python, _) => &["0", "-1", "False", "True"],
        (_, "bool" | "boolean") => &["false", "true"],
        (_, "int" | "long" | "double" | "float") => &["0", "1", "-1"],
        _ => &[],
    };
    let mut results = Vec::from_iter(
        constants.iter().map(|it| ((*it).to_owned(), if gives_truth { 1.1 } else { 0.8 })),
    );
    let is_a_method =
        function.node.get("parameters").is_some_and(|it| it.text().starts_with("(self"));
    results.extend(is_a_method.then(|| ("self".to_owned(), 0.9)));
    let own = context.names.visible(node).filter(|it| function.node.contains(it.name));
    for variable in own.filter(|it| it.kind == function.returns && !gives_truth) {
        let name = variable.name.text();
        results.push((name.to_owned(), if variable.value.is_some() { 1.0 } else { 0.7 }));
        if node.is_python() && variable.is_parameter {
            results.push((format!("len({name})"), 0.9));
        } else if node.is_python() && variable.name.heading().is_some() {
            results.push((format!("{name} + 1"), 0.5));
        }
    }
    results
}

/// A `return` that ends a loop in its first turn.
pub fn misplaced(node: Node<'_>, _: &Context<'_>) -> Option<Vec<Proposal>> {
    let own = node.inside(&[LOOPS, &[Kind::Function]].concat()).filter(|it| it.is(LOOPS))?;
    let outer =
        own.ancestors().take_while(|it| it.kind() != Kind::Function).filter(|it| it.is(LOOPS));
    let choice = node.inside(&[Kind::If]).filter(|it| own.contains(*it));
    let is_otherwise = choice.is_some_and(|it| !it.get("body").is_some_and(|it| it.contains(node)));
    let weight = if choice.is_none() {
        1.25
    } else if is_otherwise {
        1.1
    } else {
        0.5
    };
    let moved = |out_of: Node<'_>| {
        // What follows the loop could not be reached any more.
        let last = out_of.next().filter(|it| it.kind() == Kind::Return);
        let placed = last.map_or_else(
            || Proposal::after(out_of, unterminated(node)),
            |it| Proposal::replace(it, node.text()),
        );
        Proposal::delete(node).and(placed).times(weight)
    };
    let mut changes = Vec::from_iter(std::iter::once(own).chain(outer).map(moved));
    changes.extend(own.next().map(|_| Proposal::delete(node).times(weight * 1.01)));
    Some(changes)
}

/// A `return` at the end of a function that can reach its end without one.
pub fn missing<'a>(node: Node<'a>, context: &Context<'a>) -> Option<Vec<Proposal>> {
    let function = context.names.functions.iter().find(|it| it.node == node)?;
    let body = node.get("body").filter(|it| it.can_go_on() && node.syntax() != Syntax::Java)?;
    if function.returns == "void" || ["main", "__init__"].contains(&function.name) {
        return None;
    }
    let last = *body.statements().last()?;
    let end = last.descendants().next_back()?;
    let add = |(result, weight): (String, f32)| {
        let added = Proposal::after(last, &format!("return {result}")).reaching(body.range());
        added
            .at(last.children().next().filter(|_| last.text().contains('\n')).unwrap_or(last))
            .times(weight)
    };
    Some(results(end, context).into_iter().map(add).collect())
}

/// A result that ends a block and is thrown away, as in a recursion.
pub fn lost_result<'a>(node: Node<'a>, context: &Context<'a>) -> Option<Vec<Proposal>> {
    let function = context.names.enclosing(node)?;
    let own =
        node.expression().filter(|_| function.returns != "void" && function.name != "main")?;
    let is_a_result = match context.names.function(own.called()) {
        Some(called) => called.returns == function.returns,
        None => own.kind() == Kind::Binary && !node.prints() && own.operator() != ">>",
    };
    let is_last = node.next().is_none_or(|it| it.is(&[Kind::Else, Kind::Return]));
    (is_a_result && is_last).then(|| vec![Proposal::wrap(node, "return ", "")])
}

/// An early answer for 0 or 1.
pub fn base_case<'a>(node: Node<'a>, context: &Context<'a>) -> Option<Vec<Proposal>> {
    let function =
        context.names.functions.iter().find(|it| it.node == node && it.name != "main")?;
    let (body, mut changes) = (node.get("body")?, Vec::new());
    let first = *body
        .statements()
        .first()
        .filter(|_| body.descendants().any(|it| it.kind() == Kind::Return))?;
    let answers: &[&str] = match function.returns {
        "int" | "long" | "long long" | "double" => &["0", "1"],
        "bool" | "boolean" => &["false", "true"],
        "" if body.text().contains("return True") => &["False", "True"],
        "" => &["0", "1"],
        _ => return None,
    };
    let is_recursive = body.descendants().any(|it| it.called() == function.name);
    for parameter in
        context.names.variables.iter().filter(|it| it.is_parameter && it.scope == Some(node))
    {
        let name = parameter.name.text();
        let Some(first_use) = body.descendants().find(|it| it.text() == name) else { continue };
        let is_counted_with = |it: Node<'_>| {
            it.text() == name
                && ["%", "-", "*", "//"].contains(&it.user().map_or("", Node::operator))
        };
        if !(parameter.is_integer()
            || (node.is_python() && body.descendants().any(is_counted_with)))
        {
            continue;
        }
        for (test, answer) in
            ["<= 1", "== 0"].iter().flat_map(|test| answers.iter().map(move |it| (test, it)))
        {
            let guard = match node.is_python() {
                true => format!("if {name} {test}: return {answer}"),
                false => format!("if ({name} {test}) return {answer}"),
            };
            let change = Proposal::before(first, &guard).at(first_use);
            changes.push(change.times(if is_recursive { 1.3 } else { 1.0 }));
        }
    }
    Some(changes)
}

/// A `return` after a branch that has printed its answer.
pub fn after_a_message<'a>(node: Node<'a>, context: &Context<'a>) -> Option<Vec<Proposal>> {
    let function = context.names.enclosing(node)?;
    let last = *node.get("body")?.statements().last().filter(|it| it.prints())?;
    let new = match function.returns {
        "void" | "" => "return",
        "int" => "return 0",
        _ => return None,
    };
    Some(vec![Proposal::after(last, new)])
}

pub fn value<'a>(node: Node<'a>, context: &Context<'a>) -> Option<Vec<Proposal>> {
    if context.names.function("main").is_some_and(|it| it.node.contains(node)) {
        return None;
    }
    let change = |(result, weight): (String, f32)| match node.expression() {
        Some(own) => Proposal::replace(own, result)
            .times(weight * if own.text() == "None" { 2.0 } else { 1.0 }),
        None => Proposal::of(
            node.start() + "return".len()..node.start() + "return".len(),
            format!(" {result}"),
        )
        .at(node)
        .times(weight * 1.5),
    };
    Some(results(node, context).into_iter().map(change).collect())
}
