//! Looks for the lines that carry out a command, answering any questions on the way.

use crate::games::chess::layout::dialect::{Key, Support};
use crate::games::chess::layout::hints;
use crate::games::chess::layout::words::{self, in_each_case};

const MOST_QUESTIONS: usize = 3;
const RUNS: usize = 80;

/// How well some lines carried out a command.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effect {
    #[default]
    None,
    /// Something changed, but wrongly.
    Some,
    /// The board is right, but the game does not go on rightly from it.
    Nearly,
    Right,
}

/// What came of typing some lines.
#[derive(Default)]
pub struct Trial {
    pub effect: Effect,
    pub is_quiet: bool,
    pub has_crashed: bool,
    /// Whether it was answered as nonsense is.
    pub is_refused: bool,
    /// What to try next, if it has asked something.
    pub answers: Vec<String>,
}

/// A command to search for.
pub struct Feature {
    pub name: &'static str,
    /// The handout's spellings.
    pub spellings: &'static [&'static str],
    /// Words for it in a help text.
    pub topics: &'static [&'static str],
}

/// The best lines that the search has found so far.
#[derive(Default)]
pub struct Best {
    pub key: Key,
    pub effect: Effect,
    /// Whether some spelling led only to questions.
    is_left_asking: bool,
    is_recognised: bool,
    /// Whether some spelling was not answered as nonsense is.
    is_taken: bool,
    runs: usize,
}

/// Types some lines into the program.
pub type Try<'a> = dyn FnMut(&[String]) -> Trial + 'a;

impl Best {
    /// The first of `candidates` with the best effect.
    pub fn among(candidates: &[Vec<String>], attempt: &mut Try<'_>) -> Self {
        let mut best = Self::default();
        best.key.lines = candidates.first().cloned().unwrap_or_default();
        for lines in candidates {
            let is_settled = best.follow(lines, MOST_QUESTIONS, attempt);
            best.is_left_asking |= !is_settled;
        }
        best
    }

    /// Whether some answers got past all the questions.
    fn follow(&mut self, lines: &[String], questions: usize, attempt: &mut Try<'_>) -> bool {
        if self.effect == Effect::Right || self.runs == RUNS {
            return true;
        }
        self.runs += 1;
        let Trial { effect, is_quiet, has_crashed, is_refused, answers } = attempt(lines);
        self.is_taken |= !is_refused;
        if effect > self.effect {
            self.effect = effect;
            self.key = Key { lines: lines.to_vec(), support: Support::Found, is_quiet };
        }
        let mut is_settled = answers.iter().all(String::is_empty);
        // A word that brings a question or a crash is one that the program knows, so it is the one to quote.
        let has_answered =
            questions < MOST_QUESTIONS && lines.last().is_some_and(|last| !last.is_empty());
        if is_settled
            && (has_answered || has_crashed)
            && self.effect == Effect::None
            && !self.is_recognised
        {
            (self.key.lines, self.is_recognised) = (lines.to_vec(), true);
        }
        if questions == 0 {
            return is_settled;
        }
        for answer in answers {
            is_settled |= self.follow(&[lines, &[answer]].concat(), questions - 1, attempt);
        }
        is_settled
    }
}

impl Feature {
    fn usual(&self) -> Vec<String> {
        self.spellings.iter().flat_map(|spelling| in_each_case(spelling)).collect()
    }

    /// The key that the program offers, the handout's spellings, and then less likely keys.
    pub fn candidates(&self, help: &str) -> Vec<String> {
        let offered = words::keys(help, self.topics);
        let known = offered.iter().filter(|key| self.usual().contains(key));
        let first = known.chain(offered.first()).cloned();
        let own = offered.iter().flat_map(|key| in_each_case(key));
        words::distinct(first.chain(self.usual()).chain(own))
    }

    /// Tells a feature that is missing from one that may only be out of reach.
    pub fn conclude(&self, best: Best, help: &str, is_given: bool) -> Key {
        let offered = words::keys(help, self.topics);
        let is_foreign =
            !offered.is_empty() && !offered.iter().any(|key| self.usual().contains(key));
        let is_in_doubt = match best.effect {
            // Its help speaks of the feature, but it knows none of the words that were tried.
            Effect::None if !best.is_taken && words::holds(help, self.topics) => true,
            Effect::None => is_foreign || best.is_left_asking,
            // A key that is not offered for this may do something else, as `r` may restart.
            Effect::Some => is_foreign && !best.key.lines.iter().any(|line| offered.contains(line)),
            Effect::Nearly | Effect::Right => false,
        };
        if is_given || !is_in_doubt {
            return best.key;
        }
        let doubt = format!(
            "Your program seems to offer {}, but nothing that was typed carried it out. The lines \
             to type can be given in {}.",
            self.name,
            hints::FILE
        );
        Key { support: Support::InDoubt(doubt), ..best.key }
    }
}

/// What to answer to a question about a command, given what to call a file.
pub fn answers(question: Option<String>, names: &[String]) -> Vec<String> {
    match question {
        None => Vec::new(),
        Some(question)
            if words::asks_yes_or_no(&question) || words::holds(&question, &["sure"]) =>
        {
            words::owned(&["y", "Y", "yes", "1"])
        }
        Some(_) => names.to_vec(),
    }
}
