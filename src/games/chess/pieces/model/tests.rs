use super::*;
use crate::games::testing::{only, printed, scripts, shrunk};

fn written(commands: &str) -> Script {
    Script::of(commands.replace("; ", "\n") + "\n")
}

#[test]
fn the_topic_of_a_piece_needs_no_other_class() {
    for (topic, script) in scripts(&Pieces, Setup::Any, 300) {
        for command in commands(&script).unwrap() {
            match command {
                Command::Place(piece, _) => assert_eq!(piece.role.to_string(), topic),
                Command::Setup => assert!(["setup", "games"].contains(&topic)),
                _ => {}
            }
        }
    }
}

#[test]
fn a_script_that_depends_on_a_bonus_or_breaks_a_promise_is_unfair() {
    assert!(Pieces.is_fair(&written("place red K 7 4; place black R 7 7; moves 7 4")));
    for commands in [
        "place red K 7 4; place red R 7 7; moves 7 4",
        "place red P 3 4; place black P 1 3; move 1 3 3 3; move 3 4 2 3",
        "place red P 7 0",
        "setup; ; show",
    ] {
        assert!(!Pieces.is_fair(&written(commands)), "{commands}");
    }
}

#[test]
fn a_board_that_has_gone_astray_is_answered_as_the_driver_answers_it() {
    let script = written(
        "place red R 0 0; place black R 0 1; move 0 0 0 1; place red R 0 0; move 0 1 5 1; moves 0 1",
    );
    assert_eq!(printed(&Pieces, &written("setup; moves 4 4"), Mistakes::NONE), None);
    assert_eq!(
        printed(&Pieces, &script, only(Mistake::RookTakesNothing)).unwrap(),
        "illegal\nsquare 0,0 is already taken\nok\nsquare 0,1 has no piece on it\n"
    );
}

#[test]
fn mistakes_shrink_to_a_few_commands() {
    let scripts = scripts(&Pieces, Setup::Basic, 300);
    for (index, mistake) in Mistake::CATALOGUE.iter().enumerate() {
        let (script, runs) = shrunk(&Pieces, &scripts, only(index), Setup::Basic);
        let commands = commands(&script).unwrap();
        assert!(commands.len() <= 5 && runs <= 60, "{} in {runs} runs: {commands:?}", mistake.id);
    }
}

#[test]
fn a_step_has_the_board_and_says_which_squares_differ() {
    let script = written("place red R 0 0; place red R 0 1; place black R 6 0; moves 0 0");
    let right = printed(&Pieces, &script, Mistakes::NONE).unwrap();
    let step = |actual: &str| Pieces.step(&script, right.as_bytes(), actual.as_bytes()).unwrap();
    let wrong = step("1,0 2,0 3,0 4,0 5,0 7,0\n");
    assert_eq!(wrong.place, "command 4 (moves 0 0)");
    assert_eq!(wrong.before.lines()[1], "0 rR rR .. .. .. .. .. ..");
    assert_eq!(wrong.expected.lines(), ["1,0 2,0 3,0 4,0 5,0 6,0"]);
    assert_eq!(wrong.actual.lines(), ["1,0 2,0 3,0 4,0 5,0 7,0", "(missing: 6,0)", "(extra: 7,0)"]);
    assert_eq!(step("oops\nmore\n").actual.lines(), ["oops"]);
}
