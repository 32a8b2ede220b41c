//! A run that is a dialogue: lines that are typed, and what must be printed between them.

use schemars::JsonSchema;
use serde::Deserialize;

use super::data::Answer;
use super::error::Result;
use super::scope::Scope;
use super::values::At;
use crate::compare::{Comparison, Mode};

/// One step of a dialogue. What it expects comes before what it sends.
#[derive(Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct StepTable {
    /// All that the program prints before it next reads or ends, compared as `compare` says.
    expect: Option<At<String>>,
    /// Words or a number that it prints, among anything else, before it next reads or ends.
    contains: Option<At<String>>,
    /// A line to type once the program waits for one.
    send: Option<At<String>>,
    /// Ends the input once the program waits for more, as Ctrl-D does.
    #[serde(default)]
    eof: bool,
}

/// What a program must print between the lines that are typed.
pub struct Dialogue {
    /// What comes before each line of the run's input and before its end, and what comes last.
    pub turns: Vec<Turn>,
    pub ends_input: bool,
}

/// What is printed between two reads. With neither field, anything will do.
#[derive(Default)]
pub struct Turn {
    pub whole: Option<Answer>,
    /// Each phrase, and the pattern that finds it.
    pub parts: Vec<(String, Answer)>,
}

/// Checks a dialogue's steps. It also returns the lines to type.
pub fn read(
    scope: &Scope,
    steps: &At<Vec<At<StepTable>>>,
    comparison: Comparison,
) -> Result<(Dialogue, Vec<u8>)> {
    let mut dialogue = Dialogue { turns: Vec::new(), ends_input: false };
    let (mut turn, mut typed) = (Turn::default(), Vec::new());
    for step in steps.iter() {
        let StepTable { expect, contains, send, eof } = &**step;
        if expect.is_none() && contains.is_none() && send.is_none() && !eof {
            let error = scope.error(step, "this step does nothing");
            return Err(error.help("give it `expect`, `contains`, `send` or eof = true"));
        }
        if let Some(text) = expect {
            // Steps in a row give the lines of one turn.
            let before = turn.whole.take().and_then(|answer| answer.expected);
            let mut lines = before.map_or_else(Vec::new, |before| before.text);
            lines.extend(lines.last().is_some_and(|last| *last != b'\n').then_some(b'\n'));
            lines.extend(text.as_bytes());
            let answer = Answer::inline(comparison, lines);
            turn.whole = Some(answer.map_err(|reason| scope.error(text, reason))?);
        }
        if let Some(text) = contains {
            let answer =
                find_phrase(text, comparison).map_err(|reason| scope.error(text, reason))?;
            turn.parts.push((text.trim().to_owned(), answer));
        }
        if dialogue.ends_input && (send.is_some() || *eof) {
            return Err(scope.error(step, "nothing can be sent after the end of the input"));
        }
        if let Some(text) = send {
            if text.contains(['\r', '\u{4}']) {
                let error = scope.error(text, "a line to type cannot hold CR or Ctrl-D");
                return Err(error.help("Enter is pressed for you, and eof = true ends the input"));
            }
            for line in text.strip_suffix('\n').unwrap_or(text).split('\n') {
                typed.extend(line.bytes().chain([b'\n']));
                dialogue.turns.push(std::mem::take(&mut turn));
            }
        }
        if *eof {
            dialogue.ends_input = true;
            dialogue.turns.push(std::mem::take(&mut turn));
        }
    }
    dialogue.turns.push(turn);
    if dialogue.turns.iter().all(|turn| turn.whole.is_none() && turn.parts.is_empty()) {
        let error = scope.error(steps, "this dialogue expects nothing");
        return Err(error.help("add a step such as { expect = \"Hello\" }"));
    }
    Ok((dialogue, typed))
}

/// The answer that accepts every output which holds `phrase`.
pub fn find_phrase(phrase: &str, comparison: Comparison) -> Result<Answer, String> {
    Answer::inline(Comparison { mode: Mode::Regex, ..comparison }, phrase_pattern(phrase)?)
}

/// Finds `phrase` however it is spaced, but not "valid" in "invalid", nor 5 in 15, -5 or 5.2.
fn phrase_pattern(phrase: &str) -> Result<String, String> {
    const ANYTHING: &str = "(?s-u:.*)";
    let words: Vec<String> = phrase.split_whitespace().map(regex::escape).collect();
    let (Some(first), Some(last)) = (phrase.trim().chars().next(), phrase.trim().chars().last())
    else {
        return Err("every output contains this".to_owned());
    };
    let before = match first {
        '0'..='9' => format!(r"(?:{ANYTHING}(?-u:[^\w.\-]|\D\.|\w-))?"),
        _ if first.is_ascii_alphabetic() => format!(r"(?:{ANYTHING}(?-u:\W))?"),
        _ => ANYTHING.to_owned(),
    };
    let after = match last {
        '0'..='9' => format!(r"(?:\.|(?-u:[^\d.]|\.\D){ANYTHING})?"),
        _ if last.is_ascii_alphabetic() => format!(r"(?:(?-u:\W){ANYTHING})?"),
        _ => ANYTHING.to_owned(),
    };
    Ok(format!(r"{before}{}{after}", words.join(r"(?-u:\s)+")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_phrase_is_found_only_as_whole_words_and_numbers() {
        let comparison = Comparison { mode: Mode::Regex, ..Comparison::default() };
        let finds = |phrase: &str, output: &[u8]| {
            Answer::inline(comparison, phrase_pattern(phrase).unwrap()).unwrap().accepts(output)
        };
        for output in ["5", "It is 5.", "5, I say", "a\n$5\nb", "so...5. Bye", "5kg", "1-5"] {
            assert!(finds("5", output.as_bytes()), "{output}");
        }
        for output in ["15", "51", "-5", "is -5", "5.2", "2.5", ""] {
            assert!(!finds("5", output.as_bytes()), "{output}");
        }
        assert!(finds("is valid", b"\xff it is\n  valid!"));
        assert!(!finds("valid", b"invalid") && !finds("valid", b"validity"));
        assert!(finds("(y/n)?", b"More(y/n)?") && !finds("a.c", b"abc"));
    }
}
