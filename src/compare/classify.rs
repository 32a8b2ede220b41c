//! Finds out what sort of difference the first one is, and which other differences look like it.

use super::align::{Alignment, Numbered, Pair};
use super::comparison::{Comparison, fold_case};
use super::difference::{Difference, LineProblem, QUOTE, quoted};
use super::marks;
use crate::model::Symptom;
use crate::text::{Glyph, glyphs, trim_blanks, visible};

/// The longest piece that is still "one small change".
const SMALL: usize = 16;

/// The first word, which tells one message from another whatever numbers they hold. All rows of a
/// board count as alike.
fn gist(line: &[u8]) -> String {
    let first_word =
        line.iter().position(|byte| *byte == b' ').map_or(&[][..], |end| &line[..end.min(QUOTE)]);
    visible(first_word).replace(|c: char| c.is_ascii_digit(), "")
}

pub fn describe(comparison: &Comparison, alignment: &Alignment<'_>) -> (Difference, Symptom) {
    let first =
        alignment.pairs.iter().position(|pair| !pair.is_same).unwrap_or(alignment.pairs.len());
    let (before, rest) = alignment.pairs.split_at(first);
    let expected: Vec<_> = rest.iter().filter_map(|pair| pair.expected).collect();
    let actual: Vec<_> = rest.iter().filter_map(|pair| pair.actual).collect();
    let at = before.last().and_then(|pair| pair.actual).map_or(1, |line| line.number + 1);
    let here = |problem| Difference::Line(at, problem);

    if let ([one, next, ..], [joined, ..]) = (&expected[..], &actual[..])
        && !next.text.trim_ascii().is_empty()
        && !one.text.is_empty()
        && let Some(more) = joined.text.strip_prefix(trim_blanks(one.text))
        && more.trim_ascii_start().starts_with(next.text.trim_ascii())
    {
        return here(LineProblem::Joined).like("joined");
    }
    if let ([whole, later @ ..], [one, next, ..]) = (&expected[..], &actual[..])
        && later.first().is_none_or(|line| line.text != next.text)
        && !next.text.trim_ascii().is_empty()
        && !one.text.trim_ascii().is_empty()
        && let Some(more) = whole.text.strip_prefix(trim_blanks(one.text))
        && more.trim_ascii_start().starts_with(next.text.trim_ascii())
    {
        return here(LineProblem::Broken).like("broken");
    }
    if !alignment.is_cut
        && expected.len() > 1
        && is_reordered(&expected, &actual)
        && expected[0].text.contains(&b' ')
    {
        return here(LineProblem::Reordered).like("order");
    }
    let is_blank = |line: &Numbered<'_>| trim_blanks(line.text).is_empty();
    let shown = |line: &Numbered<'_>| quoted(trim_blanks(line.text));
    match rest.first() {
        Some(Pair { expected: Some(expected), actual: Some(actual), .. }) => {
            describe_lines(comparison, *expected, *actual)
        }
        Some(Pair { expected: Some(_), .. }) if actual.is_empty() => {
            let missing = alignment.expected_lines - alignment.actual_lines;
            Difference::Short { after: at - 1, missing }.like("short")
        }
        Some(Pair { expected: Some(line), .. }) if is_blank(line) => {
            here(LineProblem::MissingBefore(None)).like("blank missing")
        }
        Some(Pair { expected: Some(line), .. }) => {
            here(LineProblem::MissingBefore(Some(shown(line)))).like(("missing", gist(line.text)))
        }
        Some(Pair { actual: Some(line), .. })
            if is_blank(line)
                && !actual.iter().skip(1).any(|line| expected.is_empty() && !is_blank(line)) =>
        {
            here(LineProblem::Unwanted(None)).like("blank extra")
        }
        _ if expected.is_empty() => {
            Difference::Long(alignment.actual_lines - alignment.expected_lines).like("long")
        }
        _ => here(LineProblem::Unwanted(Some(shown(&actual[0]))))
            .like(("extra", gist(actual[0].text))),
    }
}

fn is_reordered(expected: &[Numbered<'_>], actual: &[Numbered<'_>]) -> bool {
    let [expected, actual] = [expected, actual].map(|lines| {
        let mut texts: Vec<&[u8]> = lines.iter().map(|line| line.text).collect();
        texts.sort_unstable();
        texts
    });
    expected == actual
}

/// What is left of two lines without their common start and end.
struct Change<'a> {
    column: usize,
    expected: &'a [u8],
    actual: &'a [u8],
    /// What both lines have before it.
    before: &'a [u8],
    at_end: bool,
}

impl<'a> Change<'a> {
    /// Finds the change. With `whole_words`, it grows to take in the words and numbers that it touches.
    fn between(
        comparison: &Comparison,
        expected: &'a [u8],
        actual: &'a [u8],
        whole_words: bool,
    ) -> Self {
        let same = |(one, other): &(&u8, &u8)| {
            one == other || (comparison.ignore_case && one.eq_ignore_ascii_case(other))
        };
        let inside = |text: &[u8], at: usize| {
            let in_word = |at: usize| {
                text.get(at).is_some_and(|byte| byte.is_ascii_alphanumeric() || !byte.is_ascii())
            };
            text.get(at).is_some_and(|byte| byte & 0xc0 == 0x80)
                || (whole_words && at > 0 && in_word(at - 1) && in_word(at))
        };
        let mut start = expected.iter().zip(actual).take_while(same).count();
        let backwards = expected[start..].iter().rev().zip(actual[start..].iter().rev());
        let mut end = backwards.take_while(same).count();
        while start > 0 && (inside(expected, start) || inside(actual, start)) {
            start -= 1;
        }
        while end > 0
            && (inside(expected, expected.len() - end) || inside(actual, actual.len() - end))
        {
            end -= 1;
        }
        let middle = |text: &'a [u8]| &text[start..text.len() - end];
        let column = glyphs(&actual[..start]).count() + 1;
        let (before, expected, actual) = (&expected[..start], middle(expected), middle(actual));
        Self { column, expected, actual, before, at_end: end == 0 }
    }

    /// Whether it is in what differs from case to case: a number, a lone letter, or what a label names.
    fn is_of_a_value(&self) -> bool {
        let sides = [self.expected, self.actual];
        let words = sides.iter().flat_map(|side| side.split(|byte| !byte.is_ascii_alphabetic()));
        let longest_word = words.map(<[u8]>::len).max().unwrap_or(0);
        let follows_a_label = matches!(self.before.trim_ascii_end(), [.., b':' | b'=']);
        sides.concat().iter().any(u8::is_ascii_digit)
            || longest_word == 1
            || (longest_word > 1 && follows_a_label)
    }
}

/// Differences that are hard to see, and so are named before any other.
fn describe_subtle(
    comparison: &Comparison,
    expected: &[u8],
    actual: &[u8],
    column: Option<usize>,
    line: usize,
) -> Option<(Difference, Symptom)> {
    let change = Change::between(comparison, expected, actual, false);
    let (wanted, given) = (glyphs(change.expected).next(), glyphs(change.actual).next());
    let is_hidden = |glyph: &Glyph| !glyph.is_plain() && *glyph != Glyph::Char('\t');
    let spelled = |text: &[u8]| {
        let mut shown = String::new();
        glyphs(text).take(SMALL).for_each(|glyph| glyph.escape(&mut shown));
        shown
    };
    let (problem, sort) = if let Some(hidden) = given.filter(is_hidden) {
        let mut glyph = String::new();
        hidden.escape(&mut glyph);
        let is_byte = matches!(hidden, Glyph::Byte(_));
        (LineProblem::Invisible { glyph, is_byte, column }, "invisible")
    } else if fold_case(expected) == fold_case(actual) {
        (LineProblem::LetterCase, "case")
    } else if wanted.is_some()
        && change.expected.len().max(change.actual.len()) <= SMALL
        && marks::look_alike(&visible(change.expected), &visible(change.actual))
    {
        let (has, wants) = (spelled(change.actual), spelled(change.expected));
        (LineProblem::LookAlike { has, wants, column }, "look-alike")
    } else {
        return None;
    };
    Some(Difference::Line(line, problem).like(sort))
}

pub fn describe_tokens(
    comparison: &Comparison,
    expected: Numbered<'_>,
    actual: Numbered<'_>,
) -> (Difference, Symptom) {
    let line = actual.number;
    describe_subtle(comparison, expected.text, actual.text, None, line).unwrap_or_else(|| {
        let (has, wants) = (quoted(actual.text), quoted(expected.text));
        let problem = if has == wants {
            LineProblem::LongToken
        } else {
            LineProblem::Has { has, wants, column: None }
        };
        Difference::Line(line, problem).like("token")
    })
}

fn describe_lines(
    comparison: &Comparison,
    expected: Numbered<'_>,
    actual: Numbered<'_>,
) -> (Difference, Symptom) {
    let line = actual.number;
    let (expected, actual) = (trim_blanks(expected.text), trim_blanks(actual.text));
    let narrow = Change::between(comparison, expected, actual, false);
    let here = |problem| Difference::Line(line, problem);
    if let Some(subtle) = describe_subtle(comparison, expected, actual, Some(narrow.column), line) {
        return subtle;
    }
    let solid = |text: &[u8]| {
        text.iter().copied().filter(|byte| !matches!(byte, b' ' | b'\t')).collect::<Vec<u8>>()
    };
    if comparison.same(&solid(expected), &solid(actual)) {
        return here(LineProblem::Spacing(narrow.column)).like("spacing");
    }
    let is_prompt = |extra: &[u8]| {
        extra.len() > 1 && extra.last().is_some_and(|last| b" \t:>?=!".contains(last))
    };
    if !expected.is_empty() && actual.strip_suffix(expected).is_some_and(is_prompt) {
        let extra = quoted(&actual[..actual.len() - expected.len()]);
        return here(LineProblem::Prompt(extra.clone())).like(("prompt", extra));
    }
    // A board's row is one long word, in which the square matters.
    let is_board_row = !expected.contains(&b' ')
        && !expected.iter().any(u8::is_ascii_digit)
        && !expected.iter().any(u8::is_ascii_lowercase);
    let change = Change::between(comparison, expected, actual, !is_board_row);
    let (has, wants, column) =
        (quoted(change.actual), quoted(change.expected), Some(change.column));
    let is_small = change.expected.len().max(change.actual.len()) <= SMALL;
    let is_wording = is_small && !is_board_row && !change.is_of_a_value();
    let symptom = if is_wording {
        Symptom::of((&has, &wants))
    } else {
        Symptom::of(("changed", gist(expected)))
    };
    let problem = match (change.expected.is_empty(), change.actual.is_empty()) {
        _ if expected.is_empty() => LineProblem::ShouldBeBlank,
        _ if actual.is_empty() => LineProblem::IsBlank(wants),
        (false, true) if change.at_end => LineProblem::Lacks(wants, None),
        (true, false) if change.at_end => LineProblem::Extra(has, None),
        (false, true) if is_small => LineProblem::Lacks(wants, column),
        (true, false) if is_small => LineProblem::Extra(has, column),
        _ if is_small && change.before.is_empty() && change.at_end => {
            LineProblem::Is { has, wants }
        }
        _ if is_small => LineProblem::Has { has, wants, column },
        _ if expected.len().max(actual.len()) <= QUOTE => {
            LineProblem::Is { has: quoted(actual), wants: quoted(expected) }
        }
        _ => LineProblem::DiffersFrom(narrow.column),
    };
    (here(problem), symptom)
}
