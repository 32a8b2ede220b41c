//! Checks one run of a case, and reads the files that it names.

use std::path::{Path, PathBuf};

use super::case::{Checker, Expect, Input, Interactive, OutputFile, Run};
use super::data::{Answer, Reader};
use super::dialogue;
use super::error::{Result, SuiteError};
use super::scope::Scope;
use super::values::At;
use super::written::{InputFileTable, RunTable};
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
                let (dialogue, lines) = dialogue::read(scope, steps, self.comparison)?;
                typed = Some(lines);
                Expect::Dialogue(dialogue)
            }
            (None, None) => match checker {
                Some(checker) => Expect::Checker(checker.clone(), self.stdout()?),
                None => Expect::Output(self.stdout()?),
            },
        };
        let input = self.start(typed)?;
        Ok(Run { input, stdout, output_files: self.output_files()?, exit: self.exit() })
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
        Ok(Input { args: args.unwrap_or_default(), stdin, files: self.input_files()? })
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
            let mode = table.compare.unwrap_or(self.comparison.mode);
            let comparison = Comparison { mode, ..self.comparison };
            let read = || self.answer(text, from, comparison, Some(&name));
            let answer = (!table.absent).then(read).transpose()?;
            let is_text = table.compare.is_some_and(|mode| mode != Mode::Lines);
            let answer = if is_text { answer } else { answer.map(Answer::exact_if_binary) };
            files.push(OutputFile { name, answer });
        }
        Ok(files)
    }
}

/// Stored suites depend on this naming, so it can never change.
fn blessed_path(folder: &Path, case: &str, run: usize, written_to: Option<&RelPath>) -> PathBuf {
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
