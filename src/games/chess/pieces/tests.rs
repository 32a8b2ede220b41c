use proptest::prelude::*;
use proptest::sample::Index;

use super::*;
use crate::games::Feedback;
use crate::games::chess::{self, WITHOUT_BONUS};
use crate::games::testing::run;
use crate::seeded::seeded;

const CASTLE: &str = "place red K 7 4; place red R 7 0; place red R 7 7";
const DOUBLE_STEP: &str = "place red P 3 4; place black P 1 3; move 1 3 3 3";

/// Scripts here have "; " between their lines.
fn input(script: &str) -> Vec<u8> {
    (script.replace("; ", "\n") + "\n").into_bytes()
}

fn played(script: &str) -> String {
    run(chess::play_pieces, input(script)).unwrap()
}

#[track_caller]
fn assert_last_answer(script: &str, answer: &str) {
    assert_eq!(played(script).lines().last(), Some(answer), "{script}");
}

#[test]
fn the_protocols_examples_are_answered() {
    let answers = "2,0 2,2
none
ok
illegal
bR .. bB bQ bK bB bH bR
bP bP bP bP bP bP bP bP
.. .. bH .. .. .. .. ..
.. .. .. .. .. .. .. ..
.. .. .. .. .. .. .. ..
.. .. .. .. .. .. .. ..
rP rP rP rP rP rP rP rP
rR rH rB rQ rK rB rH rR
";
    assert_eq!(played("setup; moves 0 1; moves 0 0; move 0 1 2 2; move 2 2 2 2; show"), answers);
    assert_eq!(played("show; setup; clear; show"), ".. .. .. .. .. .. .. ..\n".repeat(16));
    assert_eq!(played("place red Q 4 4; setup; show"), played("setup; show"));
}

#[test]
fn there_are_no_turns_and_no_check() {
    assert_eq!(played("setup; move 1 0 2 0; move 2 0 3 0"), "ok\nok\n");
    assert_last_answer("place red K 7 0; place black R 0 1; moves 7 0", "6,0 6,1 7,1");
    let commands = "place red K 7 0; place black R 0 0; move 0 0 7 0; show";
    assert_last_answer(commands, "bR .. .. .. .. .. .. ..");
}

#[test]
fn a_pawns_double_step_depends_only_on_its_row_and_its_path() {
    assert_last_answer("place black P 2 0; moves 2 0", "3,0");
    assert_last_answer("place black P 0 0; moves 0 0", "1,0");
    assert_last_answer("place black P 0 0; move 0 0 1 0; moves 1 0", "2,0 3,0");
    assert_last_answer("place red P 6 0; place black H 5 0; moves 6 0", "none");
    assert_last_answer("place red P 6 0; place black H 4 0; moves 6 0", "5,0");
}

#[test]
fn a_pawn_on_the_last_row_is_a_queen_in_letter_and_in_movement() {
    let promoted = "place black P 6 0; move 6 0 7 0";
    assert_last_answer(&format!("{promoted}; show"), "bQ .. .. .. .. .. .. ..");
    assert_last_answer(&format!("{promoted}; move 7 0 0 7"), "ok");
}

#[test]
fn castling_needs_unmoved_pieces_at_home_with_nothing_between() {
    assert_last_answer(&format!("{CASTLE}; move 7 4 7 2; show"), ".. .. rK rR .. .. .. rR");
    assert_last_answer(&format!("{CASTLE}; move 7 4 7 6; show"), "rR .. .. .. .. rR rK ..");
    for (change, castlings) in [
        ("place black Q 5 4; place black R 0 5", "7,2 7,3 7,5 7,6"),
        ("place black H 7 1", "7,3 7,5 7,6"),
        ("place black H 7 6", "7,2 7,3 7,5"),
        ("move 7 7 6 7; move 6 7 7 7", "7,2 7,3 7,5"),
        ("move 7 7 6 7; place red R 7 7", "7,2 7,3 7,5 7,6"),
        ("move 7 7 6 7; place black R 7 7", "7,2 7,3 7,5"),
        ("move 7 7 6 7; place red Q 7 7", "7,2 7,3 7,5"),
        ("move 7 4 6 4; move 6 4 7 4", "7,3 7,5"),
        ("move 7 4 0 0", "7,2 7,3 7,5 7,6"),
    ] {
        let answer = format!("6,3 6,4 6,5 {castlings}");
        assert_last_answer(&format!("{CASTLE}; {change}; moves 7 4"), &answer);
    }
    assert_last_answer("place black K 7 4; place black R 7 7; move 7 4 7 6", "illegal");
    assert_last_answer("place red K 7 3; place red R 7 7; move 7 3 7 6", "illegal");
}

#[test]
fn en_passant_lasts_while_the_double_step_is_the_last_change() {
    let captured = played(&format!("{DOUBLE_STEP}; move 3 4 2 3; show"));
    assert_eq!(captured, format!("ok\nok\n{}", played("place red P 2 3; show")));
    assert_last_answer(&format!("{DOUBLE_STEP}; show; move 3 4 0 0; moves 3 4"), "2,3 2,4");
    for script in [
        format!("{DOUBLE_STEP}; place red K 7 7"),
        format!("place red K 7 7; {DOUBLE_STEP}; move 7 7 7 6"),
        format!("{DOUBLE_STEP}; clear; place red P 3 4; place black P 3 3"),
        "place red P 3 4; place black P 2 3; move 2 3 3 3".to_owned(),
        "place red P 3 4; place black R 1 3; move 1 3 3 3".to_owned(),
    ] {
        assert_last_answer(&format!("{script}; moves 3 4"), "2,4");
    }
    assert_last_answer("place black P 3 4; place black P 1 3; move 1 3 3 3; moves 3 4", "4,4");
}

#[test]
fn the_variants_are_the_three_other_combinations_of_bonus_features() {
    let allows = |play, script: String| !run(play, input(&script)).unwrap().contains("illegal");
    let plays = WITHOUT_BONUS.iter().filter(|(name, _)| *name == "chess-pieces").map(|it| it.1);
    let castles = |play| allows(play, format!("{CASTLE}; move 7 4 7 6"));
    let captures = |play| allows(play, format!("{DOUBLE_STEP}; move 3 4 2 3"));
    let features: Vec<_> = plays.map(|play| (castles(play), captures(play))).collect();
    assert_eq!(features, [(false, false), (false, true), (true, false)]);
}

#[test]
fn input_outside_the_protocol_is_named_with_its_line() {
    for (line, complaint) in [
        ("", "\"\" is not a command"),
        ("SHOW", "\"SHOW\" is not a command"),
        ("moves 0", "is not a command"),
        ("moves  0 1", "with single spaces"),
        ("moves 4 4", "there is no piece at 4,4"),
        ("move 4 4 0 1", "there is no piece at 4,4"),
        ("move 0 1 8 0", "\"8 0\" is not a square"),
        ("move 0 1 -1 0", "\"-1 0\" is not a square"),
        ("place white K 4 4", "\"white\" is not a colour"),
        ("place red N 4 4", "\"N\" is not a piece"),
        ("place red K 0 1", "there is already a piece at 0,1"),
        ("place red P 0 0", "a red pawn cannot be placed on row 0"),
        (&"x".repeat(5000), "4096 bytes or more"),
    ] {
        let script = format!("place black H 0 1; {line}");
        let error = run(chess::play_pieces, input(&script)).unwrap_err();
        let is_placed = error.starts_with("line 2 of the input: ");
        assert!(is_placed && error.contains(complaint), "{line:?} gave {error}");
    }
}

fn illustrated(script: &str, actual: &str) -> Option<Feedback> {
    illustrate(&input(script), played(script).as_bytes(), actual.as_bytes())
}

#[test]
fn wrong_moves_are_drawn_on_the_board_as_it_then_stands() {
    let script = "setup; move 6 4 4 4; moves 0 1; clear; show";
    let feedback = illustrated(script, "ok\r\n1,3 2,2\r\n").unwrap();
    let (sentence, lines) = (&feedback.sentence, feedback.lines());
    assert_eq!(
        sentence,
        "The black knight at 0,1 should be able to move to 2,0, but yours cannot. \
         It should not be able to move to 1,3, but yours can."
    );
    let drawn = "The board at line 3 of the input, `moves 0 1`:
   0   1   2   3   4   5   6   7
0  bR [bH] bB  bQ  bK  bB  bH  bR
1  bP  bP  bP !bP! bP  bP  bP  bP
2 +..+ ..  ..  ..  ..  ..  ..  ..
3  ..  ..  ..  ..  ..  ..  ..  ..
4  ..  ..  ..  ..  rP  ..  ..  ..
5  ..  ..  ..  ..  ..  ..  ..  ..
6  rP  rP  rP  rP  ..  rP  rP  rP
7  rR  rH  rB  rQ  rK  rB  rH  rR
[  ]  the knight
+  +  missing: yours cannot move here, but should
!  !  extra: yours can move here, but should not";
    assert_eq!(lines.join("\n"), drawn);
}

#[test]
fn a_sentence_names_at_most_two_squares() {
    let sentence = |actual| illustrated("place red K 0 0; moves 0 0", actual).unwrap().sentence;
    assert!(sentence("0,1\n").contains("move to 1,0 or 1,1, but"));
    assert!(sentence("none\n").contains("move to 0,1 or 2 other squares, but"));
}

#[test]
fn a_wrong_move_is_drawn_before_it_is_made() {
    let refused = illustrated("setup; move 6 0 5 0", "illegal\n").unwrap();
    let sentence = "The red pawn at 6,0 should be able to move to 5,0, but yours cannot.";
    assert_eq!(refused.sentence, sentence);
    assert!(refused.lines()[7].starts_with("5 +..+") && refused.lines()[8].starts_with("6 [rP]"));
    let allowed = illustrated("setup; move 7 0 6 0", "ok\n").unwrap();
    let sentence = "The red rook at 7,0 should not be able to move to 6,0, but yours can.";
    assert_eq!(allowed.sentence, sentence);
    assert!(allowed.lines()[8].starts_with("6 !rP!") && allowed.lines()[9].starts_with("7 [rR]"));
}

#[test]
fn wrong_boards_are_drawn_side_by_side() {
    let feedback = illustrated("setup; show", &played("setup; show").replace("bH", "bN")).unwrap();
    let (sentence, lines) = (&feedback.sentence, feedback.lines());
    assert_eq!(
        sentence,
        "After `setup`, your board differs at 2 squares: 0,1 should show `bH`, but yours shows `bN`."
    );
    assert_eq!(
        lines[1..5],
        [
            "   Expected                              Yours",
            "   0   1   2   3   4   5   6   7         0   1   2   3   4   5   6   7",
            "0  bR [bH] bB  bQ  bK  bB [bH] bR     0  bR [bN] bB  bQ  bK  bB [bN] bR",
            "1  bP  bP  bP  bP  bP  bP  bP  bP     1  bP  bP  bP  bP  bP  bP  bP  bP",
        ]
    );
}

#[test]
fn one_mistake_has_one_kind_wherever_it_shows() {
    let kind = |script, actual| illustrated(script, actual).unwrap().kind;
    let cannot_jump = kind("setup; moves 0 1", "none\n");
    assert_eq!(cannot_jump, kind("setup; move 7 6 5 5", "illegal\n"));
    assert_ne!(cannot_jump, kind("setup; moves 0 1", "1,3 2,0 2,2\n"));
    assert_ne!(cannot_jump, kind("setup; moves 1 1", "none\n"));
}

#[test]
fn there_is_no_picture_without_a_readable_wrong_answer() {
    for actual in [
        "2,0 2,2\n",
        "",
        "\n",
        "2,0",
        "2,2 2,0\n",
        "2,0 2,0\n",
        "2,0 9,9\n",
        "ok\n",
        "debug\nnone\n",
    ] {
        assert_eq!(illustrated("setup; moves 0 1", actual), None, "{actual:?}");
    }
    assert_eq!(illustrated("show", &".. .. .. .. .. .. .. bK\n".repeat(7)), None);
    assert_eq!(illustrated("show", &".. .. .. .. .. .. .. \u{e9}\n".repeat(8)), None);
    assert_eq!(illustrate(b"setup\nmoves 0 1\n", b"2,0\n", b"none\n"), None);
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn any_input_is_answered_or_refused_in_one_line(
        commands in prop::collection::vec(
            "show|place (red|black) [KQRBHP] [2-5] [0-7]|moves [07] [0-7]|move [0167]( [0-7]){3}",
            0..30,
        ),
        junk in prop::collection::vec(any::<u8>(), 0..20),
    ) {
        let input = [input(&format!("setup; {}", commands.join("; "))), junk].concat();
        if let Err(error) = run(chess::play_pieces, input) {
            prop_assert!(error.starts_with("line ") && !error.contains('\n'));
        }
    }

    #[test]
    fn any_output_gives_a_picture_that_fits_or_none(
        damage in prop::collection::vec(
            (any::<Index>(), prop_oneof![any::<u8>(), b'0'..=b'9', b'A'..=b'Z']),
            1..4,
        ),
    ) {
        let script = "setup; move 1 4 3 4; moves 0 3; moves 0 5; moves 0 0; move 0 0 0 1; show";
        let expected = played(script).into_bytes();
        let mut actual = expected.clone();
        for (at, byte) in damage {
            *at.get_mut(&mut actual) = byte;
        }
        if let Some(feedback) = illustrate(&input(script), &expected, &actual) {
            prop_assert_ne!(actual, expected);
            prop_assert!(feedback.lines().iter().all(|line| line.is_ascii() && line.len() <= 76));
        }
    }
}
