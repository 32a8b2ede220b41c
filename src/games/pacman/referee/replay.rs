//! Follows a game to its end: Pacman's moves, the refusals, the catch and the score.

use super::aspect::{self, Asked, Ruling};
use super::ghosts::{self, Displacements};
use super::log::GameLog;
use super::opening;
use super::printout::Mention;
use super::turn::Turn;
use crate::games::Feedback;
use crate::games::pacman::board::{GHOSTS, PACMAN, Positions, START, Square};
use crate::text::count;

/// The first broken rule, and the turn on which it was broken.
pub struct Fault {
    pub turn: usize,
    pub feedback: Feedback,
}

/// What the referee knows of a game so far.
pub struct Replay<'a> {
    asked: Asked<'a>,
    turn: usize,
    positions: Positions,
    /// Where Pacman is if the keys refused since he was last shown moved him all the same.
    unseen_pacman: Square,
    /// The keys that were valid, and those that the program took as moves.
    valid_keys: usize,
    moves: usize,
    displacements: Displacements,
    first_wrong_refusal: Option<Feedback>,
    /// Counts against the score unless the game comes to an end that shows one.
    score_in_doubt: Ruling,
}

impl<'a> Replay<'a> {
    pub fn first_fault(game: &GameLog, mut start: Positions, asked: Asked<'a>) -> Option<Fault> {
        let mut replay = Self {
            asked,
            turn: 0,
            unseen_pacman: *start[PACMAN].get_or_insert(START[PACMAN]),
            positions: start,
            valid_keys: 0,
            moves: 0,
            displacements: Displacements::default(),
            first_wrong_refusal: None,
            score_in_doubt: Ok(()),
        };
        let feedback = replay.follow(game).err()?;
        Some(Fault { turn: replay.turn, feedback })
    }

    fn follow(&mut self, game: &GameLog) -> Ruling {
        for played in &game.turns {
            self.turn += 1;
            let is_final = game.has_ended && self.turn == game.turns.len();
            let turn = Turn::new(self.turn, played, self.positions, is_final);
            self.valid_keys += usize::from(turn.target.is_on_board());
            self.moves += usize::from(turn.is_move);
            self.judge_refusal(&turn)?;
            if turn.is_move {
                self.judge_printing(&turn)?;
                self.judge_pacman(&turn)?;
                ghosts::judge_move(&turn, self.asked)?;
                self.displacements.record(&turn.before, &turn.after);
            }
            self.positions = turn.after;
            self.unseen_pacman =
                turn.printout.positions[PACMAN].unwrap_or(self.unseen_pacman.step(turn.key));
            self.judge_catch(&turn)?;
            let is_told_of_catch =
                turn.catcher().is_some() && turn.printout.game_over >= Mention::InPrompt;
            if is_final || is_told_of_catch {
                self.judge_score(&turn)?;
                return self.displacements.judge(self.asked);
            }
        }
        if self.moves == 0 {
            self.judge_game_without_moves(game)?;
        }
        self.score_in_doubt.clone()?;
        self.displacements.judge(self.asked)
    }

    fn judge_refusal(&mut self, turn: &Turn<'_>) -> Ruling {
        let Turn { from, target, .. } = turn;
        let is_valid = target.is_on_board();
        if is_valid && !turn.is_move {
            let what = format!(
                "your program refused the move as invalid, but Pacman may go from {from} to \
                 {target}, which is on the board."
            );
            let feedback = || turn.drawn_and_quoted("valid move refused", &what);
            self.first_wrong_refusal.get_or_insert_with(feedback);
            self.asked.fault(&[aspect::INVALID], feedback)?;
            if self.unseen_pacman.step(turn.key).is_on_board() {
                self.asked.fault(&[aspect::PACMAN], feedback)?;
            }
            return Ok(());
        }
        let feedback = match (is_valid, turn.printout.invalid, turn.first_to_move()) {
            // A closing summary may count the invalid moves.
            (true, Mention::Announced, _) if !turn.is_final => turn.drawn_and_quoted(
                "valid move called invalid",
                &format!(
                    "your program printed \"invalid\", but the move from {from} to {target} is \
                     valid."
                ),
            ),
            (false, Mention::Absent, _) => turn.drawn_and_quoted(
                "invalid move not refused",
                &format!(
                    "the move from {from} to {target} would take Pacman off the board, but your \
                     program printed no line with \"invalid\"."
                ),
            ),
            (false, _, Some((name, old, new))) => turn.drawn(
                "moved after a refusal",
                &format!(
                    "the move was invalid, so nobody may move, but {name} went from {old} to \
                     {new}."
                ),
            ),
            _ => return Ok(()),
        };
        self.asked.fault(&[aspect::INVALID], || feedback)
    }

    fn judge_printing(&mut self, turn: &Turn<'_>) -> Ruling {
        let printed = &turn.printout.positions;
        let feedback = || turn.unprinted_positions();
        if !printed.contains(&None) {
            return Ok(());
        }
        // If only the last positions are left out, earlier turns show the other rules at work.
        if turn.claims_a_catch() && self.moves > 1 {
            return self.asked.fault(&[aspect::POSITIONS, aspect::GAME_OVER], feedback);
        }
        if printed[PACMAN].is_none() {
            self.asked.fault(aspect::NEEDING_PACMAN, feedback)?;
        }
        if printed[GHOSTS].contains(&None) {
            self.asked.fault(aspect::NEEDING_GHOSTS, feedback)?;
            if self.score_in_doubt.is_ok() {
                self.score_in_doubt = self.asked.fault(&[aspect::SCORE], feedback);
            }
        }
        Ok(())
    }

    fn judge_pacman(&self, turn: &Turn<'_>) -> Ruling {
        let Turn { from, target, .. } = *turn;
        let printed = turn.printout.positions[PACMAN];
        let Some(square) = printed.filter(|square| *square != target && target.is_on_board())
        else {
            return Ok(());
        };
        let went = format!("Pacman should go from {from} to {target}, but he is at {square}");
        if square == self.unseen_pacman.step(turn.key) {
            let what = format!("{went}: the invalid move before this one seems to have moved him.");
            self.asked.fault(&[aspect::INVALID], || turn.drawn("moved after a refusal", &what))
        } else {
            self.asked.fault(&[aspect::PACMAN], || turn.drawn("wrong move", &format!("{went}.")))
        }
    }

    fn judge_catch(&mut self, turn: &Turn<'_>) -> Ruling {
        let Some((ghost, square)) = turn.catcher() else { return self.judge_escape(turn) };
        if self.score_in_doubt.is_ok() {
            self.score_in_doubt = self.judge_score(turn);
        }
        let caught = format!("{ghost} caught Pacman at {square}, but your program");
        let feedback = match (turn.printout.game_over, turn.is_final) {
            (Mention::Absent, true) => turn.drawn_and_quoted(
                "no game over",
                &format!("{caught} did not print \"game over\"."),
            ),
            (_, true) => return Ok(()),
            (Mention::Absent | Mention::InInstructions, false) => {
                turn.drawn("catch missed", &format!("{caught} played on. The game must end there."))
            }
            (_, false) => turn.drawn_and_quoted(
                "no exit",
                &format!("{caught} asked for more input after \"game over\". It must exit."),
            ),
        };
        self.asked.fault(&[aspect::GAME_OVER], || feedback)
    }

    /// A turn after which no ghost was shown on Pacman's square.
    fn judge_escape(&self, turn: &Turn<'_>) -> Ruling {
        let is_all_shown = !turn.after.contains(&None);
        if turn.claims_a_catch() && !is_all_shown && self.moves > 1 {
            // The catch may be real, and the missing positions have been charged for.
            Ok(())
        } else if turn.claims_a_catch() && is_all_shown && turn.steps_where_a_ghost_was() {
            // A mistake in this one rule, after a game that was played in earnest.
            let what = "your program ended the game, but the ghost had left the square that Pacman \
                        stepped onto. Look for a catch only after the ghosts have moved.";
            self.asked.fault(&[aspect::GAME_OVER], || turn.drawn("caught too soon", what))
        } else if turn.is_final {
            let what = "your program ended, but it had shown no ghost on Pacman's square. The game \
                        must go on until he is caught.";
            let feedback = if turn.is_move && is_all_shown { Turn::drawn } else { Turn::quoted };
            self.asked.fault(aspect::NEEDING_PLAY, || feedback(turn, "ended early", what))
        } else if turn.is_move && turn.printout.game_over == Mention::Announced {
            let what = "your program printed \"game over\", but no ghost is on Pacman's square.";
            self.asked.fault(&[aspect::GAME_OVER], || turn.drawn("false game over", what))
        } else {
            Ok(())
        }
    }

    fn judge_score(&self, turn: &Turn<'_>) -> Ruling {
        let moves = count(self.valid_keys, "valid move");
        // The counts differ only after a wrong refusal or a missing one, which is another fault.
        let is_right =
            |score| [self.valid_keys, self.moves].map(i64::try_from).contains(&Ok(score));
        let (kind, printed) = match turn.printout.score {
            Some(score) if is_right(score) => return Ok(()),
            Some(score) => ("wrong score", format!("a score of {score}")),
            None => ("no score", "no score in that form".to_owned()),
        };
        self.asked.fault(&[aspect::SCORE], || {
            let what = format!(
                "the game is over after {moves}, so your program must print \"Score: {}\", but it \
                 printed {printed}.",
                self.valid_keys
            );
            turn.quoted(kind, &what)
        })
    }

    /// No move was judged, which must not pass for having got every move right.
    fn judge_game_without_moves(&self, game: &GameLog) -> Ruling {
        if game.has_ended {
            self.asked.fault(aspect::NEEDING_PLAY, || {
                let sentence = "Your program ended without reading a key. The game must go on \
                                until a ghost catches Pacman.";
                opening::quoting(&game.opening, "ended early", sentence.into())
            })?;
        }
        if let Some(feedback) = &self.first_wrong_refusal {
            self.asked.fault(aspect::NEEDING_PLAY, || feedback.clone())?;
        }
        // Refusals need no positions, and those in this game have been judged.
        let has_refused = !game.turns.is_empty();
        let unjudged = aspect::NEEDING_PLAY.iter().copied();
        let unjudged = unjudged.filter(|each| *each != aspect::INVALID || !has_refused);
        let mut printouts = game.turns.iter().map(|(_, each)| each).chain([&game.opening]);
        if printouts.all(|printout| printout.positions == [None; 5]) {
            self.asked.fault(&unjudged.collect::<Vec<_>>(), || {
                let sentence = "Your program printed no position in the form \"Pacman: (x,y)\", \
                                so the game cannot be checked.";
                opening::quoting(&game.opening, "positions not printed", sentence.into())
            })?;
        }
        Ok(())
    }
}
