//! A whole game, read once.

use super::printout::{Instructions, Printout};
use crate::games::Playthrough;
use crate::games::pacman::board::Key;

/// What a program printed in one game, read turn by turn.
pub struct GameLog {
    pub(super) opening: Printout,
    /// The keys that the opening does not tell the player about.
    pub(super) unnamed_keys: Vec<&'static str>,
    pub(super) turns: Vec<(Key, Printout)>,
    /// Whether the program ended by itself. Otherwise the script ran out.
    pub(super) has_ended: bool,
}

impl GameLog {
    pub fn read(playthrough: &Playthrough<'_>) -> Self {
        let opening = Printout::read(playthrough.opening, &Instructions::default());
        let instructions = Instructions::new(&opening);
        // Other keys are the student's own, so nothing can be said of what follows one.
        let read = |(line, printed): &(&[u8], &[u8])| {
            Some((Key::parse(line)?, Printout::read(printed, &instructions)))
        };
        let turns: Vec<_> = playthrough.turns.iter().map_while(read).collect();
        let has_ended = !playthrough.wanted_more && turns.len() == playthrough.turns.len();
        Self { unnamed_keys: unnamed_keys(&opening), opening, turns, has_ended }
    }
}

/// A key is named by its letter standing alone, or by `WASD`.
fn unnamed_keys(opening: &Printout) -> Vec<&'static str> {
    let text = opening.lines.join("\n").to_ascii_uppercase();
    let stands_alone =
        |letter: &str| text.split(|c: char| !c.is_ascii_alphanumeric()).any(|word| word == letter);
    let letters = Key::ALL.map(Key::letter).into_iter();
    letters.filter(|letter| !text.contains("WASD") && !stands_alone(letter)).collect()
}
