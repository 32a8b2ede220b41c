//! What holds for every built-in assignment.

use std::path::Path;

use super::{GAMES, Play, Transcript, WITHOUT_BONUS};
use crate::model::File;
use crate::suite::{Case, load};

/// What each run printed, and the files that the last one left.
fn played(play: Play, case: &Case) -> (Vec<Vec<u8>>, Vec<File>) {
    let mut folder = Vec::new();
    let outputs = case.runs().iter().map(|run| {
        folder.extend(run.input.files.iter().cloned());
        Transcript::record(play, &run.input.args, &run.input.stdin, &mut folder, case.limits.output)
            .map_or_else(|error| error.to_string().into_bytes(), |each| each.output)
    });
    (outputs.collect(), folder)
}

#[test]
fn every_mistake_has_an_id_of_its_own_and_a_heading_of_the_handout() {
    for (game, model) in GAMES.iter().filter_map(|game| Some((game, game.model?))) {
        let handout = std::fs::read_to_string(format!("specs/{}/handout.md", game.name)).unwrap();
        let mut ids = std::collections::HashSet::new();
        for mistake in model.catalogue() {
            assert!(ids.insert(mistake.id), "{}", mistake.id);
            assert!(handout.contains(&format!("# {}\n", mistake.section)), "{}", mistake.id);
        }
    }
}

#[test]
fn required_cases_do_not_depend_on_a_bonus_feature_and_bonus_cases_do() {
    for game in GAMES {
        let variants: Vec<Play> = WITHOUT_BONUS
            .iter()
            .filter(|(name, _)| *name == game.name)
            .map(|(_, play)| *play)
            .collect();
        for case in
            load(Path::new(game.name)).unwrap().cases.iter().filter(|_| !variants.is_empty())
        {
            let depends =
                variants.iter().any(|variant| played(*variant, case) != played(game.play, case));
            assert_eq!(depends, case.bonus, "{}: {}", game.name, case.name);
        }
    }
}
