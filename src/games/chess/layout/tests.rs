use std::path::Path;

use super::frame::upright;
use super::model::AnyLayout;
use super::reference::{Command, End, Grid, Reference, START};
use super::words::{self, Usual};
use super::{legend, screen};
use crate::games::testing::{only, printed};
use crate::games::{Model, Script, Setup};
use crate::rng::Rng;
use crate::suite::load;

type Draw = fn(&Grid) -> String;

fn ranks(board: &Grid, rank: impl Fn(usize, &[u8]) -> String) -> String {
    board.chunks(8).zip((1..=8).rev()).map(|(cells, number)| rank(number, cells)).collect()
}

fn cells(rank: &[u8], empty: &str, piece: impl Fn(char) -> String) -> String {
    rank.iter()
        .map(|cell| if *cell == b'.' { empty.into() } else { piece((*cell).into()) })
        .collect()
}

fn translated(piece: char, symbols: &str) -> char {
    symbols.chars().nth("kqrbnpKQRBNP".find(piece).unwrap()).unwrap()
}

const LAYOUTS: [Draw; 8] = [
    |board| ranks(board, |n, rank| format!("{n}{}\n", cells(rank, "0", |p| p.into()))),
    // Labels only on the right, and borders that look like empty ranks.
    |board| {
        let line = |n, rank: &[u8]| {
            format!("{} {n}\n- - - - - - - -\n", cells(rank, "- ", |p| format!("{p} ")))
        };
        ranks(board, line)
    },
    |board| {
        let piece =
            |p: char| format!("{}{} ", if p.is_lowercase() { ' ' } else { '*' }, p.to_uppercase());
        ranks(board, |n, rank| format!("{n}: {}\n", cells(rank, " _ ", piece)))
    },
    |board| {
        let piece = |p| format!("[{}]", translated(p, "rdtfcpRDTFCP"));
        ranks(board, |n, rank| format!("  ({n}) {}\n\n\n", cells(rank, "[ ]", piece)))
    },
    |board| {
        let piece = |p| format!("{} ", translated(p, "♚♛♜♝♞♟♔♕♖♗♘♙"));
        ranks(board, |n, rank| format!("{n} {}\n", cells(rank, "⬜", piece)))
    },
    |board| ranks(board, |n, rank| format!("{n} {}\n", cells(rank, "... ", |p| format!("{p} ")))),
    |board| {
        let put = |(at, cell): (usize, &u8)| {
            format!("\x1b[{};{}H{}", at / 8 + 2, at % 8 * 3 + 4, char::from(*cell))
        };
        board.iter().enumerate().map(put).collect()
    },
    |board| {
        let history: String = (1..=8).map(|n| format!("{n} b2 b4 K\n")).collect();
        ranks(board, |n, rank| {
            format!("{n} {} Lost: k K\n", cells(rank, ". ", |p| format!("{p} ")))
        }) + &history
    },
];

fn games() -> impl Iterator<Item = Script> {
    let topics = AnyLayout.topics().iter().cycle().zip(0..90);
    topics.map(|(topic, seed)| AnyLayout.generate(topic, &mut Rng::new(seed), Setup::Any))
}

#[test]
fn what_the_first_board_teaches_reads_every_later_one() {
    let steps = games().take(18).flat_map(|script| Reference::of(&script.stdin).unwrap().steps);
    let boards: Vec<Grid> = steps.map(|step| step.after).collect();
    for draw in LAYOUTS {
        let lines = |board| screen::lines(draw(board).as_bytes());
        let frames = legend::frames(&lines(&START)).unwrap_or_else(|_| panic!("{}", draw(&START)));
        let is_right = |frame: &super::frame::Frame| {
            boards.iter().all(|board| frame.boards(&lines(board)) == [*board])
        };
        assert!(frames.iter().any(is_right), "{}", draw(&START));
    }
}

#[test]
fn a_wrong_starting_position_is_not_learnt_as_a_legend() {
    for wrong in [b"RNBKQBNR", b"RBNQKNBR"] {
        let mut board = START;
        board[..8].copy_from_slice(wrong);
        let lines = screen::lines(LAYOUTS[0](&board).as_bytes());
        assert_eq!(legend::frames(&lines).err(), Some(legend::FrameError::WrongStart));
    }
}

#[test]
fn turning_a_board_never_hides_a_move() {
    for step in games().flat_map(|script| Reference::of(&script.stdin).unwrap().steps) {
        assert_eq!(upright(&step.before, &step.after) == step.after, step.before == step.after);
    }
}

#[test]
fn any_bytes_can_be_searched_for_a_board() {
    let escapes: [&[u8]; 8] = [b"\x1b[", b"\x1b", b"4294967295", b";", b"H", b"C", b"m", b"38"];
    let text: [&[u8]; 4] = [b"\n8 R N B Q K B N R", b"\x08", b"\xff|\t", b"\n7 P P P P P P P P"];
    let pieces = [&escapes[..], &text].concat();
    let frames = legend::frames(&screen::lines(LAYOUTS[5](&START).as_bytes())).unwrap();
    let mut rng = Rng::new(7);
    for _ in 0..300 {
        let bytes: Vec<u8> = (0..60).flat_map(|_| rng.pick(&pieces).unwrap().to_vec()).collect();
        let lines = screen::lines(&bytes);
        assert!(legend::frames(&lines).is_err() && screen::text(&lines).len() < 1 << 16);
        assert!(frames.iter().all(|frame| !frame.boards(&lines).contains(&START)));
    }
}

#[test]
fn only_a_fresh_and_plain_statement_announces_the_end() {
    let mut usual = Usual::default();
    usual.learn("8 r n b q  White wins by checkmate\n");
    let (mate, stalemate) = (Some(End::Checkmate), Some(End::Stalemate));
    for (text, likely, end) in [
        ("8 r . b q  Black wins by checkmate", Some(mate), None),
        ("Check! Move, or it is checkmate if you do not", None, None),
        ("Check, but not checkmate.", Some(mate), None),
        ("No legal moves so CHECK-MATE", Some(mate), mate),
        ("Not checkmate: stalemate.", Some(stalemate), stalemate),
        ("Checkmate!", Some(stalemate), mate),
        ("Checkmate!", None, mate),
        ("White wins a pawn", None, None),
        ("white Win", Some(mate), mate),
        ("Nobody wins, it is a draw", Some(stalemate), stalemate),
    ] {
        assert_eq!(usual.announcement(text, likely), end, "{text}");
    }
}

#[test]
fn a_pause_is_told_from_a_prompt() {
    assert_eq!(words::pause_answer("Invalid move. Press ENTER to continue"), Some(""));
    assert_eq!(words::pause_answer("Type a move and press Enter to continue: "), None);
    assert_eq!(words::pause_answer("Press any key\nWhite: "), None);
}

#[test]
fn generated_games_are_fair_and_end_in_a_move() {
    for script in games() {
        let steps = Reference::of(&script.stdin).unwrap().steps;
        let is_sound = AnyLayout.is_fair(&script) && steps.last().unwrap().is_legal_move();
        assert!(is_sound, "{}", String::from_utf8_lossy(&script.stdin));
    }
}

#[test]
fn each_case_uses_movement_and_its_own_feature_alone() {
    let suite = load(Path::new("chess-any-layout")).unwrap();
    for case in &suite.cases {
        let (group, stdin) =
            (suite.groups[case.group.unwrap()].name.as_str(), &case.first().0.stdin);
        let steps = Reference::of(stdin).unwrap().steps;
        let last = steps.last().unwrap();
        let has = |command| steps.iter().any(|step| step.command == command);
        let has_check = steps.iter().any(|step| step.answer.contains("Check!"));
        let facts = [
            AnyLayout.is_fair(&Script::of(stdin.clone())),
            steps.len() == stdin.iter().filter(|byte| **byte == b'\n').count(),
            last.is_legal_move() || group == "save",
            steps.iter().any(|step| step.is_refusal()) == matches!(group, "movement" | "check"),
            !has_check || matches!(group, "check" | "checkmate" | "stalemate"),
            steps.iter().any(|step| step.promotes()) == (group == "promotion"),
            last.end.map(|it| it.to_string()).as_deref()
                == group.ends_with("mate").then_some(group),
            has(Command::Undo) == matches!(group, "undo" | "redo"),
            has(Command::Redo) == (group == "redo"),
            has(Command::Save) == matches!(group, "save" | "load"),
            has(Command::Load) == (group == "load"),
        ];
        assert_eq!(facts, [true; 11], "{}", case.name);
    }
}

#[test]
fn a_mistake_costs_its_own_feature_and_those_that_are_built_on_it() {
    let suite = load(Path::new("chess-any-layout")).unwrap();
    let mut faults = Vec::new();
    for (index, mistake) in AnyLayout.catalogue().iter().enumerate() {
        let fails = |case: &&crate::suite::Case| {
            let run = &case.runs()[0];
            let output = printed(&AnyLayout, &Script::of(run.input.stdin.clone()), only(index));
            output.is_some_and(|output| !run.stdout.answer().unwrap().accepts(output.as_bytes()))
        };
        let group = |case: &crate::suite::Case| suite.groups[case.group.unwrap()].name.as_str();
        let lost = words::distinct(suite.cases.iter().filter(fails).map(group));
        let allowed: &[&str] = match mistake.section {
            "Check" => &["check", "checkmate", "stalemate"],
            "Promotion" => &["promotion"],
            "Checkmate and stalemate" => &["checkmate", "stalemate"],
            "Undo and redo" => &["undo", "redo"],
            "Saving and loading" => &["load"],
            _ => &[],
        };
        let is_contained = match allowed {
            [] => lost.contains(&"movement"),
            _ => !lost.is_empty() && lost.iter().all(|group| allowed.contains(group)),
        };
        if !is_contained {
            faults.push((mistake.id, lost));
        }
    }
    assert_eq!(faults, []);
}
