//! Positions to load, with few pieces and something about to happen.

use super::walk::{RULES, Stage};
use crate::games::chess::dice::Dice;
use crate::games::chess::rules::{Board, Piece, Position, Request, Role, Side, Square, Status};

const MEN: [Role; 7] =
    [Role::Queen, Role::Rook, Role::Bishop, Role::Knight, Role::Pawn, Role::Pawn, Role::Pawn];

fn put(board: &mut Board, square: Option<Square>, side: Side, role: Role) {
    let fits = |square: &Square| {
        board.at(*square).is_none() && !(role == Role::Pawn && square.is_on_an_end_row())
    };
    if let Some(square) = square.filter(fits) {
        board.place(square, Piece::new(side, role));
    }
}

fn is_possible(Position { board, to_move }: &Position) -> bool {
    Side::BOTH.into_iter().all(|side| board.king(side).is_some())
        && !RULES.is_in_check(board, to_move.opponent())
}

/// Gathered around the king of the player to move, with pawns about to promote if they may.
pub fn scattered(dice: &mut Dice<'_>, stage: Stage) -> Position {
    let mut attempt = || {
        let (mut board, to_move, king) = (Board::default(), dice.side(), dice.square());
        put(&mut board, Some(king), to_move, Role::King);
        let reach = if stage == Stage::Check { 2 } else { 5 };
        put(&mut board, dice.square_near(king, reach), to_move.opponent(), Role::King);
        if stage == Stage::Promotion {
            for side in [to_move, to_move, to_move.opponent()] {
                let row = side.opponent().pawn_row();
                let square = dice.square_in(row..=row, 0..=7);
                put(&mut board, Some(square), side, Role::Pawn);
                let prey = square.shifted(side.forward(), dice.within(-1..=1));
                put(&mut board, prey, side.opponent(), dice.one_of(MEN));
            }
        }
        for _ in 0..if stage == Stage::Promotion { 2 } else { 12 } {
            put(&mut board, dice.square_near(king, 3), dice.side(), dice.one_of(MEN));
        }
        Position { board, to_move }
    };
    let is_playable =
        |position: &Position| is_possible(position) && Stage::Captures.admits(position);
    (0..40).map(|_| attempt()).find(is_playable).unwrap_or_else(Position::start)
}

/// A position, and the move that ends the game there in this way.
pub fn before_the_end(dice: &mut Dice<'_>, end: Status) -> Option<(Position, Request)> {
    (0..150).find_map(|_| {
        let (mut board, to_move, king) = (Board::default(), dice.side(), dice.square_on_an_edge());
        let winner = to_move.opponent();
        put(&mut board, Some(king), to_move, Role::King);
        put(&mut board, dice.square_near(king, 4), winner, Role::King);
        put(&mut board, dice.square_near(king, 2), winner, Role::Queen);
        for side in [winner, winner, to_move] {
            put(&mut board, dice.square_near(king, 3), side, dice.one_of(MEN));
        }
        let position = Position { board, to_move };
        (is_possible(&position) && RULES.status(&position) == end)
            .then(|| retracted(dice, &position))?
    })
}

/// Takes back a move of a piece other than a pawn.
fn retracted(dice: &mut Dice<'_>, end: &Position) -> Option<(Position, Request)> {
    let mover = end.to_move.opponent();
    let pieces =
        end.board.pieces().filter(|(_, piece)| piece.side == mover && piece.role != Role::Pawn);
    let backwards = pieces.flat_map(|(square, _)| RULES.moves_from(&end.board, square));
    let mut choices =
        backwards.filter(|each| end.board.at(each.to).is_none()).map(|each| (1, each)).collect();
    std::iter::from_fn(|| dice.take(&mut choices)).find_map(|back| {
        let mut board = end.board;
        board.play(back);
        board.forget_moves();
        let position = Position { board, to_move: mover };
        is_possible(&position)
            .then_some((position, Request { from: back.to, to: back.from, promotion: None }))
    })
}
