//! `chess-any-layout`: the rules of chess, graded from the boards that any program prints.
//!
//! Cases are written for the reference of `chess`. `probe` finds a program's dialect, `observe`
//! types a case in it, `frame` reads the boards, and `ruling` compares them. Before a
//! step fails, `doubt` asks whether the dialect could be to blame.

mod conversation;
mod description;
mod dialect;
mod doubt;
mod feedback;
mod frame;
mod hints;
mod legend;
mod model;
mod observe;
mod probe;
mod reference;
mod row;
mod ruling;
mod screen;
#[cfg(test)]
mod tests;
mod words;

use crate::games::Game;

pub const GAME: Game = Game {
    interpret: Some(probe::interpret),
    model: Some(&model::AnyLayout),
    ..Game::new("chess-any-layout", super::play)
};
