use proptest::prelude::*;

use super::*;
use crate::games::chess::{self, WITHOUT_BONUS};
use crate::games::testing::{run, run_in};
use crate::games::{Illustration, Play};
use crate::model::File;
use crate::seeded::seeded;

const AFTER_E2E4: &str =
    "RNBQKBNR\nPPPPPPPP\n-.-.-.-.\n.-.-.-.-\n-.-.p.-.\n.-.-.-.-\npppp-ppp\nrnbqkbnr\nE8\nE1\n2\n";
const KINGS_AND_ROOKS: &str =
    "R.-.K.-R\n.-.-.-.-\n-.-.-.-.\n.-.-.-.-\n-.-.-.-.\n.-.-.-.-\n-.-.-.-.\nr-.-k-.r\nE8\nE1\n1\n";
const PAWN_ON_A7: &str =
    "-.-.-.-.\np-.-.-.-\n-.-.-.-K\n.-.-.-.-\n-.-.-.-.\n.-.-.-.-\n-.-.-.-.\n.-.-k-.-\nH6\nE1\n1\n";
const BEFORE_EN_PASSANT: &str = "e2e4 a7a6 e4e5 d7d5";

fn saved(bytes: impl AsRef<[u8]>) -> Vec<File> {
    let mut folder = Vec::new();
    Folder::write(&mut folder, save::FILE, bytes.as_ref()).unwrap();
    folder
}

fn played(input: &str) -> String {
    run(chess::play, input).unwrap()
}

/// The opening screen, then the reply to each command that was read.
fn replies(play: Play, commands: &str, folder: &mut Vec<File>) -> Vec<String> {
    let input = commands.replace(' ', "\n") + "\n";
    let output = run_in(play, input, folder).unwrap();
    let replies = output.split_inclusive("1:\n").flat_map(|part| part.split_inclusive("2:\n"));
    replies.map(Into::into).collect()
}

fn last_reply(commands: &str) -> String {
    replies(chess::play, commands, &mut Vec::new()).pop().unwrap()
}

fn last_reply_from(file: impl AsRef<[u8]>, commands: &str) -> String {
    replies(chess::play, commands, &mut saved(file)).pop().unwrap()
}

#[track_caller]
fn assert_shows(reply: String, part: &str) {
    assert!(reply.contains(part), "no {part:?} in\n{reply}");
}

#[test]
fn the_worked_example_is_played() {
    let screen = "  A B C D E F G H
8 R N B Q K B N R
7 P P P - P P P P
6 - . - . - . - .
5 . - . p . - . -
4 - . - . - . - .
3 . - . - . - . -
2 p p p p - p p p
1 r n b q k b n r
Lost units (1):
Lost units (2): P
Player 2:
";
    assert_eq!(last_reply("e2e4 D7D5 e4D5"), screen);
}

#[test]
fn a_command_that_changes_nothing_gets_one_line_and_the_prompt() {
    for (commands, line) in [
        ("e2e2 e2e5 e7e5 e4e5 e2e4q a1a3", "Illegal move"),
        ("e9e4 i2i4 e0e1 e2e4k e2e4qq e2e undo \u{e9}2e4", "Invalid input"),
        ("u U", "Nothing to undo"),
        ("d D", "Nothing to redo"),
        ("l L", "No saved game"),
        ("s S", "Game saved"),
    ] {
        for command in commands.split(' ') {
            assert_eq!(last_reply(command), format!("{line}\nPlayer 1:\n"), "{command}");
        }
    }
}

#[test]
fn blank_padded_and_very_long_lines_are_each_one_invalid_input() {
    let long_lines = [14, 15, 16, 17, 10_000].map(|length| "u".repeat(length));
    for line in
        ["", " e2e4", "e2e4 ", "e2 e4"].into_iter().chain(long_lines.each_ref().map(String::as_str))
    {
        assert_eq!(played(&format!("{line}\ne2e4\n")), played("x\ne2e4\n"));
    }
    assert_eq!(played("e2e4\r\nu"), played("e2e4\nu\n"));
}

#[test]
fn check_is_announced_only_as_part_of_a_screen() {
    assert_shows(last_reply("e2e4 f7f6 d1h5"), "Lost units (2):\nCheck!\nPlayer 2:\n");
    assert_eq!(last_reply("e2e4 f7f6 d1h5 a7a6"), "Illegal move\nPlayer 2:\n");
    assert_shows(last_reply("e2e4 f7f6 d1h5 g7g6 u"), "Check!\nPlayer 2:\n");
}

#[test]
fn checkmate_and_stalemate_replace_the_prompt_and_end_the_game() {
    let fools_mate = last_reply("f2f3 e7e5 g2g4 d8h4 u");
    assert!(fools_mate.ends_with("Lost units (2):\nCheckmate! Player 2 wins.\n"), "{fools_mate}");
    let stalemate = last_reply(
        "e2e3 a7a5 d1h5 a8a6 h5a5 h7h5 h2h4 a6h6 a5c7 f7f6 c7d7 e8f7 d7b7 d8d3 b7b8 d3h7 b8c8 f7g6 \
         c8e6 u",
    );
    assert!(stalemate.ends_with("Lost units (2): P P P P N B\nStalemate!\n"), "{stalemate}");
}

#[test]
fn a_promotion_needs_its_letter() {
    assert_eq!(last_reply_from(PAWN_ON_A7, "l a7a8"), "Illegal move\nPlayer 1:\n");
    for letter in ['q', 'r', 'b', 'n'] {
        let reply = last_reply_from(PAWN_ON_A7, &format!("l a7a8{letter}"));
        assert_shows(reply, &format!("8 {letter} ."));
    }
    assert_shows(last_reply_from(PAWN_ON_A7, "l A7A8Q u"), "8 - . - . - . - .\n7 p -");
}

#[test]
fn undo_and_redo_show_the_earlier_screens_again() {
    let screens = replies(chess::play, "e2e4 d7d5 e4d5 u u u u d d d d", &mut Vec::new());
    for (reply, earlier) in [(4, 2), (5, 1), (6, 0), (8, 1), (9, 2), (10, 3)] {
        assert_eq!(screens[reply], screens[earlier]);
    }
    assert_eq!(screens[7], "Nothing to undo\nPlayer 1:\n");
    assert_eq!(screens[11], "Nothing to redo\nPlayer 2:\n");
}

#[test]
fn only_a_move_or_a_load_that_takes_effect_forgets_the_redo() {
    assert_eq!(last_reply("e2e4 u e2e4 d"), "Nothing to redo\nPlayer 2:\n");
    assert_eq!(last_reply("e2e4 u s l d"), "Nothing to redo\nPlayer 1:\n");
    assert_eq!(last_reply("e2e4 u e2e5 x l s d"), last_reply("e2e4"));
}

#[test]
fn undo_brings_back_the_right_to_castle_and_to_capture_en_passant() {
    let there_and_back = "l h1h2 a8a7 h2h1 a7a8";
    assert_shows(last_reply_from(KINGS_AND_ROOKS, &format!("{there_and_back} e1g1")), "Illegal");
    let undone = last_reply_from(KINGS_AND_ROOKS, &format!("{there_and_back} u u u u e1g1"));
    assert_shows(undone, "1 r - . - . r k -");
    assert_shows(last_reply(&format!("{BEFORE_EN_PASSANT} h2h3 h7h6 e5d6")), "Illegal");
    assert_shows(
        last_reply(&format!("{BEFORE_EN_PASSANT} h2h3 u e5d6")),
        "6 P . - p - . - .\n5 . - . - . - . -\n",
    );
    assert_shows(last_reply(&format!("{BEFORE_EN_PASSANT} e5d6")), "Lost units (2): P\n");
}

#[test]
fn a_saved_game_is_eleven_lines_that_another_run_can_load() {
    let mut folder = Vec::new();
    replies(chess::play, "s e2e4 s e7e5", &mut folder);
    assert_eq!(Folder::read(&folder, "save.txt").unwrap().unwrap(), AFTER_E2E4.as_bytes());
    assert_eq!(last_reply_from(AFTER_E2E4, "l"), last_reply("e2e4"));
}

#[test]
fn a_load_forgets_all_that_the_file_does_not_hold() {
    assert_shows(last_reply("e2e4 d7d5 e4d5 s l"), "Lost units (2):\n");
    assert_eq!(last_reply("e2e4 s l u"), "Nothing to undo\nPlayer 2:\n");
    assert_shows(last_reply(&format!("{BEFORE_EN_PASSANT} s l e5d6")), "Illegal");
    assert_shows(
        last_reply_from(KINGS_AND_ROOKS, "l e1e2 e8e7 e2e1 e7e8 s l e1c1"),
        "1 . - k r . - . r",
    );
}

#[test]
fn loading_a_finished_game_ends_it() {
    let mated = KINGS_AND_ROOKS
        .replace("R.-.K.-R\n.-.-.-.-", "r.-.K.-.\n.-.-.-.r")
        .replace("\n1\n", "\n2\n");
    assert!(last_reply_from(mated, "l u").ends_with("Checkmate! Player 1 wins.\n"));
}

#[test]
fn a_saved_game_loads_however_an_editor_stored_it() {
    let windows = format!("\u{feff}{}", AFTER_E2E4.replace('\n', "\r\n"));
    for bytes in [
        AFTER_E2E4.trim_end().as_bytes().to_vec(),
        windows.as_bytes().to_vec(),
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ] {
        assert_eq!(last_reply_from(bytes, "l"), last_reply("e2e4"));
    }
}

#[test]
fn a_malformed_or_impossible_saved_game_is_named_with_its_line() {
    for (right, wrong, line, complaint) in [
        (AFTER_E2E4, "", 1, "should have 11 lines, but it has 0"),
        ("\n2\n", "\n", 11, "but it has 10"),
        ("\n2\n", "\n2\n1\n", 12, "but it has 12"),
        ("PPPPPPPP", "PPPPPPP", 2, "this line has 7 characters"),
        ("pppp-ppp", "pppp.ppp", 7, "E2 should be a piece's letter or \"-\", not \".\""),
        ("RNBQ", "RHBQ", 1, "B8 should be a piece's letter or \".\", not \"H\""),
        ("rnbq", "pnbq", 8, "a pawn on A1"),
        ("RNBQ", "pNBQ", 1, "a pawn on A8"),
        ("rnbq", "knbq", 8, "a second white (lower-case) king on E1"),
        ("QK", "QQ", 9, "no black (upper-case) king"),
        ("E1", "e1", 10, "king is on \"E1\", not \"e1\""),
        ("\n2\n", "\n0\n", 11, "1 or 2, not \"0\""),
        ("pppp-ppp", "ppppRppp", 11, "cannot be player 2's turn while the white"),
    ] {
        let error =
            run_in(chess::play, b"l\n", &mut saved(AFTER_E2E4.replace(right, wrong))).unwrap_err();
        let is_placed = error.starts_with(&format!("line {line} of save.txt: "));
        assert!(is_placed && error.contains(complaint), "{wrong:?} gave {error}");
    }
}

#[test]
fn the_variants_are_the_three_other_combinations_of_bonus_features() {
    let allows = |play, commands: &str| {
        !replies(play, commands, &mut saved(KINGS_AND_ROOKS)).concat().contains("Illegal move")
    };
    let plays = WITHOUT_BONUS.iter().filter(|(name, _)| *name == "chess").map(|it| it.1);
    let captures = format!("{BEFORE_EN_PASSANT} e5d6");
    let features = Vec::from_iter(plays.map(|it| (allows(it, "l e1g1"), allows(it, &captures))));
    assert_eq!(features, [(false, false), (false, true), (true, false)]);
}

#[test]
fn check_may_stand_before_a_mate_and_after_a_message_but_only_when_true() {
    let forgiven = |right: &str, from: &str, to: &str| {
        assert!(right.contains(from));
        forgive(right.replace(from, to).as_bytes()) == right.as_bytes()
    };
    assert!(forgiven(&played("f2f3\ne7e5\ng2g4\nd8h4\n"), "Checkmate!", "Check!\nCheckmate!"));
    let in_check = played("e2e4\nf7f6\nd1h5\na7a6\n");
    assert!(forgiven(&in_check, "Illegal move\n", "Illegal move\nCheck!\n"));
    assert!(!forgiven(&played("e2e5\n"), "Illegal move\n", "Illegal move\nCheck!\n"));
    assert!(!forgiven(&played("e2e4\nf7f6\nd1h5\n"), "Check!\n", ""));
}

#[test]
fn a_wrong_ruling_is_told_with_its_command() {
    let said = |input: &str, actual: String| {
        let shown = illustrate(input.as_bytes(), played(input).as_bytes(), actual.as_bytes());
        let Some(Illustration::Drawn(feedback)) = shown else { panic!("{shown:?}") };
        feedback.sentence
    };
    assert_eq!(
        said("e2e5\n", played("e2e4\n")),
        "Your program carried out \"e2e5\" (line 1 of the input), but should say \"Illegal move\"."
    );
    assert_eq!(
        said("e2e4\n", played("e2e5\n")),
        "Your program says \"Illegal move\" to \"e2e4\" (line 1 of the input), but should carry it out."
    );
    let check = "e2e4\nf7f6\nd1h5\n";
    assert_eq!(
        said(check, played(check).replace("Check!\n", "")),
        "After \"d1h5\" (line 3 of the input), your program should say \"Check!\", but does not."
    );
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn every_line_of_any_bytes_gets_one_reply(
        lines in prop::collection::vec(prop_oneof![
            prop::collection::vec(any::<u8>(), 0..24),
            "[udsl]|[a-h][1278][a-h][3-6][qk]?".prop_map(String::into_bytes),
        ], 0..40),
    ) {
        let input = [lines.join(&b'\n'), vec![b'\n']].concat();
        let output = run(chess::play, &input).unwrap();
        let prompts = output.lines().filter(|line| line.starts_with("Player ")).count();
        prop_assert_eq!(prompts, 1 + input.iter().filter(|byte| **byte == b'\n').count());
    }

    #[test]
    fn a_damaged_saved_game_is_refused_in_one_line_or_saved_again_unchanged(
        at in 0..AFTER_E2E4.len() - 1,
        byte in prop_oneof![any::<u8>(), prop::sample::select(b"KQRPkqrp-.12\n".to_vec())],
    ) {
        let mut bytes = AFTER_E2E4.as_bytes().to_vec();
        bytes[at] = byte;
        match save::read(&bytes) {
            Ok(position) => prop_assert_eq!(save::write(&position).into_bytes(), bytes),
            Err(error) => {
                let error = error.to_string();
                prop_assert!(error.starts_with("line ") && !error.contains('\n'));
            }
        }
    }
}
