use proptest::prelude::*;

use super::*;
use crate::games::testing::{only, printed, scripts, shrunk};
use crate::seeded::seeded;
use crate::text::width;

fn stepped(input: &str, actual: &[u8]) -> Option<WrongStep> {
    let script = Script::of(input);
    Tetris.step(&script, printed(&Tetris, &script, Mistakes::NONE).unwrap().as_bytes(), actual)
}

#[test]
fn a_script_is_fair_and_needs_only_its_topic() {
    let commands = ["new", "new J L tick S", "new I K J L tick", "new field I K J L tick"];
    for ((_, script), commands) in
        scripts(&Tetris, Setup::Basic, 400).iter().zip(commands.iter().cycle())
    {
        let text = String::from_utf8_lossy(&script.stdin);
        let mut used = text.lines().flat_map(|line| line.split(' ').next());
        assert!(used.all(|word| commands.split(' ').any(|each| each == word)), "{text}");
        assert!(Tetris.is_fair(script) && text.lines().count() <= 16, "{text}");
    }
    assert!(!Tetris.is_fair(&Script::of("new J 1 1\nnew O 1 1\n")));
}

#[test]
fn a_failure_shrinks_to_the_command_at_fault() {
    let long = "new I 5 5\nK\nnew S 2 17\nS\ntick\nK\nJ\nS\nJ\nI\ntick\nK\nK\nJ\nfield\n";
    for (mistake, smallest) in [
        (Mistake::SMirrored, "new S 3 10\n"),
        (Mistake::LeftWall, "new S 0 10\nJ\n"),
        (Mistake::FallsUp, "new S 3 10\ntick\n"),
        (Mistake::TwoOrientations, "new S 3 10\nK\nK\n"),
        (Mistake::SharedSpinCount, "new I 3 10\nK\nnew S 3 10\nK\n"),
        (Mistake::DrawsUpsideDown, "new S 3 10\nfield\n"),
    ] {
        let (script, _) = shrunk(&Tetris, &[("", Script::of(long))], only(mistake), Setup::Basic);
        assert_eq!(String::from_utf8_lossy(&script.stdin), smallest, "{mistake:?}");
    }
}

#[test]
fn a_step_shows_the_block_before_and_both_answers() {
    let actual = b"J (6,14) #../###/...\nJ (6,14) .##/.#./.#.\n\
                   spinRight() changed another block too. Is a field static?\n";
    let step = stepped("new J 6 14\nK\nQ\n", actual).unwrap();
    assert_eq!(step.place, "line 2 of the input, K (spin right)");
    assert_eq!(step.before.lines(), ["J at (6,14)", "# . .", "# # #", ". . ."]);
    assert_eq!(step.expected.lines(), ["J at (6,14)", ". # #", ". # .", ". # ."]);
    assert_eq!(step.actual.lines()[..4], step.expected.lines());
    let remark = ["spinRight() changed", "another block too. Is", "a field static?"];
    assert_eq!(step.actual.lines()[4..], remark);

    let step = stepped("new J 6 14\n", b"").unwrap();
    assert_eq!([step.before.lines(), step.actual.lines()], [["(no block yet)"], ["(nothing)"]]);
    assert_eq!(stepped("new J 6 14\n", b"J (6,14) #../###/... \r\n"), None);
    assert_eq!(stepped("new J 6 14\nK\n", b"J (0,0) #../###/...\n"), None);
}

#[test]
fn a_step_shows_the_rows_that_either_field_paints() {
    let input = "new J 6 9\nfield\n";
    let actual = printed(&Tetris, &Script::of(input), only(Mistake::DrawsUpsideDown)).unwrap();
    let step = stepped(input, actual.as_bytes()).unwrap();
    assert_eq!(step.expected.lines()[3], " 8 . . . . . . # # # .");
    assert_eq!(
        step.actual.lines(),
        [
            "   0 1 2 3 4 5 6 7 8 9",
            "10 . . . . . . # # # .",
            " 9 . . . . . . # . . .",
            " 8 . . . . . . . . . .",
        ]
    );
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn any_mistakes_play_and_any_answer_is_drawn_narrow(
        input in "new [IJS] (-?[0-9]|-214748364[01]) (1?[0-9]|214748364[01])\n((J|L|I|K|tick|S|field)\n){0,6}",
        places in prop::collection::vec(0..=usize::from(catalogue::Habit::DrawsSquare), 0..6),
        place: prop::sample::Index,
        junk in prop::collection::vec(any::<u8>(), 0..60),
    ) {
        let script = Script::of(&*input);
        let mistakes = places.into_iter().fold(Mistakes::NONE, Mistakes::with);
        let mut actual = printed(&Tetris, &script, mistakes).unwrap().into_bytes();
        let at = place.index(actual.len());
        actual.splice(at..at, junk);
        if let Some(step) = stepped(&input, &actual) {
            let lines = [step.before.lines(), step.expected.lines(), step.actual.lines()].concat();
            prop_assert!(lines.iter().all(|line| width(line) <= 25), "{lines:#?}");
        }
        let mut script = script;
        for _ in 0..200 {
            let scripts = Tetris.smaller(&script, Setup::Basic);
            prop_assert!(!scripts.contains(&script));
            let Some(next) = scripts.into_iter().next() else { return Ok(()) };
            script = next;
        }
        prop_assert!(false, "{input} shrinks for ever");
    }
}
