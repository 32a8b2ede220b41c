//! Finds what the handout asks for in text whose wording is otherwise free.

use std::cell::LazyCell;
use std::collections::BTreeSet;

use regex::{Captures, Regex, regex};

use crate::games::pacman::board::{NAMES, PACMAN, Positions, Square};

/// A character's name and square. The numbers are short enough that their sums cannot overflow.
fn named_square() -> &'static Regex {
    regex!(
        r"(?xi) (pac[\s-]*man | (?:red|cyan|orange|magenta)\s*ghost) \s*:\s*
            \( \s*(-?[0-9]{1,12})\s* , \s*(-?[0-9]{1,12})\s* \)"
    )
}

/// How clearly a keyword was printed. Any mention will do where the rules require the word, but it
/// takes more to count against a program.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mention {
    Absent,
    /// In a line that the opening had too.
    InInstructions,
    /// In the unfinished line at which the program waits for a key.
    InPrompt,
    Announced,
}

/// What a program printed between two reads.
pub struct Printout {
    /// The lines, without terminal codes. The last is unfinished, and may be empty.
    pub lines: Vec<String>,
    /// The last position that was printed for each character.
    pub positions: Positions,
    pub score: Option<i64>,
    pub invalid: Mention,
    pub game_over: Mention,
}

/// The wording of the lines that were printed before the first key.
#[derive(Default)]
pub struct Instructions(BTreeSet<String>);

impl Instructions {
    pub fn new(opening: &Printout) -> Self {
        Self(opening.lines.iter().map(|line| wording(line)).collect())
    }
}

impl Printout {
    pub fn read(printed: &[u8], instructions: &Instructions) -> Self {
        let text = String::from_utf8_lossy(printed);
        let text = regex!(r"\x1b\[[0-9;:]*m").replace_all(&text, "");
        let other_code =
            regex!(r"\x1b(\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]*\x07|[ -/]*[0-~])|[\p{Cc}&&[^\r\n]]");
        let text = other_code.replace_all(&text, " ");
        let lines: Vec<_> = text.split(['\r', '\n']).map(str::to_owned).collect();
        let mention = |keyword: &Regex| {
            let found = lines.iter().enumerate().filter(|(_, line)| keyword.is_match(line));
            let mentions = found.map(|(index, line)| {
                if instructions.0.contains(&wording(line)) {
                    Mention::InInstructions
                } else if index + 1 == lines.len() {
                    Mention::InPrompt
                } else {
                    Mention::Announced
                }
            });
            mentions.max().unwrap_or(Mention::Absent)
        };
        Self {
            positions: last_positions(&lines),
            score: last_score(&text),
            invalid: mention(regex!("(?i)invalid")),
            game_over: mention(regex!(r"(?i)game\s*over")),
            lines,
        }
    }
}

/// A line's letters, which stay the same when its prompt shows a running score or a position.
fn wording(line: &str) -> String {
    named_square().replace_all(line, "").to_lowercase().matches(char::is_alphabetic).collect()
}

fn last_positions(lines: &[String]) -> Positions {
    let mut positions = [None; 5];
    for line in lines {
        let is_refusal = LazyCell::new(|| regex!("(?i)invalid").is_match(line));
        for (character, square) in named_square().captures_iter(line).filter_map(position) {
            // "Invalid move for Pacman: (0,5)" names the square that he was kept from.
            if character != PACMAN || square.is_on_board() || !*is_refusal {
                positions[character] = Some(square);
            }
        }
    }
    positions
}

fn position(found: Captures<'_>) -> Option<(usize, Square)> {
    let (_, [name, x, y]) = found.extract();
    let initial = name.get(..1)?;
    let character = NAMES.iter().position(|name| name[..1].eq_ignore_ascii_case(initial))?;
    Some((character, Square { x: x.parse().ok()?, y: y.parse().ok()? }))
}

/// A high score counts only if there is no other.
fn last_score(text: &str) -> Option<i64> {
    let score = regex!(r"(?i)((?:high|highest|best)[ -]*)?score\s*:\s*(-?[0-9]{1,12})");
    let last = score.captures_iter(text).max_by_key(|found| found.get(1).is_none())?;
    last[2].parse().ok()
}
