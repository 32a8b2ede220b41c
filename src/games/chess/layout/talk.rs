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

#[derive(Default)]
pub struct Reply {
    pub typed: Vec<String>,
    pub lines: Vec<Line>,
    pub text: String,
}

pub struct Talk {
    /// What it printed before it first read.
    pub opening: Reply,
    /// One for each entry that it began to read.
    pub replies: Vec<Reply>,
    pub files: Vec<File>,
    pub run_end: RunEnd,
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

struct Keystrokes<'a> {
    entry: usize,
    /// The entry's kind, and the line's place in it.
    kind: (u8, usize),
    line: &'a str,
    /// The answer to a prompt such as "Press Enter", which is expected to follow.
    reflex: Option<&'static str>,
}

impl Talk {
    /// A run's input is fixed beforehand, so a pause that was not foreseen takes another run.
    pub fn hold(program: &dyn BlackBox, entries: &[Entry], folder: Option<&[File]>) -> Self {
        let mut all = Vec::new();
        for (entry, Entry { lines, kind }) in entries.iter().enumerate() {
            let numbered = lines.iter().enumerate();
            all.extend(numbered.map(|(at, line)| Keystrokes {
                entry,
                kind: (*kind, at),
                line,
                reflex: None,
            }));
        }
        let mut settled = 0;
        loop {
            let (talk, surprise) = Self::attempt(program, &all, settled, folder);
            let Some((at, reflex)) = surprise else { return talk };
            let kind = all[at].kind;
            for each in all[at..].iter_mut().filter(|each| each.kind == kind) {
                each.reflex = reflex;
            }
            settled = at + 1;
        }
    }

    /// Also gives the first line from `settled` on that called for another reflex than it had.
    fn attempt(
        program: &dyn BlackBox,
        all: &[Keystrokes<'_>],
        settled: usize,
        folder: Option<&[File]>,
    ) -> (Self, Option<(usize, Option<&'static str>)>) {
        let lines = all.iter().flat_map(|each| [Some(each.line), each.reflex]).flatten();
        let input: String = lines.flat_map(|line| [line, "\n"]).collect();
        let sitting = program.run(input.as_bytes(), folder);
        let playthrough = Playthrough::new(input.as_bytes(), &sitting.stdout, &sitting.marks);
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
            let reflex = words::reflex(&text).filter(|answer| !is_answered(answer));
            if has_waited && at >= settled && reflex != each.reflex {
                surprise = surprise.or(Some((at, reflex)));
            }
            if let Some(output) = each.reflex.and_then(|_| turns.next()) {
                reply.add(each.reflex, output);
            }
        }
        (Self { opening, replies, files: sitting.files, run_end: sitting.run_end }, surprise)
    }
}
