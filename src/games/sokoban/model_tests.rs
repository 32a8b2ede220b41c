use std::collections::{BTreeMap, BTreeSet};

use super::model::Sokoban;
use super::plan::Plan;
use crate::games::{Mistakes, Model, Script, Setup, Transcript};
use crate::rng::Rng;

fn generated(topic: &str, count: u64) -> Vec<Script> {
    (0..count).map(|seed| Sokoban.generate(topic, &mut Rng::new(seed), Setup::Basic)).collect()
}

fn played(script: &Script, mistakes: Mistakes) -> Option<String> {
    let transcript = Transcript::record(
        |console| Sokoban.play(console, mistakes),
        &[],
        &script.stdin,
        &mut Vec::new(),
        1 << 20,
    );
    Some(String::from_utf8(transcript.ok()?.output).unwrap())
}

#[test]
fn every_mistake_shows_often_and_differs_from_the_others() {
    let scripts: Vec<Script> =
        Sokoban.topics().iter().flat_map(|topic| generated(topic, 100)).collect();
    let outputs = |mistakes| Vec::from_iter(scripts.iter().map(|script| played(script, mistakes)));
    let (right, mut seen) = (outputs(Mistakes::NONE), BTreeMap::new());
    for (index, mistake) in Sokoban.catalogue().iter().enumerate() {
        let wrong = outputs(Mistakes::NONE.with(index));
        let shown = wrong
            .iter()
            .zip(&right)
            .filter(|(wrong, right)| wrong.is_some() && wrong != right)
            .count();
        assert!(shown >= 4, "{} shows in {shown} games", mistake.id);
        assert_eq!(seen.insert(wrong, mistake.id), None, "{}", mistake.id);
    }
}

#[test]
fn a_habit_alone_changes_nothing() {
    let all_habits =
        (Sokoban.catalogue().len()..Mistakes::MOST).fold(Mistakes::NONE, Mistakes::with);
    for script in Sokoban.topics().iter().flat_map(|topic| generated(topic, 100)) {
        assert_eq!(played(&script, all_habits), played(&script, Mistakes::NONE));
    }
}

#[test]
fn each_kind_of_wall_stops_the_player_and_the_box_from_each_side() {
    let mut met = BTreeSet::new();
    for plan in ["walking", "pushing"]
        .iter()
        .flat_map(|topic| generated(topic, 150))
        .map(|script| Plan::read(&script).unwrap())
    {
        for (pair, direction) in
            plan.levels().windows(2).zip(&plan.moves).filter(|(pair, _)| pair[0] == pair[1])
        {
            let (level, ahead) = (pair[0], direction.step_from(pair[0].player));
            let wall = if ahead == level.the_box { direction.step_from(ahead) } else { ahead };
            met.insert((
                level.board.pattern,
                ahead == level.the_box,
                level.board.is_outer_wall(wall),
                direction.letter(),
            ));
        }
    }
    // Nobody can stand behind a box in the doorway or the corridor to push it up or down.
    assert_eq!(met.len(), 3 * 2 * 2 * 4 - 2 * 2);
}

#[test]
fn a_game_needs_only_its_topic_and_those_before() {
    let count = |topic: &str, phrase: &str| {
        generated(topic, 200)
            .iter()
            .filter(|script| played(script, Mistakes::NONE).unwrap().contains(phrase))
            .count()
    };
    assert_eq!(count("errors", "ERROR"), 200);
    assert_eq!([count("boards", "moving"), count("walking", "Box"), count("pushing", "*")], [0; 3]);
    assert!((100..190).contains(&count("solving", "Congratulations")));
    let is_pushed =
        |script: &Script| Plan::read(script).unwrap().levels().pop().unwrap().past.was_pushed;
    assert!(!generated("walking", 200).iter().any(is_pushed));
}

#[test]
fn a_seed_gives_the_same_game_in_every_release() {
    let hash = |topic: &str| {
        let games: Vec<u8> =
            generated(topic, 200).into_iter().flat_map(|script| script.stdin).collect();
        blake3::hash(&games).to_hex()[..8].to_owned()
    };
    assert_eq!(
        super::generate::TOPICS.map(hash),
        ["fe1b0ed3", "97eeb5cf", "49d9114f", "056fde7d", "62daf0a4"]
    );
}
