//! A kind of script for each required group. Stored grades depend on every draw made here.
//!
//! A piece's topic places only that kind of piece, so it needs no other class.

use crate::games::chess::dice::{DIRECTIONS, Dice};
use crate::games::chess::pieces::command::{Command, obey_if_fair};
use crate::games::chess::rules::{Board, Move, Piece, Role, Rules, Side, Square};

pub const ALL: &[&str] = &["king", "knight", "bishop", "rook", "queen", "pawn", "setup", "games"];

pub fn generate(topic: &str, dice: Dice<'_>) -> Vec<Command> {
    let mut builder = Builder { dice, board: Board::default(), commands: Vec::new() };
    match topic {
        "knight" => builder.piece(Role::Knight),
        "bishop" => builder.piece(Role::Bishop),
        "rook" => builder.piece(Role::Rook),
        "queen" => builder.piece(Role::Queen),
        "pawn" => builder.pawns(),
        "setup" => builder.setup(),
        "games" => builder.game(),
        _ => builder.piece(Role::King),
    }
    builder.commands
}

struct Builder<'a> {
    dice: Dice<'a>,
    board: Board,
    commands: Vec<Command>,
}

impl Builder<'_> {
    /// A command that would be unfair is left out.
    fn give(&mut self, command: Command) {
        if obey_if_fair(command, &mut self.board) {
            self.commands.push(command);
        }
    }

    fn place(&mut self, side: Side, role: Role, square: Option<Square>) {
        if let Some(square) = square {
            self.give(Command::Place(Piece::new(side, role), square));
        }
    }

    fn place_either(&mut self, role: Role, square: Option<Square>) {
        let side = self.dice.side();
        self.place(side, role, square);
    }

    /// Makes one of the moves from these squares, a capture if it can, and gives where it ended.
    fn advance(&mut self, squares: &[Square]) -> Option<Square> {
        let moves = squares.iter().flat_map(|from| Rules::NO_BONUS.moves_from(&self.board, *from));
        let weighed = |each: Move| (if self.board.at(each.to).is_some() { 12 } else { 1 }, each);
        let Move { from, to, .. } = self.dice.take(&mut moves.map(weighed).collect())?;
        self.give(Command::Move(from, to));
        Some(to)
    }

    /// Tries a move to a square nearby, if that is illegal.
    fn stumble(&mut self, from: Square) {
        if let Some(to) = self.dice.square_near(from, 2)
            && Rules::FULL.find_move(&self.board, from, to).is_none()
        {
            self.give(Command::Move(from, to));
        }
    }

    fn piece(&mut self, role: Role) {
        let square = match self.dice.one_in(3) {
            true => self.dice.square_on_an_edge(),
            false => self.dice.square_in(1..=6, 1..=6),
        };
        self.place_either(role, Some(square));
        self.surround(square, role, role);
        self.explore(square);
    }

    /// Puts pieces of both colours where one that moves as `mover` would meet them.
    fn surround(&mut self, centre: Square, mover: Role, role: Role) {
        for (down, right) in DIRECTIONS {
            let steps = if mover.slides() { self.dice.within(1..=3) } else { 1 };
            let is_in_line = match mover {
                Role::Rook => down == 0 || right == 0,
                Role::Bishop => down != 0 && right != 0,
                _ => true,
            };
            if self.dice.below(6) < if is_in_line && mover != Role::Knight { 4 } else { 1 } {
                self.place_either(role, centre.shifted(down * steps, right * steps));
            }
            // Turned a little, each direction gives one of a knight's moves.
            let (down, right) = match (down, right) {
                (_, 0) | (0, _) => (2 * down + right, 2 * right - down),
                _ => ((3 * down + right) / 2, (3 * right - down) / 2),
            };
            if mover == Role::Knight && self.dice.one_in(2) {
                self.place_either(role, centre.shifted(down, right));
            }
        }
    }

    /// Asks a piece about every square, before and after it moves.
    fn explore(&mut self, mut square: Square) {
        self.give(Command::Moves(square));
        for _ in 0..self.dice.within(1..=2) {
            self.stumble(square);
            square = self.advance(&[square]).unwrap_or(square);
            self.give(Command::Moves(square));
        }
        if self.dice.one_in(2) {
            self.give(Command::Show);
        }
    }

    fn pawns(&mut self) {
        let side = self.dice.side();
        self.pawn(side, 0);
        self.give(Command::Clear);
        let ranks_out = self.dice.within(0..=4);
        self.pawn(side.opponent(), ranks_out);
        if self.dice.one_in(2) {
            self.give(Command::Clear);
            self.promotion();
        }
    }

    fn pawn_square(&mut self, side: Side, ranks_out: i8) -> Square {
        let row = side.pawn_row() + ranks_out * side.forward();
        self.dice.square_in(row..=row, 0..=7)
    }

    /// A pawn with others on the squares that it may, and may not, go to.
    fn pawn(&mut self, side: Side, ranks_out: i8) {
        let square = self.pawn_square(side, ranks_out);
        self.place(side, Role::Pawn, Some(square));
        self.give(Command::Moves(square));
        let ahead = self.dice.within(1..=2);
        for (forward, right) in [(ahead, 0), (1, -1), (1, 1), (-1, self.dice.one_of([-1, 1]))] {
            let colour = if self.dice.one_in(3) { side } else { side.opponent() };
            if !self.dice.one_in(4) {
                self.place(colour, Role::Pawn, square.shifted(forward * side.forward(), right));
            }
        }
        self.give(Command::Moves(square));
        self.stumble(square);
        if let Some(next) = self.advance(&[square]) {
            self.give(Command::Moves(next));
        }
    }

    /// The new queen moves about among pawns, which must stay pawns.
    fn promotion(&mut self) {
        let side = self.dice.side();
        let square = self.pawn_square(side, 5);
        self.place(side, Role::Pawn, Some(square));
        let Some(queen) = self.advance(&[square]) else { return };
        self.surround(queen, Role::Queen, Role::Pawn);
        self.give(Command::Show);
        self.explore(queen);
    }

    fn ask_any(&mut self) {
        let squares: Vec<_> = self.board.pieces().map(|(square, _)| square).collect();
        if let Some(square) = self.dice.pick(&squares) {
            self.give(Command::Moves(square));
        }
    }

    fn turns(&mut self, count: i8) {
        for side in Side::BOTH.into_iter().cycle().take(count as usize) {
            let squares: Vec<_> = self.board.squares_of(side).collect();
            let Some(square) = self.advance(&squares) else { continue };
            match self.dice.below(6) {
                0 => self.give(Command::Moves(square)),
                1 => self.ask_any(),
                2 => self.stumble(square),
                _ => {}
            }
        }
    }

    fn setup(&mut self) {
        self.give(Command::Setup);
        if self.dice.one_in(2) {
            self.turns(3);
            self.give(Command::Setup);
        }
        self.give(Command::Show);
        (0..4).for_each(|_| self.ask_any());
    }

    fn game(&mut self) {
        self.give(Command::Setup);
        let count = self.dice.within(10..=20);
        self.turns(count);
        self.give(Command::Show);
    }
}
