//! What a program's words mean: its announcements, its questions and the keys that it offers.

use std::collections::BTreeSet;

use super::reference::End;

const HEDGES: [&str; 9] = ["no", "not", "isn", "if", "unless", "until", "avoid", "false", "yet"];
const LONGEST_ANNOUNCEMENT: usize = 10;
/// How many words may stand between a key and its meaning.
const REACH: usize = 5;

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// Whether the text contains any of `parts`, which are in lower case.
pub fn holds(text: &str, parts: &[&str]) -> bool {
    let text = text.to_lowercase();
    parts.iter().any(|part| text.contains(part))
}

fn has_word(text: &str, wanted: &[&str]) -> bool {
    words(text).any(|word| wanted.iter().any(|each| word.eq_ignore_ascii_case(each)))
}

pub fn last_line(text: &str) -> &str {
    text.lines().next_back().unwrap_or_default()
}

/// The pieces of a text, so that help beside the board is the same wherever the pieces stand, and
/// whoever is to move.
fn phrases(text: &str) -> impl Iterator<Item = String> {
    let pieces = text.split(['\n', '|', '│', '║']).flat_map(|line| line.split("  "));
    let plain = |piece: &str| {
        let piece = piece.to_lowercase().replace("white", "").replace("black", "");
        piece.replace(|c: char| c.is_ascii_digit(), "").trim().to_owned()
    };
    pieces.map(plain).filter(|phrase| phrase.len() > 2)
}

/// What a program says when nothing special has happened.
#[derive(Clone, Default)]
pub struct Usual(BTreeSet<String>);

impl Usual {
    pub fn learn(&mut self, text: &str) {
        self.0.extend(phrases(text));
    }

    pub fn without(&self, text: &str) -> Vec<String> {
        phrases(text).filter(|phrase| !self.0.contains(phrase)).collect()
    }

    /// The question that a text ends in, unless it is the ordinary prompt.
    pub fn question(&self, text: &str) -> Option<String> {
        const SIGNS: [&str; 10] =
            ["?", "y/n", "name", "slot", "which", "how many", "choose", "select", "choice", "path"];
        // A prompt such as ">" may stand alone under the question.
        let line = text.lines().rev().take(2).find(|line| line.trim().len() > 2)?;
        let last = self.without(line).join(" ");
        let asks_for_a_file = holds(&last, &["file"]) && holds(&last, &["enter", "type"]);
        let is_a_prompt = last.ends_with([':', '>']) && !complains(&last);
        (holds(&last, &SIGNS) || asks_for_a_file || is_a_prompt).then_some(last)
    }

    /// Whether a text complains just as it does of nonsense.
    pub fn is_refusal(&self, text: &str) -> bool {
        text.lines().any(complains) && !self.without(text).iter().any(|phrase| complains(phrase))
    }

    /// Whether a text ends as one does after which a move can be typed.
    pub fn is_ready(&self, text: &str) -> bool {
        !text.is_empty() && self.without(last_line(text)).is_empty()
    }

    /// The end that a text announces. Where there is reason to look for one, `likely` is the end
    /// that it should be, if any, and looser words are enough.
    pub fn announcement(&self, text: &str, likely: Option<Option<End>>) -> Option<End> {
        let fresh = self.without(text);
        let clauses = || fresh.iter().flat_map(|phrase| phrase.split(['.', '!', ',', ';']));
        let names = |clause: &str, end: End| {
            let joined: String = words(clause).collect();
            holds(
                &joined,
                match end {
                    End::Checkmate => &["checkmat", "chekmat", "checmat", "chechmat"],
                    End::Stalemate => &["stalemat", "stalmat", "stallmat", "stealmat"],
                },
            )
        };
        let is_plain = |clause: &str| {
            !has_word(clause, &HEDGES) && words(clause).count() <= LONGEST_ANNOUNCEMENT
        };
        let is_denied = |clause: &str, end: End| {
            let denials = ["no", "not", "not a", "not in"];
            denials.iter().any(|denial| clause.contains(&format!("{denial} {end}")))
        };
        let is_named = |end: &End| {
            clauses().filter(|clause| names(clause, *end)).any(|clause| match likely {
                Some(_) => !is_denied(clause, *end),
                None => is_plain(clause),
            })
        };
        let ends = || likely.flatten().into_iter().chain([End::Checkmate, End::Stalemate]);
        let is_implied = |end: &End| {
            let signs: &[&str] = match end {
                End::Checkmate => &["win", "wins", "won", "winner", "mate", "victory", "loses"],
                End::Stalemate => &["draw", "drawn", "tie", "tied", "stale"],
            };
            likely.is_some() && clauses().any(|clause| has_word(clause, signs) && is_plain(clause))
        };
        ends().find(is_named).or_else(|| ends().find(is_implied))
    }
}

pub fn asks_yes_or_no(text: &str) -> bool {
    holds(last_line(text), &["y/n", "yes/no", "y or n", "yes or no"])
}

/// The answer to a prompt that is no part of the game.
pub fn pause_answer(text: &str) -> Option<&'static str> {
    const GOING_ON: [&str; 7] =
        ["to continue", "to go on", "to try", "to proceed", "to start", "to begin", "..."];
    let last = last_line(text).to_lowercase();
    let pauses = ["press enter", "hit enter", "press return", "press <enter>", "press [enter]"];
    let after_enter = pauses.iter().find_map(|words| last.split_once(words));
    let waits_for_enter = after_enter.is_some_and(|(before, after)| {
        let is_after_typing = ["and", "then"].iter().any(|word| before.trim_end().ends_with(word));
        !is_after_typing && (holds(after, &GOING_ON) || words(after).next().is_none())
    });
    if waits_for_enter || last.contains("any key") {
        Some("")
    } else {
        (holds(&last, &["overwrite", "replace it"]) && holds(&last, &["?", "y/n"])).then_some("y")
    }
}

pub fn complains(text: &str) -> bool {
    const SIGNS: [&str; 7] =
        ["invalid", "not valid", "wrong", "again", "unknown", "illegal", "incorrect"];
    holds(text.lines().next().unwrap_or_default(), &SIGNS)
}

/// The keys that a menu or a help text offers for any of `topics`, as in `2. Load` or `undo: z`,
/// the nearest first.
pub fn keys(text: &str, topics: &[&str]) -> Vec<String> {
    let mut found = Vec::new();
    for line in text.lines() {
        let all: Vec<&str> = words(line).collect();
        let is_key = |(_, word): &(usize, &&str)| word.len() == 1;
        for at in (0..all.len()).filter(|at| holds(all[*at], topics)) {
            let before = all[..at].iter().rev().take(REACH).enumerate().find(is_key);
            let after = all[at + 1..].iter().take(REACH).enumerate().find(is_key);
            found.extend(before.map(|(distance, key)| (2 * distance, *key)));
            found.extend(after.map(|(distance, key)| (2 * distance + 1, *key)));
        }
        let signed = line.split([' ', ',', '\'', '"']).filter(|word| word.starts_with([':', '/']));
        let signed = signed.map(|word| word.trim_end_matches(|c: char| !c.is_alphanumeric()));
        found.extend(signed.filter(|word| holds(word, topics)).map(|word| (0, word)));
    }
    found.sort_by_key(|(distance, _)| *distance);
    distinct(found.into_iter().map(|(_, key)| key.to_owned()))
}

pub fn distinct<T: PartialEq>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut kept = Vec::new();
    for item in items {
        if !kept.contains(&item) {
            kept.push(item);
        }
    }
    kept
}

pub fn owned(words: &[&str]) -> Vec<String> {
    words.iter().map(|word| (*word).to_owned()).collect()
}

/// `undo`, `UNDO` and `Undo`.
pub fn in_each_case(word: &str) -> Vec<String> {
    let (lower, upper) = (word.to_lowercase(), word.to_uppercase());
    let title = upper.chars().take(1).chain(lower.chars().skip(1)).collect();
    distinct([lower, upper, title])
}
