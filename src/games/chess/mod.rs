//! The two chess assignments, over one set of rules: `chess`, a whole game at the console, and
//! `chess-pieces`, the pieces alone behind a driver.

mod column;
mod dice;
mod game;
mod layout;
mod pieces;
mod rules;
#[cfg(test)]
mod tests;

pub use game::{forgive, illustrate};
pub use layout::GAME as ANY_LAYOUT;
pub use pieces::illustrate as illustrate_pieces;

use super::{Console, Game, PlayError};
use rules::Rules;

pub const GAME: Game = Game {
    illustrate: Some(illustrate),
    forgive: Some(forgive),
    model: Some(&game::Chess),
    ..Game::new("chess", play)
};
pub const PIECES: Game = Game {
    illustrate: Some(|input, expected, actual| {
        illustrate_pieces(input, expected, actual).map(super::Illustration::Drawn)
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
pub const VARIANTS: &[(&str, super::Play)] = &[
    ("chess", |console| game::play(console, Rules::NO_BONUS)),
    ("chess", |console| game::play(console, Rules::NO_CASTLING)),
    ("chess", |console| game::play(console, Rules::NO_EN_PASSANT)),
    ("chess-any-layout", |console| game::play(console, Rules::NO_BONUS)),
    ("chess-pieces", |console| pieces::play(console, Rules::NO_BONUS)),
    ("chess-pieces", |console| pieces::play(console, Rules::NO_CASTLING)),
    ("chess-pieces", |console| pieces::play(console, Rules::NO_EN_PASSANT)),
];
