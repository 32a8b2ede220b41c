//! Finds what to type for each piece that a pawn can become. The sides are probed apart, since
//! many programs want the letter in the case of its owner.

use super::Probe;
use crate::games::RunEnd;
use crate::games::chess::layout::dialect::Promotion;
use crate::games::chess::layout::reference::{EMPTY, Reference};
use crate::games::chess::layout::ruling::{Seen, first_wrong};
use crate::games::chess::layout::words::{self, in_each_case};

/// For White and for Black: the moves up to a promotion, its square, and the move after it.
const GAMES: [(&str, usize, &str); 2] = [
    ("a2a4 b8c6 a4a5 h7h6 a5a6 h6h5 a6b7 h5h4 b7b8", 0o01, "e7e6"),
    ("g1f3 h7h5 a2a3 h5h4 a3a4 h4h3 a4a5 h3g2 b2b3 g2g1", 0o76, "e2e3"),
];
/// The reference's letter, other letters, and names.
const ROLES: [(u8, &[&str], &[&str]); 4] = [
    (b'q', &[], &["queen"]),
    (b'r', &[], &["rook", "rock", "castle"]),
    (b'b', &[], &["bishop"]),
    (b'n', &["k", "h"], &["knight", "horse"]),
];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Effect {
    /// The pawn stayed, or the next move was not taken as one.
    None,
    AnotherPiece,
    WrongSide,
    Right,
}

struct Trial {
    effect: Effect,
    /// What it said to the move that it does not usually say.
    said: String,
    run_end: RunEnd,
    is_late: bool,
}

impl Probe<'_> {
    /// `None` if the game goes wrong before the promotion.
    fn try_promotion(&self, side: usize, piece: u8, spelling: &Promotion) -> Option<Trial> {
        let (game, square, next) = GAMES[side];
        let letter = char::from(piece.to_ascii_lowercase());
        let steps = Reference::steps_of(&format!("{game}{letter} {next}"));
        let at = steps.len().checked_sub(2)?;
        let mut dialect = self.dialect.clone();
        dialect.typing.is_promotion_late = false;
        dialect.typing.promotions.insert(piece, spelling.clone());
        let observed = dialect.observe(self.program, &steps, None);
        if first_wrong(&steps[..at], &observed.seen).is_some() {
            return None;
        }
        let wanted = &steps[at + 1].after;
        let effect = match observed.seen.get(at + 1) {
            Some(Seen::Shown(board, _))
                if (0..64).all(|at| at == square || board[at] == wanted[at]) =>
            {
                match board[square] {
                    given if given == piece => Effect::Right,
                    given if given.eq_ignore_ascii_case(&piece) => Effect::WrongSide,
                    EMPTY => Effect::None,
                    _ => Effect::AnotherPiece,
                }
            }
            _ => Effect::None,
        };
        let said = observed.reply(at).map(|reply| dialect.usual.without(&reply.text).join("\n"));
        let prompt = observed.reply(at).map_or("", |reply| &reply.text);
        let said = said.filter(|said| asks(said)).map_or(String::new(), |_| prompt.to_owned());
        let is_late = effect == Effect::Right && !observed.seen[at].is_right(&steps[at]);
        Some(Trial { effect, said, run_end: observed.run.end, is_late })
    }

    /// The ways to ask for a piece, the likeliest first. `bare` is what the move does alone.
    fn spellings(&self, role: usize, piece: u8, bare: &Trial) -> Vec<Promotion> {
        let (letter, others, names) = ROLES[role];
        if let Some(given) = &self.hints.promotion {
            let each = || {
                words::distinct(
                    [vec![given.0[role].clone()], in_each_case(&given.0[role])].concat(),
                )
            };
            let answers = each().into_iter().map(Promotion::Answer);
            return answers.chain(each().into_iter().map(Promotion::Suffix)).collect();
        }
        let own = self.dialect.frame.pieces.iter().find(|(_, each)| *each == piece);
        let own = own.map(|(symbol, _)| symbol.text.as_str()).filter(|text| text.is_ascii());
        let letter = char::from(letter).to_string();
        let letters = [letter.as_str()].into_iter().chain(own).chain(others.iter().copied());
        let letters: Vec<String> = words::distinct(letters.flat_map(in_each_case));
        let joined =
            |joint| letters.iter().map(move |each| Promotion::Suffix(format!("{joint}{each}")));
        let suffixes: Vec<_> = ["", " ", "="].into_iter().flat_map(joined).collect();
        let offered = words::keys(&bare.said, names);
        let spelt = names.iter().flat_map(|name| in_each_case(name));
        let digits = ["1", "2", "3", "4", "5", "0"].map(str::to_owned);
        let answers = offered.into_iter().chain(letters.clone()).chain(spelt).chain(digits);
        let answers: Vec<_> = words::distinct(answers).into_iter().map(Promotion::Answer).collect();
        let alone = vec![Promotion::Suffix(String::new())];
        match (bare.effect, bare.said.is_empty()) {
            (Effect::None, false) => [answers, suffixes, alone].concat(),
            (Effect::None, true) => [suffixes, answers, alone].concat(),
            // The game went on without an answer, so there is no prompt.
            _ => [suffixes, alone].concat(),
        }
    }

    pub(super) fn find_promotions(&mut self) {
        let mut known = None;
        for side in 0..GAMES.len() {
            let of_side = |letter: u8| if side == 0 { letter } else { letter.to_ascii_uppercase() };
            let alone = Promotion::Suffix(String::new());
            let Some(bare) = self.try_promotion(side, of_side(b'q'), &alone) else { continue };
            let mut best_of_all = Effect::None;
            for (role, (letter, ..)) in ROLES.into_iter().enumerate() {
                let piece = of_side(letter);
                let (mut best, mut crashes) = (None, 0);
                let mut spellings = self.spellings(role, piece, &bare);
                spellings
                    .sort_by_key(|spelling| known.is_some_and(|known| known != kind_of(spelling)));
                for spelling in spellings {
                    let Some(trial) = self.try_promotion(side, piece, &spelling) else { break };
                    if best.as_ref().is_none_or(|(effect, _)| trial.effect > *effect) {
                        best = Some((trial.effect, spelling));
                    }
                    self.dialect.typing.is_promotion_late |= trial.is_late;
                    crashes += usize::from(trial.run_end == RunEnd::Crashed);
                    // Each crash may last until the time limit.
                    let is_hopeless = bare.run_end == RunEnd::Crashed && crashes > 3;
                    if trial.effect == Effect::Right || is_hopeless {
                        break;
                    }
                }
                if let Some((effect, spelling)) = best {
                    best_of_all = best_of_all.max(effect);
                    // The move alone gives a queen in many programs, whatever gives the rest.
                    if effect == Effect::Right && spelling != alone {
                        known = Some(kind_of(&spelling));
                    }
                    self.dialect.typing.promotions.insert(piece, spelling);
                }
            }
            let is_asking = !bare.said.is_empty() && bare.run_end == RunEnd::Waiting;
            // If White's answers work, the same prompt is understood, and Black's failure is real.
            if side == 0 && best_of_all == Effect::None && is_asking {
                let doubt = "Your program asks what a pawn becomes, but took none of the usual \
                             letters, numbers and names as an answer.";
                self.dialect.typing.promotion_doubt = Some(doubt.to_owned());
                return;
            }
        }
    }
}

/// Spellings that differ only in the piece or the letter case are of one kind.
fn kind_of(spelling: &Promotion) -> (bool, Option<char>, bool) {
    let (Promotion::Suffix(text) | Promotion::Answer(text)) = spelling;
    let sign =
        text.chars().find(|c| !c.is_alphabetic()).map(|c| if c.is_numeric() { '0' } else { c });
    (matches!(spelling, Promotion::Answer(_)), sign, text.len() > 1)
}

fn asks(said: &str) -> bool {
    words::holds(said, &["promot", "queen", "choose", "upgrade", "which", "become", "?"])
}
