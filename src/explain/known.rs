//! The known mistakes, a game's and then the instructor's, and what a program with them prints.

use super::oracle::Oracle;
use crate::games::{Console, Mistakes};
use crate::judge::{Failure, Judge, Output, play};
use crate::model::Verdict;
use crate::record::{Advice, Diagnosis};
use crate::stop::Stop;
use crate::suite::Case;

/// What a program with some mistakes does on a case.
pub enum Prediction {
    Passes,
    Fails(Output),
    /// It goes wrong in a way that cannot be predicted, such as a crash.
    Anything,
}

impl Oracle<'_> {
    pub fn built_in_mistakes(&self) -> usize {
        self.model().map_or(0, |model| model.catalogue().len())
    }

    /// The instructor's mistakes count down from the last switch, clear of a game's and its habits.
    pub fn own_mistake(index: usize) -> usize {
        Mistakes::MOST_BUILT_IN + Mistakes::MOST_OWN - 1 - index
    }

    fn own_index(&self, mistake: usize) -> Option<usize> {
        Some(Self::own_mistake(mistake)).filter(|index| *index < self.suite.mistakes.len())
    }

    /// The mistakes that can be added to `mistakes`. A whole wrong solution combines with nothing.
    pub(super) fn additions(&self, mistakes: Mistakes) -> Vec<usize> {
        if mistakes.iter().any(|each| self.own_index(each).is_some()) {
            return Vec::new();
        }
        let own = if mistakes == Mistakes::NONE { self.suite.mistakes.len() } else { 0 };
        let own = (0..own).map(Self::own_mistake);
        (0..self.built_in_mistakes()).filter(|each| !mistakes.has(*each)).chain(own).collect()
    }

    pub fn can_name(&self) -> bool {
        !self.additions(Mistakes::NONE).is_empty()
    }

    pub fn diagnosis(&self, mistake: usize) -> Diagnosis {
        let (id, behaviour, advice) = match (self.own_index(mistake), self.model()) {
            (None, Some(model)) => {
                let known = model.catalogue()[mistake];
                let reading = Advice::Handout(known.section.to_owned());
                (known.id, known.behaviour, vec![Advice::Said(known.hint.to_owned()), reading])
            }
            (index, _) => {
                let own = &self.suite.mistakes[index.unwrap_or_default()];
                (own.id.as_str(), own.behaviour.as_str(), vec![Advice::Said(own.hint.clone())])
            }
        };
        Diagnosis { id: id.to_owned(), behaviour: behaviour.to_owned(), advice, cases: Vec::new() }
    }

    pub(super) fn variants(&self, mistakes: Mistakes) -> Vec<Mistakes> {
        self.model().map_or_else(|| vec![mistakes], |model| model.variants(mistakes))
    }

    pub fn predict(
        &self,
        judge: &Judge<'_>,
        mistakes: Mistakes,
        case: &Case,
    ) -> Result<Prediction, Stop> {
        if let Some(index) = mistakes.iter().find_map(|each| self.own_index(each)) {
            let failure = judge.experiment(self.wrong_solution(index)?, case)?.into_failure();
            return Ok(match failure.map(|failure| (failure.verdict(), failure)) {
                None => Prediction::Passes,
                Some((Verdict::WrongOutput, Failure { output: Some(output), .. })) => {
                    Prediction::Fails(output)
                }
                Some(_) => Prediction::Anything,
            });
        }
        let (Some(model), false) = (self.model(), mistakes == Mistakes::NONE) else {
            return Ok(Prediction::Passes);
        };
        for repeat in 0..case.repeat {
            let mut files = Vec::new();
            for (index, run) in case.runs().iter().enumerate() {
                let args = case
                    .referee()
                    .map_or_else(|| run.input.args.clone(), |(referee, _)| (referee.args)(repeat));
                let game = |console: &mut Console<'_>| model.play(console, mistakes);
                let Ok(output) = play(game, &args, case, index, files) else {
                    return Ok(Prediction::Anything);
                };
                if !judge.accepts(case, &output)? {
                    return Ok(Prediction::Fails(output));
                }
                files = output.files;
            }
        }
        Ok(Prediction::Passes)
    }
}
