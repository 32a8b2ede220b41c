//! Three assignments over one set of rules. `chess` is a whole game at the console, `chess-pieces`
//! is the pieces alone behind a driver, and `chess-any-layout` is a game in any wording.

mod column;
mod dice;
mod game;
mod layout;
mod pieces;
mod rules;

pub use layout::GAME as ANY_LAYOUT;

use super::{Console, Game, Illustration, PlayError};
use rules::Rules;

pub const GAME: Game = Game {
    illustrate: Some(game::illustrate),
    forgive: Some(game::forgive),
    model: Some(&game::Chess),
    ..Game::new("chess", play)
};
pub const PIECES: Game = Game {
    illustrate: Some(|input, right, given| {
        pieces::illustrate(input, right, given).map(Illustration::Drawn)
    }),
    model: Some(&pieces::Pieces),
    ..Game::new("chess-pieces", play_pieces)
};

pub fn play(console: &mut Console<'_>) -> Result<(), PlayError> {
    game::play(console, Rules::FULL)
}

pub fn play_pieces(console: &mut Console<'_>) -> Result<(), PlayError> {
    pieces::play(console, Rules::FULL)
}

/// Each game with one or both bonus features off, to show that no required case depends on them.
#[cfg(test)]
pub const WITHOUT_BONUS: &[(&str, super::Play)] = &[
    ("chess", |console| game::play(console, Rules::NO_BONUS)),
    ("chess", |console| game::play(console, Rules::NO_CASTLING)),
    ("chess", |console| game::play(console, Rules::NO_EN_PASSANT)),
    ("chess-any-layout", |console| game::play(console, Rules::NO_BONUS)),
    ("chess-pieces", |console| pieces::play(console, Rules::NO_BONUS)),
    ("chess-pieces", |console| pieces::play(console, Rules::NO_CASTLING)),
    ("chess-pieces", |console| pieces::play(console, Rules::NO_EN_PASSANT)),
];
