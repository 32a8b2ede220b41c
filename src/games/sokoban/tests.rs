use proptest::prelude::*;

use super::*;
use crate::games::testing::run;
use crate::seeded::seeded;

fn empty_board(first_line: &str) -> String {
    let drawn = run(play, format!("{first_line} 2 2 2 3 2 2 -1")).unwrap();
    drawn.replace(['O', 'B'], "-").trim_end().replace('\n', " ")
}

#[test]
fn the_course_documents_three_boards_are_drawn_exactly() {
    assert_eq!(
        empty_board("1 11 9"),
        "WWWWWWWWW W---W---W W---W---W W---W---W W---W---W W-------W W---W---W W---W---W W---W---W W---W---W WWWWWWWWW"
    );
    assert_eq!(
        empty_board("2 9 9"),
        "WWWWWWWWW W-------W W-------W W--W-W--W W-------W W--W-W--W W-------W W-------W WWWWWWWWW"
    );
    assert_eq!(
        empty_board("3 11 12"),
        "WWWWWWWWWWWW W---WWWW---W W---WWWW---W W---WWWW---W W---WWWW---W W----------W \
         W---WWWW---W W---WWWW---W W---WWWW---W W---WWWW---W WWWWWWWWWWWW"
    );
}

#[test]
fn the_worked_example_is_played() {
    assert_eq!(
        run(play, "1 5 7\n2 2\n3 3\n3 5\n8 2 6 6 -1\n").unwrap(),
        "Wall moving U at 2 2!\nWWWWWWW\nW--W--W\nW--O*-W\nW--W--W\nWWWWWWW\n\nCongratulations, you have solved level 1!\n"
    );
}

#[test]
fn nothing_is_read_after_an_error() {
    assert_eq!(run(play, "7 4 4 junk").unwrap(), "ERROR: Board Pattern 7\n");
    assert_eq!(run(play, "2 6 6 junk").unwrap(), "ERROR: Number of rows must be odd for type 2.\n");
    assert_eq!(run(play, "1 5 6").unwrap(), "ERROR: Number of columns must be odd for type 1.\n");
    let thirds = "ERROR: Number of columns must be multiple of 3 for type 3.\n";
    assert_eq!(run(play, "3 5 7").unwrap(), thirds);
}

#[test]
fn input_outside_the_contract_is_named_with_its_line() {
    for (input, complaint) in [
        ("", "line 1 of the input: the input ends where the board pattern should be"),
        ("2 3 3", "pattern 2 needs at least 5 rows and 5 columns"),
        ("1 5 7\n1 1", "line 2 of the input: the player is at 1 1, which is a wall"),
        ("1 5 7\n2 2\n2 2", "line 3 of the input: the player and the box both start at 2 2"),
        ("1 5 7\n2 2\n3 3\n9 9", "the goal is at 9 9"),
        ("1 5 7\n2 2\n3 3\n3 5\n5", "5 is not a move"),
        ("1 5 7\n2 2\n3 3\n3 5\n2\n", "line 5 of the input: the input ends where a move"),
        ("1 five", "\"five\" is not a whole number"),
        ("1 99999999999 7", "fits an int"),
    ] {
        let error = run(play, input).unwrap_err();
        assert!(error.contains(complaint), "{input:?} gave {error}");
    }
}

proptest! {
    #![proptest_config(seeded(512))]

    #[test]
    fn any_bytes_are_played_or_refused_in_one_line(input in proptest::collection::vec(any::<u8>(), 0..60)) {
        if let Err(error) = run(play, input) {
            prop_assert!(error.starts_with("line ") && !error.contains('\n'));
        }
    }

    #[test]
    fn every_finished_game_shows_one_player_and_one_box(
        (pattern, rows, columns) in (1..4, (1..6).prop_map(|half| half * 2 + 1), 5..13),
        squares in proptest::collection::vec(1..7, 6),
        moves in proptest::collection::vec(prop::sample::select(vec![8, 2, 4, 6]), 0..40),
    ) {
        let numbers = [vec![pattern, rows, columns], squares, moves, vec![-1]].concat();
        let input: String = numbers.iter().map(|number| format!("{number} ")).collect();
        if let Ok(output) = run(play, input) && !output.starts_with("ERROR") {
            let board: String = output.lines().filter(|line| !line.contains(' ')).collect();
            prop_assert_eq!(board.len() as i32, rows * columns);
            prop_assert_eq!(board.matches('O').count(), 1);
            prop_assert_eq!(board.matches(['B', '*']).count(), 1);
        }
    }
}
