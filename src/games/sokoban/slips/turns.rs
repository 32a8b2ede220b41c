//! Mistakes in the loop over the moves, and in what is printed during and after it.

use std::io::{self, Write};

use super::Slips;
use super::habits::Habit;
use crate::games::sokoban::board::Square;
use crate::games::sokoban::catalogue::Mistake::*;
use crate::games::sokoban::level::{Direction, Level};
use crate::games::sokoban::rules::{self, Mover};

pub struct Turns {
    slips: Slips,
    last_key: Option<Direction>,
    has_stopped: bool,
}

impl Slips {
    pub fn start(self, level: &Level, output: &mut dyn Write) -> io::Result<Turns> {
        if self.has(BoardAtStart) {
            rules::draw(level, self, output)?;
        }
        let has_stopped = self.has(MovesIgnored)
            || (self.has(StopsOnceSolved)
                && level.is_solved()
                && !self.has(Habit::StartNotChecked));
        Ok(Turns { slips: self, last_key: None, has_stopped })
    }

    fn direction(self, key: Direction) -> Direction {
        let swaps = match key {
            Direction::Up | Direction::Down => UpAndDownSwapped,
            Direction::Left | Direction::Right => LeftAndRightSwapped,
        };
        if self.has(swaps) { key.opposite() } else { key }
    }

    fn message(self, stopped: Mover, key: Direction, player: Square) -> String {
        let direction = self.direction(key);
        let ahead = direction.step_from(player);
        let (at, silent, column_first) = match stopped {
            Mover::Player if self.has(WallMessageGivesWall) => {
                (ahead, NoWallMessage, WallMessageColumnFirst)
            }
            Mover::Player => (player, NoWallMessage, WallMessageColumnFirst),
            Mover::Box if self.has(BoxMessageGivesBox) => {
                (ahead, NoBoxMessage, BoxMessageColumnFirst)
            }
            Mover::Box if self.has(BoxMessageGivesWall) => {
                (direction.step_from(ahead), NoBoxMessage, BoxMessageColumnFirst)
            }
            Mover::Box => (player, NoBoxMessage, BoxMessageColumnFirst),
        };
        if self.has(silent) {
            return String::new();
        }
        let letter = match () {
            () if self.has(NumberForLetter) => (b'0' + key as u8).into(),
            () if self.has(Habit::LetterOfDirection) => direction.letter(),
            () => key.letter(),
        };
        rules::message(
            if self.has(WallMessageForBox) { Mover::Player } else { stopped },
            letter,
            if self.has(column_first) { Square { row: at.column, column: at.row } } else { at },
        )
    }
}

impl Turns {
    /// By the handout: makes the move, and says so if it is blocked.
    pub fn play(
        &mut self,
        level: &mut Level,
        key: Direction,
        output: &mut dyn Write,
    ) -> io::Result<()> {
        let (slips, before) = (self.slips, *level);
        let is_first = self.last_key.replace(key).is_none();
        if self.has_stopped || (is_first && slips.has(FirstMoveSkipped)) {
            return Ok(());
        }
        let direction = slips.direction(key);
        let outcome = rules::step(level, direction, slips);
        if let Err(stopped) = outcome {
            output.write_all(slips.message(stopped, key, before.player).as_bytes())?;
        }
        let is_pushed = level.the_box != before.the_box;
        if is_pushed && slips.has(PlayerStaysBehind) {
            level.player = before.player;
        } else if outcome == Err(Mover::Box) && slips.has(PlayerClimbsBox) {
            level.player = direction.step_from(before.player);
        }
        self.has_stopped = (is_pushed && level.is_solved() && slips.has(StopsOnceSolved))
            || (outcome == Err(Mover::Player) && slips.has(StopsAtWall));
        if slips.has(BoardAfterEachMove) { rules::draw(level, slips, output) } else { Ok(()) }
    }

    /// By the handout: draws the board, and congratulates if the level is solved.
    pub fn finish(mut self, level: &mut Level, output: &mut dyn Write) -> io::Result<()> {
        let slips = self.slips;
        let stray_key =
            if slips.has(Habit::StaleDirection) { self.last_key } else { Some(Direction::Right) };
        if let Some(key) = stray_key.filter(|_| slips.has(EndIsAMove)) {
            self.play(level, key, output)?;
        }
        let mut praise = String::new();
        if slips.is_solved(level) && !slips.has(NeverCongratulates) {
            praise += if slips.has(NoBlankLineAfterBoard) { "" } else { "\n" };
            praise += &rules::congratulations(if slips.has(AlwaysLevelOne) {
                1
            } else {
                level.board.pattern
            });
        }
        let (before, after) =
            if slips.has(CongratulatesFirst) { (&*praise, "") } else { ("", &*praise) };
        write!(output, "{before}{}", if slips.has(BlankLineBeforeBoard) { "\n" } else { "" })?;
        if !slips.has(BoardAfterEachMove) && !slips.has(BoardNeverDrawn) {
            rules::draw(level, slips, output)?;
        }
        output.write_all(after.as_bytes())
    }
}
