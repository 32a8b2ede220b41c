//! Edits to arithmetic, constants and the types that hold numbers.

use super::parts::{COMPARING, JOINING};
use super::proposal::Proposal;
use super::tree::{Kind, Node, Syntax};
use super::{Context, c};
use crate::model::MistakeKind;

/// Whether `node` joins or formats strings, where an operator is no arithmetic.
fn is_text<'a>(node: Node<'a>, context: &Context<'a>) -> bool {
    let mut leftmost = std::iter::successors(Some(node), |it| it.operands().map(|(left, ..)| left));
    leftmost.any(|it| {
        it.kind() == Kind::Text
            || it.parts().any(|it| it.kind() == Kind::Text && node.kind() == Kind::Binary)
    }) || context.names.type_of(node).is_some_and(|it| it == "String")
}

pub fn operator<'a>(node: Node<'a>, context: &Context<'a>) -> Option<Vec<Proposal>> {
    let operator = node.children().find(|it| it.kind() == Kind::Token)?;
    let is_declaring = || {
        let target = node.get("left").and_then(|it| context.names.resolve(it));
        node.heading().is_some() || target.is_some_and(|it| node.contains(it.name))
    };
    let is_of_a_field = || {
        let target =
            node.get("left").and_then(|it| context.names.resolve(it.descendants().next_back()?));
        target.is_some_and(|it| it.is_field && !it.is_final())
    };
    let others: &[(&str, f32)] = match operator.text() {
        "+" if context.names.has_a_pointer(node) => &[("-", 0.3)],
        "=" if context.names.has_a_pointer(node) => &[],
        "/" if !node.is_python() && !node.parts().all(|it| context.names.may_be_integer(it)) => {
            &[("*", 0.55)]
        }
        "=" if is_declaring() || (node.inside(super::LOOPS).is_none() && !is_of_a_field()) => &[],
        "=" if node.source.text[operator.end()..].starts_with('+') => {
            return Some(vec![Proposal::of(operator.start()..operator.end() + 1, "+=").times(2.0)]);
        }
        "=" => &[("+=", 0.7), ("*=", 0.2)],
        "+=" if is_text(node, context) => &[("=", 0.6)],
        _ if is_text(node, context) => &[],
        "+" => &[("-", 1.0), ("*", 0.5)],
        "-" => &[("+", 1.0)],
        "*" => &[("+", 0.5), ("/", 0.55)],
        "/" | "//" => &[("%", 0.7), ("*", 0.55)],
        "%" if node.is_python() => &[("//", 0.7)],
        "%" => &[("/", 0.7)],
        "^" if node.is_python() => &[("**", 1.9)],
        "^" if node.get("right")?.text() == "2" => {
            let base = node.get("left")?;
            let base = std::iter::successors(Some(base), |it| it.only(Kind::Binary)?.get("right"))
                .last()?;
            return Some(vec![
                Proposal::of(base.end()..node.end(), format!(" * {}", base.text()))
                    .at(operator)
                    .times(1.9),
            ]);
        }
        "+=" => &[("-=", 0.8), ("=", 0.6), ("*=", 0.4)],
        "-=" => &[("+=", 0.8)],
        "*=" => &[("+=", 0.5)],
        "++" => &[("--", 0.8)],
        "--" => &[("++", 1.0)],
        _ => &[],
    };
    Some(
        others
            .iter()
            .map(|(other, weight)| Proposal::replace(operator, *other).times(*weight))
            .collect(),
    )
}

/// A sign too many or too few, or a difference that should have been a distance.
pub fn sign<'a>(node: Node<'a>, context: &Context<'a>) -> Option<Vec<Proposal>> {
    match (node.kind(), node.operator()) {
        (Kind::Unary, "-") => Some(vec![Proposal::replace(node, node.parts().next()?.text())]),
        (Kind::Binary, _) | (Kind::Name, _)
            if node.passed_to().is_some_and(|it| it.called().ends_with("abs")) =>
        {
            None
        }
        (Kind::Binary, "-" | "*" | "/")
            if !context.names.has_a_pointer(node)
                && node.role() != "size"
                && !node.is_child_of(&[Kind::Binary, Kind::Index])
                && node.heading().is_none() =>
        {
            let is_decimal = !context.names.may_be_integer(node);
            let function = match node.syntax() {
                Syntax::Java => "Math.abs(",
                Syntax::C | Syntax::Cpp if is_decimal => "fabs(",
                _ => "abs(",
            };
            Some(vec![
                Proposal::wrap(node, function, ")").times(0.55),
                Proposal::wrap(node, "-(", ")").times(0.4),
            ])
        }
        (Kind::Name, _)
            if node.passed_to()?.parent()?.prints()
                && context.names.resolve(node)?.is_decimal() =>
        {
            Some(vec![Proposal::wrap(node, "-", "").times(0.5)])
        }
        _ => None,
    }
}

/// `n` for `n - 1`, and more rarely for any other sum or product.
pub fn needless_term<'a>(node: Node<'a>, context: &Context<'a>) -> Option<Vec<Proposal>> {
    let (left, operator, right) = node
        .operands()
        .filter(|_| !is_text(node, context) && !context.names.has_a_pointer(node))?;
    let without_right = Proposal::of(left.end()..right.end(), "");
    let without_left = Proposal::of(left.start()..right.start(), "");
    let rare = |change: Proposal| change.times(0.3).called(MistakeKind::Arithmetic);
    match operator.text() {
        "+" | "-" if right.text() == "1" => Some(vec![without_right]),
        "+" | "*" => Some(vec![rare(without_right), rare(without_left).times(0.7)]),
        "-" | "/" | "//" | "%" => Some(vec![rare(without_right)]),
        _ => None,
    }
}

/// One more or one less, where the place of a value makes that likely.
pub fn off_by_one<'a>(node: Node<'a>, context: &Context<'a>) -> Option<Vec<Proposal>> {
    let parent = node.parent().filter(|it| it.kind() != Kind::Brackets).or(node.user())?;
    let is_value = node.kind() != Kind::Name || node.is_variable();
    if !is_value
        || node.is_written()
        || node.role() == "function"
        || !context.names.may_be_integer(node)
        || is_text(node, context)
    {
        return None;
    }
    let is_right = parent.parts().next_back() == Some(node);
    let weight = match (parent.kind(), node.passed_to()) {
        (_, Some(call)) if ["range", "substring"].contains(&call.called()) => 1.1,
        (_, Some(call)) if context.names.function(call.called()).is_some() => 0.4,
        (_, Some(call)) if call.raw() == "field_initializer" => 0.8,
        (_, Some(call)) if call.parent()?.prints() => 0.35,
        (Kind::Binary, _) if COMPARING[..6].contains(&parent.operator()) && is_right => {
            if node.heading().is_some() { 0.9 } else { 0.35 }
        }
        (Kind::Binary, _) if ["/", "//"].contains(&parent.operator()) => 0.25,
        (Kind::Return, _) => 0.45,
        _ if parent.raw() == "slice" => 0.8,
        _ if node.inside(&[Kind::Index]).and_then(Node::subscript) == Some(node) => 0.5,
        _ if node.role() == "value" || (node.role() == "right" && parent.operator() == "=") => {
            if node.heading().is_some() {
                0.9
            } else {
                0.3
            }
        }
        _ => return None,
    };
    // A sum that already ends in a number is changed there.
    if ["+", "-"].contains(&node.operator()) && node.parts().next_back()?.kind() == Kind::Number {
        return None;
    }
    let (open, close) =
        if ["/", "//"].contains(&parent.operator()) { ("(", ")") } else { ("", "") };
    Some(
        ["+", "-"]
            .map(|sign| Proposal::wrap(node, open, &format!(" {sign} 1{close}")).times(weight))
            .into(),
    )
}

/// Brackets round the operands that were meant to go together.
pub fn precedence<'a>(node: Node<'a>, context: &Context<'a>) -> Option<Vec<Proposal>> {
    let (left, operator, right) = node
        .operands()
        .filter(|_| !is_text(node, context) && !context.names.has_a_pointer(node))?;
    let is_tighter = |inner: Node<'_>| match operator.text() {
        "+" | "-" => ["*", "/", "//", "%"].contains(&inner.operator()),
        "||" | "or" => ["&&", "and"].contains(&inner.operator()),
        "&" | "|" => COMPARING.contains(&inner.operator()),
        _ => false,
    };
    let group = |from: Node<'_>, to: Node<'_>| {
        let both = Proposal::wrap(from, "(", "").and(Proposal::wrap(to, "", ")"));
        Proposal { at: from.start()..to.end(), ..both }
    };
    let mut changes = Vec::new();
    if let Some((first, ..)) = right.operands().filter(|_| is_tighter(right)) {
        changes.push(group(left, first));
    }
    let binds_left = is_tighter(left)
        || (["/", "//"].contains(&left.operator()) && operator.text() == "*")
        || (left.operator() == "-" && ["+", "-"].contains(&operator.text()));
    if let Some((.., last)) = left.operands().filter(|_| binds_left) {
        changes.push(group(last, right).times(0.8));
    }
    for side in [left, right].into_iter().filter(|it| it.kind() == Kind::Brackets) {
        if JOINING.contains(&side.bare().operator()) && side.bare().operator() != operator.text() {
            changes.push(Proposal::replace(side, side.bare().text()).times(0.5));
        }
    }
    Some(changes)
}

pub fn division<'a>(node: Node<'a>, context: &Context<'a>) -> Option<Vec<Proposal>> {
    let (left, operator, right) = node.operands()?;
    let change = match (operator.text(), node.is_python()) {
        ("/", true) => Proposal::replace(operator, "//").times(1.2),
        ("//", true) => Proposal::replace(operator, "/").times(1.2),
        ("/", false) if [left, right].into_iter().all(|it| context.names.may_be_integer(it)) => {
            // The fraction would be lost again.
            let target = context
                .names
                .variables
                .iter()
                .find(|it| it.value.is_some_and(|it| it.contains(node)));
            let target = target
                .or_else(|| context.names.resolve(node.inside(&[Kind::Assign])?.get("left")?));
            if target.is_some_and(|it| it.is_integer()) {
                return None;
            }
            let is_index = node
                .ancestors()
                .any(|it| it.kind() == Kind::Index || it.role() == "size" || it.operator() == "%")
                || node.heading().is_some()
                || node.role() == "size";
            match right.kind() {
                _ if is_index => return None,
                Kind::Number => Proposal::wrap(right, "", ".0"),
                _ => Proposal::wrap(right, "(double)", ""),
            }
        }
        _ => return None,
    };
    Some(vec![change.at(operator)])
}

pub fn constant<'a>(node: Node<'a>, context: &Context<'a>) -> Option<Vec<Proposal>> {
    let is_first_value = context.names.variables.iter().any(|it| it.value == Some(node));
    let named = |change: Proposal| match is_first_value {
        true => change.times(1.3).called(MistakeKind::StartingValue),
        false => change,
    };
    let other = match node.text() {
        "true" => "false",
        "false" => "true",
        "True" => "False",
        "False" => "True",
        _ => "",
    };
    if !other.is_empty() {
        return Some(vec![named(Proposal::replace(node, other))]);
    }
    let is_status = node.is_child_of(&[Kind::Return])
        && context.names.function("main").is_some_and(|it| it.node.contains(node));
    if node.role() == "size" || (is_status && node.text() == "0") {
        return None;
    }
    let (digits, tail) = node.text().strip_suffix(".0").map_or((node.text(), ""), |it| (it, ".0"));
    let value = i64::from(digits.parse::<i32>().ok()?);
    let is_index = node.inside(&[Kind::Index]).and_then(Node::subscript) == Some(node);
    let mut others = vec![(value + 1, 1.0), (value - 1, if value == 0 { 0.6 } else { 1.0 })];
    others.extend([(0, 0.55), (1, 0.5), (value + 2, 0.35), (value - 2, 0.3)]);
    others.extend((!is_index).then_some((-value, 0.5)));
    others.extend((value >= 4 && value % 2 == 0).then_some((value * 10, 0.3)));
    if is_first_value && node.heading().is_none() {
        // The search for a least or a greatest value must start beyond all of them.
        others.extend([(1_000_000_000, 0.4), (-1_000_000_000, 0.4)]);
    }
    others.retain(|(other, _)| *other >= -1 || value < 0 || (!is_index && *other != value - 2));
    let change = |(other, weight): (i64, f32)| {
        let is_after_a_sign = node.source.text[..node.start()].ends_with(['-', '+']);
        let text = if other < 0 && is_after_a_sign {
            format!("({other}{tail})")
        } else {
            format!("{other}{tail}")
        };
        named(Proposal::replace(node, text).times(weight))
    };
    Some(others.into_iter().map(change).collect())
}

/// A type that holds more, together with the conversions that read and print it.
pub fn wider_type<'a>(node: Node<'a>, context: &Context<'a>) -> Option<Vec<Proposal>> {
    let written = node.get("type").filter(|_| node.heading().is_none())?;
    let long = if node.syntax() == Syntax::Java { "long" } else { "long long" };
    let others: &[(&str, f32)] = match written.text() {
        "int" => &[("double", 0.9), (long, 0.6)],
        "float" => &[("double", 0.8), ("int", 0.4)],
        "double" => &[("int", 0.4)],
        "char" | "short" => &[("int", 0.4)],
        _ => &[],
    };
    let declared =
        Vec::from_iter(context.names.variables.iter().filter(|it| node.contains(it.name)));
    let scope = node.parent()?;
    let is_declared = |it: Node<'a>| {
        it.is_variable() && context.names.resolve(it).is_some_and(|it| node.contains(it.name))
    };
    let needs_a_whole = |it: Node<'a>| {
        let counts = |it: Node<'_>| {
            ["%", "%=", "<<", ">>"].contains(&it.operator()) && !it.text().starts_with("cout")
                || it.role() == "size"
                || it.inside(&[Kind::Index]).and_then(Node::subscript) == Some(it)
                || it.is_child_of(&[Kind::Switch])
        };
        let is_in_a_sum = |it: &Node<'_>| !it.is_statement() && it.kind() != Kind::Call;
        is_declared(it)
            && std::iter::once(it).chain(it.ancestors()).take_while(is_in_a_sum).any(counts)
    };
    let mut changes = Vec::new();
    for (other, weight) in others {
        if declared.is_empty() || (*other == "double" && scope.descendants().any(needs_a_whole)) {
            continue;
        }
        let refitted = scope.descendants().filter_map(|call| c::refit(call, other, &is_declared));
        let change = refitted.fold(Proposal::replace(written, *other), Proposal::and);
        changes.push(change.reaching(node.range()).times(*weight));
    }
    Some(changes)
}

/// The code of a digit, where its value was meant.
pub fn digit<'a>(node: Node<'a>, context: &Context<'a>) -> Option<Vec<Proposal>> {
    let user = node.parent()?;
    let target = context.names.variables.iter().find(|it| it.value == Some(node));
    let is_counted = ["+", "*", "+=", "%"].contains(&user.operator())
        || target.is_some_and(|it| it.is_integer());
    let is_a_character = || {
        node.called() == "charAt"
            || context.names.type_of(node).is_some_and(|it| it.ends_with("char"))
    };
    (is_counted && !node.is_written() && is_a_character())
        .then(|| vec![Proposal::wrap(node, "(", " - '0')")])
}
