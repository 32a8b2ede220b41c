//! Edits that concern C's formats, pointers, arrays and macros.

use std::ops::Range;

use regex::regex;

use super::Context;
use super::proposal::Proposal;
use super::tree::{Kind, Node, Syntax};
use crate::model::MistakeKind;

/// One conversion of a format, such as `%5.2lf`, and the argument that goes with it.
struct Conversion<'a> {
    whole: Range<usize>,
    /// Where its length and its letter stand: `lf`.
    letters: Range<usize>,
    argument: Option<Node<'a>>,
}

/// The format of a call such as `printf` or `scanf`, and its conversions.
fn format_of(call: Node<'_>) -> Option<(Node<'_>, Vec<Conversion<'_>>)> {
    if !call.called().ends_with("printf")
        && !reads(call)
        && !call.text().starts_with("String.format")
    {
        return None;
    }
    let mut arguments = call.arguments().into_iter().skip_while(|it| it.kind() != Kind::Text);
    let format = arguments.next()?;
    let placed = |range: Range<usize>| format.start() + range.start..format.start() + range.end;
    let all = regex!(r"%[%n]|%\*\w+|%[-+#,0-9.]*([hlLz]*[a-zA-Z\[])").captures_iter(format.text());
    let all = all.filter_map(|it| Some((placed(it.get(0)?.range()), placed(it.get(1)?.range()))));
    let paired =
        all.map(|(whole, letters)| Conversion { whole, letters, argument: arguments.next() });
    Some((format, paired.collect()))
}

fn reads(call: Node<'_>) -> bool {
    call.called().ends_with("scanf")
}

/// What an argument prints, or reads into.
fn subject(argument: Node<'_>) -> Node<'_> {
    argument.parts().next().filter(|_| argument.operator() == "&").unwrap_or(argument)
}

/// The conversions that suit a type, the usual one first.
fn suited(kind: &str, call: Node<'_>) -> &'static [&'static str] {
    match kind {
        "int" | "long" if call.syntax() == Syntax::Java => &["d", "s", "x", "c"],
        "int" if reads(call) => &["d", "i"],
        "int" => &["d", "i", "c", "x", "X", "o", "u"],
        "long" | "long int" => &["ld", "li"],
        "long long" | "long long int" => &["lld", "lli"],
        "double" if reads(call) => &["lf"],
        "float" if reads(call) => &["f"],
        "float" | "double" => &["f", "lf", "g", "e", "s"],
        "char" if reads(call) => &["c"],
        "char" => &["c", "d"],
        _ => &[],
    }
}

/// Changes the conversions in `call` for the variables that are `concerned`, whose type becomes `kind`.
pub fn refit<'a>(
    call: Node<'a>,
    kind: &str,
    concerned: &dyn Fn(Node<'a>) -> bool,
) -> Option<Proposal> {
    let (_, conversions) = format_of(call)?;
    let own = conversions.into_iter().filter(|it| {
        it.argument
            .and_then(|it| it.descendants().find(|it| it.kind() == Kind::Name))
            .is_some_and(concerned)
    });
    let letters = *suited(kind, call).first()?;
    let change = |it: Conversion<'_>| match letters.ends_with('d') {
        true => Proposal::of(it.whole, format!("%{letters}")),
        false => Proposal::of(it.letters, letters),
    };
    own.map(change).reduce(Proposal::and)
}

/// Conversions that do not fit their arguments, and what makes `scanf` read the wrong characters.
pub fn conversions<'a>(node: Node<'a>, context: &Context<'a>) -> Option<Vec<Proposal>> {
    let (format, conversions) = format_of(node)?;
    let (text, mut changes, mut misfits) = (&node.source.text, Vec::new(), Vec::new());
    for Conversion { whole, letters, argument } in &conversions {
        let Some(argument) = argument else { break };
        let kind = context.names.type_of(subject(*argument)).unwrap_or_default();
        let (own, fitting) = (&text[letters.clone()], suited(&kind, node));
        if !fitting.is_empty() && !fitting.contains(&own) {
            misfits
                .push(Proposal { at: whole.clone(), ..Proposal::of(letters.clone(), fitting[0]) });
            if !reads(node) && own == "d" {
                changes.push(Proposal::wrap(*argument, "(int)(", ")").times(0.9));
            }
        } else if reads(node) && own == "c" {
            let skipping = Proposal::of(whole.clone(), " %c");
            changes.push(skipping.times(0.7).called(MistakeKind::Input));
        } else if let Some(other) =
            [("d", "c"), ("c", "d")].iter().find(|it| it.0 == own && !reads(node))
        {
            changes.push(Proposal::of(whole.clone(), format!("%{}", other.1)).times(0.15));
        }
    }
    changes.extend(misfits.into_iter().reduce(Proposal::and));
    if reads(node) && !format.text().contains(['[', '*']) {
        let plain =
            Vec::from_iter(conversions.iter().map(|it| format!("%{}", &text[it.letters.clone()])));
        let is_plain = format.text().replace(' ', "") == format!("\"{}\"", plain.concat());
        let change = Proposal::replace(format, format!("\"{}\"", plain.join(" ")));
        changes.push(change.times(if is_plain { 0.2 } else { 0.7 }).called(MistakeKind::Input));
    }
    Some(changes)
}

/// The `&` that `scanf` needs and `printf` does not, and a whole array in place of one element.
pub fn address<'a>(node: Node<'a>, context: &Context<'a>) -> Option<Vec<Proposal>> {
    let is_plain = |it: Node<'a>| {
        it.bare().is(&[Kind::Name, Kind::Index, Kind::Field, Kind::Unary])
            && context.names.type_of(it).is_some_and(|it| !suited(&it, node).is_empty())
    };
    let undone = |it: Node<'_>| Some(Proposal::replace(it, it.parts().next()?.text()));
    let Some((_, conversions)) = format_of(node) else {
        context
            .names
            .function(node.called())
            .filter(|it| it.signature.contains(['*', '[']) && !it.signature.contains("const"))?;
        let arguments = node.arguments().into_iter();
        let indirect = arguments.filter(|it| {
            it.kind() == Kind::Index
                || (it.kind() == Kind::Unary && ["*", "&"].contains(&it.operator()))
        });
        let each = Vec::from_iter(indirect.filter_map(undone).map(|it| it.times(0.3)));
        let all = each.iter().cloned().reduce(Proposal::and);
        return Some(each.into_iter().chain(all).collect());
    };
    let change = |it: Node<'a>| match reads(node) {
        true => is_plain(it).then(|| Proposal::wrap(it, "&", "")),
        false => undone(it).filter(|_| it.operator() == "&" && is_plain(subject(it))),
    };
    let all = conversions.iter().filter_map(|it| change(it.argument?));
    Some(Vec::from_iter(all.reduce(Proposal::and)))
}

/// Cuts the newline off a line that `fgets` has read.
pub fn kept_newline(node: Node<'_>, _: &Context<'_>) -> Option<Vec<Proposal>> {
    let line = node.arguments().first().filter(|_| node.called() == "fgets")?.text();
    let cut = format!("{line}[strcspn({line}, \"\\n\")] = '\\0'");
    let statement = node.ancestors().find(|it| it.is_statement())?;
    let first = statement.get("body").and_then(|it| it.statements().first().copied());
    let within = first.map(|first| match first.is_statement() {
        true => Proposal::before(first, &cut),
        false => Proposal::before(first, &cut).reaching(statement.range()),
    });
    let after = statement.can_go_on().then(|| Proposal::after(statement, &cut));
    Some(within.into_iter().chain(after).map(|it| it.at(node)).collect())
}

/// More room in an array or an allocation.
pub fn size(node: Node<'_>, _: &Context<'_>) -> Option<Vec<Proposal>> {
    let sizes: Vec<Node<'_>> = match node.kind() {
        Kind::Call => node
            .arguments()
            .into_iter()
            .take(1)
            .filter(|_| ["malloc", "calloc"].contains(&node.called()))
            .collect(),
        _ => node.descendants().filter(|it| it.role() == "size").collect(),
    };
    let larger = |size: &Node<'_>| match size.text().parse::<u32>() {
        Ok(small @ ..=200) => Proposal::replace(*size, (small * 10 + 1).to_string()),
        _ if node.kind() == Kind::Call => {
            Proposal::replace(*size, format!("8 * ({} + 1)", size.text()))
        }
        _ => Proposal::wrap(*size, "", " + 1"),
    };
    Some(Vec::from_iter(
        sizes.iter().map(larger).reduce(Proposal::and).map(|it| it.reaching(node.range())),
    ))
}

/// Brackets round a macro's body, and round each use of a parameter.
pub fn macro_brackets(node: Node<'_>, _: &Context<'_>) -> Option<Vec<Proposal>> {
    let body = node.get("value").filter(|it| !it.is_statement())?;
    let is_parameter = |it: &Node<'_>| {
        it.is_child_of(&[Kind::Binary, Kind::Unary])
            && node
                .get("parameters")
                .is_some_and(|list| list.parts().any(|own| own.text() == it.text()))
    };
    let whole = body.is(&[Kind::Binary, Kind::Ternary]).then_some(body);
    let all = whole.into_iter().chain(body.descendants().filter(is_parameter));
    let change = all.map(|it| Proposal::wrap(it, "(", ")")).reduce(Proposal::and)?;
    Some(vec![change.reaching(node.range()).at(body)])
}

/// A value that is printed and should not be, with the blank beside it.
pub fn needless_conversion(node: Node<'_>, context: &Context<'_>) -> Option<Vec<Proposal>> {
    let (_, conversions) = format_of(node).filter(|_| !reads(node))?;
    context.samples.iter().find(|it| it.actual.len() > it.expected.len())?;
    let text = &node.source.text;
    let without = |Conversion { whole, argument, .. }: &Conversion<'_>| {
        let before = usize::from(text[..whole.start].ends_with(' '));
        let after = usize::from(before == 0 && text[whole.end..].starts_with(' '));
        let change = Proposal::of(whole.start - before..whole.end + after, "");
        Some(match argument {
            Some(own) => change.and(Proposal::of(own.previous()?.end()..own.end(), "")),
            None => change.times(1.35),
        })
    };
    let is_sure = |it: &super::Sample| it.hunks.iter().all(|(_, right)| right.is_empty());
    let weight = if context.samples.iter().any(is_sure) { 1.3 } else { 0.4 };
    Some(conversions.iter().filter_map(without).map(|it| it.times(weight)).collect())
}

/// A parameter that is changed in vain, since it is a copy.
pub fn reference(node: Node<'_>, _: &Context<'_>) -> Option<Vec<Proposal>> {
    let name =
        node.get("declarator")?.only(Kind::Name).filter(|_| !node.text().starts_with("const"))?;
    let is_changed = |it: Node<'_>| {
        let whole = it.parent().filter(|it| it.is(&[Kind::Index, Kind::Field])).unwrap_or(it);
        it.text() == name.text() && (whole.is_written() || whole.role() == "function")
    };
    let body = node.inside(&[Kind::Function])?.get("body")?;
    body.descendants()
        .any(is_changed)
        .then(|| vec![Proposal::wrap(name, "&", "").reaching(node.range())])
}
