use proptest::prelude::*;

use super::*;
use crate::games::Mistakes;
use crate::seeded::seeded;
use crate::text::{visible, width};

const HELP: &str = "Use W, A, S and D.\n";
const PLAY: &str = "positions pacman invalid ghosts overlap random game-over score";

/// Five positions, written as `04 43 01 10 40`; `--` leaves one out.
fn at(squares: &str) -> String {
    let names = ["Pacman", "Red Ghost", "Cyan Ghost", "Orange Ghost", "Magenta Ghost"];
    let shown = names.iter().zip(squares.split(' ')).filter(|(_, square)| *square != "--");
    shown
        .map(|(name, square)| {
            let (x, y) = square.split_at(square.len() - 1);
            format!("{name}: ({x},{y})\n")
        })
        .collect()
}

#[derive(Clone, Debug)]
struct Run {
    /// The opening, then what was printed after each key.
    printed: Vec<String>,
    keys: String,
    wanted_more: bool,
}

impl Run {
    fn new() -> Self {
        let opening = format!("{HELP}{}", at("04 43 01 10 40"));
        Self { printed: vec![opening], keys: String::new(), wanted_more: true }
    }

    /// Five keys, of which the second is refused. On the last, Magenta Ghost catches Pacman.
    fn whole_game() -> Self {
        Self::new()
            .turn('D', at("14 42 02 11 41"))
            .turn('W', "Invalid move\n")
            .turn('D', at("24 32 03 10 42"))
            .turn('D', at("34 22 04 20 43"))
            .turn('S', at("33 21 14 30 33") + "Game over\nScore: 4\n")
            .ended()
    }

    fn turn(mut self, key: char, printed: impl Into<String>) -> Self {
        self.keys.push(key);
        self.printed.push(printed.into());
        self
    }

    fn ended(self) -> Self {
        Self { wanted_more: false, ..self }
    }

    /// The script runs out after that many keys.
    fn cut(mut self, turns: usize) -> Self {
        self.keys.truncate(turns);
        self.printed.truncate(turns + 1);
        Self { wanted_more: true, ..self }
    }

    fn with(mut self, turn: usize, printed: impl Into<String>) -> Self {
        self.printed[turn] = printed.into();
        self
    }

    fn restyled(self, style: impl Fn(&str) -> String) -> Self {
        Self { printed: self.printed.iter().map(|each| style(each)).collect(), ..self }
    }

    fn replaced(self, old: &str, new: &str) -> Self {
        assert!(self.printed.concat().contains(old), "{old}");
        self.restyled(|text| text.replace(old, new))
    }

    fn judged(&self, aspects: &[&str]) -> Option<Feedback> {
        let printed = self.printed[1..].iter().map(String::as_bytes);
        let turns = self.keys.as_bytes().chunks(1).zip(printed).collect();
        let opening = self.printed[0].as_bytes();
        let playthrough = Playthrough { opening, turns, wanted_more: self.wanted_more };
        let feedback = judge(&playthrough, aspects);
        if aspects == aspect::ALL {
            let turn = GameLog::read(&playthrough).contradiction(Mistakes::NONE);
            assert_eq!(turn.is_some(), feedback.is_some(), "{feedback:?} {self:#?}");
        }
        feedback
    }

    #[track_caller]
    fn passes(&self) {
        assert_eq!(self.judged(aspect::ALL), None, "{self:#?}");
    }

    /// Exactly `aspects` fail when asked alone, and the first fault of all is told with `words`.
    #[track_caller]
    fn fails(&self, aspects: &str, words: &str) -> Feedback {
        let failed = aspect::ALL.iter().copied().filter(|each| self.judged(&[each]).is_some());
        assert_eq!(failed.collect::<Vec<_>>().join(" "), aspects);
        let feedback = self.judged(aspect::ALL).unwrap();
        assert!(feedback.sentence.contains(words), "{}", feedback.sentence);
        feedback
    }
}

#[test]
fn a_right_game_passes_wherever_its_script_runs_out() {
    Run::whole_game().passes();
    for turns in 0..5 {
        Run::whole_game().cut(turns).passes();
    }
}

#[test]
fn any_layout_passes() {
    let styles: [fn(&str) -> String; 16] = [
        str::to_uppercase,
        str::to_lowercase,
        |text| text.replace('\n', "\r\n"),
        |text| text.replace('\n', " | "),
        |text| text.replace('\n', ""),
        |text| text.replace(' ', "  ").replace(": ", " :\t").replace('(', "( ").replace(',', " , "),
        |text| text.replace(" Ghost: ", "Ghost:").replace("Score: ", "Score:"),
        |text| text.replace("Pacman", "Pac-Man"),
        |text| format!("\x1b[H\x1b[2J\x1bc\x0c\x1b]0;Game\x07{text}\x1b[?25h"),
        |text| text.replace(' ', "\x1b[0m \x1b[1;38;5;208m"),
        |text| format!("waka waka\x07{text}Get those ghosts!!! 👻\nMove: "),
        |text| format!("+---+---+\n| P | R |\n+---+---+\n{text}4 . . M . .\n  0 1 2 3 4\n"),
        |text| format!("Pacman moves from (0,0) to (9,9)\n{text}"),
        |text| format!("Score: 0\n{text}"),
        |text| format!("{}The ghosts move.\n{text}", text.replace("t: (", "t: (1")),
        |text| text.replace("Game over\nScore: 4", "Final score: 4. GAME OVER!"),
    ];
    for style in styles {
        Run::whole_game().restyled(style).passes();
    }
}

#[test]
fn instructions_name_every_key_before_or_after_the_positions() {
    let start = at("04 43 01 10 40");
    for help in ["wasd to move", "[W]up [A]left [S]down [D]right", "w/a/s/d: ", "W\nA\nS\nD\n"] {
        Run::whole_game().with(0, format!("{help}{start}")).passes();
        Run::whole_game().with(0, format!("{start}{help}")).passes();
    }
    Run::whole_game().replaced(HELP, "Walk: A, S, Down\n").fails("instructions", "name W or D.");
    let late = Run::whole_game().with(0, start).with(2, format!("Invalid. {HELP}"));
    late.fails("instructions", "did not name W, A, S or D");
}

#[test]
fn help_may_use_the_keywords_however_often_it_is_shown() {
    let help = "An invalid move is refused. It is game over when you are caught.";
    let game = Run::whole_game;
    game().replaced(HELP, &format!("{HELP}{help} Score: 1 a move\n")).passes();
    game().restyled(|text| format!("{text}{help}\n")).passes();
    game().restyled(|text| format!("{text}[{}] {help}\n> ", text.len())).passes();
    game().replaced("(4,1)\n", &format!("(4,1)\n{help} Next: ")).passes();
    game().with(2, format!("{help}\n")).passes();
    game().replaced("Score: 4\n", "Score: 4\nInvalid moves: 1\nHigh score: 20\n").passes();
    // The very words of the announcements, quoted in the opening.
    game().replaced(HELP, &format!("{HELP}Invalid move\nGame over\n")).passes();
}

#[test]
fn a_wrong_start_costs_nothing_else() {
    let misprinted = Run::whole_game().with(0, HELP.to_owned() + &at("00 44 00 11 44"));
    misprinted.fails("start", "Pacman must start at (0,4), but your program printed (0,0).");
    Run::whole_game().with(0, HELP).fails("start", "must print \"Pacman: (0,4)\"");
    let run = Run::new().with(0, HELP.to_owned() + &at("22 44 01 10 40"));
    run.turn('W', at("23 43 02 11 41")).fails("start", "printed (2,2)");
}

#[test]
fn what_needs_a_missing_position_cannot_pass() {
    let unfinished = || Run::whole_game().cut(4);
    let aspects = "positions pacman invalid game-over score";
    unfinished()
        .with(3, at("-- 32 03 10 42"))
        .fails(aspects, "On turn 3 (key D, right), your program");
    unfinished()
        .with(3, at("24 32 -- 10 --"))
        .fails("positions ghosts overlap random game-over score", "Cyan Ghost or Magenta Ghost");
    Run::whole_game()
        .replaced("Cyan", "Blue")
        .fails("start positions ghosts overlap random game-over", "Cyan Ghost: (0,1)");
    let in_words = Run::whole_game().replaced(": (", " is at (");
    in_words.fails(&format!("start {PLAY}"), "no position in that form");
}

#[test]
fn positions_left_out_after_the_catch_spare_the_earlier_turns() {
    let feedback = Run::whole_game()
        .with(5, "Game over\nScore: 4\n")
        .fails("positions game-over", "the last one too");
    let quoted = ["Your program printed after that key:", "  Game over", "  Score: 4"];
    assert_eq!(feedback.lines(), quoted);
}

#[test]
fn pacman_goes_where_the_key_says() {
    let feedback =
        Run::new().turn('S', at("14 42 02 11 41")).turn('D', at("24 32 03 10 42")).fails(
            "pacman",
            "On turn 1 (key S, down), Pacman should go from (0,4) to (0,3), but he is at (1,4).",
        );
    assert_eq!(
        feedback.lines(),
        [
            "before turn 1        after turn 1",
            "4  P  .  .  .  .     4  .  P  .  .  .",
            "3  .  .  .  .  R     3  .  .  .  .  .",
            "2  .  .  .  .  .     2  C  .  .  .  R",
            "1  C  .  .  .  .     1  .  O  .  .  M",
            "0  .  O  .  .  M     0  .  .  .  .  .",
            "   0  1  2  3  4        0  1  2  3  4",
            "P Pacman, R Red Ghost, C Cyan Ghost, O Orange Ghost, M Magenta Ghost",
        ]
    );
    Run::new().turn('D', at("04 42 02 11 41")).fails("pacman", "but he is at (0,4)");
}

#[test]
fn a_refusal_may_repeat_the_positions_or_name_the_square() {
    for refusal in [
        format!("INVALID\n{}", at("14 42 02 11 41")),
        at("14 42 02 11 41") + "That is invalid, try again: ",
        "Invalid move for Pacman: (1,5)\n".to_owned(),
    ] {
        Run::whole_game().with(2, refusal).passes();
    }
}

#[test]
fn a_move_off_the_board_is_refused_and_moves_nobody() {
    Run::whole_game().with(2, "You cannot go there\n").fails("invalid", "no line with \"invalid\"");
    Run::whole_game()
        .with(2, format!("Invalid\n{}", at("14 43 01 21 40")))
        .fails("invalid", "nobody may move, but Red Ghost went from (4,2) to (4,3)");
    Run::new()
        .turn('W', at("05 42 02 11 41"))
        .turn('S', at("04 41 04 10 40") + "Game over. Score: 2")
        .ended()
        .fails("invalid", "from (0,4) to (0,5) would take Pacman off the board");
    let run = Run::new().turn('A', "Invalid\n").turn('D', at("04 42 02 11 41"));
    run.fails("invalid", "the invalid move before this one seems to have moved him");
}

#[test]
fn a_valid_move_is_not_called_invalid() {
    Run::whole_game()
        .with(3, format!("Invalid key\n{}", at("24 32 03 10 42")))
        .fails("invalid", "the move from (1,4) to (2,4) is valid");
    Run::whole_game().cut(3).turn('D', "Invalid, again: ").fails("pacman invalid", "refused");
    Run::new().turn('D', "Invalid\n").turn('S', "Invalid\n").fails(PLAY, "On turn 1");
}

#[test]
fn ghosts_may_jump_swap_and_follow_each_other() {
    Run::new().turn('D', at("14 00 44 22 13")).turn('D', at("24 44 00 13 31")).passes();
}

#[test]
fn ghosts_stay_on_the_board_and_apart() {
    Run::new().turn('D', at("14 53 02 11 41")).fails("ghosts", "Red Ghost is off the board");
    let feedback = Run::new().turn('D', at("14 42 -11 11 41")).fails("ghosts", "at (-1,1)");
    assert_eq!(feedback.lines()[8..], ["Off the board (after turn 1): C at (-1,1)"]);
    let feedback = Run::new()
        .turn('D', at("14 42 11 11 41"))
        .fails("overlap", "Cyan Ghost and Orange Ghost both ended on (1,1)");
    assert!(feedback.lines()[4].ends_with("1  .  CO .  .  M"));
}

#[test]
fn a_ghost_stays_only_when_boxed_in() {
    let cornered = || Run::new().turn('D', at("14 42 00 01 41"));
    // One neighbour is Orange Ghost's old square, and the other is Red Ghost's new one.
    cornered().turn('D', at("24 10 00 02 40")).passes();
    cornered().turn('D', at("24 11 00 02 40")).fails("ghosts", "(0,0), although (1,0) was free");
}

#[test]
fn twelve_turns_need_a_ghost_with_three_displacements() {
    let pacing = |turns: usize| {
        let beats = [('D', "14 42 02 11 41"), ('A', "04 43 01 10 40")].into_iter().cycle();
        beats.take(turns).fold(Run::new(), |run, (key, squares)| run.turn(key, at(squares)))
    };
    pacing(11).turn('W', "Invalid\n").passes();
    let feedback = pacing(12).fails("random", "In 12 turns");
    assert_eq!(feedback.lines()[1], "  Red Ghost      (+0,-1) and (+0,+1)");
    pacing(11).turn('A', at("04 32 01 10 40")).passes();
}

#[test]
fn a_ghost_that_leaves_pacmans_new_square_has_not_caught_him() {
    let beside = || Run::new().turn('D', at("14 24 02 11 41"));
    let swapped = at("24 14 03 10 42");
    // Positions are printed once when Pacman has moved, and again when the ghosts have.
    beside().turn('D', at("24 24 02 11 41") + &swapped).passes();
    let ended = beside().turn('D', swapped + "Game over\nScore: 2\n").ended();
    ended.fails("game-over", "only after the ghosts have moved");
}

#[test]
fn the_game_ends_exactly_at_the_catch() {
    let game = Run::whole_game;
    game().replaced("Game over", "You lose").fails("game-over", "did not print \"game over\"");
    game().cut(5).turn('D', "Play again?").fails("game-over", "It must exit.");
    game().replaced("(4,1)\n", "(4,1)\nGame over\n").fails("game-over", "no ghost is on");
    let missed = || game().cut(5).with(5, at("33 21 14 30 33"));
    missed().fails("game-over score", "Magenta Ghost caught Pacman at (3,3), but your program");
    let run = missed().turn('S', at("32 32 04 20 43") + "Game over\nScore: 5\n");
    run.ended().fails("game-over", "played on");
}

#[test]
fn the_last_score_is_the_number_of_valid_moves() {
    let scored = |score| Run::whole_game().replaced("Score: 4", score);
    scored("Score: 3\nScore: 4").passes();
    scored("Score: 4\nScore: 5").fails("score", "\"Score: 4\", but it printed a score of 5.");
    scored("Score: 3").fails("score", "after 4 valid moves");
    scored("Score: 44").fails("score", "a score of 44");
    scored("You made 4 moves").fails("score", "no score in that form");
}

#[test]
fn silence_or_an_early_end_passes_nothing_about_play() {
    let everything = aspect::ALL.join(" ");
    for silent in [Run::new(), Run::new().turn('D', ""), Run::new().turn('W', "")] {
        let silent = silent.with(0, "");
        silent.fails(&everything, "did not name");
        silent.ended().fails(&everything, "did not name");
    }
    Run::new().ended().fails(PLAY, "ended without reading a key");
    Run::new().turn('D', "Game over\nScore: 1\n").ended().fails(PLAY, "no position for Pacman");
    for turns in 1..5 {
        Run::whole_game().cut(turns).ended().fails(PLAY, "must go on until he is caught");
    }
    let false_catch = Run::whole_game().with(5, at("33 21 14 30 44") + "Game over\nScore: 4\n");
    false_catch.fails(PLAY, "no ghost on Pacman's square");
}

#[test]
fn a_long_printout_is_quoted_without_its_grid() {
    let printed = "| . | P |\n".repeat(11) + &"no".repeat(50) + "\n";
    let feedback = Run::new().turn('W', printed).fails("invalid", "off the board");
    assert_eq!(feedback.lines()[9..], [format!("  {}...", "no".repeat(35))]);
}

fn any_printout() -> impl Strategy<Value = String> {
    let piece = prop_oneof![
        4 => "([0-4]{2} ){5}".prop_map(|squares| at(&squares)),
        2 => "(Pacman|Red Ghost|Cyan Ghost): \\(-?[0-9]{1,22},-?[0-9]{1,12}\\)",
        2 => "(invalid|game over|WASD|Score: -?[0-9]{1,22}|\x1b\\[?|\r|\n)",
        1 => "(?s).{0,90}",
    ];
    prop::collection::vec(piece, 0..4).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_output_is_judged_and_each_aspect_stands_alone(
        printed in prop::collection::vec(any_printout(), 1..16),
        keys in "[WASDSD]{12}[WASDx]{3}",
        wanted_more: bool,
    ) {
        let run = Run { printed, keys, wanted_more };
        let feedbacks: Vec<_> = aspect::ALL.iter().flat_map(|each| run.judged(&[each])).collect();
        prop_assert_eq!(run.judged(aspect::ALL).is_some(), !feedbacks.is_empty());
        for line in feedbacks.iter().flat_map(|feedback| feedback.lines()) {
            prop_assert!(width(&visible(&line)) <= 76, "{line}");
        }
    }

    #[test]
    fn bytes_that_are_not_text_do_not_hide_the_positions(junk: Vec<u8>) {
        let opening = [&junk, &b"\n"[..], Run::new().printed[0].as_bytes()].concat();
        let playthrough = Playthrough { opening: &opening, turns: Vec::new(), wanted_more: true };
        prop_assert_eq!(judge(&playthrough, aspect::ALL), None);
    }
}

#[test]
fn the_turn_that_got_no_answer_is_drawn_with_the_ghosts_that_can_be_boxed_in() {
    let drawn = |squares: &str| {
        let (opening, moved) = (at("04 43 01 10 40"), at(squares));
        let turns = vec![(&b"D"[..], moved.as_bytes()), (b"W", b"Invalid\n"), (b"S", b"")];
        let played = Playthrough { opening: opening.as_bytes(), turns, wanted_more: false };
        crate::report::text::figure::lines(&last_turn::draw(&played)).join("\n")
    };
    let cornered = drawn("14 20 01 00 44");
    for part in ["turn 3 (key S, down)", "0  O  .  R", "Orange Ghost can be boxed in"] {
        assert!(cornered.contains(part), "{cornered}");
    }
    assert!(!drawn("14 22 01 00 44").contains("boxed"));
}
