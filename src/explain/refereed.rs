//! Names the mistakes of a random program. Its games cannot be foretold, but each rules some out.

use super::oracle::Oracle;
use super::search::MOST_AT_ONCE;
use crate::build::Program;
use crate::games::{Mistakes, Playthrough, Setup};
use crate::judge::{Judge, Judgement};
use crate::model::Verdict;
use crate::record::Diagnosis;
use crate::stop::Stop;
use crate::suite::Case;

const FRESH_GAMES: usize = 40;
/// One odd game could be the work of a mistake that has no name.
const FEWEST_GAMES: usize = 2;

/// One game that the program played.
struct Played<'a> {
    /// The name of the suite's case, or `None` for a fresh game.
    case: Option<&'a str>,
    contradiction: Box<dyn Fn(Mistakes) -> Option<usize>>,
}

impl Played<'_> {
    fn allows(&self, mistakes: Mistakes) -> bool {
        (self.contradiction)(mistakes).is_none()
    }
}

/// The mistakes that are in every smallest set that allows all the games, old and fresh.
pub fn name(
    oracle: &Oracle<'_>,
    judge: &Judge<'_>,
    program: &Program,
    setup: Setup,
    judged: &[(&Case, &Judgement)],
) -> Result<Vec<Diagnosis>, Stop> {
    let mut games = Vec::new();
    for (case, judgement) in judged.iter().filter(|(_, it)| it.failure().is_some()) {
        if !add_game(&mut games, oracle, case, judgement) {
            return Ok(Vec::new());
        }
    }
    for case in oracle.probes(setup).take(FRESH_GAMES) {
        if !add_game(&mut games, oracle, case, &judge.experiment(program, case)?) {
            return Ok(Vec::new());
        }
    }
    let mut sets = vec![Mistakes::NONE];
    for _ in 0..MOST_AT_ONCE {
        let larger = |set: &Mistakes| {
            let (set, next) = (*set, set.iter().last().map_or(0, |last| last + 1));
            (next..oracle.built_in_mistakes()).map(move |mistake| set.with(mistake))
        };
        sets = sets.iter().flat_map(larger).collect();
        // The game that ruled out the last set is likely to rule out the next.
        let mut is_possible = |set: &Mistakes| {
            let Some(index) = games.iter().position(|game| !game.allows(*set)) else { return true };
            games[..=index].rotate_right(1);
            false
        };
        let possible: Vec<Mistakes> = sets.iter().copied().filter(&mut is_possible).collect();
        let Some(first) = possible.first() else { continue };
        let diagnose = |mistake: usize| {
            let showing: Vec<&Played<'_>> =
                games.iter().filter(|game| !game.allows(first.without(mistake))).collect();
            let shows = |name: &&String| showing.iter().any(|game| game.case == Some(name));
            let cases = judged.iter().map(|(case, _)| &case.name).filter(shows).cloned().collect();
            (showing.len() >= FEWEST_GAMES)
                .then(|| Diagnosis { cases, ..oracle.diagnosis(mistake) })
        };
        let in_every_set = |mistake: &usize| possible.iter().all(|set| set.has(*mistake));
        return Ok(first.iter().filter(in_every_set).filter_map(diagnose).collect());
    }
    Ok(Vec::new())
}

/// Adds the game that was played on `case`. It gives false if the game ended in a way that no mistake
/// accounts for, such as a crash.
fn add_game<'a>(
    games: &mut Vec<Played<'a>>,
    oracle: &Oracle<'_>,
    case: &'a Case,
    judgement: &Judgement,
) -> bool {
    if let Some((output, model)) = judgement.output().zip(oracle.model()) {
        let stdin = &case.runs()[output.run].input.stdin;
        let found = model.contradictions(&Playthrough::new(stdin, &output.stdout, &output.marks));
        let case = Some(case.name.as_str()).filter(|name| !name.is_empty());
        games.extend(found.map(|contradiction| Played { case, contradiction }));
    }
    judgement.failure().is_none_or(|failure| failure.verdict() == Verdict::WrongOutput)
}
