//! `chess-any-layout`: the rules of chess, graded from the boards that any program prints.
//!
//! Cases are written for the reference of `chess`. `probe` finds a program's [`manner::Manner`],
//! `observe` types a case in it, `frame` reads the boards, and `ruling` compares them.

mod course;
mod description;
mod feedback;
mod frame;
mod hints;
mod legend;
mod manner;
mod model;
mod observe;
mod probe;
mod row;
mod ruling;
mod screen;
mod talk;
#[cfg(test)]
mod tests;
mod words;

use crate::games::Game;

pub const GAME: Game = Game {
    interpret: Some(probe::interpret),
    model: Some(&model::LayoutLab),
    ..Game::new("chess-any-layout", super::play)
};
