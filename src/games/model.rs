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

/// What a student is told about one mistake in a catalogue.
#[derive(Clone, Copy, Debug)]
pub struct KnownMistake {
    /// The id stands in JSON reports, so it never changes.
    pub id: &'static str,
    /// Completes "Your program behaves as if ...", without a full stop.
    pub behaviour: &'static str,
    /// Where to look, without any of the solution's code.
    pub hint: &'static str,
    /// A heading of the handout.
    pub section: &'static str,
}

/// A set of one game's mistakes and habits, each known by its number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Mistakes(u128);

impl Mistakes {
    pub const NONE: Self = Self(0);
    /// How many places are kept for the instructor's mistakes. They are the last ones.
    pub const MOST_OWN: usize = 40;
    /// A game with more mistakes and habits than this does not compile.
    pub const MOST_BUILT_IN: usize = u128::BITS as usize - Self::MOST_OWN;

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
        (0..u128::BITS as usize).filter(move |index| self.has(*index))
    }
}

/// Declares a game's `Mistake` enum, and `Mistake::CATALOGUE` in the same order.
///
/// Under each `["heading of the handout"]` come rows of `Variant: id, behaviour, hint;`. After
/// `effects: Type;`, a variant may be followed by a value of that type, for `Mistake::EFFECTS`.
macro_rules! catalogue {
    ($([$section:literal] $($variant:ident: $id:literal, $behaviour:literal, $hint:literal;)*)*) => {
        /// Something that beginners get wrong in this game.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Mistake { $($($variant,)*)* }

        impl Mistake {
            pub const CATALOGUE: &[$crate::games::KnownMistake] = &[$($($crate::games::KnownMistake {
                id: $id, behaviour: $behaviour, hint: $hint, section: $section,
            },)*)*];
        }

        impl From<Mistake> for usize {
            fn from(mistake: Mistake) -> usize {
                mistake as usize
            }
        }

        const _: () = assert!(Mistake::CATALOGUE.len() <= $crate::games::Mistakes::MOST_BUILT_IN);
    };
    (effects: $type:ty; $([$section:literal] $(
        $variant:ident $(($($effect:tt)*))?: $id:literal, $behaviour:literal, $hint:literal;
    )*)*) => {
        catalogue!($([$section] $($variant: $id, $behaviour, $hint;)*)*);

        impl Mistake {
            pub const EFFECTS: &[(Self, $type)] = &[$($($((Self::$variant, ($($effect)*)),)?)*)*];
        }
    };
}

/// Declares a game's `Habit` enum and its `variants` function. Each row is a habit, and the
/// mistakes that make it show. In a [`Mistakes`], the habits come after the catalogue.
macro_rules! habits {
    ($($(#[$doc:meta])* $habit:ident: $($mistake:ident),+;)*) => {
        /// A way to write a right program. It changes only what a wrong program prints.
        #[derive(Clone, Copy)]
        pub enum Habit { $($(#[$doc])* $habit,)* }

        impl From<Habit> for usize {
            fn from(habit: Habit) -> usize {
                Mistake::CATALOGUE.len() + habit as usize
            }
        }

        const _: () = assert!(
            Mistake::CATALOGUE.len() + [$(Habit::$habit),*].len() <= $crate::games::Mistakes::MOST_BUILT_IN
        );

        /// The mistakes with each mix of the habits that they make show.
        pub fn variants(mistakes: $crate::games::Mistakes) -> Vec<$crate::games::Mistakes> {
            let mut variants = vec![mistakes];
            $(if $(mistakes.has(Mistake::$mistake))||+ {
                variants.extend(variants.clone().into_iter().map(|each| each.with(Habit::$habit)));
            })*
            variants
        }
    };
}
pub(super) use {catalogue, habits};

/// Which of the program's own features a script may use to reach the situation that it tests.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setup {
    /// Only ordinary play, which is safe for any program.
    Basic,
    /// Also features that get there sooner. The program must pass [`Model::setup_checks`] first.
    Any,
}

/// The other answers that the handout accepts in place of the reference's.
#[derive(Debug, Default)]
pub struct Alternatives {
    /// A regular expression for all the outputs that are as good.
    pub pattern: Option<String>,
    /// Whether any exit status will do.
    pub any_exit: bool,
}

/// A game that can be played with known mistakes, and that makes and shrinks its own inputs.
pub trait Model: Sync {
    /// The mistakes that it knows. A [`Mistakes`] holds places in this list.
    fn catalogue(&self) -> &'static [KnownMistake];

    /// Plays as a program with these mistakes would. An error means that from there on such a
    /// program could do anything, as when it reads outside an array.
    fn play(&self, console: &mut Console<'_>, mistakes: Mistakes) -> Result<(), PlayError>;

    /// These mistakes with each mix of habits, the one without any first. A habit is a harmless
    /// choice, which changes the output only once a mistake is made.
    fn variants(&self, mistakes: Mistakes) -> Vec<Mistakes> {
        vec![mistakes]
    }

    /// The parts of the rules that scripts can aim at. A new one goes last.
    fn topics(&self) -> &'static [&'static str];

    /// Makes a fair script. Stored grades depend on it, so the same draws must always give the same
    /// script.
    fn generate(&self, topic: &str, rng: &mut Rng, setup: Setup) -> Script;

    /// Whether a script that the reference accepts has one right answer, with or without extra credit.
    fn is_fair(&self, _script: &Script) -> bool {
        true
    }

    /// Scripts that a program must get right before it is given [`Setup::Any`].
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
    fn smaller(&self, _script: &Script, _setup: Setup) -> Vec<Script> {
        Vec::new()
    }

    /// What else is accepted where the reference prints `output`.
    fn alternatives(&self, _output: &[u8]) -> Alternatives {
        Alternatives::default()
    }

    /// The files that are graded when the reference writes them.
    fn graded_files(&self) -> &'static [&'static str] {
        &[]
    }

    /// The script's last step, if the program gets it wrong after answering all the prefixes
    /// rightly. `actual` can be any bytes.
    fn step(&self, _script: &Script, _expected: &[u8], _actual: &[u8]) -> Option<WrongStep> {
        None
    }

    /// For a game with a referee, a test of what a program played. Given some mistakes, the test
    /// finds the first turn that a program with just those could not have played. The opening is
    /// turn 0.
    fn contradictions(&self, _: &Playthrough) -> Option<Box<dyn Fn(Mistakes) -> Option<usize>>> {
        None
    }
}
