//! Edits to what is printed, read off the difference between a wrong output and the right one.

use std::ops::Range;

use regex::{Regex, regex};

use super::Context;
use super::proposal::{Proposal, spliced};
use super::slips::{Sample, slip};
use super::tree::{Kind, LOOPS, Node, Syntax};
use crate::model::MistakeKind;

/// In how many places of each output a string is looked at.
const MOST_MATCHES: usize = 2;

/// The fixed parts of a string, between which its values go: where each stands, and what it prints.
fn fixed_parts(node: Node<'_>) -> Option<Vec<(Range<usize>, String)>> {
    let found =
        regex!(r#"^([fF]?)(?:"([^"\n](?:.*))?"|'([^'\n](?:.*))?')$"#).captures(node.text())?;
    let inside = node.start() + found[1].len() + 1..node.end() - 1;
    let holes = match node.is_python() {
        true => regex!(r"\{[^{}]*\}|%[-+0-9.]*[dsf]"),
        false => regex!(r"%[-+#,0-9.]*[hlLz]*[diufFeEgGxXocs]"),
    };
    let holes = holes.find_iter(&node.source.text[inside.clone()]);
    let edges = holes.flat_map(|it| [inside.start + it.start(), inside.start + it.end()]);
    let edges = Vec::from_iter([inside.start].into_iter().chain(edges).chain([inside.end]));
    let printed = |text: &str| {
        regex!(r"\\(.)|%([%n])")
            .replace_all(text, |it: &regex::Captures<'_>| match &it[0][1..] {
                "n" => "\n".to_owned(),
                "t" => "\t".to_owned(),
                other => other.to_owned(),
            })
            .into_owned()
    };
    Some(
        edges
            .chunks(2)
            .map(|it| (it[0]..it[1], printed(&node.source.text[it[0]..it[1]])))
            .collect(),
    )
}

/// `text` as it must stand inside the string `node`.
fn escaped(text: &str, node: Node<'_>) -> String {
    let quote = &node.text()[node.text().len() - 1..];
    let text = text.replace('\\', "\\\\").replace(quote, &format!("\\{quote}"));
    let is_format = node.passed_to().is_some_and(|it| it.called().ends_with("printf"));
    let text = if is_format { text.replace('%', "%%") } else { text };
    text.replace('\n', "\\n").replace('\t', "\\t").replace('\r', "\\r")
}

/// Where the fixed `parts` of a string stand in a wrong output, each time that they touch a difference.
fn occurrences(parts: &[(Range<usize>, String)], sample: &Sample) -> Vec<Vec<Range<usize>>> {
    let last = parts.len() - 1;
    let group = |(index, (_, text)): (usize, &(Range<usize>, String))| match text.trim_end() {
        // The blanks at the end of an output were cut off.
        solid if index == last && solid != text => {
            format!("({}(?:{}|$))", regex::escape(solid), regex::escape(&text[solid.len()..]))
        }
        _ => format!("({})", regex::escape(text)),
    };
    let pattern = Vec::from_iter(parts.iter().enumerate().map(group))
        .join(r"(?: *-?[0-9]+(?:\.[0-9]+)?|[A-Za-z]+|[^\n])");
    let Ok(pattern) = Regex::new(&pattern) else { return Vec::new() };
    let all = pattern
        .captures_iter(&sample.actual)
        .filter(|it| !it[0].is_empty() && sample.touches(&it.get_match().range()));
    all.take(MOST_MATCHES)
        .map(|it| it.iter().skip(1).flatten().map(|it| it.range()).collect())
        .collect()
}

fn could_be_printed(node: Node<'_>) -> bool {
    let is_read = node.passed_to().is_some_and(|it| it.called().ends_with("scanf"));
    !is_read && !node.is_child_of(&[Kind::Simple]) && node.role() != "path"
}

/// A string, changed to what the right output has where the wrong one has this.
pub fn aligned(node: Node<'_>, context: &Context<'_>) -> Option<Vec<Proposal>> {
    let parts = fixed_parts(node).filter(|_| could_be_printed(node))?;
    let old = Vec::from_iter(parts.iter().map(|(_, text)| text.as_str())).join("0");
    let mut changes = Vec::new();
    for sample in context.samples {
        let is_a_slip = slip(&sample.expected, &sample.actual).is_some();
        for places in occurrences(&parts, sample) {
            for takes in [[true, true], [false, true], [true, false]] {
                let instead = |(index, place): (usize, &Range<usize>)| {
                    let takes = [takes[0] || index > 0, takes[1] || index + 1 < places.len()];
                    let (own, new) = (&parts[index].1, sample.instead_of(place.clone(), takes)?);
                    // A number in its place would be one case's answer.
                    let has_digit = |text: &str| text.contains(|c: char| c.is_ascii_digit());
                    let is_sound =
                        new.len() <= own.len() + 40 && (has_digit(own) || !has_digit(new));
                    is_sound.then(|| format!("{new}{}", &own[place.len().min(own.len())..]))
                };
                let Some(new) = places.iter().enumerate().map(instead).collect::<Option<Vec<_>>>()
                else {
                    continue;
                };
                let differing = parts.iter().zip(&new).filter(|((_, own), new)| own != *new);
                let change = differing
                    .map(|((range, _), new)| Proposal::of(range.clone(), escaped(new, node)))
                    .reduce(Proposal::and);
                let whole = new.join("0");
                let (kind, weight) = match slip(&whole, &old) {
                    // Words that are new to a string with none may be another line's.
                    Some(kind) if !is_a_slip && !old.contains(char::is_alphabetic) => (kind, 0.55),
                    Some(kind) => (kind, 1.0),
                    None if strsim::normalized_levenshtein(&whole, &old) > 0.6 => {
                        (MistakeKind::Wording, 0.97)
                    }
                    None => (MistakeKind::Wording, 0.5),
                };
                changes.extend(change.map(|it| it.at(node).called(kind).times(weight)));
            }
        }
    }
    Some(changes)
}

/// The number of decimals that the right output has.
pub fn decimals(node: Node<'_>, context: &Context<'_>) -> Option<Vec<Proposal>> {
    let wanted = context.samples.iter().find_map(Sample::wanted_decimals)?;
    if node.kind() == Kind::Call {
        let arguments = node.arguments();
        let formatted = |it: &Node<'_>| match node.syntax() {
            Syntax::Python => Proposal::wrap(*it, "format(", &format!(", \".{wanted}f\")")),
            _ => Proposal::wrap(*it, &format!("String.format(\"%.{wanted}f\", "), ")"),
        };
        return Some(match (node.called(), &arguments[..]) {
            ("setprecision" | "round", [.., last]) if last.kind() == Kind::Number => {
                vec![Proposal::replace(*last, wanted.to_string())]
            }
            ("print" | "println", [.., last]) if !node.syntax().is_c_family() => {
                let last = if last.operator() == "+" { last.parts().next_back()? } else { *last };
                Vec::from_iter((last.kind() != Kind::Text).then(|| formatted(&last).times(0.9)))
            }
            _ => return None,
        });
    }
    let formats = regex!(r"(?:%[-+0-9]*|\{[^{}:]*:[<>^+0-9,]*)((?:\.[0-9]*)?)l?f|\{[\w.]+()\}")
        .captures_iter(node.text());
    let change = |found: regex::Captures<'_>| {
        let (own, new) = match found.get(1) {
            Some(own) => (own, format!(".{wanted}")),
            None => (found.get(2).filter(|_| node.is_python())?, format!(":.{wanted}f")),
        };
        let at = node.start() + found.get_match().start()..node.start() + found.get_match().end();
        Some(Proposal {
            at,
            ..Proposal::of(node.start() + own.start()..node.start() + own.end(), new)
        })
    };
    let each = Vec::from_iter(formats.filter_map(change).filter(|_| could_be_printed(node)));
    let all = each.iter().cloned().reduce(Proposal::and);
    Some(all.into_iter().chain(each.into_iter().map(|it| it.times(0.9))).collect())
}

/// A single character: the one that the right output has in its place, its other case, or a file's mode.
pub fn letter(node: Node<'_>, context: &Context<'_>) -> Option<Vec<Proposal>> {
    let [quote, own, _] = node.text().as_bytes()[..] else { return None };
    let mut others = Vec::new();
    for Sample { expected, actual, .. } in context.samples {
        let first = actual.bytes().zip(expected.bytes()).find(|(has, wants)| has != wants);
        others.extend(first.filter(|(has, _)| *has == own).map(|(_, wants)| (wants, 1.8)));
    }
    others.extend(own.is_ascii_alphabetic().then_some((own ^ 0x20, 0.5)));
    if node.passed_to().is_some_and(|it| it.called().ends_with("open")) {
        others.extend([(b'w', 1.0), (b'a', 1.0)]);
    }
    others.retain(|(other, _)| (b' '..=b'~').contains(other) && ![quote, b'\\'].contains(other));
    let change = |(other, weight): (u8, f32)| {
        Proposal::of(node.start() + 1..node.start() + 2, char::from(other)).at(node).times(weight)
    };
    Some(others.into_iter().map(change).collect())
}

/// A print whose own words are among what the output should not have.
pub fn needless_print(node: Node<'_>, context: &Context<'_>) -> Option<Vec<Proposal>> {
    let text = node.descendants().find(|it| it.kind() == Kind::Text).filter(|_| node.prints())?;
    let parts = fixed_parts(text)?;
    let longest = parts.iter().map(|(_, it)| it.trim()).max_by_key(|it| it.len())?;
    let is_unwanted = |it: &Sample| {
        (parts.len() == 1 || it.has_extra_numbers())
            && it.actual.contains(longest)
            && !it.expected.contains(longest)
            && it.actual.len() >= it.expected.len() + longest.len()
    };
    let is_longer = |it: &Sample| it.actual.len() > it.expected.len();
    let weight = match context.samples {
        samples
            if longest.len() > 1
                && samples.iter().any(is_unwanted)
                && samples.iter().all(is_longer) =>
        {
            1.0
        }
        samples if samples.iter().any(is_longer) => 0.5,
        _ => return None,
    };
    let prompt =
        text.passed_to().filter(|it| it.called() == "input").and_then(|it| it.get("arguments"));
    Some(vec![
        prompt
            .map_or_else(|| Proposal::delete(node), |it| Proposal::replace(it, "()").at(text))
            .times(weight),
    ])
}

/// A line break too many or too few.
pub fn line_break(node: Node<'_>, context: &Context<'_>) -> Option<Vec<Proposal>> {
    let lines = |text: &str| text.matches('\n').count();
    let sample = context.samples.iter().find(|it| lines(&it.actual) != lines(&it.expected))?;
    let is_short = lines(&sample.actual) < lines(&sample.expected);
    if node.is(LOOPS) {
        let new = match node.syntax() {
            Syntax::C => "printf(\"\\n\")",
            Syntax::Cpp => "std::cout << \"\\n\"",
            Syntax::Java => "System.out.println()",
            Syntax::Python => "print()",
        };
        let is_row = is_short && node.descendants().any(Node::prints);
        return is_row.then(|| {
            Some(vec![
                Proposal::after(node, new).at(node
                    .descendants()
                    .rfind(|it| it.is_child_of(&[Kind::Block]) || it.is_statement())?),
            ])
        })?;
    }
    let callee = node.callee().filter(|_| node.parent().is_some_and(Node::prints))?;
    let arguments = node.arguments();
    let end = arguments.iter().find(|it| it.text().starts_with("end"));
    Some(match (node.syntax(), callee.text(), end) {
        (Syntax::Java, "print", _) if is_short => vec![Proposal::replace(callee, "println")],
        (Syntax::Java, "println", _) if !arguments.is_empty() => {
            vec![Proposal::replace(callee, "print")]
        }
        (Syntax::Python, "print", Some(end)) => vec![Proposal::replace(*end, "end=\"\\n\"")],
        (Syntax::Python, "print", None) => {
            let last = *arguments.last()?;
            [", end=\"\"", ", end=\" \""].map(|end| Proposal::wrap(last, "", end).at(callee)).into()
        }
        _ => return None,
    })
}

/// Another blank at one end of a printed string. Values that run together cannot be aligned.
pub fn blanks(node: Node<'_>, context: &Context<'_>) -> Option<Vec<Proposal>> {
    let is_spacing = |it: &Sample| slip(&it.expected, &it.actual) == Some(MistakeKind::Spacing);
    let statement = node.ancestors().find(|it| it.is_statement())?;
    let parts = fixed_parts(node)
        .filter(|_| statement.prints() && context.samples.iter().any(is_spacing))?;
    let inside = parts[0].0.start..parts[parts.len() - 1].0.end;
    let text = &node.source.text[inside.clone()];
    let solid = regex!(r"^( |\\[nt])+|( |\\[nt])+$").replace_all(text, "");
    let weight = if parts.len() > 1 { 1.0 } else { 0.6 };
    let change =
        |end: &str| Proposal::of(inside.clone(), format!("{solid}{end}")).at(node).times(weight);
    Some([" ", "\\n", ""].map(change).into())
}

/// Two answers, each of which is given where the other should be.
pub fn swapped_answers(node: Node<'_>, context: &Context<'_>) -> Option<Vec<Proposal>> {
    let said = |it: Node<'_>| {
        Some(fixed_parts(it.only(Kind::Text)?).filter(|it| it.len() == 1)?[0].1.trim().to_owned())
    };
    let own = said(node)?;
    let sample = context.samples.iter().find(|it| it.actual.trim() == own)?;
    let other =
        node.source.nodes().find(|it| said(*it).is_some_and(|it| it == sample.expected.trim()))?;
    Some(vec![Proposal::swap(node, other).at(node)])
}

/// A branch for the inputs that get no answer at all.
pub fn missing_branch(node: Node<'_>, context: &Context<'_>) -> Option<Vec<Proposal>> {
    let sample = context.samples.iter().find(|it| it.actual.trim().is_empty())?;
    let answer = sample.expected.trim();
    let print = node.descendants().rfind(|it| it.prints() && !it.text().contains('\n'))?;
    let text = print.descendants().find(|it| it.kind() == Kind::Text)?;
    let [(inside, own)] = &fixed_parts(text)?[..] else { return None };
    if node.otherwise().is_some()
        || answer.len() > 40
        || answer.contains(|c: char| c.is_ascii_digit())
    {
        return None;
    }
    let new = escaped(&format!("{answer}{}", &own[own.trim_end().len()..]), text);
    let new = spliced(&node.source.text, print.range(), &[(inside.clone(), new)]);
    let branch =
        format!("\n{}else{} {new}", node.indent(), if node.is_python() { ":" } else { "" });
    Some(vec![Proposal::wrap(node, "", &branch).at(node.condition()?)])
}
