use super::walk::RULES;
use super::*;
use crate::games::chess::rules::Status;
use crate::games::testing::{SETUPS, only, outcome, printed, scripts, shrunk};

fn script(commands: &str) -> Script {
    Script::of(commands.replace(' ', "\n") + "\n")
}

fn text(script: &Script) -> String {
    String::from_utf8_lossy(&script.stdin).trim_end().replace('\n', " ")
}

#[test]
fn a_topic_needs_only_its_own_part_and_those_before_it() {
    // A program that has got no further than a topic looks like one with these mistakes.
    let first_needed = [
        (Mistake::LostNeverListed, "captures"),
        (Mistake::CheckNeverAnnounced, "check"),
        (Mistake::KingSafetyUntested, "check"),
        (Mistake::NeverPromotes, "promotion"),
        (Mistake::CheckmateMissed, "endings"),
        (Mistake::StalemateMissed, "endings"),
        (Mistake::UndoKeepsTheTurn, "undo"),
    ];
    let order = |topic| topics::ALL.iter().position(|each| *each == topic);
    for (topic, script) in scripts(&Chess, Setup::Basic, 300) {
        let uses_files = text(&script).split(' ').any(|line| ["l", "L", "s", "S"].contains(&line));
        assert_eq!(uses_files || !script.files.is_empty(), topic == "save");
        let right = outcome(&Chess, &script, Mistakes::NONE);
        for (mistake, _) in first_needed.iter().filter(|(_, first)| order(topic) < order(first)) {
            let wrong = outcome(&Chess, &script, only(*mistake));
            assert!(wrong == right, "{mistake:?}: {}", text(&script));
        }
    }
}

#[test]
fn the_book_holds_what_it_says() {
    let ends = |lines: &[&str]| -> Vec<_> {
        let end = |line: &&str| RULES.status(&book::end_of(&book::moves(line)).expect(line));
        lines.iter().map(end).collect()
    };
    assert!(ends(book::CHECKMATES).iter().all(|end| *end == Status::Checkmate));
    assert!(ends(book::STALEMATES).iter().all(|end| *end == Status::Stalemate));
    let open = ends(&[book::CHECKS, book::FACING_KINGS, book::NARROW_ESCAPES].concat());
    assert!(!open.iter().any(|end| end.is_over()));
}

#[test]
fn a_script_that_tries_a_bonus_or_breaks_a_promise_is_unfair() {
    assert!(Chess.is_fair(&script("e2e4 a7a6 e4e5 d7d5 e5f6")));
    for commands in ["e2e4 a7a6 e4e5 d7d5 e5d6", "e1g1", "e2e4\t", &"x".repeat(81)] {
        assert!(!Chess.is_fair(&script(commands)), "{commands}");
    }
}

#[test]
fn the_setup_checks_fail_for_a_wrong_load_but_not_for_a_wrong_piece() {
    let passes = |mistake: Mistake| {
        let alike =
            |trial| outcome(&Chess, trial, only(mistake)) == outcome(&Chess, trial, Mistakes::NONE);
        Chess.setup_checks().iter().all(alike)
    };
    assert!(!passes(Mistake::WhiteMovesAfterLoad) && !passes(Mistake::LoadKeepsTheTurn));
    assert!(passes(Mistake::KingEitherAxis) && passes(Mistake::PawnTakesAhead));
}

#[test]
fn a_mistake_reaches_as_far_as_it_would_in_a_program() {
    let said = |mistake: Mistake, commands| {
        let last = |variant| {
            printed(&Chess, &script(commands), variant)?.lines().rev().nth(1).map(str::to_owned)
        };
        Chess.variants(only(mistake)).into_iter().map(last).collect::<Vec<_>>()
    };
    let [check, quiet] = ["Check!", "Lost units (2):"].map(|line| Some(line.to_owned()));
    assert_eq!(said(Mistake::BishopJumps, "e2e3 e7e6 f1b5"), [check, quiet]);
    assert_eq!(said(Mistake::TakesOwnSide, "d1e1"), [None]);
}

#[test]
fn mistakes_shrink_to_a_few_commands() {
    for setup in SETUPS {
        let scripts = scripts(&Chess, setup, 300);
        let mut lengths = Vec::new();
        for index in 0..Mistake::CATALOGUE.len() {
            let (script, _) = shrunk(&Chess, &scripts, only(index), setup);
            lengths.push(script.stdin.split_inclusive(|byte| *byte == b'\n').count());
        }
        let short = lengths.iter().filter(|length| **length <= 3).count();
        let percent = if setup == Setup::Any { 85 } else { 30 };
        assert!(short * 100 >= lengths.len() * percent, "{lengths:?}");
    }
}

#[test]
fn a_step_has_the_screen_before_it_and_both_answers() {
    let game = script("e2e3 x e7e6 e3e5");
    let [right, wrong] = [Mistakes::NONE, only(Mistake::PawnAlwaysStepsTwo)]
        .map(|mistakes| printed(&Chess, &game, mistakes).unwrap().into_bytes());
    let step = Chess.step(&game, &right, &wrong).unwrap();
    assert_eq!(step.place, "command 4 (e3e5)");
    assert_eq!(
        [&step.before.lines()[3], &step.before.lines()[6]],
        ["6 - . - . P . - .", "3 . - . - p - . -"]
    );
    assert_eq!(step.expected.lines(), ["Illegal move", "Player 1:"]);
    assert_eq!(
        [&step.actual.lines()[4], &step.actual.lines()[11]],
        ["5 . - . - p - . -", "Player 2:"]
    );
    assert_eq!(Chess.step(&game, &right, b"").unwrap().place, "the first screen");
}
