//! A suite as its author writes it. The doc comments here are the descriptions in `markwell schema`.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;

use super::dialogue::StepTable;
use super::generated::GeneratedTable;
use super::groups::GroupTable;
use super::late::LateTable;
use super::rubric::CriterionTable;
use super::rules::RuleTable;
use super::solutions::MistakeTable;
use super::values::{At, ExitStatus, Measure, OneOrMany, Variables};
use crate::compare::Mode;
use crate::lang::LANGUAGES;
use crate::lang::classes::Kind;
use crate::model::{ByteSize, Points, Reveal, TimeSpan};

/// A markwell suite. Paths are relative to the file that names them.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "markwell suite")]
pub struct SuiteFile {
    /// The assignment's name; by default that of the file or its folder.
    pub name: Option<At<String>>,
    /// One line about the assignment.
    pub description: Option<String>,
    /// What `bless` and `play` run: a source file, a folder, an executable, or "builtin:NAME".
    pub reference: Option<At<String>>,
    /// A program that gets a seed as its one argument and prints one input.
    pub generator: Option<At<String>>,
    /// What the generator prints; by default, what the cases or its own output show.
    pub generates: Option<At<Generates>>,
    /// A program that reads an input, and exits with 0 or 42 if the assignment allows it.
    pub validator: Option<At<String>>,
    /// The folder whose "right" and "wrong" hold solutions for `audit`; "solutions" by default.
    pub solutions: Option<At<String>>,
    /// The file that `init` hands out as the assignment's text.
    pub handout: Option<At<String>>,
    /// The folder whose files `init` hands out for students to edit.
    pub starter: Option<At<String>>,
    /// The folder of the course's own files, which are built with a submission and replace its copies.
    pub support: Option<At<String>>,
    /// The folder of empty Java classes that let the others compile when a student's is missing or broken, and of headers for students who hand in none.
    pub stand_ins: Option<At<String>>,
    /// The folder whose .toml files, and pairs of .in and .ans or .out files, are further cases; beside a suite.toml, "cases" by default.
    pub cases: Option<At<String>>,
    /// The languages that submissions may use, by their names. By default all.
    #[schemars(extend("examples" = [Vec::from_iter(LANGUAGES.iter().map(|it| it.id))]))]
    pub languages: Option<At<Vec<At<String>>>>,
    /// Settings for each language, by its name, or a language of your own.
    #[serde(default)]
    pub language: BTreeMap<At<String>, LanguageTable>,
    /// The suite's own build command: a list of arguments, or a line for the shell.
    pub build: Option<At<OneOrMany>>,
    /// The suite's own run command: a list of arguments, or a line for the shell.
    pub run: Option<At<OneOrMany>>,
    /// Further folders that builds and runs may read, such as a library's.
    #[serde(default)]
    pub readable: Vec<At<String>>,
    /// How outputs are compared, unless a case says otherwise.
    pub compare: Option<Mode>,
    /// Whether letter case is ignored, in any script.
    pub ignore_case: Option<bool>,
    /// How far a number may be off, absolutely or relatively, under compare = "tokens".
    pub tolerance: Option<At<f64>>,
    /// A program that judges outputs, called as a Kattis validator is.
    pub checker: Option<At<String>>,
    /// Further arguments for the checker, or the flags for compare = "kattis".
    pub checker_args: Option<At<Vec<String>>>,
    /// Whether the checker is a judge that talks with the program, which then never sees the input.
    pub interactive: Option<At<bool>>,
    /// "builtin:NAME": judges every case by a game's rules, in place of an expected output.
    pub referee: Option<At<String>>,
    /// Whether the input comes all at once, or a line each time the program waits for one.
    pub feed: Option<Feed>,
    #[serde(default)]
    pub limits: LimitsTable,
    /// Whether `grade` takes an executable in place of sources.
    #[serde(default)]
    pub executables: bool,
    /// What students get of a line that is probably wrong: "line", "edit" or "none".
    #[serde(default)]
    pub reveal: Reveal,
    pub late: Option<LateTable>,
    #[serde(default)]
    pub class: Vec<ClassTable>,
    #[serde(default)]
    pub group: Vec<GroupTable>,
    #[serde(default)]
    pub rule: Vec<RuleTable>,
    #[serde(default)]
    pub rubric: Vec<CriterionTable>,
    #[serde(default)]
    pub case: Vec<CaseTable>,
    #[serde(default)]
    pub generated: Vec<GeneratedTable>,
    #[serde(default)]
    pub tests: Vec<At<TestsTable>>,
    #[serde(default)]
    pub mistake: Vec<MistakeTable>,
}

/// A file in the folder of cases.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CaseFile {
    pub group: Option<At<String>>,
    #[serde(default)]
    pub case: Vec<CaseTable>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct LanguageTable {
    /// The compiler's flags, or the interpreter's, in place of the usual ones.
    pub flags: Option<At<Vec<String>>>,
    /// Further flags, left out where the compiler does not know them.
    pub optional_flags: Option<At<Vec<String>>>,
    /// The file, or Java class, to start from when a submission has several.
    pub main: Option<String>,
    /// For Python: the packages that programs need, as pip names them, such as "numpy>=1.24".
    #[serde(default)]
    pub requires: Vec<At<String>>,
    /// For Java: the jars that programs need. "lib/*" stands for every jar in that folder.
    #[serde(default)]
    pub classpath: Vec<At<String>>,
    /// For Python: the module whose names calls see; by default the student's one script.
    pub module: Option<At<String>>,
    /// For a language of your own: the extensions of its source files.
    #[serde(default)]
    pub extensions: Vec<At<String>>,
    /// For a language of your own: its build command. "{main}" and "{sources}" stand for files.
    pub build: Option<At<OneOrMany>>,
    /// For a language of your own: its run command, in the same notation.
    pub run: Option<At<OneOrMany>>,
    /// For a language of your own: the system's packages that a bundle installs for it.
    #[serde(default)]
    pub packages: Vec<At<String>>,
    /// For Java and Python: false starts a new JVM or interpreter for every run.
    pub warm: Option<At<bool>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Feed {
    All,
    Lines,
}

/// What a suite's generator prints.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Generates {
    /// A program's input.
    Input,
    /// A call on the last line, after any lines of setup.
    Calls,
}

/// How a Java class or interface must be declared.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ClassTable {
    /// With its package, if it has one.
    pub name: At<String>,
    pub kind: Option<Kind>,
    /// A class that it extends, directly or not.
    pub extends: Option<String>,
    /// Interfaces that it implements, directly or not.
    #[serde(default)]
    pub implements: Vec<String>,
    /// What it declares or inherits, such as "Block(int, Color)" or "public void draw()".
    #[serde(default)]
    pub members: Vec<At<String>>,
    /// Members that it declares and that its subclasses must not declare again.
    #[serde(default)]
    pub holds: Vec<HoldsTable>,
    /// A class for extra credit, whose faults cost only its cases.
    #[serde(default)]
    pub optional: bool,
    /// The points lost if anything about it is wrong; 0 by default.
    pub deduct: Option<Points>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct HoldsTable {
    /// What messages call these members, such as "the position".
    pub what: At<String>,
    /// A regular expression for the names of such fields.
    pub field: Option<At<String>>,
    /// A regular expression for the names of such methods.
    pub method: Option<At<String>>,
}

/// What one run may use.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct LimitsTable {
    /// CPU time, such as "2s" (the default) or "500ms".
    pub time: Option<Measure<TimeSpan>>,
    /// Wall-clock time; by default twice the CPU time and a second.
    pub wall: Option<Measure<TimeSpan>>,
    /// Memory in use by all processes together; "256MiB" by default.
    pub memory: Option<Measure<ByteSize>>,
    /// The size of stdout, and of stderr; "8MiB" by default.
    pub output: Option<At<Measure<ByteSize>>>,
    /// The size of the files written; "64MiB" by default.
    pub disk: Option<Measure<ByteSize>>,
    /// Processes and threads at once; 128 by default.
    pub processes: Option<std::num::NonZeroU16>,
    /// The size of the stack, which also counts as memory; "8MiB" by default.
    pub stack: Option<Measure<ByteSize>>,
}

/// One test of the program.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CaseTable {
    /// Unique in the suite.
    pub name: At<String>,
    pub group: Option<At<String>>,
    /// The source file to start from, which is built apart with what it needs; by default its group's.
    pub program: Option<At<String>>,
    /// The case's own command, as a list or a line for the shell. "{program}" starts the built program.
    pub run: Option<At<OneOrMany>>,
    /// Environment variables.
    pub env: Option<Variables>,
    /// Statements that run before the `call`.
    pub setup: Option<At<String>>,
    /// An expression in the submission's language, which is evaluated in place of running the program.
    pub call: Option<At<String>>,
    /// The call's value, as a Python literal. Leave out this and `raises`, and `bless` stores it.
    pub returns: Option<At<String>>,
    /// The simple name of the type of error that the call must raise, or of a base of that type.
    pub raises: Option<At<String>>,
    /// The functions and classes in the call that students must write; by default, those of the reference.
    pub defines: Option<At<Vec<String>>>,
    /// The program's command-line arguments.
    pub args: Option<At<Vec<String>>>,
    /// The input; none by default.
    pub stdin: Option<String>,
    /// A file that holds the input.
    pub stdin_file: Option<At<String>>,
    /// The expected output. Leave out this and stdout_file, and `bless` writes it.
    pub stdout: Option<At<String>>,
    /// A file that holds the expected output.
    pub stdout_file: Option<At<String>>,
    /// Texts that the output must hold. With these, an expected output is optional.
    pub contains: Option<At<OneOrMany>>,
    /// Texts that the output must not hold. With these, an expected output is optional.
    pub lacks: Option<At<OneOrMany>>,
    /// What must be printed on stderr, which is otherwise not graded.
    pub stderr: Option<At<String>>,
    /// Texts that stderr must hold.
    pub stderr_contains: Option<At<OneOrMany>>,
    /// In place of an input and an output: what is typed at a terminal, and what is printed between.
    pub dialogue: Option<At<Vec<At<StepTable>>>>,
    /// Under compare = "regex": a right output, shown to students in place of the pattern.
    pub example: Option<At<String>>,
    /// The expected exit status, 0 by default, or "any".
    pub exit: Option<ExitStatus>,
    /// 1 by default.
    pub points: Option<Points>,
    /// Extra credit: it adds to the score but not to the maximum, and failing it is no failure.
    pub bonus: Option<bool>,
    /// Students see its name, verdict and score, and nothing else.
    pub hidden: Option<bool>,
    /// Shown when the case's output is wrong.
    pub hint: Option<String>,
    /// How outputs are compared.
    pub compare: Option<Mode>,
    /// Whether letter case is ignored, in any script.
    pub ignore_case: Option<bool>,
    /// How far a number may be off, absolutely or relatively, under compare = "tokens".
    pub tolerance: Option<At<f64>>,
    /// A program that judges the output, called as a Kattis validator is.
    pub checker: Option<At<String>>,
    /// Further arguments for the checker, or the flags for compare = "kattis".
    pub checker_args: Option<At<Vec<String>>>,
    /// Whether the checker is a judge that talks with the program, which then never sees the input.
    pub interactive: Option<At<bool>>,
    #[serde(default)]
    pub limits: LimitsTable,
    /// Files that the program finds in its folder.
    #[serde(default)]
    pub input_file: Vec<InputFileTable>,
    /// Files that the program must leave in its folder.
    #[serde(default)]
    pub output_file: Vec<OutputFileTable>,
    /// Further runs, each in the folder as the one before left it.
    #[serde(default)]
    pub then: Vec<RunTable>,
    /// Whether the input comes all at once, or a line each time the program waits for one.
    pub feed: Option<Feed>,
    /// How often the case is run, for a program that is random. Every time must pass.
    pub repeat: Option<std::num::NonZeroU16>,
    /// The aspects of the rules that the referee judges; by default all.
    pub judge: Option<At<Vec<At<String>>>>,
}

/// Unit tests. Each test that the reference passes is a case, once `bless` has listed them.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct TestsTable {
    /// "pytest", "unittest", "junit", "googletest", "unity" or "cargo".
    pub framework: Option<At<String>>,
    /// The course's files or folders, which lie among the submission's at their path in the suite.
    #[serde(default)]
    pub files: Vec<At<String>>,
    /// For any other framework: the command that builds and runs the tests.
    pub run: Option<At<OneOrMany>>,
    /// Where `run` leaves its results: "tap" for stdout, or "junit:" and a file, folder or pattern.
    pub report: Option<At<String>>,
    /// A command that runs only the test {test}. It is used for each test that `run` never reached.
    pub resume: Option<At<OneOrMany>>,
    /// Variables that are set while the tests run.
    pub env: Option<Variables>,
    /// The total, shared out by weight. Without it, each test is worth its weight.
    pub points: Option<Points>,
    /// Weights by the tests' names, in which * stands for any text. By default each is 1.
    #[serde(default)]
    #[schemars(with = "BTreeMap<String, f64>")]
    pub weights: BTreeMap<At<String>, Points>,
    pub group: Option<At<String>>,
    /// Extra credit: it adds to the score but not to the maximum.
    pub bonus: Option<bool>,
    /// Students see each test's name, verdict and score, and never get these files.
    pub hidden: Option<bool>,
    /// Shown when a test's assertion fails.
    pub hint: Option<String>,
    /// What each test may use; under `run`, the whole command.
    #[serde(default)]
    pub limits: LimitsTable,
    /// The file in which `bless` lists the tests; by default one among the expected outputs.
    pub list: Option<At<String>>,
}

/// A further run. Its keys mean what they do on a case.
#[derive(Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RunTable {
    pub run: Option<At<OneOrMany>>,
    pub env: Option<Variables>,
    pub contains: Option<At<OneOrMany>>,
    pub lacks: Option<At<OneOrMany>>,
    pub stderr: Option<At<String>>,
    pub stderr_contains: Option<At<OneOrMany>>,
    pub args: Option<At<Vec<String>>>,
    pub stdin: Option<String>,
    pub stdin_file: Option<At<String>>,
    pub stdout: Option<At<String>>,
    pub stdout_file: Option<At<String>>,
    pub dialogue: Option<At<Vec<At<StepTable>>>>,
    pub example: Option<At<String>>,
    pub exit: Option<ExitStatus>,
    #[serde(default)]
    pub input_file: Vec<InputFileTable>,
    #[serde(default)]
    pub output_file: Vec<OutputFileTable>,
}

impl CaseTable {
    /// serde's `flatten` would say this once, but loses positions and the check for unknown keys.
    pub fn first_run(&self) -> RunTable {
        RunTable {
            run: self.run.clone(),
            env: self.env.clone(),
            contains: self.contains.clone(),
            lacks: self.lacks.clone(),
            stderr: self.stderr.clone(),
            stderr_contains: self.stderr_contains.clone(),
            args: self.args.clone(),
            stdin: self.stdin.clone(),
            stdin_file: self.stdin_file.clone(),
            stdout: self.stdout.clone(),
            stdout_file: self.stdout_file.clone(),
            dialogue: self.dialogue.clone(),
            example: self.example.clone(),
            exit: self.exit,
            input_file: self.input_file.clone(),
            output_file: self.output_file.clone(),
        }
    }
}

#[derive(Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct InputFileTable {
    /// Its name in the program's folder.
    pub name: At<String>,
    /// What it holds.
    pub text: Option<String>,
    /// A file to copy it from.
    pub from: Option<At<String>>,
}

#[derive(Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct OutputFileTable {
    /// Its name in the program's folder.
    pub name: At<String>,
    /// What it must hold. Leave out this and `from`, and `bless` writes it.
    pub text: Option<At<String>>,
    /// A file that holds what it must hold.
    pub from: Option<At<String>>,
    /// The file must not exist.
    #[serde(default)]
    pub absent: bool,
    /// How it is compared; by default as the case's output is.
    pub compare: Option<Mode>,
}
