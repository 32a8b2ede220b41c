//! Judges a run by its dialogue. The run is over by then: each line was typed when the program
//! waited for one, and the marks tell what it had printed at each of those moments.

use super::conversation::Conversation;
use crate::compare::{Mode, quoted};
use crate::record::{Advice, Cause, Excerpt, ExpectedText, Explanation, Moment, TurnProblem};
use crate::runner::Speaker;
use crate::suite::{Dialogue, Run, Turn};

/// A run's output, cut at each moment at which the program waited.
pub struct Turns<'a> {
    run: &'a Run,
    dialogue: &'a Dialogue,
    /// What it printed in each turn that it reached. There is always at least one.
    printed: Vec<&'a [u8]>,
    waits: usize,
}

impl<'a> Turns<'a> {
    pub fn new(run: &'a Run, dialogue: &'a Dialogue, output: &'a [u8], marks: &[usize]) -> Self {
        let ends = marks.iter().take(dialogue.turns.len() - 1).copied().chain([output.len()]);
        let mut start = 0;
        let cut = |end: usize| {
            let end = end.clamp(start, output.len());
            &output[std::mem::replace(&mut start, end)..end]
        };
        Self { run, dialogue, printed: ends.map(cut).collect(), waits: marks.len() }
    }

    /// The line that is typed after each turn. Any turn after the last is followed by the input's end.
    fn lines(&self) -> impl Iterator<Item = &'a [u8]> {
        self.run.input.stdin.split_inclusive(|byte| *byte == b'\n')
    }

    /// The conversation, as far as it went.
    pub fn conversation(&self) -> Excerpt {
        self.conversation_to(self.printed.len() - 1)
    }

    fn conversation_to(&self, last: usize) -> Excerpt {
        let (mut conversation, mut lines) = (Conversation::new(true), self.lines());
        for printed in &self.printed[..last] {
            conversation.add(Speaker::Program, printed);
            match lines.next() {
                Some(line) => conversation.add(Speaker::Keyboard, line),
                None => conversation.add(Speaker::EndOfInput, b"\n"),
            }
        }
        conversation.add(Speaker::Program, self.printed[last]);
        conversation.excerpt()
    }

    /// The first thing that went wrong, if anything did.
    pub fn first_wrong(&self) -> Option<Explanation> {
        let last = self.printed.len() - 1;
        let (index, explanation) = (0..=last)
            .find_map(|index| Some((index, self.wrong_turn(index)?)))
            .or_else(|| Some((last, self.wrong_end()?)))?;
        Some(Explanation { inputs: vec![self.conversation_to(index)], ..explanation })
    }

    fn cause(&self, index: usize, problem: TurnProblem) -> Cause {
        let moment = match index.checked_sub(1).map(|before| self.lines().nth(before)) {
            None => Moment::Start,
            Some(None) => Moment::EndOfInput,
            Some(Some(b"\n")) => Moment::AfterEmptyLine,
            Some(Some(line)) => Moment::After(quoted(line.trim_ascii_end())),
        };
        Cause::Dialogue(moment, problem)
    }

    fn wrong_turn(&self, index: usize) -> Option<Explanation> {
        let (Turn { whole, parts }, printed) = (&self.dialogue.turns[index], self.printed[index]);
        let whole = whole.as_ref().filter(|answer| !answer.accepts(printed));
        let expected = whole.and_then(|answer| answer.expected.as_ref());
        let wanted = match expected {
            Some(expected) if expected.comparison.mode == Mode::Regex => ExpectedText::Pattern,
            Some(expected) => ExpectedText::Text(quoted(expected.text.trim_ascii())),
            None => {
                let (phrase, _) = parts.iter().find(|(_, answer)| !answer.accepts(printed))?;
                ExpectedText::Text(quoted(phrase.as_bytes()))
            }
        };
        let (is_silent, waited) = (printed.trim_ascii().is_empty(), index < self.waits);
        Some(match expected.map(|expected| expected.explain(printed, None)) {
            Some(mismatch) if !is_silent => Explanation::of_mismatch(mismatch, |it| {
                self.cause(index, TurnProblem::WrongText(it))
            }),
            mismatch => {
                // All silences look alike, whatever should have been said.
                let features = (waited, (!is_silent).then(|| wanted.clone()));
                let cause = self.cause(index, TurnProblem::Unprinted { wanted, waited });
                let diff = mismatch.map(|mismatch| mismatch.diff);
                let advice =
                    Vec::from_iter((is_silent && waited).then_some(Advice::PrintBeforeReading));
                Explanation { diff, advice, ..Explanation::of(cause).like(features) }
            }
        })
    }

    fn wrong_end(&self) -> Option<Explanation> {
        let last = self.printed.len() - 1;
        let problem = if last + 1 < self.dialogue.turns.len() {
            let next = self.lines().nth(last).map(|line| quoted(line.trim_ascii_end()));
            let expects = |turn: &Turn| {
                !turn.parts.is_empty() || turn.whole.as_ref().is_some_and(|it| !it.accepts(b""))
            };
            // A program need not read up to the end of its input, if it has nothing more to say.
            if next.is_none() && !self.dialogue.turns.last().is_some_and(expects) {
                return None;
            }
            TurnProblem::EndedEarly(next)
        } else if self.waits > last && !self.dialogue.ends_input && self.run.exit.is_some() {
            TurnProblem::DidNotEnd
        } else {
            return None;
        };
        let sort = std::mem::discriminant(&problem);
        Some(Explanation::of(self.cause(last, problem)).like(("end of a dialogue", sort)))
    }
}
