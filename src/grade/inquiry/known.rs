//! The known mistakes, a game's and then the instructor's, and what a program with them prints.

use super::Oracle;
use crate::games::{Mistakes, Model, PlayError, Transcript};
use crate::grade::judge::Printed;
use crate::grade::{Judge, Stopped};
use crate::model::{File, Verdict};
use crate::record::Diagnosis;
use crate::suite::Case;

/// What a program with some mistakes does on a case.
pub enum Prediction {
    Passes,
    Fails(Printed),
    /// It goes wrong in a way that cannot be foretold, such as a crash.
    Anything,
}

impl Oracle<'_> {
    pub fn built_in_mistakes(&self) -> usize {
        self.model().map_or(0, |model| model.catalogue().len())
    }

    /// The instructor's mistakes count down from the last switch, clear of a game's and its habits.
    pub fn own_mistake(index: usize) -> usize {
        Mistakes::MOST - 1 - index
    }

    fn own_index(&self, mistake: usize) -> Option<usize> {
        Some(Self::own_mistake(mistake)).filter(|index| *index < self.suite.mistakes.len())
    }

    /// Those that can be added to `mistakes`. A whole wrong solution combines with nothing.
    pub(super) fn additions(&self, mistakes: Mistakes) -> Vec<usize> {
        if mistakes.iter().any(|each| self.own_index(each).is_some()) {
            return Vec::new();
        }
        let own = (0..self.suite.mistakes.len())
            .map(Self::own_mistake)
            .filter(|_| mistakes == Mistakes::NONE);
        (0..self.built_in_mistakes()).filter(|each| !mistakes.has(*each)).chain(own).collect()
    }

    pub fn can_name(&self) -> bool {
        !self.additions(Mistakes::NONE).is_empty()
    }

    pub fn diagnosis(&self, mistake: usize) -> Diagnosis {
        let (id, behaviour, advice) = match (self.own_index(mistake), self.model()) {
            (None, Some(model)) => {
                let known = model.catalogue()[mistake];
                let reading = format!("See \"{}\" in the handout.", known.section);
                (known.id, known.behaviour, vec![known.hint.to_owned(), reading])
            }
            (index, _) => {
                let own = &self.suite.mistakes[index.unwrap_or_default()];
                (own.id.as_str(), own.behaviour.as_str(), vec![own.hint.clone()])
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
    ) -> Result<Prediction, Stopped> {
        if let Some(index) = mistakes.iter().find_map(|each| self.own_index(each)) {
            return Ok(match judge.case(self.wrong_solution(index)?, case)? {
                None => Prediction::Passes,
                Some(failure) => (failure.printed)
                    .filter(|_| failure.verdict == Verdict::WrongOutput)
                    .map_or(Prediction::Anything, |printed| Prediction::Fails(*printed)),
            });
        }
        let Some(model) = self.model().filter(|_| mistakes != Mistakes::NONE) else {
            return Ok(Prediction::Passes);
        };
        for repeat in 0..case.repeat {
            let mut files = Vec::new();
            for index in 0..case.runs.len() {
                let Ok(printed) = play(model, mistakes, case, index, repeat, files) else {
                    return Ok(Prediction::Anything);
                };
                if !judge.accepts(case, &printed)? {
                    return Ok(Prediction::Fails(printed));
                }
                files = printed.files;
            }
        }
        Ok(Prediction::Passes)
    }
}

fn play(
    model: &dyn Model,
    mistakes: Mistakes,
    case: &Case,
    index: usize,
    repeat: u16,
    mut files: Vec<File>,
) -> Result<Printed, PlayError> {
    let run = &case.runs[index];
    run.supply_files(&mut files);
    let args = case
        .referee
        .as_ref()
        .map_or_else(|| run.args.clone(), |(referee, _)| (referee.args)(repeat));
    let Transcript { output, marks } = Transcript::record(
        |console| model.play(console, mistakes),
        &args,
        &run.stdin,
        &mut files,
        case.limits.output,
    )?;
    Ok(Printed { run: index, stdout: output, marks, files })
}
