//! One run of a program, cut into the reply to each thing that was typed.

use super::screen::{self, Line};
use super::words;
use crate::games::{BlackBox, Playthrough, RunEnd};
use crate::model::File;

/// What follows is an endless loop's work.
const LONGEST_TURN: usize = 64 * 1024;

/// The lines that stand for one command.
pub struct Entry {
    pub lines: Vec<String>,
    /// A pause after one entry is expected after the others of its kind.
    pub kind: u8,
}

/// What was typed for one entry, and what the program printed in return.
#[derive(Default)]
pub struct Reply {
    pub typed: Vec<String>,
    pub lines: Vec<Line>,
    pub text: String,
}

/// One run of a program.
pub struct Conversation {
    /// What it printed before it first read.
    pub opening: Reply,
    /// There is a reply for each entry that it began to read.
    pub replies: Vec<Reply>,
    pub files: Vec<File>,
    pub end: RunEnd,
}

impl Reply {
    fn add(&mut self, typed: Option<&str>, output: &[u8]) -> String {
        let lines = screen::lines(&output[..output.len().min(LONGEST_TURN)]);
        let text = screen::text(&lines);
        self.typed.extend(typed.map(str::to_owned));
        self.lines.extend(lines);
        self.text += &text;
        text
    }
}

/// One line to type.
struct Keystrokes<'a> {
    entry: usize,
    /// The entry's kind, and the line's place in it.
    kind: (u8, usize),
    line: &'a str,
    /// The answer to a prompt such as "Press Enter", which is expected to follow.
    pause_answer: Option<&'static str>,
}

impl Conversation {
    /// Runs the program on these entries. A run's input is fixed beforehand, so a pause that was
    /// not foreseen takes another run.
    pub fn hold(program: &dyn BlackBox, entries: &[Entry], folder: Option<&[File]>) -> Self {
        let mut all = Vec::new();
        for (entry, Entry { lines, kind }) in entries.iter().enumerate() {
            let numbered = lines.iter().enumerate();
            all.extend(numbered.map(|(at, line)| Keystrokes {
                entry,
                kind: (*kind, at),
                line,
                pause_answer: None,
            }));
        }
        let mut settled = 0;
        loop {
            let (run, surprise) = Self::attempt(program, &all, settled, folder);
            let Some((at, pause_answer)) = surprise else { return run };
            let kind = all[at].kind;
            for each in all[at..].iter_mut().filter(|each| each.kind == kind) {
                each.pause_answer = pause_answer;
            }
            settled = at + 1;
        }
    }

    /// Runs it once. Also gives the first line from `settled` on after which it paused otherwise
    /// than expected.
    fn attempt(
        program: &dyn BlackBox,
        all: &[Keystrokes<'_>],
        settled: usize,
        folder: Option<&[File]>,
    ) -> (Self, Option<(usize, Option<&'static str>)>) {
        let lines = all.iter().flat_map(|each| [Some(each.line), each.pause_answer]).flatten();
        let input: String = lines.flat_map(|line| [line, "\n"]).collect();
        let recording = program.run(input.as_bytes(), folder);
        let playthrough = Playthrough::new(input.as_bytes(), &recording.stdout, &recording.marks);
        let (mut opening, mut replies, mut surprise) = (Reply::default(), Vec::new(), None);
        opening.add(None, playthrough.opening);
        let mut turns = playthrough.turns.iter().map(|(_, output)| *output).peekable();
        for (at, each) in all.iter().enumerate() {
            let Some(output) = turns.next() else { break };
            replies.resize_with(each.entry + 1, Reply::default);
            let reply: &mut Reply = &mut replies[each.entry];
            let text = reply.add(Some(each.line), output);
            let has_waited = turns.peek().is_some() || playthrough.wanted_more;
            // The next line of the entry may be the answer.
            let is_answered = |answer: &&str| {
                all.get(at + 1).is_some_and(|next| next.entry == each.entry && next.line == *answer)
            };
            let pause_answer = words::pause_answer(&text).filter(|answer| !is_answered(answer));
            if has_waited && at >= settled && pause_answer != each.pause_answer {
                surprise = surprise.or(Some((at, pause_answer)));
            }
            if let Some(output) = each.pause_answer.and_then(|_| turns.next()) {
                reply.add(each.pause_answer, output);
            }
        }
        (Self { opening, replies, files: recording.files, end: recording.run_end }, surprise)
    }
}
