//! One game in play, by a program with some mistakes or none.

use std::io::{self, Write};

use super::board::{self, GHOSTS, Key, NAMES, PACMAN, START, Square};
use super::catalogue::Mistake;
use super::ghosts::step_ghosts;
use super::rules::{self, Tally};
use crate::games::{Console, Mistakes, PlayError};
use crate::rng::Rng;

const INVALID: &str = "Invalid move: Pacman cannot leave the board.";

/// The state of one game.
pub struct Match {
    mistakes: Mistakes,
    draws_grid: bool,
    rng: Rng,
    squares: [Square; 5],
    tally: Tally,
}

impl Match {
    pub fn new(seed: u64, draws_grid: bool, mistakes: Mistakes) -> Self {
        let mut squares = START;
        if mistakes.has(Mistake::GhostStartsElsewhere) {
            squares[GHOSTS.start] = Square { x: 3, y: 4 };
        }
        Self { mistakes, draws_grid, rng: Rng::new(seed), squares, tally: Tally::default() }
    }

    fn has(&self, mistake: Mistake) -> bool {
        self.mistakes.has(mistake)
    }

    pub fn open(&self, output: &mut dyn Write) -> io::Result<()> {
        if !self.has(Mistake::NoInstructions) {
            writeln!(output, "Move Pacman with W (up), A (left), S (down) or D (right).")?;
        }
        if self.has(Mistake::NoStartShown) { Ok(()) } else { self.show(output) }
    }

    /// Whether the key ends the game.
    pub fn obey(&mut self, key: Key, output: &mut dyn Write) -> io::Result<bool> {
        let from = self.squares[PACMAN];
        let target = rules::target(from, key, self.mistakes);
        if rules::is_valid(from, target, self.mistakes) != Some(true) {
            return self.refuse(target, output);
        }
        self.squares[PACMAN] = target;
        self.tally.moves += 1;
        if self.has(Mistake::ValidCalledInvalid) && !matches!(key, Key::Right) {
            writeln!(output, "{INVALID}")?;
        }
        let is_caught = self.has(Mistake::CaughtTooSoon) && self.squares[GHOSTS].contains(&target)
            || self.ghosts_catch_him();
        self.finish_turn(is_caught, output)
    }

    fn refuse(&mut self, target: Square, output: &mut dyn Write) -> io::Result<bool> {
        let message =
            if self.has(Mistake::SilentRefusal) { "You cannot go there." } else { INVALID };
        writeln!(output, "{message}")?;
        self.tally.refusals += 1;
        if self.has(Mistake::RefusalMovesPacman) {
            self.squares[PACMAN] = target;
        }
        if self.has(Mistake::RefusalMovesGhosts) {
            let is_caught = self.ghosts_catch_him();
            return self.finish_turn(is_caught, output);
        }
        Ok(self.has(Mistake::RefusalMovesGhostsUnseen) && self.ghosts_catch_him())
    }

    /// Moves the ghosts, and looks for one on Pacman's square.
    fn ghosts_catch_him(&mut self) -> bool {
        step_ghosts(&mut self.squares, &mut self.rng, self.mistakes);
        let end = GHOSTS.end - usize::from(self.has(Mistake::CatchUnnoticed));
        self.squares[GHOSTS.start..end].contains(&self.squares[PACMAN])
    }

    fn finish_turn(&self, is_caught: bool, output: &mut dyn Write) -> io::Result<bool> {
        if !(is_caught && self.has(Mistake::NoLastPositions)) {
            self.show(output)?;
        }
        Ok(is_caught)
    }

    pub fn end(&self, console: &mut Console<'_>) -> Result<(), PlayError> {
        let words = if self.has(Mistake::NoGameOver) { "The end" } else { "Game over" };
        writeln!(console.output, "{words}! A ghost caught Pacman.")?;
        if let Some(score) = self.tally.score(self.mistakes) {
            writeln!(console.output, "Score: {score}")?;
        }
        if self.has(Mistake::ReadsAfterTheEnd) {
            console.read_line()?;
        }
        Ok(())
    }

    fn show(&self, output: &mut dyn Write) -> io::Result<()> {
        if self.draws_grid {
            writeln!(output, "{}", board::draw(&self.squares.map(Some)).lines().join("\n"))?;
        }
        let printed = self.squares.map(|square| rules::as_printed(square, self.mistakes));
        let mut named = NAMES.iter().zip(printed);
        named.try_for_each(|(name, square)| writeln!(output, "{name}: {square}"))
    }
}
