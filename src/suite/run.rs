//! Checks one run of a case, and reads the files that it names.

use std::path::{Path, PathBuf};

use super::case::{Checker, Expect, Input, Interactive, OutputFile, Run};
use super::data::{Answer, Reader};
use super::error::{Result, SuiteError};
use super::printed::{Phrase, Printed};
use super::scope::Scope;
use super::values::{At, OneOrMany};
use super::written::{InputFileTable, RunTable};
use super::{dialogue, lab, program};
use crate::compare::{Comparison, Mode};
use crate::games::Referee;
use crate::model::{ByteSize, File, RelPath};

/// Reads the runs of one case, one after another.
pub struct RunReader<'a> {
    pub scope: &'a Scope,
    pub case: &'a At<String>,
    /// Which of the case's runs this is, from 1.
    pub number: usize,
    pub table: &'a RunTable,
    /// The case's own keys. Its command and its variables hold for the further runs too.
    pub first: &'a RunTable,
    /// Whether the suite has a reference, from which `bless` can get an expected output.
    pub has_reference: bool,
    pub comparison: Comparison,
    pub output_limit: u64,
    pub reader: &'a mut Reader,
}

impl RunReader<'_> {
    /// A run that `referee` or `checker` judges, if the case has one of them.
    pub fn run(
        &mut self,
        checker: Option<&Checker>,
        referee: Option<&(Referee, Vec<&'static str>)>,
    ) -> Result<Run> {
        let (scope, table) = (self.scope, self.table);
        let names_answer = table.stdout.as_ref().or(table.stdout_file.as_ref());
        let mut typed = None;
        let printed = self.printed()?;
        let is_optional = printed.phrases.iter().any(|phrase| !phrase.is_on_stderr)
            || (printed.grades_stderr() && !self.has_reference && checker.is_none());
        let stdout = match (referee, &table.dialogue) {
            (Some(_), Some(steps)) => {
                return Err(scope.error(steps, "a case that a referee judges has no dialogue"));
            }
            (Some((referee, aspects)), None) => {
                if let Some(written) = names_answer {
                    let message = "a case that a referee judges has no expected output";
                    return Err(scope.error(written, message));
                }
                self.check_example(None)?;
                Expect::Referee(*referee, aspects.clone())
            }
            (None, Some(steps)) => {
                let has_input = table.stdin.is_some() || table.stdin_file.is_some();
                if has_input || names_answer.is_some() || table.example.is_some() {
                    let error = scope.error(steps, "a dialogue is both the input and the output");
                    return Err(error.help("remove `stdin`, `stdout`, their files and `example`"));
                }
                let (dialogue, lines) = dialogue::read(scope, steps, self.graded())?;
                typed = Some(lines);
                Expect::Dialogue(dialogue)
            }
            (None, None) => match checker {
                _ if is_optional && names_answer.is_none() => Expect::Anything,
                Some(checker) => Expect::Checker(checker.clone(), self.stdout()?),
                None if self.comparison.mode == Mode::Any => Expect::Anything,
                None => Expect::Output(self.stdout()?),
            },
        };
        let input = self.start(typed)?;
        Ok(Run {
            input,
            stdout,
            printed,
            called: None,
            output_files: self.output_files()?,
            exit: self.exit(),
        })
    }

    /// The only run of a case in which the program talks with `judge`.
    pub fn interactive(&mut self, judge: Checker) -> Result<Interactive> {
        let table = self.table;
        let names_answer = table.stdout.is_some() || table.stdout_file.is_some();
        let answer = if names_answer { Some(self.stdout()?) } else { None };
        if let (Some(file), Some(Answer { expected: None, .. })) = (&table.stdout_file, &answer) {
            let error = self.scope.error(file, "there is no such file");
            return Err(error.help("`bless` cannot write the answer file of an interactive judge"));
        }
        self.check_example(answer.as_ref())?;
        Ok(Interactive { judge, input: self.start(None)?, answer, exit: self.exit() })
    }

    fn printed(&self) -> Result<Printed> {
        let (scope, table, comparison) = (self.scope, self.table, self.graded());
        let mut phrases = Vec::new();
        for (written, is_wanted, is_on_stderr) in [
            (&table.contains, true, false),
            (&table.lacks, false, false),
            (&table.stderr_contains, true, true),
        ] {
            let Some(written) = written else { continue };
            for text in texts(scope, written)? {
                let pattern = dialogue::find_phrase(text, comparison);
                let pattern = pattern.map_err(|reason| scope.error(written, reason))?;
                let text = text.trim().to_owned();
                phrases.push(Phrase { text, pattern, is_wanted, is_on_stderr });
            }
        }
        let stderr = table.stderr.as_ref().map(|text| {
            Answer::inline(comparison, text.as_str()).map_err(|reason| scope.error(text, reason))
        });
        Ok(Printed { phrases, stderr: stderr.transpose()? })
    }

    /// The comparison for all but stdout, which alone can be left ungraded.
    fn graded(&self) -> Comparison {
        match self.comparison.mode {
            Mode::Any => Comparison { mode: Mode::default(), ..self.comparison },
            _ => self.comparison,
        }
    }

    fn exit(&self) -> Option<u8> {
        self.table.exit.map_or(Some(0), |status| status.0)
    }

    /// What the program is started with. A dialogue gives the lines that are `typed`.
    fn start(&mut self, typed: Option<Vec<u8>>) -> Result<Input> {
        let table = self.table;
        let args = table.args.as_ref().map(|args| self.scope.words(args, args)).transpose()?;
        let stdin = match typed {
            Some(lines) => lines,
            None => self.input(table.stdin.as_ref(), table.stdin_file.as_ref(), "stdin")?,
        };
        let line = table.run.as_ref().or(self.first.run.as_ref());
        Ok(Input {
            args: args.unwrap_or_default(),
            stdin,
            files: self.input_files()?,
            command: line.map(|line| program::case_command(self.scope, line)).transpose()?,
            environment: lab::environment(self.scope, self.first.env.iter().chain(&table.env))?,
        })
    }

    fn stdout(&mut self) -> Result<Answer> {
        let RunTable { stdout, stdout_file, example, .. } = self.table;
        let answer = self.answer(stdout.as_ref(), stdout_file.as_ref(), self.comparison, None)?;
        self.check_example(Some(&answer))?;
        let length = answer.text().map_or(0, |text| text.len() as u64);
        if self.comparison.mode != Mode::Regex && length > self.output_limit {
            let limit = ByteSize(self.output_limit);
            let message = format!("the expected output is larger than the output limit of {limit}");
            return Err(self.scope.error(self.case, message).help("raise `output` under [limits]"));
        }
        Ok(Answer { example: example.as_ref().map(|example| example.to_string()), ..answer })
    }

    fn check_example(&self, answer: Option<&Answer>) -> Result<()> {
        let Some(example) = &self.table.example else { return Ok(()) };
        let pattern = answer.and_then(|answer| answer.expected.as_ref());
        if self.comparison.mode != Mode::Regex {
            Err(self.scope.error(example, "`example` goes with compare = \"regex\""))
        } else if pattern.is_some_and(|pattern| !pattern.accepts(example.as_bytes())) {
            Err(self.scope.error(example, "this example does not match the case's pattern"))
        } else {
            Ok(())
        }
    }

    fn input(
        &mut self,
        text: Option<&String>,
        file: Option<&At<String>>,
        text_key: &str,
    ) -> Result<Vec<u8>> {
        let scope = self.scope;
        match (text, file) {
            (Some(_), Some(file)) => Err(self.both(file, text_key)),
            (None, Some(file)) => {
                self.reader.input(&scope.path(file), self.comparison.mode, &scope.at(file))
            }
            (text, None) => Ok(text.cloned().unwrap_or_default().into_bytes()),
        }
    }

    fn both(&self, file: &At<String>, text_key: &str) -> SuiteError {
        self.scope.error(file, format!("give this file or `{text_key}`, not both"))
    }

    fn answer(
        &mut self,
        text: Option<&At<String>>,
        file: Option<&At<String>>,
        comparison: Comparison,
        written_to: Option<&RelPath>,
    ) -> Result<Answer> {
        let scope = self.scope;
        let text_key = if written_to.is_some() { "text" } else { "stdout" };
        match (text, file) {
            (Some(_), Some(file)) => Err(self.both(file, text_key)),
            (Some(text), None) => Answer::inline(comparison, text.as_str())
                .map_err(|reason| scope.error(text, reason)),
            (None, Some(file)) => self.reader.answer(scope.path(file), comparison, &scope.at(file)),
            (None, None) => {
                let path =
                    blessed_path(&scope.blessed_folder(), self.case, self.number, written_to);
                self.reader.answer(path, comparison, &scope.at(self.case))
            }
        }
    }

    /// Refuses a name that is already taken, or that would have to be both a file and a folder.
    fn file_name<'b>(
        &self,
        name: &At<String>,
        mut taken: impl Iterator<Item = &'b RelPath>,
    ) -> Result<RelPath> {
        let path = RelPath::new(name).map_err(|reason| self.scope.error(name, reason))?;
        let own: &Path = path.as_ref();
        let clashes = |other: &Path| own.starts_with(other) || other.starts_with(own);
        if let Some(other) = taken.find(|other| clashes(other.as_ref())) {
            let message = format!("this clashes with the case's file `{other}`");
            return Err(self.scope.error(name, message));
        }
        Ok(path)
    }

    fn input_files(&mut self) -> Result<Vec<File>> {
        let mut files: Vec<File> = Vec::new();
        for InputFileTable { name, text, from } in &self.table.input_file {
            let path = self.file_name(name, files.iter().map(|file| &file.path))?;
            if text.is_none() && from.is_none() {
                return Err(self.scope.error(name, "an input file needs `text` or `from`"));
            }
            files.push(File::new(path, self.input(text.as_ref(), from.as_ref(), "text")?));
        }
        Ok(files)
    }

    fn output_files(&mut self) -> Result<Vec<OutputFile>> {
        let mut files: Vec<OutputFile> = Vec::new();
        for table in &self.table.output_file {
            let name = self.file_name(&table.name, files.iter().map(|file| &file.name))?;
            let (text, from) = (table.text.as_ref(), table.from.as_ref());
            if table.absent && (text.is_some() || from.is_some()) {
                let message = "a file that must be absent can have no `text` or `from`";
                return Err(self.scope.error(&table.name, message));
            }
            let mode = table.compare.unwrap_or(self.graded().mode);
            let comparison = Comparison { mode, ..self.comparison };
            let any = At::default();
            let text = text.or((mode == Mode::Any && from.is_none()).then_some(&any));
            let read = || self.answer(text, from, comparison, Some(&name));
            let answer = (!table.absent).then(read).transpose()?;
            let is_text = table.compare.is_some_and(|mode| mode != Mode::Lines);
            let answer = if is_text { answer } else { answer.map(Answer::exact_if_binary) };
            files.push(OutputFile { name, answer });
        }
        Ok(files)
    }
}

/// An empty list would leave the output ungraded without a word.
fn texts<'a>(scope: &Scope, written: &'a At<OneOrMany>) -> Result<&'a [String]> {
    match &**written {
        OneOrMany::One(text) => Ok(std::slice::from_ref(text)),
        OneOrMany::Many(texts) if texts.is_empty() => {
            let error = scope.error(written, "this list is empty, so it checks nothing");
            Err(error.help("to accept any output, write compare = \"any\""))
        }
        OneOrMany::Many(texts) => Ok(texts),
    }
}

/// Stored suites depend on this naming, so it can never change.
pub fn blessed_path(
    folder: &Path,
    case: &str,
    run: usize,
    written_to: Option<&RelPath>,
) -> PathBuf {
    const LONGEST_STEM: usize = 60;
    let words: Vec<&str> =
        case.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let mut stem = words.join("-").to_ascii_lowercase();
    // Names that the stem does not spell out, such as "a+b" and "a-b", get a hash to tell them apart.
    if stem.replace('-', " ") != case || stem.len() > LONGEST_STEM {
        let fnv1a = case.bytes().fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| {
            (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
        });
        stem.truncate(LONGEST_STEM);
        stem = format!("{stem}_{:010x}", fnv1a & 0xff_ffff_ffff);
    }
    if run > 1 {
        stem += &format!(".{run}");
    }
    match written_to {
        None => folder.join(stem + ".out"),
        Some(name) => folder.join(stem + ".files").join(name),
    }
}
