//! Puts the TOML parser's errors into an author's terms.

use std::sync::Arc;

use super::error::{Document, Location, SuiteError};
use crate::text::Glyph;

pub fn explain(error: &toml::de::Error, document: &Arc<Document>) -> SuiteError {
    let location = Location { document: document.clone(), span: error.span().unwrap_or_default() };
    let message = error.message();
    // serde words these as: unknown field `typed`, expected one of `a`, `b`
    for (start, noun) in [("unknown field `", "key"), ("unknown variant `", "value")] {
        if let Some((typed, valid)) =
            message.strip_prefix(start).and_then(|rest| rest.rsplit_once("`, expected "))
        {
            let valid: Vec<&str> = valid.split('`').skip(1).step_by(2).collect();
            let error = location.error(format!("unknown {noun} `{typed}`"));
            return match advice_on_key(typed, &valid) {
                Some(advice) if noun == "key" => error.help(advice),
                _ => error.suggest(typed, &valid),
            };
        }
    }
    let plain = [
        ("missing field", "missing key"),
        ("f64", "a number"),
        ("a sequence", "a list"),
        ("sequence", "list"),
        ("map,", "table,"),
    ];
    let reword = |text: String, (jargon, word): (&str, &str)| text.replace(jargon, word);
    let error = location.error(plain.into_iter().fold(message.to_owned(), reword));
    let line = document.text.lines().nth(location.line_number() - 1).unwrap_or_default();
    let is_invisible = |c: &char| *c != '\t' && !Glyph::Char(*c).is_plain();
    match line.trim() {
            "[[cases]]" | "[case]" => error.help("each case begins with [[case]]"),
            "[group]" | "[rule]" | "[class]" => error.help(format!("each one begins with [{}]", line.trim())),
            _ if line.contains(['“', '”', '‘', '’']) => error.help("TOML needs straight quotes; a word processor may have curled these"),
            _ if message.contains("recurs") => error.help("lists and tables can be nested at most 80 deep"),
            _ => match line.chars().find(is_invisible) {
                Some(c) => error.help(format!("this line holds an invisible character, such as a no-break space (U+{:04X}); retype it", u32::from(c))),
                None => error,
            },
        }
}

/// Advice on a key that is no typing mistake: another tool's word, or one of ours in the wrong place.
fn advice_on_key(typed: &str, valid: &[&str]) -> Option<String> {
    const OTHER_WORDS: [(&[&str], &str); 6] = [
        (&["input", "in"], "stdin"),
        (&["output", "out", "expected", "expect", "expected_output", "answer"], "stdout"),
        (&["score", "weight", "marks", "max_score"], "points"),
        (&["timeout", "time_limit", "cpu"], "time"),
        (&["exit_code", "status", "returncode"], "exit"),
        (&["solution"], "reference"),
    ];
    let synonym = OTHER_WORDS.iter().find(|(words, _)| words.contains(&typed));
    let meant = synonym.map_or(typed, |(_, ours)| ours);
    let schema = schemars::schema_for!(super::written::SuiteFile);
    let has_key = |table: &str| schema.pointer(&format!("{table}/properties/{meant}")).is_some();
    if typed.starts_with("stderr") && valid.contains(&"stderr") {
        Some("stderr is graded by `stderr` and `stderr_contains`".to_owned())
    } else if valid.contains(&meant) {
        Some(format!("did you mean `{meant}`?"))
    } else if has_key("/$defs/LimitsTable") && valid.contains(&"limits") {
        Some(format!("a limit is written as limits.{meant} = ..., or under [limits]"))
    } else if has_key("/$defs/CaseTable") && !valid.contains(&"stdin") && valid.contains(&"case") {
        Some(format!("`{meant}` belongs to a case, which begins with [[case]]"))
    } else {
        has_key("").then(|| {
            format!("`{meant}` belongs at the top of the suite's file, above the first table")
        })
    }
}
