//! The model of `chess`, kept to what can be typed into any program and seen on any board.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use super::reference::{self, Command, Reference, START, Step};
use super::ruling::{self, Seen};
use crate::games::chess::game::Chess;
use crate::games::chess::game::catalogue::Mistake;
use crate::games::chess::rules::Request;
use crate::games::{Console, KnownMistake, Mistakes, Model, PlayError, Script, Setup};
use crate::rng::Rng;

/// Every mistake under these headings shows on the board, apart from those in `UNSEEN`.
const SECTIONS: [&str; 5] =
    ["Pawns", "The other pieces", "Check", "Checkmate and stalemate", "Undo and redo"];
const UNSEEN: [Mistake; 5] = [
    Mistake::CheckNeverAnnounced,
    Mistake::DiscoveredCheckMissed,
    Mistake::LoserWins,
    Mistake::UndoKeepsLostUnits,
    // No case may need two features.
    Mistake::UndoKeepsThePromotion,
];
/// Further mistakes, with a hint wherever their own speaks of the fixed layout.
const OTHERS: [(Mistake, Option<&str>); 7] = [
    (Mistake::MovesOutOfTurn, None),
    (Mistake::IllegalMoveCostsTheTurn, None),
    (Mistake::NeverPromotes, Some("Once the pawn has moved, put the chosen piece in its place.")),
    (Mistake::AlwaysQueen, Some("The player may also choose a rook, a bishop or a knight.")),
    (Mistake::PromotedAlwaysWhite, Some("The new piece belongs to the player who moved.")),
    (Mistake::SaveAppends, None),
    (
        Mistake::WhiteMovesAfterLoad,
        Some("Save whose turn it is along with the board, and load both."),
    ),
];

/// The mistakes, and the place of each in the catalogue of `chess`.
static CATALOGUE: LazyLock<(Vec<KnownMistake>, Vec<usize>)> = LazyLock::new(|| {
    let kept = |(place, mut known): (usize, KnownMistake)| {
        let is = |mistake: &Mistake| *mistake as usize == place;
        let other = OTHERS.iter().find(|(mistake, _)| is(mistake));
        known.hint = other.and_then(|(_, hint)| *hint).unwrap_or(known.hint);
        if is(&Mistake::SaveAppends) {
            known.behaviour = "each save were added to the end of the older one";
        }
        let shows = SECTIONS.contains(&known.section) && !UNSEEN.iter().any(is);
        (other.is_some() || shows).then_some((known, place))
    };
    Mistake::CATALOGUE.iter().copied().enumerate().filter_map(kept).unzip()
});

/// Habits lie past the end of both catalogues, so they keep their places.
fn in_chess(mistakes: Mistakes) -> Mistakes {
    let place = |each: usize| CATALOGUE.1.get(each).copied().unwrap_or(each);
    mistakes.iter().map(place).fold(Mistakes::NONE, Mistakes::with)
}

/// Whether every program must take the step alike. Some ask what a pawn becomes before they judge
/// its move, and some after.
fn is_plain(step: &Step) -> bool {
    match step.command {
        Command::Move(Request { from, to, promotion }) if step.is_refusal() => {
            let is_pawn = step.before[from.index()].eq_ignore_ascii_case(&b'p');
            promotion.is_none() && !(is_pawn && to.is_on_an_end_row())
        }
        command => command != Command::Invalid,
    }
}

/// Every mistake is tried on the same few hundred scripts, whose right answers need working out
/// only once.
fn remembered(script: &[u8]) -> Result<Arc<Reference>, PlayError> {
    const MOST: usize = 2000;
    static COURSES: LazyLock<Mutex<HashMap<Vec<u8>, Arc<Reference>>>> =
        LazyLock::new(Mutex::default);
    let courses = || COURSES.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(reference) = courses().get(script) {
        return Ok(Arc::clone(reference));
    }
    let reference = Arc::new(Reference::of(script)?);
    let mut courses = courses();
    if courses.len() >= MOST {
        courses.clear();
    }
    courses.insert(script.to_vec(), Arc::clone(&reference));
    Ok(reference)
}

fn script_of<'a>(lines: impl IntoIterator<Item = &'a str>) -> Script {
    Script::of(lines.into_iter().map(|line| line.to_lowercase() + "\n").collect::<String>())
}

/// The model of `chess-any-layout`.
pub struct AnyLayout;

impl Model for AnyLayout {
    fn catalogue(&self) -> &'static [KnownMistake] {
        &CATALOGUE.0
    }

    fn variants(&self, mistakes: Mistakes) -> Vec<Mistakes> {
        let with_habits = |variant: Mistakes| {
            let habits = variant.iter().filter(|each| *each >= Chess.catalogue().len());
            habits.fold(mistakes, Mistakes::with)
        };
        Chess.variants(in_chess(mistakes)).into_iter().map(with_habits).collect()
    }

    /// Prints what would be read from such a program.
    fn play(&self, console: &mut Console<'_>, mistakes: Mistakes) -> Result<(), PlayError> {
        let mut script = Vec::new();
        console.input.read_to_end(&mut script)?;
        let reference = remembered(&script)?;
        let (answers, played) = reference::answers(&script, in_chess(mistakes));
        let mut board = START;
        let see = |answer| {
            let (after, end) = reference::shown(answer, board);
            board = after;
            Seen::Shown(after, end)
        };
        let seen: Vec<Seen> = answers.iter().skip(1).map(see).collect();
        if ruling::first_wrong(&reference.steps, &seen) == Some(seen.len()) {
            played?;
        }
        Ok(console.output.write_all(&ruling::transcript(&reference, &seen))?)
    }

    fn topics(&self) -> &'static [&'static str] {
        &["turns", "pawns", "pieces", "captures", "check", "promotion", "endings", "undo", "save"]
    }

    fn generate(&self, topic: &str, rng: &mut Rng, _: Setup) -> Script {
        let source = match topic {
            "turns" => "screen",
            "save" => "captures",
            other => other,
        };
        let script = Chess.generate(source, rng, Setup::Basic);
        let mut steps =
            Reference::of(&script.stdin).map(|reference| reference.steps).unwrap_or_default();
        steps.retain(|step| is_plain(step) && (topic != "save" || step.is_legal_move()));
        // Only a move is sure to bring a board, which shows what the commands before it did.
        while steps.pop_if(|step| !step.is_legal_move() || step.promotes()).is_some() {}
        let mut lines: Vec<&str> = steps.iter().map(|step| step.line.as_str()).collect();
        if topic == "save" {
            let places: Vec<usize> = (1..lines.len()).collect();
            let chosen = [rng.pick(&places).copied(), rng.pick(&places).copied()];
            for place in places.iter().rev().filter(|place| chosen.contains(&Some(**place))) {
                lines.splice(place..place, ["s", "l"]);
            }
        }
        script_of(lines)
    }

    fn is_fair(&self, script: &Script) -> bool {
        let Ok(Reference { steps, .. }) = Reference::of(&script.stdin) else { return false };
        let commands: Vec<Command> = steps.iter().map(|step| step.command).collect();
        // Some programs end on saving, and some remember the moves before it.
        let is_paired = |pair: &[Command]| (pair[0] == Command::Save) == (pair[1] == Command::Load);
        let mut after_load = commands.iter().skip_while(|command| **command != Command::Load);
        script.files.is_empty()
            && Chess.is_fair(script)
            && steps.iter().all(is_plain)
            && commands.first() != Some(&Command::Load)
            && commands.windows(2).all(is_paired)
            && !after_load.any(|command| matches!(command, Command::Undo | Command::Redo))
    }

    fn smaller(&self, script: &Script, _: Setup) -> Vec<Script> {
        Chess.smaller(script, Setup::Basic)
    }
}
