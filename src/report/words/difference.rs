//! Says in one sentence how an output differs from the right one.

use crate::compare::{Difference, LineEnd, LineProblem};
use crate::text::count;

/// `program` and `output` are what the sentence calls the two, when it begins with either.
pub fn sentence(difference: &Difference, program: &str, output: &str) -> String {
    let in_any_order = |problem: &str, line: &str| {
        format!("{output} {problem} {line}; the order of the lines is free.")
    };
    match difference {
        Difference::Nothing => format!("{program} printed nothing."),
        Difference::Line(line, problem) => of_line(*line, problem),
        Difference::Short { after, missing } => {
            let missing = count(*missing, "more line");
            format!("{output} stops after line {after}; it should have {missing}.")
        }
        Difference::Long(extra) => {
            format!("{output} has {} at the end.", count(*extra, "extra line"))
        }
        Difference::MissingToken(next) => {
            format!("{output} stops too early: {next} should come next.")
        }
        Difference::ExtraToken(extra) => {
            format!("{output} goes on with {extra} after the expected end.")
        }
        Difference::TooFew { line, has_any: true } => in_any_order("has too few of the line", line),
        Difference::TooFew { line, .. } => in_any_order("is missing the line", line),
        Difference::TooMany { line, wants_any: true } => {
            in_any_order("has too many of the line", line)
        }
        Difference::TooMany { line, .. } => in_any_order("has the extra line", line),
        Difference::NoMatch { has_example: true } => {
            format!("{output} does not have the form that this case asks for.")
        }
        Difference::NoMatch { .. } => {
            format!("{output} does not match the expected pattern, which is a regular expression.")
        }
        Difference::FromExample(difference) => {
            let how = sentence(difference, program, output);
            format!("{how} This case also accepts other outputs than the example.")
        }
        &Difference::Bytes { offset, has, wants } => {
            let size = count(has, "byte");
            match offset == has.min(wants) {
                true if has < wants => {
                    format!("{output} stops after {size}; it should have {wants}.")
                }
                true => format!("{output} has {size}; it should end after {wants}."),
                false if has == wants => {
                    format!(
                        "{output} has the right size, {size}, but first differs at offset {offset}."
                    )
                }
                false => {
                    format!(
                        "{output} has {size}, not {wants}, and first differs at offset {offset}."
                    )
                }
            }
        }
        Difference::RepeatsPattern => format!(
            "{output} repeats the expected pattern, but that is a regular expression, which it does not match."
        ),
    }
}

fn of_line(line: usize, problem: &LineProblem) -> String {
    use LineProblem::*;
    let at =
        |column: &Option<usize>| column.map_or(String::new(), |at| format!(", at column {at}"));
    let or_end = |at: &Option<usize>| at.map_or("its end".to_owned(), |at| format!("column {at}"));
    let predicate = match problem {
        Reordered => return format!("From line {line} on, the right lines come in another order."),
        MissingBefore(None) => return format!("A blank line is missing before line {line}."),
        MissingBefore(Some(text)) => {
            return format!("A line is missing before line {line}: {text}.");
        }
        Gap { has, wants } => {
            let [has, wants] = [has, wants].map(|gap| gap.as_deref().unwrap_or("nothing"));
            let spacing = format!("has {has} where {wants} is expected");
            return format!("Spacing counts here, and line {line} {spacing}.");
        }
        Joined => "runs on into the next one: a newline is missing".to_owned(),
        Broken => "ends too soon: a newline breaks it in two".to_owned(),
        Unwanted(None) => "is an extra blank line".to_owned(),
        Unwanted(Some(text)) => format!("should not be there: {text}"),
        Invisible { glyph, is_byte, column } => {
            let what = if *is_byte { "a byte that is not text" } else { "an invisible character" };
            format!("has {what}, {glyph}{}", at(column))
        }
        LetterCase => "differs only in letter case".to_owned(),
        LookAlike { has, wants, column } => {
            format!("has \"{has}\" where the similar-looking \"{wants}\" is expected{}", at(column))
        }
        Spacing(column) => format!("differs only in its spaces or tabs, at column {column}"),
        Prompt(extra) => format!("starts with extra text, {extra}; print only what is asked for"),
        ShouldBeBlank => "should be blank".to_owned(),
        IsBlank(wants) => format!("is blank, but should be {wants}"),
        Lacks(wants, column) => format!("is missing {wants} at {}", or_end(column)),
        Extra(has, column) => format!("has an extra {has} at {}", or_end(column)),
        Is { has, wants } => format!("is {has} but should be {wants}"),
        Has { has, wants, column } => format!("has {has} where {wants} is expected{}", at(column)),
        LongToken => "has a long word that differs after its start".to_owned(),
        DiffersFrom(column) => {
            format!("is not the expected line; they differ from column {column}")
        }
        NotWithin { has, wants, tolerance } => {
            format!("has {has}, which is not within {tolerance} of {wants}")
        }
        NotANumber { has, wants } => format!("has {has} where a number near {wants} is expected"),
        End(end) => of_line_end(*end).to_owned(),
    };
    format!("Line {line} {predicate}.")
}

fn of_line_end(end: LineEnd) -> &'static str {
    match end {
        LineEnd::MissingNewline => r"is missing the newline (\n) at its end",
        LineEnd::ExtraNewline => r"should not end with a newline (\n)",
        LineEnd::CrlfForLf => r"has a Windows line end (CRLF, \r\n) where LF (\n) is expected",
        LineEnd::LfForCrlf => r"has the line end LF (\n) where Windows' CRLF (\r\n) is expected",
        LineEnd::ExtraBlanks => "has extra blank space at its end",
        LineEnd::MissingBlanks => "does not have the expected blank space at its end",
    }
}
