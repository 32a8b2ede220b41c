use std::collections::BTreeSet;

use cozy_chess as cozy;
use proptest::prelude::*;
use proptest::sample::Index;

use super::board::{Move, MoveKind};
use super::*;
use crate::seeded::seeded;

// The standard test positions, as the Chess Programming Wiki's "Perft Results" numbers them.
const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
const KIWIPETE: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";
const THIRD: &str = "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1";
const FOURTH: &str = "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1";
const FIFTH: &str = "rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8";
const SIXTH: &str = "r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - - 0 10";

/// Random play soon ends here, in mate or in stalemate.
const CORNERED: &str = "7k/8/5K2/8/8/8/Q7/1R6 w - - 0 1";
/// Random play soon castles here, or loses the right to, and captures en passant.
const OPEN_WINGS: &str = "r3k2r/1p1p1p1p/8/P1P1P1P1/p1p1p1p1/8/1P1P1P1P/R3K2R w KQkq - 0 1";

/// Every piece counts as unmoved, which is right for the positions above.
fn copied(oracle: &cozy::Board) -> Position {
    let side = |colour| if colour == cozy::Color::White { Side::White } else { Side::Black };
    let mut board = Board::default();
    for square in Square::all() {
        let theirs = square.name().to_lowercase().parse().unwrap();
        if let Some((piece, colour)) = oracle.piece_on(theirs).zip(oracle.color_on(theirs)) {
            let letter = char::from(piece).to_ascii_uppercase();
            let role = Role::ALL.into_iter().find(|role| role.letter() == letter).unwrap();
            board.place(square, Piece::new(side(colour), role));
        }
    }
    Position { board, to_move: side(oracle.side_to_move()) }
}

fn position(fen: &str) -> Position {
    copied(&fen.parse().unwrap())
}

fn perft(rules: Rules, position: &Position, depth: usize) -> usize {
    let below = |the_move| {
        let mut next = *position;
        next.play(the_move);
        perft(rules, &next, depth - 1)
    };
    let moves = rules.legal_moves(position);
    if depth == 1 { moves.count() } else { moves.map(below).sum() }
}

#[test]
fn the_start_position_has_its_published_move_count_at_depth_5() {
    assert_eq!(Position::start(), position(START));
    assert_eq!(perft(Rules::FULL, &Position::start(), 5), 4_865_609);
}

#[test]
fn kiwipete_has_its_published_move_count_at_depth_4() {
    assert_eq!(perft(Rules::FULL, &position(KIWIPETE), 4), 4_085_603);
}

#[test]
fn the_other_standard_positions_have_their_published_move_counts() {
    for (fen, depth, count) in
        [(THIRD, 4, 43_238), (FOURTH, 3, 9_467), (FIFTH, 3, 62_379), (SIXTH, 3, 89_890)]
    {
        assert_eq!(perft(Rules::FULL, &position(fen), depth), count, "{fen}");
    }
}

#[test]
fn a_bonus_feature_that_is_off_takes_away_exactly_its_own_moves() {
    // Of Kiwipete's 48 first moves, 2 are castlings. Of the third position's 2,812 lines of three
    // moves, 2 end en passant, and none has one sooner.
    assert_eq!(perft(Rules::NO_CASTLING, &position(KIWIPETE), 1), 48 - 2);
    assert_eq!(perft(Rules::NO_EN_PASSANT, &position(KIWIPETE), 1), 48);
    assert_eq!(perft(Rules::NO_EN_PASSANT, &position(THIRD), 3), 2_812 - 2);
    assert_eq!(perft(Rules::NO_CASTLING, &position(THIRD), 3), 2_812);
}

/// As cozy-chess writes it, with castling as the king taking its own rook.
fn written(Move { from, to, kind }: Move) -> String {
    let (to, promotion) = match kind {
        MoveKind::Castling { rook_from, .. } => (rook_from, String::new()),
        MoveKind::Promotion(role) => (to, role.letter().to_string()),
        _ => (to, String::new()),
    };
    format!("{}{}{promotion}", from.name(), to.name()).to_lowercase()
}

fn sorted_moves(oracle: &cozy::Board) -> Vec<String> {
    let mut moves = Vec::new();
    oracle.generate_moves(|of_one_piece| {
        moves.extend(of_one_piece.into_iter().map(|each| each.to_string()));
        false
    });
    moves.sort();
    moves
}

fn status_of(oracle: &mut cozy::Board) -> Status {
    // With no 50-move rule, the only draw left is stalemate.
    oracle.set_halfmove_clock(0);
    match oracle.status() {
        cozy::GameStatus::Won => Status::Checkmate,
        cozy::GameStatus::Drawn => Status::Stalemate,
        cozy::GameStatus::Ongoing if oracle.checkers().is_empty() => Status::Quiet,
        cozy::GameStatus::Ongoing => Status::Check,
    }
}

#[test]
fn random_games_agree_with_cozy_chess() {
    let starts = vec![START, KIWIPETE, THIRD, FOURTH, FIFTH, SIXTH, CORNERED, OPEN_WINGS];
    let games = (prop::sample::select(starts), prop::collection::vec(any::<Index>(), 120));
    let seen = std::cell::RefCell::new(BTreeSet::new());
    proptest!(seeded(128), |((fen, choices) in games)| {
        let mut oracle: cozy::Board = fen.parse().unwrap();
        let mut ours = copied(&oracle);
        for choice in choices {
            let mut moves: Vec<_> = Rules::FULL.legal_moves(&ours).collect();
            moves.sort_by_cached_key(|each| written(*each));
            let names: Vec<_> = moves.iter().copied().map(written).collect();
            prop_assert_eq!(names, sorted_moves(&oracle), "{}", oracle);
            let status = Rules::FULL.status(&ours);
            prop_assert_eq!(status, status_of(&mut oracle), "{}", oracle);
            seen.borrow_mut().insert(format!("{status:?}"));
            if moves.is_empty() {
                break;
            }
            let chosen = *choice.get(&moves);
            seen.borrow_mut().insert(format!("{:?}", chosen.kind));
            ours.play(chosen);
            oracle.play(written(chosen).parse().unwrap());
        }
    });
    for rare in ["Checkmate", "Stalemate", "Castling", "EnPassant", "Promotion(Knight)"] {
        assert!(seen.borrow().iter().any(|each| each.starts_with(rare)), "no game had {rare}");
    }
}
