//! Finds how a game is saved, and how a new run loads it.

use super::Probe;
use super::search::{self, Best, Effect, Feature, Trial};
use crate::games::RunEnd;
use crate::games::chess::layout::conversation::Conversation;
use crate::games::chess::layout::dialect::{Key, Support};
use crate::games::chess::layout::hints;
use crate::games::chess::layout::reference::{Reference, Step};
use crate::games::chess::layout::words::{self, owned};
use crate::model::File;

const SAVE: Feature = Feature { name: "saving", spellings: &["s", "save"], topics: &["save"] };
const LOAD: Feature =
    Feature { name: "loading", spellings: &["l", "load"], topics: &["load", "resume"] };
/// White is to move, so that a load which forgets the turn is still recognised.
const GAME: &str = "e2e3 d7d6 s l a2a3";
/// A digit serves as a slot's number too.
const NAMES: [&str; 3] = ["game", "1", "game.txt"];
const QUITS: [&str; 4] = ["quit", "exit", "q", "Q"];

impl Probe<'_> {
    fn save_with(&self, lines: &[String], steps: &[Step]) -> Conversation {
        let mut typing = self.dialect.typing.clone();
        typing.save.lines = lines.to_vec();
        Conversation::hold(self.program, &typing.entries(steps), None)
    }

    /// `unsaved` is the folder without a save, since some programs write a file at every move.
    fn find_save(&self, steps: &[Step], unsaved: &[File]) -> Key {
        let given = self.hints.save.as_ref();
        let words = SAVE.candidates(&self.help);
        let named = ["s game", "save game"].map(str::to_owned);
        let candidates: Vec<Vec<String>> = match given {
            Some(lines) => vec![lines.0.clone()],
            None => words.into_iter().chain(named).map(|word| vec![word]).collect(),
        };
        let mut could_not_write = false;
        let best = Best::among(&candidates, &mut |lines| {
            let run = self.save_with(lines, steps);
            let text = run.replies.get(steps.len()).map_or("", |reply| &reply.text);
            let said = self.dialect.usual.without(text).join("\n");
            could_not_write |= words::holds(&said, &["open", "creat", "writ"])
                && words::holds(&said, &["error", "not", "n't", "unable", "fail"]);
            let new = run.files.iter().filter(|file| !unsaved.contains(file));
            let is_waiting = run.end == RunEnd::Waiting;
            let question = if is_waiting { self.dialect.usual.question(text) } else { None };
            let mut answers = search::answers(question, &owned(&NAMES));
            let effect = match new.map(|file| file.bytes.len()).max() {
                None => Effect::None,
                // A file that is never closed is written when the program is told to quit.
                Some(0) => {
                    let has_quit = lines.last().is_some_and(|last| QUITS.contains(&last.as_str()));
                    if answers.is_empty() && !has_quit {
                        answers = owned(&QUITS);
                    }
                    Effect::Some
                }
                Some(_) => Effect::Right,
            };
            let has_crashed = run.end == RunEnd::Crashed;
            let is_refused = self.dialect.usual.is_refusal(text);
            Trial { effect, is_quiet: false, has_crashed, is_refused, answers }
        });
        let is_empty = best.effect == Effect::Some;
        let mut key = SAVE.conclude(best, &self.help, given.is_some());
        if is_empty {
            key.support = Support::Missing;
        } else if could_not_write && key.support == Support::Missing {
            let doubt = "Your program says that it cannot write its saved game. It may need a \
                         folder that is not there.";
            key.support = Support::InDoubt(doubt.to_owned());
        }
        key
    }

    /// The places to try a load command: after the start, and instead of each of its answers.
    fn ways_to_load(&self) -> Vec<Vec<String>> {
        let start = &self.dialect.typing.start;
        let after =
            |answers: &[String], word: &String| [answers, std::slice::from_ref(word)].concat();
        if let Some(hints::Lines(lines)) = &self.hints.load {
            return words::distinct([lines.clone(), [&start[..], lines].concat()]);
        }
        let named = owned(&["l game", "load game"]);
        let in_game = LOAD.candidates(&self.help).into_iter().chain(named);
        let in_game: Vec<_> = in_game.map(|word| after(start, &word)).collect();
        let offered = words::keys(&self.menu, &["load", "resume", "continue", "saved"]);
        let in_menu = |keys: &[String]| -> Vec<Vec<String>> {
            (0..start.len())
                .flat_map(|at| keys.iter().map(move |key| after(&start[..at], key)))
                .collect()
        };
        let guessed = in_menu(&owned(&["l", "L", "load", "2", "y", "c"]));
        words::distinct([in_menu(&offered), in_game, guessed].concat())
    }

    fn find_load(&self, steps: &[Step], folder: &[File], unsaved: &[File]) -> Best {
        let written = folder.iter().filter(|file| !unsaved.contains(file));
        let names = written.flat_map(|file| [file.path.stem(), file.path.file_name()]);
        let answered = self.dialect.typing.save.lines.iter().skip(1).map(String::as_str);
        let names = words::distinct(answered.chain(names.take(2)).chain(["1"]).map(str::to_owned));
        let mut dialect = self.dialect.clone();
        Best::among(&self.ways_to_load(), &mut |lines| {
            dialect.typing.load.lines = lines.to_vec();
            self.try_key(&dialect, steps, Some(folder), &names)
        })
    }

    pub(super) fn find_save_and_load(&mut self) {
        let steps = Reference::steps_of(GAME);
        let (saving, loading) = steps.split_at(3);
        let unsaved = self.save_with(&[], &saving[..2]).files;
        self.dialect.typing.save = self.find_save(saving, &unsaved);
        let folder = self.save_with(&self.dialect.typing.save.lines, saving).files;
        let load = self.find_load(loading, &folder, &unsaved);
        let typing = &mut self.dialect.typing;
        // A program that saves after every move leaves its command nothing to do.
        if load.effect == Effect::Right {
            typing.save.support = Support::Found;
        }
        typing.load = LOAD.conclude(load, &self.help, self.hints.load.is_some());
        typing.sample_save =
            (typing.save.support == Support::Found).then(|| (folder, saving[2].after));
    }
}
