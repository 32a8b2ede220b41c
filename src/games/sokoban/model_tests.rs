use std::collections::BTreeSet;

use super::model::Sokoban;
use super::plan::Plan;
use crate::games::testing::printed;
use crate::games::{Mistakes, Model, Script, Setup};
use crate::rng::Rng;

fn generated(topic: &str, count: u64) -> Vec<Script> {
    (0..count).map(|seed| Sokoban.generate(topic, &mut Rng::new(seed), Setup::Basic)).collect()
}

#[test]
fn a_habit_alone_changes_nothing() {
    let all_habits =
        (Sokoban.catalogue().len()..Mistakes::MOST_BUILT_IN).fold(Mistakes::NONE, Mistakes::with);
    for script in Sokoban.topics().iter().flat_map(|topic| generated(topic, 100)) {
        let right = printed(&Sokoban, &script, Mistakes::NONE);
        assert_eq!(printed(&Sokoban, &script, all_habits), right);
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
            let (board, is_box) = (level.board, ahead == level.the_box);
            met.insert((board.pattern, is_box, board.is_outer_wall(wall), direction.letter()));
        }
    }
    // Nobody can stand behind a box in the doorway or the corridor to push it up or down.
    assert_eq!(met.len(), 3 * 2 * 2 * 4 - 2 * 2);
}

#[test]
fn a_game_needs_only_its_topic_and_those_before() {
    let count = |topic: &str, phrase: &str| {
        let output = |script| printed(&Sokoban, &script, Mistakes::NONE).unwrap();
        generated(topic, 200).into_iter().map(output).filter(|it| it.contains(phrase)).count()
    };
    assert_eq!(count("errors", "ERROR"), 200);
    assert_eq!([count("boards", "moving"), count("walking", "Box"), count("pushing", "*")], [0; 3]);
    assert!((100..190).contains(&count("solving", "Congratulations")));
    let is_pushed =
        |script: &Script| Plan::read(script).unwrap().levels().pop().unwrap().past.was_pushed;
    assert!(!generated("walking", 200).iter().any(is_pushed));
}
