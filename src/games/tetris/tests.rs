use proptest::prelude::*;

use super::*;
use crate::games::Feedback;
use crate::games::testing::run;
use crate::seeded::seeded;

/// A printed field in which only the given rows, by their y, hold anything.
fn field(rows: &[(i32, &str)]) -> String {
    let row = |y| rows.iter().find(|(each, _)| *each == y).map_or("..........", |(_, row)| row);
    (1..=20).rev().map(|y| format!("{}\n", row(y))).collect()
}

fn illustrated(input: &str, actual: &str) -> Option<Feedback> {
    illustrate(input.as_bytes(), run(play, input).unwrap().as_bytes(), actual.as_bytes())
}

const NEW_J: &str = "J (6,14) #../###/...\n";

#[test]
fn every_block_spins_through_its_four_orientations_both_ways() {
    for (letter, orientations) in [
        ("I", "..../####/..../.... ..#./..#./..#./..#. ..../..../####/.... .#../.#../.#../.#.."),
        ("J", "#../###/... .##/.#./.#. .../###/..# .#./.#./##."),
        ("S", ".##/##./... .#./.##/..# .../.##/##. #../##./.#."),
        ("O", "..../.##./.##./.... ..../.##./.##./.... ..../.##./.##./.... ..../.##./.##./...."),
        ("T", ".#./###/... .#./.##/.#. .../###/.#. .#./##./.#."),
        ("Z", "##./.##/... ..#/.##/.#. .../##./.## .#./##./#.."),
        ("L", "..#/###/... .#./.#./.## .../###/#.. ##./.#./.#."),
    ] {
        let grids: Vec<_> = orientations.split(' ').collect();
        let states =
            [0, 1, 2, 3, 0, 3, 2, 1, 0].map(|at| format!("{letter} (3,9) {}\n", grids[at]));
        let printed = run(play, format!("new {letter} 3 9\nK\nK\nK\nK\nI\nI\nI\nI\n"));
        assert_eq!(printed, Ok(states.concat()));
    }
}

#[test]
fn there_are_no_walls_and_a_stop_outlasts_its_block() {
    let output = run(play, "new J 0 0\nJ\ntick\nS\ntick\nL\nnew S 5 5\ntick\nS\ntick").unwrap();
    let positions: Vec<_> = output.lines().flat_map(|line| line.split(' ').nth(1)).collect();
    let path = "(0,0) (-1,0) (-1,-1) (-1,-1) (-1,-1) (0,-1) (5,5) (5,5) (5,5) (5,4)";
    assert_eq!(positions.join(" "), path);
}

#[test]
fn the_field_shows_the_cells_that_lie_on_it() {
    for (new, rows) in [
        ("new J 6 14", &[(14, "......#..."), (13, "......###.")][..]),
        ("new J -1 21", &[(20, "##........")]),
        ("new S 8 1", &[(1, ".........#")]),
        ("new I -2147483648 2147483647", &[]),
    ] {
        let output = run(play, format!("{new}\nfield\n")).unwrap();
        assert_eq!(output.split_once('\n').unwrap().1, field(rows), "{new}");
    }
}

#[test]
fn nothing_is_read_after_quit() {
    assert_eq!(run(play, "new J 6 14\r\nQ\r\njunk\r\n").unwrap(), NEW_J);
    assert_eq!(run(play, "").unwrap(), "");
}

#[test]
fn input_outside_the_protocol_is_named_with_its_line() {
    for (input, complaint) in [
        ("tick", "line 1 of the input: the first command must be `new`"),
        ("field", "line 1 of the input: the first command must be `new`"),
        ("new X 1 1", "line 1 of the input: \"X\" is not a block"),
        ("new J 1", "line 1 of the input: `new` needs a letter, x and y"),
        ("new J 1 2147483648", "line 1 of the input: \"2147483648\" is not a whole number"),
        ("new J 1 1\nK\nk", "line 3 of the input: \"k\" is not a command"),
        ("new J 1 1\n\nK", "line 2 of the input: \"\" is not a command"),
        ("new J 2147483647 1\nL", "line 2 of the input: the block's position no longer fits"),
    ] {
        let error = run(play, input).unwrap_err();
        assert!(error.starts_with(complaint), "{error}");
    }
}

#[test]
fn a_wrong_spin_is_drawn_beside_the_right_one() {
    let actual = format!("{NEW_J}J (6,14) .#./.#./##.\nJ (0,0) .../.../...\n");
    let feedback = illustrated("new J 6 14\nK\nK\n", &actual).unwrap();
    let sentence = "After K (spin right) the J block has the wrong shape: it turned left instead.";
    assert_eq!(feedback.sentence, sentence);
    assert_eq!(
        feedback.lines(),
        [
            "At line 2 of the input:",
            "before      expected    yours",
            "# . .       . # #       . # .",
            "# # #       . # .       . # .",
            ". . .       . # .       # # .",
        ]
    );
}

#[test]
fn the_sentence_says_only_what_is_true() {
    for (command, state, ending) in [
        ("I", "J (6,14) .##/.#./.#.", "wrong shape: it turned right instead."),
        ("K", "J (6,14) #../###/...", "wrong shape: it did not turn."),
        ("K", "J (6,14) .../###/..#", ": it made a half turn instead of a quarter turn."),
        ("K", "J (6,14) ##./.#./.#.", "the J block has the wrong shape."),
        ("K", "J (6,14) .../.../...", "wrong shape: no cell of its grid is set."),
        ("K", "J (7,14) ###/###/.#.", "shape. It also is at (7,14), but should be at (6,14)."),
        ("L", "J (7,14) .##/.#./.#.", "wrong shape: only a spin may change the shape."),
        ("J", "J (7,14) #../###/...", "left) the J block is at (7,14), but should be at (5,14)."),
        ("new S 1 2", "S (1,2) ##./.##/...", "A new S block has the wrong shape."),
        ("new S 1 2", "S (2,1) .##/##./...", "A new S block is at (2,1), but should be at (1,2)."),
        ("new I 1 2", "I (1,2) .../###/...", "wrong shape: its grid is 3 x 3, not 4 x 4."),
    ] {
        let feedback = illustrated(&format!("new J 6 14\n{command}"), &format!("{NEW_J}{state}"));
        let sentence = feedback.unwrap().sentence;
        assert!(sentence.ends_with(ending), "{sentence}");
    }
}

#[test]
fn a_wrong_field_is_drawn_without_its_empty_rows() {
    let drawn =
        |rows| illustrated("new J 6 14\nfield", &format!("{NEW_J}{}", field(rows))).unwrap();
    let upside_down = drawn(&[(15, "......###."), (14, "......#...")]);
    assert_eq!(upside_down.sentence, "For the J block at (6,14), draw() painted the wrong cells.");
    assert_eq!(
        upside_down.lines()[1..],
        [
            "expected                      yours",
            "x =    0 1 2 3 4 5 6 7 8 9    x =    0 1 2 3 4 5 6 7 8 9",
            "y = 15 . . . . . . . . . .    y = 15 . . . . . . # # # .",
            "y = 14 . . . . . . # . . .    y = 14 . . . . . . # . . .",
            "y = 13 . . . . . . # # # .    y = 13 . . . . . . . . . .",
        ]
    );
    let shifted = drawn(&[(12, ".......#.."), (11, ".......###")]).sentence;
    assert!(shifted.ends_with("right shape, but 1 column too far right and 2 rows too low."));
    assert!(drawn(&[(14, "......#...")]).sentence.ends_with("painted the wrong cells."));
    assert!(drawn(&[]).sentence.ends_with("painted nothing on the field."));
}

#[test]
fn output_that_is_right_or_is_no_answer_has_no_picture() {
    for actual in [
        "",
        NEW_J,
        "J (6,14) #../###/...  \r\nJ (6,14) .##/.#./.#.\r\n",
        "J (6,14) #../###/...\nspinning\nJ (6,14) .#./.#./##.\n",
        "J (6,14) #../##/...\n",
        "S (6,14) .##/##./...\n",
        "J (06,14) #../###/...\n",
    ] {
        assert_eq!(illustrated("new J 6 14\nK\n", actual), None, "{actual}");
    }
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn any_changed_cell_is_drawn_and_no_damage_panics(
        input in "new [IJSOTZL] -?[0-9] 1?[0-9]\n((J|L|I|K|tick|S|field)\n){0,6}",
        place: prop::sample::Index,
        junk in prop::collection::vec(any::<u8>(), 0..4),
    ) {
        let expected = run(play, &input).unwrap().into_bytes();
        let cells: Vec<_> =
            (0..expected.len()).filter(|at| b"#.".contains(&expected[*at])).collect();
        let mut actual = expected.clone();
        actual[*place.get(&cells)] ^= b'#' ^ b'.';
        let feedback = illustrate(input.as_bytes(), &expected, &actual).unwrap();
        prop_assert!(feedback.lines().iter().all(|line| line.len() <= 76));

        let at = place.index(actual.len());
        actual.splice(at..=at, junk);
        illustrate(input.as_bytes(), &expected, &actual);
        illustrate(input.as_bytes(), &actual, &expected);
    }
}
