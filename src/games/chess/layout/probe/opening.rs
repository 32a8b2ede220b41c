//! Gets past any opening menu to a board, and finds how a move is typed.

use std::collections::{HashSet, VecDeque};

use crate::games::chess::layout::conversation::{Conversation, Entry};
use crate::games::chess::layout::dialect::{ChessDialect, Typing};
use crate::games::chess::layout::frame::{Frame, Ranks, upright};
use crate::games::chess::layout::hints::{self, Hints, Lines};
use crate::games::chess::layout::legend::{self, FrameError};
use crate::games::chess::layout::reference::{Reference, Step};
use crate::games::chess::layout::words::{self, Usual, owned};
use crate::games::{BlackBox, RunEnd};

/// Two moves of either are enough. The rest tell apart frames that read the first boards alike.
const GAMES: [&str; 2] = ["e2e3 d7d6 g1f3 b8c6 a2a4 h7h5 f1d3 c8g4", "g1f3 b8c6 b1c3 g8f6"];
const PLAIN_FORMS: [&[&str]; 2] = [&["e2e4"], &["E2E4"]];
const OTHER_FORMS: [&[&str]; 8] = [
    // These first, since a program with two prompts also takes both squares on one line.
    &["e2", "e4"],
    &["E2", "E4"],
    &["e2 e4"],
    &["E2 E4"],
    &["e2-e4"],
    &["E2-E4"],
    &["e2,e4"],
    &["move e2 e4"],
];
const LONGEST_START: usize = 6;
const RUNS: usize = 150;
/// A run that crashes may have lasted until its time limit.
const COST_OF_A_CRASH: usize = 10;

/// Answers after which a board has been printed.
struct Landing {
    start: Vec<String>,
    frames: Vec<Frame>,
    text: String,
}

struct Search<'a> {
    program: &'a dyn BlackBox,
    runs_left: usize,
    error: FrameError,
    landings: Vec<Landing>,
}

/// A dialect that works, and the conversation that showed it.
type Opened = (ChessDialect, Conversation);

/// The likeliest answers to what has just been printed.
fn answers(text: &str, given: &[String]) -> Vec<String> {
    const NAMES: [&str; 3] = ["Ann", "Ben", "Cem"];
    let last = words::last_line(text);
    if words::holds(last, &["name"]) && !words::holds(last, &["file"]) {
        return owned(&NAMES).into_iter().filter(|name| !given.contains(name)).take(1).collect();
    }
    let likeliest = match words::pause_answer(text) {
        Some(answer) => owned(&[answer]),
        None if words::asks_yes_or_no(text) => owned(&["n", "y", "N", "Y"]),
        None => Vec::new(),
    };
    let for_two = words::keys(text, &["two", "multi", "friend", "pvp"]);
    let offered = words::keys(text, &["new", "start", "play", "begin"]);
    let usual =
        owned(&["1", "", "2", "n", "y", "N", "s", "p", "S", "P", "w", "new", "start", "play"]);
    words::distinct([likeliest, for_two, offered, usual].concat())
}

/// How many of the steps the frame reads as right, and whether Black's view is another than White's.
fn agreement(frame: &Frame, steps: &[Step], run: &Conversation) -> (usize, bool) {
    let mut views = Vec::new();
    for (step, reply) in steps.iter().zip(run.replies.iter().skip(1)) {
        match frame.boards(&reply.lines).pop() {
            Some(drawn) if upright(&drawn, &step.after) == step.after => {
                views.push(drawn[0].is_ascii_lowercase());
            }
            _ => break,
        }
    }
    (views.len(), views.first() != views.get(1))
}

impl Search<'_> {
    fn run(&mut self, entries: &[Entry]) -> Option<Conversation> {
        self.runs_left = self.runs_left.checked_sub(1)?;
        let run = Conversation::hold(self.program, entries, None);
        if run.end == RunEnd::Crashed {
            self.runs_left = self.runs_left.saturating_sub(COST_OF_A_CRASH);
        }
        Some(run)
    }

    fn try_typing(&mut self, typing: Typing, frames: &[Frame], game: &str) -> Option<Opened> {
        // Only where the labels say so. Elsewhere it would pass a game in which Black moves first.
        let is_allowed = |frame: &&Frame| {
            let says_so = matches!(frame.ranks, Ranks::Labelled { is_one_at_the_top: true, .. });
            !typing.counts_from_the_top || says_so && !frame.is_white_at_the_top
        };
        frames.iter().find(is_allowed)?;
        let steps = Reference::steps_of(game);
        let run = self.run(&typing.entries(&steps))?;
        let tried =
            frames.iter().filter(is_allowed).map(|frame| (frame, agreement(frame, &steps, &run)));
        let best = tried.rev().max_by_key(|(_, (right, _))| *right);
        let (frame, (_, is_flipped_for_black)) = best.filter(|(_, (right, _))| *right >= 2)?;
        let (frame, usual) = (frame.clone(), Usual::default());
        Some((ChessDialect { frame, typing, usual, is_flipped_for_black, hinted_by: None }, run))
    }

    fn try_forms(
        &mut self,
        landing: &Landing,
        forms: &[Vec<String>],
        game: &str,
    ) -> Option<Opened> {
        let mut ways = forms.iter().flat_map(|form| [(form, false), (form, true)]);
        ways.find_map(|(form, counts_from_the_top)| {
            let (start, form) = (landing.start.clone(), form.clone());
            let typing = Typing { start, form, counts_from_the_top, ..Typing::default() };
            self.try_typing(typing, &landing.frames, game)
        })
    }

    /// Tries answers, the fewest first, until one of `forms` moves a piece.
    fn explore(&mut self, given: Option<&Lines>, forms: &[Vec<String>]) -> Option<Opened> {
        let mut queue = VecDeque::from([given.map(|lines| lines.0.clone()).unwrap_or_default()]);
        let mut texts_seen = HashSet::new();
        while let Some(start) = queue.pop_front() {
            let entry = |line: &String| Entry { lines: vec![line.clone()], kind: 0 };
            let mut entries: Vec<Entry> = start.iter().map(entry).collect();
            if given.is_some() {
                entries = vec![Entry { lines: start.clone(), kind: 0 }];
            }
            let run = self.run(&entries)?;
            let replies = || [&run.opening].into_iter().chain(&run.replies);
            let text = run.replies.last().unwrap_or(&run.opening).text.clone();
            let is_idle = text.is_empty() && start.last().is_some_and(String::is_empty);
            let is_refused = !start.is_empty() && words::complains(&text);
            if given.is_none() && (is_idle || is_refused || !texts_seen.insert(text.clone())) {
                continue;
            }
            // With the pauses that were answered on the way.
            let start: Vec<String> = replies().flat_map(|reply| reply.typed.clone()).collect();
            if run.end == RunEnd::Waiting && given.is_none() && start.len() < LONGEST_START {
                let longer = |answer| [start.clone(), vec![answer]].concat();
                let next: Vec<_> = answers(&text, &start).into_iter().map(longer).collect();
                // The only sensible answer leads on, whatever else is waiting to be tried.
                match &next[..] {
                    [only] => queue.push_front(only.clone()),
                    _ => queue.extend(next),
                }
            }
            let lines: Vec<_> = replies().flat_map(|reply| reply.lines.clone()).collect();
            match legend::frames(&lines) {
                Ok(frames) => {
                    let landing = Landing { start, frames, text };
                    if let found @ Some(_) = self.try_forms(&landing, forms, GAMES[0]) {
                        return found;
                    }
                    self.landings.push(landing);
                }
                Err(error) => self.error = self.error.max(error),
            }
        }
        None
    }

    /// For a program whose pawns are at fault, that wants its moves otherwise, or that shows a menu
    /// before each one.
    fn persist(
        &mut self,
        landing: &Landing,
        plain: &[Vec<String>],
        is_given: bool,
    ) -> Option<Opened> {
        let others = if is_given { Vec::new() } else { OTHER_FORMS.map(owned).to_vec() };
        let keys = words::keys(&landing.text, &["move", "play"]);
        let chosen = keys.iter().take(if is_given { 0 } else { 2 }).flat_map(|key| {
            plain.iter().chain(&others[..4]).map(|form| [vec![key.clone()], form.clone()].concat())
        });
        let forms: Vec<_> = others.iter().cloned().chain(chosen).collect();
        self.try_forms(landing, plain, GAMES[1])
            .or_else(|| self.try_forms(landing, &forms, GAMES[0]))
    }
}

/// The dialect so far, and a game that was played in it.
pub fn find(program: &dyn BlackBox, hints: &Hints) -> Result<Opened, String> {
    let mut search =
        Search { program, runs_left: RUNS, error: FrameError::NoBoard, landings: Vec::new() };
    let given = hints.form.as_ref().map(|form| vec![form.0.clone()]);
    let forms = given.unwrap_or_else(|| PLAIN_FORMS.map(owned).to_vec());
    if let Some(found) = search.explore(hints.start.as_ref(), &forms) {
        return Ok(found);
    }
    search.runs_left = RUNS;
    let landings = std::mem::take(&mut search.landings);
    let persist = |landing| search.persist(landing, &forms, hints.form.is_some());
    landings.iter().find_map(persist).ok_or_else(|| match (landings.is_empty(), search.error) {
        (false, _) => format!(
            "Your program's first board was read, but no way of typing a move, such as e2e4, \
             brought a board with that move for White and then one for Black. If it needs other \
             answers, they can be given in {}.",
            hints::FILE
        ),
        (true, FrameError::NoBoard) => format!(
            "No chess board in its starting position was found in your program's output. If a menu \
             comes first, its answers can be given in {}.",
            hints::FILE
        ),
        (true, FrameError::SidesAlike) => {
            "Your program's first board shows no difference between White's pieces and Black's."
                .to_owned()
        }
        (true, FrameError::WrongStart) => {
            "Your program's first board does not read as the starting position of chess.".to_owned()
        }
    })
}
