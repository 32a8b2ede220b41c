//! Whether a program with just some mistakes could have played a game.
//!
//! With no mistakes this accepts exactly the games that the referee does. A mistake that always
//! shows is ruled out by a turn that is right. One that shows by chance only excuses what it can
//! cause, and as little more as possible, so that another bug cannot hide behind its name.

mod ghosts;

use super::log::GameLog;
use super::printout::{Mention, Printout};
use crate::games::Mistakes;
use crate::games::pacman::board::{GHOSTS, Key, PACMAN, Positions, START, Square};
use crate::games::pacman::catalogue::Mistake;
use crate::games::pacman::rules::{self, Tally};
use ghosts::Ghosts;

impl GameLog {
    /// The first turn, 0 being the opening, that such a program could not have played.
    pub fn contradiction(&self, mistakes: Mistakes) -> Option<usize> {
        let Some(mut suspect) = Suspect::opening(self, mistakes) else { return Some(0) };
        for (number, (key, printout)) in (1..).zip(&self.turns) {
            let is_final = self.has_ended && number == self.turns.len();
            match suspect.turn(*key, printout, is_final) {
                Some(Next::PlaysOn) if !is_final => {}
                Some(Next::Ends) if suspect.ends(printout, is_final, &self.turns[number..]) => {
                    return (!suspect.ghosts.are_random_enough()).then_some(number);
                }
                _ => return Some(number),
            }
        }
        (self.has_ended || !suspect.ghosts.are_random_enough()).then_some(self.turns.len())
    }
}

enum Next {
    PlaysOn,
    Ends,
}

/// `None`, here and below, is something that the suspected program could not have done.
fn require(is_possible: bool) -> Option<()> {
    is_possible.then_some(())
}

fn all_five(positions: Positions) -> Option<[Square; 5]> {
    let [a, b, c, d, e] = positions;
    Some([a?, b?, c?, d?, e?])
}

/// A program with just these mistakes, followed through a game.
struct Suspect {
    mistakes: Mistakes,
    /// The squares as last shown, or as the mistakes must have changed them since.
    squares: [Square; 5],
    tally: Tally,
    ghosts: Ghosts,
    /// The ghosts whose catch has gone unnoticed.
    overlooked: [bool; 5],
}

impl Suspect {
    fn opening(game: &GameLog, mistakes: Mistakes) -> Option<Self> {
        let (tally, ghosts) = (Tally::default(), Ghosts::new(mistakes));
        let mut suspect = Self { mistakes, squares: START, tally, ghosts, overlooked: [false; 5] };
        require(game.unnamed_keys.is_empty() != suspect.has(Mistake::NoInstructions))?;
        let shown = suspect.shown(&game.opening);
        if suspect.has(Mistake::NoStartShown) {
            return (shown == [None; 5]).then_some(suspect);
        }
        let squares = all_five(shown)?;
        let is_apart = |ghost: usize| !squares[..ghost].contains(&squares[ghost]);
        require(squares[PACMAN] == START[PACMAN])?;
        require(GHOSTS.into_iter().all(|ghost| squares[ghost].is_on_board() && is_apart(ghost)))?;
        require((squares != START) == suspect.has(Mistake::GhostStartsElsewhere))?;
        suspect.squares = squares;
        Some(suspect)
    }

    fn has(&self, mistake: Mistake) -> bool {
        self.mistakes.has(mistake)
    }

    fn shown(&self, printout: &Printout) -> Positions {
        printout.positions.map(|square| Some(rules::as_printed(square?, self.mistakes)))
    }

    fn turn(&mut self, key: Key, printout: &Printout, is_final: bool) -> Option<Next> {
        let (before, shown) = (self.squares, self.shown(printout));
        let target = rules::target(before[PACMAN], key, self.mistakes);
        let is_valid = rules::is_valid(before[PACMAN], target, self.mistakes);
        if is_valid.unwrap_or(shown[PACMAN] == Some(target)) {
            // A closing summary may count the invalid moves.
            let is_called_invalid = printout.invalid == Mention::Announced && !is_final;
            require(!is_called_invalid || self.has(Mistake::ValidCalledInvalid))?;
            self.tally.moves += 1;
            self.squares[PACMAN] = target;
            let is_too_soon = self.has(Mistake::CaughtTooSoon)
                && if self.ghosts.are_unseen { is_final } else { before[GHOSTS].contains(&target) };
            if is_too_soon {
                // Programs differ in whether they move the ghosts first, and in what they print.
                let is_still = shows_only(shown, self.squares);
                require(is_still || self.follow_ghosts(shown).is_some())?;
                return Some(Next::Ends);
            }
            return self.finish_turn(printout, is_final);
        }
        require((printout.invalid == Mention::Absent) == self.has(Mistake::SilentRefusal))?;
        self.tally.refusals += 1;
        if self.has(Mistake::RefusalMovesPacman) {
            self.squares[PACMAN] = target;
        }
        if self.has(Mistake::RefusalMovesGhosts) {
            return self.finish_turn(printout, is_final);
        }
        require(shows_only(shown, self.squares))?;
        self.ghosts.are_unseen |= self.has(Mistake::RefusalMovesGhostsUnseen);
        let is_over = self.ghosts.are_unseen && seems_over(printout, is_final);
        Some(if is_over { Next::Ends } else { Next::PlaysOn })
    }

    /// The ghosts' moves, the positions and the catch.
    fn finish_turn(&mut self, printout: &Printout, is_final: bool) -> Option<Next> {
        let shown = self.shown(printout);
        if self.has(Mistake::NoLastPositions) && shown.contains(&None) {
            require(shows_only(shown, self.squares) && self.ghosts.could_catch(&self.squares))?;
            // With neither, this would be any program that stops.
            require(printout.game_over != Mention::Absent || printout.score.is_some())?;
            return Some(Next::Ends);
        }
        self.follow_ghosts(shown)?;
        let squares = self.squares;
        let mut catchers = GHOSTS.filter(|ghost| squares[*ghost] == squares[PACMAN]).peekable();
        if catchers.peek().is_none() {
            return (printout.game_over != Mention::Announced).then_some(Next::PlaysOn);
        }
        if self.has(Mistake::CatchUnnoticed) && !seems_over(printout, is_final) {
            catchers.for_each(|ghost| self.overlooked[ghost] = true);
            return Some(Next::PlaysOn);
        }
        let is_noticed = catchers.any(|ghost| !self.overlooked[ghost]);
        (is_noticed && !self.has(Mistake::NoLastPositions)).then_some(Next::Ends)
    }

    fn follow_ghosts(&mut self, shown: Positions) -> Option<()> {
        let after = all_five(shown).filter(|after| after[PACMAN] == self.squares[PACMAN])?;
        self.ghosts.follow(&self.squares, &after)?;
        self.squares = after;
        Some(())
    }

    /// Whether the turn on which the program took Pacman to be caught ends as it would end it.
    fn ends(&self, printout: &Printout, is_final: bool, later: &[(Key, Printout)]) -> bool {
        let is_said = printout.game_over != Mention::Absent;
        let is_quiet = |(_, each): &(Key, Printout)| {
            each.positions == [None; 5] && each.game_over == Mention::Absent
        };
        // A program that says nothing and plays on has missed the catch, which is another mistake.
        let has_stopped = seems_over(printout, is_final) || later.iter().all(is_quiet);
        has_stopped
            && is_said != self.has(Mistake::NoGameOver)
            && is_final != self.has(Mistake::ReadsAfterTheEnd)
            && printout.score == self.tally.score(self.mistakes)
    }
}

/// Whether whoever is shown is on their square.
fn shows_only(shown: Positions, squares: [Square; 5]) -> bool {
    shown.into_iter().zip(squares).all(|(shown, square)| shown.is_none_or(|each| each == square))
}

fn seems_over(printout: &Printout, is_final: bool) -> bool {
    is_final || printout.game_over == Mention::Announced
}
