//! `regex`: the expected text is a regular expression for the whole output.

use regex::bytes::{Regex, RegexBuilder};

use super::comparison::Comparison;
use super::diff::Row;
use super::difference::{Difference, Mismatch};
use super::{example, lines};

fn normalised(text: &[u8]) -> Vec<u8> {
    lines::split(text).collect::<Vec<_>>().join(&b'\n')
}

/// The pattern's own line ends are treated as the output's are, so it may be kept in a file.
pub fn compile(text: &[u8], ignore_case: bool) -> Result<Regex, String> {
    let pattern = String::from_utf8(normalised(text))
        .map_err(|_| "a regular expression must be UTF-8 text".to_owned())?;
    let invalid = |error: &dyn std::error::Error| {
        let message = error.to_string();
        let reason = message.lines().last().unwrap_or_default().trim_start_matches("error: ");
        format!("this is not a valid regular expression: {reason}")
    };
    // On its own first: `a)|(b` is only valid inside the brackets below, and would escape them.
    regex_syntax::ast::parse::Parser::new().parse(&pattern).map_err(|error| invalid(&error))?;
    let mut builder = RegexBuilder::new(&format!(r"\A(?:{pattern})\z"));
    builder.case_insensitive(ignore_case).build().map_err(|error| invalid(&error))
}

pub fn matches(pattern: &Regex, actual: &[u8]) -> bool {
    pattern.is_match(&normalised(actual))
}

/// A pattern that matches `output` and nothing else.
pub fn literal_pattern(output: &[u8]) -> Vec<u8> {
    let mut pattern = String::new();
    for chunk in normalised(output).utf8_chunks() {
        pattern += &regex::escape(chunk.valid());
        pattern.extend(chunk.invalid().iter().map(|byte| format!(r"(?-u:\x{byte:02x})")));
    }
    (pattern + "\n").into_bytes()
}

/// Whether `pattern` could have come from [`literal_pattern`], so that nobody's work is in it.
pub fn is_literal(pattern: &[u8]) -> bool {
    let text = String::from_utf8_lossy(pattern);
    let mut characters = text.chars();
    while let Some(c) = characters.next() {
        if regex_syntax::is_meta_character(c)
            && !(c == '\\' && characters.next().is_some_and(regex_syntax::is_meta_character))
        {
            return false;
        }
    }
    true
}

pub fn explain_by_example(
    comparison: &Comparison,
    pattern: &Regex,
    example: &str,
    actual: &[u8],
) -> Mismatch {
    let [example, printed] = [example.as_bytes(), actual].map(normalised);
    let nearest = example::nearest(&|text| matches(pattern, text), &example, &printed);
    let mut mismatch = lines::explain(comparison, &nearest, actual);
    mismatch.diff.expected_title = "for example".into();
    mismatch.difference = match lines::equal(comparison, &nearest, actual) {
        true => Difference::NoMatch { has_example: true },
        false => Difference::FromExample(mismatch.difference.into()),
    };
    mismatch
}

pub fn explain(comparison: &Comparison, pattern: &[u8], actual: &[u8]) -> Mismatch {
    let mut diff = lines::explain(comparison, pattern, actual).diff;
    diff.expected_title = "pattern".into();
    if lines::equal(comparison, pattern, actual) {
        diff.rows.clear();
        return Mismatch::new(Difference::RepeatsPattern.like("pattern"), diff);
    }
    diff.clear_marks();
    let line_matches = |own: usize, theirs: usize| {
        let own = compile(lines::split(pattern).nth(own - 1)?, comparison.ignore_case).ok()?;
        Some(matches(&own, lines::split(actual).nth(theirs - 1)?))
    };
    for row in &mut diff.rows {
        if let Row::Changed { expected: Some(expected), actual: Some(actual) } = row
            && line_matches(expected.number, actual.number) == Some(true)
        {
            *row = Row::Same { expected: expected.clone(), actual: actual.clone() };
        }
    }
    Mismatch::new(Difference::NoMatch { has_example: false }.like("pattern"), diff)
}
