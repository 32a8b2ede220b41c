//! Names the mistakes of a random program. Its games cannot be foretold, but each rules some out.

use super::search::MOST_AT_ONCE;
use super::{Inquiry, Outcome};
use crate::games::{Mistakes, Playthrough};
use crate::grade::judge::Printed;
use crate::grade::{Failure, Stopped};
use crate::model::Verdict;
use crate::record::Diagnosis;
use crate::suite::Case;

const FRESH_GAMES: usize = 40;
/// One odd game could be the work of a mistake that has no name.
const FEWEST_GAMES: usize = 2;

struct Game<'a> {
    /// `None` for a fresh game.
    case: Option<&'a str>,
    contradiction: Box<dyn Fn(Mistakes) -> Option<usize>>,
}

impl Game<'_> {
    fn allows(&self, mistakes: Mistakes) -> bool {
        (self.contradiction)(mistakes).is_none()
    }
}

impl Inquiry<'_> {
    pub(super) fn name_by_elimination(
        &self,
        outcomes: &[Outcome<'_>],
    ) -> Result<Vec<Diagnosis>, Stopped> {
        let Some(mut games) = self.games(outcomes)? else { return Ok(Vec::new()) };
        let mut sets = vec![Mistakes::NONE];
        for _ in 0..MOST_AT_ONCE {
            let larger = |set: &Mistakes| {
                let (set, next) = (*set, set.iter().last().map_or(0, |last| last + 1));
                (next..self.oracle.built_in_mistakes()).map(move |mistake| set.with(mistake))
            };
            sets = sets.iter().flat_map(larger).collect();
            // The game that ruled out the last set is likely to rule out the next.
            let mut is_possible = |set: &&Mistakes| {
                games
                    .iter()
                    .position(|game| !game.allows(**set))
                    .map(|index| games[..=index].rotate_right(1))
                    .is_none()
            };
            let possible: Vec<Mistakes> = sets.iter().filter(&mut is_possible).copied().collect();
            let Some(first) = possible.first() else { continue };
            let diagnose = |mistake: usize| {
                let showing: Vec<&Game<'_>> =
                    games.iter().filter(|game| !game.allows(first.without(mistake))).collect();
                let names = outcomes.iter().map(|(case, _)| &case.name);
                let cases = names
                    .filter(|name| showing.iter().any(|game| game.case == Some(name)))
                    .cloned()
                    .collect();
                (showing.len() >= FEWEST_GAMES)
                    .then(|| Diagnosis { cases, ..self.oracle.diagnosis(mistake) })
            };
            let in_every_set = |mistake: &usize| possible.iter().all(|set| set.has(*mistake));
            return Ok(first.iter().filter(in_every_set).filter_map(diagnose).collect());
        }
        Ok(Vec::new())
    }

    /// `None` if a game ends in a way that no mistake accounts for, such as a crash.
    fn games<'a>(&self, outcomes: &[Outcome<'a>]) -> Result<Option<Vec<Game<'a>>>, Stopped> {
        let read = |case: &Case, printed: Option<&Printed>, name: Option<&'a str>| {
            let Printed { run, stdout, marks, .. } = printed?;
            let dialogue = Playthrough::new(&case.runs[*run].stdin, stdout, marks);
            Some(Game {
                case: name,
                contradiction: self.oracle.model()?.contradictions(&dialogue)?,
            })
        };
        let is_foul = |failure: &Failure| failure.verdict == Verdict::WrongOutput;
        let mut games = Vec::new();
        for (case, failure) in
            outcomes.iter().filter_map(|(case, failure)| Some((*case, (*failure)?)))
        {
            if !is_foul(failure) {
                return Ok(None);
            }
            games.extend(read(
                case,
                failure.printed.as_deref(),
                Some(case.name.as_str()).filter(|name| !name.is_empty()),
            ));
        }
        for case in self.oracle.probes(self.shortcuts).take(FRESH_GAMES) {
            games.extend(match self.judge.observe(self.program, case)? {
                (_, Some(failure)) if !is_foul(&failure) => return Ok(None),
                (_, Some(failure)) => read(case, failure.printed.as_deref(), None),
                (printed, None) => read(case, printed.as_ref(), None),
            });
        }
        Ok(Some(games))
    }
}
