//! One test of a program: what it is given, and how it is judged.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::LazyLock;

use super::data::Answer;
use super::dialogue::{Dialogue, Turn};
use super::error::{Location, Result};
use super::printed::Printed;
use super::scope::Named;
use super::test_set::UnitTest;
use super::tooling::CommandLine;
use crate::compare::Mode;
use crate::games::{Interpret, Referee};
use crate::model::{Call, File, Limits, Points, RelPath};
use crate::text::count;

/// One test of a program, which passes or fails as a whole.
pub struct Case {
    pub name: String,
    pub location: Location,
    /// An index into the suite's groups.
    pub group: Option<usize>,
    pub check: Check,
    /// The source file that its program starts from, if it has a program of its own.
    pub program: Option<RelPath>,
    /// Whether its own commands run among the submission's files as they were handed in.
    pub needs_no_build: bool,
    /// How many times in a row it must pass.
    pub repeat: u16,
    /// Whether the program gets each line of its input only when it waits for one.
    pub by_line: bool,
    /// Whether it gives `exit` itself, and does not just take the usual 0.
    pub states_exit: bool,
    pub limits: Limits,
    pub points: Points,
    pub bonus: bool,
    pub hidden: bool,
    pub hint: Option<String>,
    pub generated: Option<GeneratedInput>,
}

/// The kind of a case, which says how the program is driven. `judge` has a file for each.
pub enum Check {
    /// The program is run once or more in one folder, and what each run leaves is judged.
    Runs(Vec<Run>),
    /// The program talks with a judge.
    Interactive(Box<Interactive>),
    /// The runs are written for a game's reference, and the game types them in the program's own
    /// dialect.
    Dialect(Interpret, Vec<Run>),
    /// One of the course's unit tests is run, with the others of its set.
    Test(UnitTest),
}

/// What a program is started with.
#[derive(Clone, Default, PartialEq)]
pub struct Input {
    pub args: Vec<String>,
    pub stdin: Vec<u8>,
    pub files: Vec<File>,
    /// What is started in place of the program, and gets the arguments.
    pub command: Option<CommandLine>,
    pub environment: BTreeMap<String, String>,
}

/// One start of the program, and what it must do.
pub struct Run {
    pub input: Input,
    pub stdout: Expect,
    pub printed: Printed,
    /// What is called, if the run is of a driver and not of the program.
    pub called: Option<Box<Called>>,
    pub output_files: Vec<OutputFile>,
    /// The status to end with. `None` accepts any.
    pub exit: Option<u8>,
}

/// What a run calls, and what must come of that.
pub struct Called {
    pub call: Call,
    /// Its text is an [`crate::compare::Outcome`].
    pub answer: Answer,
}

/// What decides whether a run's output is right.
pub enum Expect {
    /// It is compared with an expected output.
    Output(Answer),
    /// Any output will do, unless the run's phrases say otherwise.
    Anything,
    /// The suite's checker decides, and is shown one right output.
    Checker(Checker, Answer),
    /// Each line of the input is typed in its turn, and what is printed between them is compared.
    Dialogue(Dialogue),
    /// A game's referee decides, by these aspects of its rules.
    Referee(Referee, Vec<&'static str>),
}

/// A conversation between the program and a judge.
pub struct Interactive {
    pub judge: Checker,
    /// The program gets the arguments and the files. Only the judge gets `stdin`.
    pub input: Input,
    /// What else the judge is told, if it needs more.
    pub answer: Option<Answer>,
    /// The status to end with. `None` accepts any.
    pub exit: Option<u8>,
}

/// A program of the suite's that judges in place of a comparison.
#[derive(Clone, Debug)]
pub struct Checker {
    pub program: Named,
    pub args: Vec<String>,
}

/// A file that is checked after a run.
pub struct OutputFile {
    pub name: RelPath,
    /// This is `None` if the file must not exist.
    pub answer: Option<Answer>,
}

/// Where a case's input comes from when the suite's own generator makes it, which only `bless` runs.
pub struct GeneratedInput {
    pub seed: u32,
    pub file: PathBuf,
    /// Whether the file holds the case's input.
    pub is_stored: bool,
}

impl Input {
    /// Puts its files into a folder held in memory, in place of any that are in their way.
    pub fn supply_files(&self, folder: &mut Vec<File>) {
        folder.retain(|file| !self.files.iter().any(|own| file.is_in_the_way_of(&own.path)));
        folder.extend(self.files.iter().cloned());
    }
}

impl Expect {
    /// The expected output, for the kinds that have one.
    pub fn answer(&self) -> Option<&Answer> {
        match self {
            Self::Output(answer) | Self::Checker(_, answer) => Some(answer),
            Self::Anything | Self::Dialogue(_) | Self::Referee(..) => None,
        }
    }
}

impl Case {
    /// A visible, required case of one point, which runs the submission's one program once.
    pub(super) fn new(name: String, location: Location, check: Check, limits: Limits) -> Self {
        Self {
            name,
            location,
            group: None,
            check,
            program: None,
            needs_no_build: false,
            repeat: 1,
            states_exit: false,
            by_line: false,
            limits,
            points: Points::ONE,
            bonus: false,
            hidden: false,
            hint: None,
            generated: None,
        }
    }

    /// The runs whose outputs are judged. A conversation has none.
    pub fn runs(&self) -> &[Run] {
        match &self.check {
            Check::Runs(runs) | Check::Dialect(_, runs) => runs,
            Check::Interactive(_) | Check::Test(_) => &[],
        }
    }

    pub fn interactive(&self) -> Option<&Interactive> {
        match &self.check {
            Check::Interactive(interactive) => Some(interactive),
            Check::Runs(_) | Check::Dialect(..) | Check::Test(_) => None,
        }
    }

    /// What each start of the program is given, with the status that it must end with.
    pub fn starts(&self) -> impl Iterator<Item = (&Input, Option<u8>)> {
        let conversation = self.interactive().map(|it| (&it.input, it.exit));
        self.runs().iter().map(|run| (&run.input, run.exit)).chain(conversation)
    }

    pub fn inputs(&self) -> impl Iterator<Item = &Input> {
        self.starts().map(|(input, _)| input)
    }

    /// The first input and its expected output, which are all that a generated case has.
    pub fn first(&self) -> (&Input, Option<&Answer>) {
        match &self.check {
            Check::Runs(runs) | Check::Dialect(_, runs) => {
                (&runs[0].input, runs[0].stdout.answer())
            }
            Check::Interactive(it) => (&it.input, it.answer.as_ref()),
            Check::Test(_) => {
                static NOTHING: LazyLock<Input> = LazyLock::new(Input::default);
                (&NOTHING, None)
            }
        }
    }

    /// Its checker, or its interactive judge.
    pub fn checker(&self) -> Option<&Checker> {
        let of_runs = self.runs().iter().find_map(|run| match &run.stdout {
            Expect::Checker(checker, _) => Some(checker),
            _ => None,
        });
        of_runs.or(self.interactive().map(|it| &it.judge))
    }

    /// Its referee, with the aspects that the referee judges.
    pub fn referee(&self) -> Option<(&Referee, &Vec<&'static str>)> {
        match &self.runs().first()?.stdout {
            Expect::Referee(referee, aspects) => Some((referee, aspects)),
            _ => None,
        }
    }

    /// The answers for its outputs and files, which `bless` can write. A dialogue keeps its own.
    pub fn answers(&self) -> impl Iterator<Item = &Answer> {
        let of_runs = self.runs().iter().flat_map(|run| {
            let files = run.output_files.iter().flat_map(|file| &file.answer);
            run.stdout
                .answer()
                .into_iter()
                .chain(run.called.as_ref().map(|it| &it.answer))
                .chain(files)
        });
        of_runs.chain(self.interactive().and_then(|it| it.answer.as_ref()))
    }

    /// The turns of its dialogues.
    pub fn turns(&self) -> impl Iterator<Item = &Turn> {
        self.runs().iter().flat_map(|run| match &run.stdout {
            Expect::Dialogue(dialogue) => &dialogue.turns[..],
            _ => &[],
        })
    }

    pub fn compares_by(&self, mode: Mode) -> bool {
        let stderr = self.runs().iter().flat_map(|run| &run.printed.stderr);
        let said = self.turns().flat_map(|turn| &turn.whole);
        let mut answers = self.answers().chain(said).chain(stderr);
        answers.any(|answer| answer.comparison.mode == mode)
    }

    pub fn takes_checker_args(&self) -> bool {
        self.checker().is_some() || self.compares_by(Mode::Kattis)
    }
}

/// Fails if `bless` has yet to write an expected output for one of `cases`.
pub fn require_answers(cases: &[&Case]) -> Result<()> {
    let is_unlisted = |case: &&&Case| matches!(&case.check, Check::Test(test) if test.id.is_none());
    if let Some(case) = cases.iter().find(is_unlisted) {
        let error = case.location.error("there is no list of these tests, or it is damaged");
        return Err(error.help("run `markwell bless` on this suite, which lists them"));
    }
    let mut unblessed = cases.iter().filter_map(|case| {
        Some((case, case.answers().find(|answer| answer.expected.is_none())?.file.as_ref()?))
    });
    let Some((case, file)) = unblessed.next() else { return Ok(()) };
    let others = match unblessed.count() {
        0 => String::new(),
        more => format!(" (nor is there one for {})", count(more, "other")),
    };
    let error =
        case.location.error(format!("the case `{}` has no expected output{others}", case.name));
    Err(error.help(format!("run `markwell bless` on this suite to write {}", file.display())))
}
