//! Edits to which statements a block holds, and in what order.

use super::Context;
use super::proposal::{Proposal, unterminated};
use super::tree::{Kind, LOOPS, Node, Syntax};

pub fn stray_semicolon(node: Node<'_>, _: &Context<'_>) -> Option<Vec<Proposal>> {
    let body = node.get("body").filter(|it| it.text() == ";" && it.end() == node.end())?;
    // The statement may itself be the end of another, as in `else if (x);`.
    let mut ending =
        std::iter::once(node).chain(node.ancestors()).take_while(|it| it.end() == node.end());
    let next = ending.find_map(Node::next)?;
    Some(vec![Proposal::replace(body, "").reaching(node.start()..next.end())])
}

/// Whether a statement can be moved as it is. One of several lines would need new indents.
fn can_move(statement: Node<'_>) -> bool {
    statement.is(&[Kind::Simple, Kind::Break, Kind::Continue])
        && statement.text() != ";"
        && !statement.text().contains('\n')
}

/// Moves the edge of a body by one statement.
pub fn extent<'a>(node: Node<'a>, context: &Context<'a>) -> Option<Vec<Proposal>> {
    let last_branch =
        std::iter::successors(Some(node), |it| it.only(Kind::If)?.otherwise()).last()?;
    let body = if last_branch.is(&[Kind::If]) || last_branch == node {
        last_branch.get("body")?
    } else {
        last_branch
    };
    let inner = body.statements();
    let (first, last) = (*inner.first()?, *inner.last()?);
    if !node.is_child_of(&[Kind::Block]) && node.parent()?.parent().is_some() {
        return None;
    }
    let mut changes = Vec::new();
    if let Some(next) = node.next().filter(|it| it.is_statement() && last.can_go_on()) {
        // An indent shows what was meant, where braces were forgotten.
        let is_indented = next.starts_a_line() && next.indent().len() > node.indent().len();
        if body.kind() != Kind::Block && body.text() != ";" {
            let following = std::iter::successors(Some(next), |it| it.next());
            let end = following
                .take_while(|it| it.is_statement() && it.indent() == next.indent() && is_indented)
                .last();
            for end in end.into_iter().chain([next]) {
                let braces = Proposal::wrap(body, "{ ", "").and(Proposal::wrap(end, "", " }"));
                changes.push(braces.reaching(node.range()).at(next).times(if is_indented {
                    2.0
                } else {
                    0.7
                }));
            }
        } else if can_move(next) {
            changes.push(
                Proposal::delete(next).and(Proposal::after(last, unterminated(next))).times(0.6),
            );
        }
    }
    // What is moved out must not need the loop, nor a variable that is declared in it.
    let can_leave = |statement: Node<'a>| {
        let is_inner = |it: Node<'a>| {
            !it.is_python()
                && it.is_variable()
                && context.names.resolve(it).is_some_and(|it| node.contains(it.name))
        };
        let is_a_jump = |it: Node<'_>| it.is(&[Kind::Break, Kind::Continue]) && node.is(LOOPS);
        inner.len() > 1 && !statement.descendants().any(|it| is_inner(it) || is_a_jump(it))
    };
    if can_leave(last) && can_move(last) {
        changes.push(Proposal::delete(last).and(Proposal::after(node, unterminated(last))));
    }
    if can_leave(last) && last.kind() == Kind::If {
        let text =
            last.text().replace(&format!("\n{}", last.indent()), &format!("\n{}", node.indent()));
        let moved = Proposal::wrap(node, "", &format!("\n{}{text}", node.indent()));
        changes.push(Proposal::delete(last).and(moved).at(last.children().next()?).times(0.8));
    }
    if node.is(LOOPS) {
        if can_leave(first) && can_move(first) {
            changes.push(
                Proposal::delete(first).and(Proposal::before(node, unterminated(first))).times(0.8),
            );
        }
        if let Some(previous) = node.previous().filter(|it| can_move(*it)) {
            changes.push(
                Proposal::delete(previous)
                    .and(Proposal::before(first, unterminated(previous)))
                    .times(0.6),
            );
        }
    }
    Some(changes)
}

/// An `else` too many, or `if` for `else if`.
pub fn chaining(node: Node<'_>, _: &Context<'_>) -> Option<Vec<Proposal>> {
    let keyword = node.children().next()?;
    if node.raw() == "elif_clause" {
        return Some(vec![Proposal::replace(keyword, "if").times(0.6)]);
    }
    let mut changes = Vec::new();
    let whole =
        std::iter::once(node).chain(node.ancestors()).find(|it| it.is_child_of(&[Kind::Block]));
    if let Some((other, whole)) = node.otherwise().zip(whole).filter(|_| !node.is_python()) {
        let word =
            node.descendants().rfind(|it| it.text() == "else" && it.end() <= other.start())?;
        changes.push(Proposal::replace(word, "").reaching(whole.range()).times(0.6));
    }
    let last_branch =
        |it| std::iter::successors(Some(it), |it: &Node<'_>| it.only(Kind::If)?.otherwise()).last();
    if let Some(previous) =
        node.previous().filter(|it| last_branch(*it).is_some_and(|it| it.kind() == Kind::If))
    {
        let joined = Proposal::replace(keyword, if node.is_python() { "elif" } else { "else if" });
        changes.push(joined.reaching(previous.start()..node.end()));
    }
    Some(changes)
}

/// `for (i = 0; i++; i < n)`.
pub fn head_order(node: Node<'_>, _: &Context<'_>) -> Option<Vec<Proposal>> {
    let (condition, step) = (node.condition()?, node.get("update")?.only(Kind::Binary)?);
    Some(vec![Proposal::swap(condition, step)])
}

pub fn other_jump(node: Node<'_>, _: &Context<'_>) -> Option<Vec<Proposal>> {
    let other = if node.kind() == Kind::Break { "continue" } else { "break" };
    let is_of_a_loop = node.inside(&[LOOPS, &[Kind::Switch]].concat())?.is(LOOPS);
    Some(vec![Proposal::replace(node.children().next().filter(|_| is_of_a_loop)?, other)])
}

/// A `break` at the end of a case, or of a branch in a loop.
pub fn missing_break(node: Node<'_>, _: &Context<'_>) -> Option<Vec<Proposal>> {
    let (body, weight) = match node.kind() {
        Kind::Case => (node.next().map(|_| node)?, 2.3),
        _ => (node.inside(LOOPS).and(node.get("body"))?, 1.0),
    };
    let last = *body.statements().last().filter(|it| it.is_statement() && body.can_go_on())?;
    Some(vec![Proposal::after(last, "break").times(weight)])
}

pub fn needless<'a>(node: Node<'a>, context: &Context<'a>) -> Option<Vec<Proposal>> {
    let target = node.expression().and_then(|it| it.get("left")?.descendants().next_back());
    let target = target.and_then(|it| context.names.resolve(it));
    // Java refuses a program in which a variable or a result may be left without a value.
    let is_needed = node.syntax() == Syntax::Java
        && (target.is_some_and(|it| it.is_final() || (it.is_local() && it.value.is_none()))
            || (node.kind() == Kind::Return
                && node.inside(LOOPS).is_none()
                && node.expression().is_some()));

    if is_needed
        || node.is_prose()
        || [";", "pass"].contains(&node.text())
        || node.is_child_of(&[Kind::Macro])
    {
        return None;
    }
    if node.kind() != Kind::If {
        return Some(vec![Proposal::delete(node).times(if node.kind() == Kind::Simple {
            1.0
        } else {
            1.2
        })]);
    }
    let (condition, is_plain) =
        (node.condition()?, node.raw() != "elif_clause" && node.otherwise().is_none());
    let [never, always] = match node.syntax() {
        Syntax::Python => ["False", "True"],
        Syntax::C => ["0", "1"],
        _ => ["false", "true"],
    };
    let without = if is_plain {
        Proposal::delete(node).at(condition)
    } else {
        Proposal::replace(condition, never)
    };
    let unguarded =
        Proposal::replace(condition, always).called(crate::model::MistakeKind::NeedlessClause);
    Some(vec![without.times(0.7), unguarded.times(0.6)])
}

/// Two neighbours the other way round, if they have a name in common.
pub fn order(node: Node<'_>, _: &Context<'_>) -> Option<Vec<Proposal>> {
    let next = node
        .next()
        .filter(|it| it.is(&[Kind::Simple, Kind::If]) && node.is_child_of(&[Kind::Block]))?;
    let changes = |one: Node<'_>, other: Node<'_>| {
        one.descendants().any(|it| it.is_variable() && it.is_written() && other.mentions(it.text()))
    };
    let are_calls =
        [node, next].iter().all(|it| it.expression().is_some_and(|it| it.kind() == Kind::Call));
    let is_short = next.end() - node.start() < 400;
    (is_short && (changes(node, next) || changes(next, node) || are_calls))
        .then(|| vec![Proposal::swap(node, next).at(node)])
}

/// An `if` whose body changes what it tests, and should be repeated.
pub fn repetition(node: Node<'_>, _: &Context<'_>) -> Option<Vec<Proposal>> {
    let (condition, body) = (node.condition()?, node.get("body")?);
    let is_changed = |it: Node<'_>| {
        let is_used_up = it.inside(&[Kind::Call]).and_then(Node::receiver) == Some(it);
        it.is_variable() && (it.is_written() || is_used_up) && condition.mentions(it.text())
    };
    let is_plain = node.otherwise().is_none() && node.raw() != "elif_clause" && body.can_go_on();
    (is_plain && body.descendants().any(is_changed)).then(|| {
        Some(vec![Proposal::replace(node.children().next()?, "while").reaching(node.range())])
    })?
}
