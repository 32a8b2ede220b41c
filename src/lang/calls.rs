//! What a language provides so that a case can call the student's code.
//!
//! A run finds [`CHANNEL`] in its folder, with a request for the language's driver. The driver
//! replaces that with a report, which `judge/call/report.rs` reads. No answer is ever in the run.

use std::collections::VecDeque;

use super::language::{Language, Symbols};
use super::lexer::{self, Dialect, Kind, Lexeme};
use super::recipe::{BuildRequest, Recipe};
use crate::model::{Call, File, Unusable};
use crate::text::near_name;

/// The file through which a call's request and its result travel.
pub const CHANNEL: &str = ".markwell-call";

/// A call, with a number that no other call of its program has.
pub type Numbered<'a> = (usize, &'a Call);

/// A name that a call uses and the submission lacks.
#[derive(Clone, Debug, PartialEq)]
pub struct Missing {
    pub name: String,
    /// The submission's name that may be meant for it.
    pub near: Option<String>,
}

impl Missing {
    /// `own` are the submission's names. One that the call uses too is meant for itself.
    pub fn among<'a>(name: &str, own: impl IntoIterator<Item = &'a str>, call: &Call) -> Self {
        let used = names(call);
        let others = own.into_iter().filter(|it| used.iter().all(|used| used != it));
        let near = near_name(name, others);
        Self { name: name.to_owned(), near: near.map(str::to_owned) }
    }
}

/// Why a call cannot be built with a submission that itself compiles.
#[derive(Clone)]
pub enum Misfit {
    Missing(Missing),
    /// The compiler refuses it, in these words.
    Refused(String),
}

/// The code that a call can reach.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub own: &'a [File],
    pub support: &'a [File],
    /// The suite's `module`.
    pub module: Option<&'a str>,
    /// The suite's `main`, or the start that a second look tries.
    pub main: Option<&'a str>,
}

/// The distinctions between values that a language does not make.
#[derive(Clone, Copy, Default)]
pub struct Latitude {
    pub has_no_tuples: bool,
    pub has_numeric_truth: bool,
}

/// How calls are made in one language.
pub trait Caller: Sync {
    /// Whether a program can make only the calls that it was built with.
    fn compiles_calls(&self) -> bool {
        true
    }

    /// The commands that build and start a driver for `calls`. With none, the build tells whether
    /// the sources compile. `module` is the one that the suite names.
    fn recipe(
        &self,
        language: &Language,
        request: &BuildRequest<'_>,
        calls: &[Numbered<'_>],
        module: Option<&str>,
    ) -> Result<Recipe, Unusable>;

    /// Whether the suite's flags ask more of the sources than a build with calls can.
    fn needs_a_build_without_calls(&self, _request: &BuildRequest<'_>) -> bool {
        false
    }

    /// The functions and classes of `source` that a call could use by their bare names.
    fn definitions(&self, source: &File) -> Vec<String>;

    /// For each call that compiled, a name that `files` lack, and for which a library would answer.
    /// That is one of [`required`], or else any if the call uses nothing of theirs.
    fn unanswered(&self, _files: &[File], calls: &[Numbered<'_>]) -> Vec<Option<Missing>> {
        vec![None; calls.len()]
    }

    /// The calls that the log of a failed build blames, by their numbers.
    fn misfits(
        &self,
        _log: &str,
        _files: &[File],
        _calls: &[Numbered<'_>],
    ) -> Vec<(usize, Misfit)> {
        Vec::new()
    }

    /// The log of a build, without what it says about the calls and their driver.
    fn own_log(&self, log: &str) -> String {
        log.to_owned()
    }

    /// What [`CHANNEL`] holds at the start of each call's run.
    fn requests(&self, _scope: Scope<'_>, calls: &[Numbered<'_>]) -> Result<Vec<String>, Unusable> {
        Ok(calls.iter().map(|(number, _)| number.to_string()).collect())
    }

    /// Which values count as equal in the language.
    fn latitude(&self) -> Latitude;
}

/// The identifiers and keywords of a call, in order.
pub fn names(call: &Call) -> Vec<String> {
    lexer::words(&call.text()).collect()
}

/// The names of the variables that a call in C, C++ or Java declares.
pub(super) fn variables(call: &Call) -> Vec<String> {
    let text = call.text();
    let tokens = lexer::tokens(&text, Dialect::Gnu);
    let declares = |three: &&[Lexeme<'_>]| match (three[0].text, three[2].text) {
        ("new" | "return" | "else" | "const" | "final" | "struct" | "sizeof", _) => false,
        ("*" | "&" | ",", after) => after == "=",
        (before, after) => {
            (three[0].kind == Kind::Word || matches!(before, ">" | ">>" | "]"))
                && matches!(after, "=" | ";" | "," | "[" | "(" | "{" | ":")
        }
    };
    tokens.windows(3).filter(declares).map(|three| three[1].text.to_owned()).collect()
}

/// Those of [`Call::defines`] that such a call uses as a function or a class, and never as a
/// member, a variable or a name in `std`.
pub(super) fn required(call: &Call) -> Vec<&str> {
    let (text, variables) = (call.text(), variables(call));
    let tokens = lexer::tokens(&text, Dialect::Gnu);
    let pairs = || tokens.windows(2);
    let leads = |it: &Lexeme<'_>| it.kind == Kind::Word || ["(", "<", "{", "."].contains(&it.text);
    let is_required = |name: &&str| {
        !variables.iter().any(|it| it == name)
            && pairs().any(|it| it[0].text == *name && leads(&it[1]))
            && !pairs().any(|it| it[1].text == *name && [".", "->", ":"].contains(&it[0].text))
    };
    call.defines.iter().map(String::as_str).filter(is_required).collect()
}

/// The names that a call puts before a bracket, with no dot or arrow before them.
pub(super) fn functions(code: &str) -> Vec<&str> {
    let tokens = lexer::tokens(code, Dialect::Gnu);
    let is_called = |at: &usize| {
        tokens[*at].kind == Kind::Word
            && tokens.get(at + 1).is_some_and(|next| next.text == "(")
            && !tokens[..*at].last().is_some_and(|it| matches!(it.text, "." | "->" | "new"))
            && !["if", "for", "while", "switch", "sizeof", "catch", "return"]
                .contains(&tokens[*at].text)
    };
    (0..tokens.len()).filter(is_called).map(|at| tokens[at].text).collect()
}

/// Tells which of a project's files each call needs, directly or not.
pub struct Needs(Vec<Option<Symbols>>, Vec<bool>);

impl Needs {
    pub fn of(files: &[File]) -> Self {
        let symbols = |file: &File| Some(super::of(&file.path)?.hooks.symbols_for_calls(file));
        // A header does no harm unless it is included.
        let stays = |file: &File| super::of(&file.path).is_none() || super::is_header(&file.path);
        Self(files.iter().map(symbols).collect(), files.iter().map(stays).collect())
    }

    /// Whether `call` needs each of the files.
    pub fn of_call(&self, call: &Call) -> Vec<bool> {
        let mut is_needed = vec![false; self.0.len()];
        let mut pending = VecDeque::from(names(call));
        while let Some(name) = pending.pop_front() {
            let all = self.0.iter().enumerate().filter_map(|(at, it)| Some((at, it.as_ref()?)));
            let definers = Vec::from_iter(all.filter(|(_, it)| it.defined.contains(&name)));
            // Two programs in one folder may each have a helper of one name.
            if name != "main" && definers.iter().all(|(at, _)| !is_needed[*at]) {
                for (at, symbols) in definers {
                    is_needed[at] = true;
                    pending.extend(symbols.used.iter().cloned());
                }
            }
        }
        is_needed.iter().zip(&self.1).map(|(is_needed, stays)| is_needed | stays).collect()
    }
}
