//! Mistakes in the loop over the moves, and in what is printed during and after it.

use std::io::{self, Write};

use super::{Mover, Rules};
use crate::games::sokoban::board::Square;
use crate::games::sokoban::catalogue::{Habit, Mistake::*};
use crate::games::sokoban::level::{Direction, Level};

/// What a program remembers from one move to the next.
pub struct Turns {
    rules: Rules,
    last_key: Option<Direction>,
    has_stopped: bool,
}

impl Rules {
    pub fn start(self, level: &Level, output: &mut dyn Write) -> io::Result<Turns> {
        if self.has(BoardAtStart) {
            self.draw(level, output)?;
        }
        let sees_it_solved = level.is_solved() && !self.has(Habit::StartNotChecked);
        let has_stopped = self.has(MovesIgnored) || (self.has(StopsOnceSolved) && sees_it_solved);
        Ok(Turns { rules: self, last_key: None, has_stopped })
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
        let is_box = stopped == Mover::Box && !self.has(WallMessageForBox);
        let who = if is_box { "Box blocked" } else { "Wall" };
        let at =
            if self.has(column_first) { Square { row: at.column, column: at.row } } else { at };
        format!("{who} moving {letter} at {at}!\n")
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
        let (rules, before) = (self.rules, *level);
        let is_first = self.last_key.replace(key).is_none();
        if self.has_stopped || (is_first && rules.has(FirstMoveSkipped)) {
            return Ok(());
        }
        let direction = rules.direction(key);
        let outcome = rules.step(level, direction);
        if let Err(stopped) = outcome {
            output.write_all(rules.message(stopped, key, before.player).as_bytes())?;
        }
        let is_pushed = level.the_box != before.the_box;
        if is_pushed && rules.has(PlayerStaysBehind) {
            level.player = before.player;
        } else if outcome == Err(Mover::Box) && rules.has(PlayerClimbsBox) {
            level.player = direction.step_from(before.player);
        }
        self.has_stopped = (is_pushed && level.is_solved() && rules.has(StopsOnceSolved))
            || (outcome == Err(Mover::Player) && rules.has(StopsAtWall));
        if rules.has(BoardAfterEachMove) { rules.draw(level, output) } else { Ok(()) }
    }

    /// By the handout: draws the board, and congratulates if the level is solved.
    pub fn finish(mut self, level: &mut Level, output: &mut dyn Write) -> io::Result<()> {
        let rules = self.rules;
        let stray_key =
            if rules.has(Habit::StaleDirection) { self.last_key } else { Some(Direction::Right) };
        if rules.has(EndIsAMove)
            && let Some(key) = stray_key
        {
            self.play(level, key, output)?;
        }
        let mut praise = String::new();
        if rules.is_solved(level) && !rules.has(NeverCongratulates) {
            praise += if rules.has(NoBlankLineAfterBoard) { "" } else { "\n" };
            let number = if rules.has(AlwaysLevelOne) { 1 } else { level.board.pattern };
            praise += &format!("Congratulations, you have solved level {number}!\n");
        }
        let (before, after) =
            if rules.has(CongratulatesFirst) { (&*praise, "") } else { ("", &*praise) };
        write!(output, "{before}{}", if rules.has(BlankLineBeforeBoard) { "\n" } else { "" })?;
        if !rules.has(BoardAfterEachMove) && !rules.has(BoardNeverDrawn) {
            rules.draw(level, output)?;
        }
        output.write_all(after.as_bytes())
    }
}
