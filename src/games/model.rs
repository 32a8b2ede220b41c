//! What a game offers for finding out why a program is wrong: inputs that aim at its rules, smaller
//! inputs, and the rules as a student might have got them wrong.

use super::{Console, PlayError, Playthrough, WrongStep};
use crate::model::File;
use crate::rng::Rng;

/// The input of one run.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Script {
    pub stdin: Vec<u8>,
    /// What the program finds in its folder.
    pub files: Vec<File>,
}

impl Script {
    pub fn of(stdin: impl Into<Vec<u8>>) -> Self {
        Self { stdin: stdin.into(), files: Vec::new() }
    }
}

/// Something that beginners really get wrong.
#[derive(Clone, Copy, Debug)]
pub struct KnownMistake {
    /// Stands in JSON reports, so it never changes.
    pub id: &'static str,
    /// Completes "Your program behaves as if ...", without a full stop.
    pub behaviour: &'static str,
    /// Where to look, without any of the solution's code.
    pub hint: &'static str,
    /// A heading of the handout.
    pub section: &'static str,
}

/// Some of a catalogue's mistakes, by their places in it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Mistakes(u128);

impl Mistakes {
    pub const NONE: Self = Self(0);
    pub const MOST: usize = u128::BITS as usize;

    pub fn has(self, mistake: impl Into<usize>) -> bool {
        self.0 >> mistake.into() & 1 == 1
    }

    pub fn with(self, mistake: impl Into<usize>) -> Self {
        Self(self.0 | 1 << mistake.into())
    }

    pub fn without(self, mistake: impl Into<usize>) -> Self {
        Self(self.0 & !(1 << mistake.into()))
    }

    pub fn iter(self) -> impl Iterator<Item = usize> {
        (0..Self::MOST).filter(move |index| self.has(*index))
    }
}

/// Declares an enum of a game's mistakes, and its `CATALOGUE` in the same order. Each row is
/// `Variant: id, section, behaviour, hint;`.
macro_rules! catalogue {
    ($name:ident { $($variant:ident: $id:literal, $section:literal, $behaviour:literal, $hint:literal;)* }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $name { $($variant),* }

        impl $name {
            pub const CATALOGUE: &[$crate::games::KnownMistake] = &[$($crate::games::KnownMistake {
                id: $id, behaviour: $behaviour, hint: $hint, section: $section,
            }),*];
        }

        impl From<$name> for usize {
            fn from(mistake: $name) -> usize {
                mistake as usize
            }
        }
    };
}
pub(super) use catalogue;

/// Which of the program's own features a script may use to reach the situation that it tests.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setup {
    /// Only ordinary play, which is safe for any program.
    Basic,
    /// Also features that get there sooner. The program must pass [`Model::setup_checks`] first.
    Any,
}

/// What the handout leaves to the student in one answer.
#[derive(Debug, Default)]
pub struct Alternatives {
    /// A regular expression for all the outputs that are as good.
    pub pattern: Option<String>,
    pub any_exit: bool,
}

pub trait Model: Sync {
    fn catalogue(&self) -> &'static [KnownMistake];

    /// Plays as a program with these mistakes would. An error means that from there on such a
    /// program could do anything, as when it reads outside an array.
    fn play(&self, console: &mut Console<'_>, mistakes: Mistakes) -> Result<(), PlayError>;

    /// The ways in which programs with these mistakes differ, the commonest first. Switches past
    /// the catalogue's end stand for harmless habits, which show only once a mistake is made.
    fn variants(&self, mistakes: Mistakes) -> Vec<Mistakes> {
        vec![mistakes]
    }

    /// The parts of the rules that scripts can aim at. A new one goes last.
    fn topics(&self) -> &'static [&'static str];

    /// A fair script. Stored grades depend on it: the same draws give the same script for good.
    fn generate(&self, topic: &str, rng: &mut Rng, setup: Setup) -> Script;

    /// Whether a script that the reference accepts has one right answer, with or without extra credit.
    fn is_fair(&self, _script: &Script) -> bool {
        true
    }

    /// Scripts that a program must get right before it is given setup.
    fn setup_checks(&self) -> Vec<Script> {
        Vec::new()
    }

    /// The script stopped before each of its steps, the shortest first.
    fn prefixes(&self, script: &Script) -> Vec<Script> {
        let ends = script.stdin.iter().enumerate().filter(|(_, byte)| **byte == b'\n');
        let cut = |end: usize| Script { stdin: script.stdin[..end].to_vec(), ..script.clone() };
        let ends = std::iter::once(0).chain(ends.map(|(at, _)| at + 1));
        ends.filter(|end| *end < script.stdin.len()).map(cut).collect()
    }

    /// Simpler scripts that may show what the last step shows, the boldest first. They need not be
    /// fair or valid, but no chain of them may go on for ever.
    fn smaller(&self, script: &Script, setup: Setup) -> Vec<Script>;

    fn alternatives(&self, _output: &[u8]) -> Alternatives {
        Alternatives::default()
    }

    /// The files that are graded when the reference writes them.
    fn graded_files(&self) -> &'static [&'static str] {
        &[]
    }

    /// For a script whose prefixes are all answered rightly. `actual` can be any bytes.
    fn step(&self, script: &Script, expected: &[u8], actual: &[u8]) -> Option<WrongStep>;

    /// For a game with a referee: the first turn, 0 being the opening, that a program with just
    /// these mistakes could not have played.
    fn contradictions(
        &self,
        _: &Playthrough<'_>,
    ) -> Option<Box<dyn Fn(Mistakes) -> Option<usize>>> {
        None
    }
}
