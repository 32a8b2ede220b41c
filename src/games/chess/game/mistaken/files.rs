//! Mistakes in saving and loading.

use std::mem;

use super::{History, Match, Mistake, Reply, unless};
use crate::games::chess::game::save;
use crate::games::chess::rules::{Position, Side, Square};
use crate::games::{Folder, PlayError};

impl Match {
    pub(super) fn save(&mut self, folder: &mut dyn Folder) -> Result<Reply, PlayError> {
        let position = self.history.now.position;
        let (mut bytes, mut first) = (Vec::new(), None);
        if self.has(Mistake::SaveAppends) {
            bytes = folder.read(save::FILE)?.unwrap_or_default();
            first = self.saved_position(folder)?;
        }
        bytes.extend(self.written(&position).into_bytes());
        folder.write(save::FILE, &bytes)?;
        self.saved = first.or(Some(position));
        Ok(Reply::SAVED)
    }

    fn written(&self, position: &Position) -> String {
        let mut lines: Vec<String> = save::write(position).lines().map(str::to_owned).collect();
        let empty = self.empty_squares();
        for (line, squares) in lines.iter_mut().zip(Square::rows()) {
            let shade =
                |(symbol, square)| position.board.at(square).map_or(empty(square), |_| symbol);
            *line = line.chars().zip(squares).map(shade).collect();
        }
        if let [.., black, white, _] = &mut lines[..] {
            if self.has(Mistake::KingsSavedInWrongOrder) {
                mem::swap(black, white);
            }
            if self.has(Mistake::KingsSavedInLowerCase) {
                black.make_ascii_lowercase();
                white.make_ascii_lowercase();
            }
        }
        lines.join("\n") + "\n"
    }

    fn saved_position(&self, folder: &dyn Folder) -> Result<Option<Position>, PlayError> {
        let Some(Position { mut board, to_move }) = self.saved else {
            return folder.read(save::FILE)?.map(|bytes| save::read(&bytes)).transpose();
        };
        unless(self.marks_left_squares(), "they load squares that they drew wrongly")?;
        board.forget_moves();
        Ok(Some(Position { board, to_move }))
    }

    pub(super) fn load(&mut self, folder: &dyn Folder) -> Result<Reply, PlayError> {
        let Some(mut position) = self.saved_position(folder)? else {
            return Ok(Reply::NO_SAVED_GAME);
        };
        if self.has(Mistake::WhiteMovesAfterLoad) {
            position.to_move = Side::White;
        } else if self.has(Mistake::LoadKeepsTheTurn) {
            position.to_move = self.to_move();
        }
        let History { mut past, now, undone } =
            mem::replace(&mut self.history, History::new(position));
        if self.has(Mistake::LoadKeepsLostUnits) {
            self.history.now.lost.clone_from(&now.lost);
        }
        if self.has(Mistake::LoadCanBeUndone) {
            past.push(now);
            self.history.past = past;
        } else if self.has(Mistake::LoadKeepsHistory) {
            (self.history.past, self.history.undone) = (past, undone);
        }
        Ok(Reply::Screen)
    }
}
