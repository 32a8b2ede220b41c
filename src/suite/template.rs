//! Makes a case of an input that nobody wrote down, to be judged as the suite's own cases are.

use super::case::{Called, Case, Check, Checker, Expect, Input, Interactive, OutputFile, Run};
use super::data::Answer;
use super::error::Location;
use super::target::Target;
use crate::compare::{Comparison, Mode};
use crate::games::{Game, Interpret, Referee, Script, Transcript};
use crate::model::{Call, Limits};

/// What a case gets when it states nothing.
pub struct Template {
    pub location: Location,
    pub comparison: Comparison,
    pub checker: Option<Checker>,
    /// Whether the checker talks with the program.
    pub is_interactive: bool,
    pub limits: Limits,
    pub by_line: bool,
    pub referee: Option<Referee>,
    /// How the suite's game learns a program's dialect, if it does.
    pub interpret: Option<Interpret>,
    /// Whether a script is the text of a call, and its answer what must come of that.
    pub makes_calls: bool,
    /// Whether nothing has settled that yet.
    pub may_make_calls: bool,
}

/// The check that consists of `runs`, for a suite whose game may `interpret`.
pub fn check_of(runs: Vec<Run>, interpret: Option<Interpret>) -> Check {
    match interpret {
        Some(interpret) => Check::Dialect(interpret, runs),
        None => Check::Runs(runs),
    }
}

impl Template {
    /// The case that gives a program `script`, and asks for `answer` once that is known.
    pub fn case(&self, script: Script, answer: Option<Answer>) -> Case {
        self.case_with(script, answer, Vec::new(), Some(0))
    }

    fn case_with(
        &self,
        Script { stdin, files }: Script,
        answer: Option<Answer>,
        output_files: Vec<OutputFile>,
        exit: Option<u8>,
    ) -> Case {
        let input = Input { stdin, files, ..Input::default() };
        let check = match (self.checker.clone(), self.referee) {
            _ if self.makes_calls => {
                let answer = answer.unwrap_or_else(|| Answer::unknown(self.comparison.of_values()));
                let called = Some(Called { call: Call::read(&input.stdin), answer }.into());
                let (input, printed) = Default::default();
                Check::Runs(vec![Run {
                    input,
                    stdout: Expect::Anything,
                    printed,
                    called,
                    output_files,
                    exit,
                }])
            }
            (Some(judge), _) if self.is_interactive => {
                Check::Interactive(Interactive { judge, input, answer, exit }.into())
            }
            (checker, referee) => {
                let answer = answer.unwrap_or_else(|| Answer::unknown(self.comparison));
                let stdout = match (referee, checker) {
                    (Some(referee), _) => Expect::Referee(referee, referee.aspects.to_vec()),
                    (None, Some(checker)) => Expect::Checker(checker, answer),
                    (None, None) => Expect::Output(answer),
                };
                let printed = Default::default();
                check_of(
                    vec![Run { input, stdout, printed, called: None, output_files, exit }],
                    self.interpret,
                )
            }
        };
        let case = Case::new(String::new(), self.location.clone(), check, self.limits);
        Case { by_line: self.by_line, ..case }
    }

    /// What its cases run on.
    pub fn target(&self) -> Target {
        if self.makes_calls {
            Target::Calls { program: None, are_hidden: false }
        } else {
            Target::Main
        }
    }

    /// Whether a case made from this template is judged no more strictly than `case`.
    pub fn judges_like(&self, case: &Case) -> bool {
        if let Some(called) = case.called() {
            return called.answer.comparison == self.comparison.of_values();
        }
        case.checker().map(|checker| &checker.program.path)
            == self.checker.as_ref().map(|checker| &checker.program.path)
            && case.answers().all(|answer| answer.comparison == self.comparison)
            && case.starts().all(|(_, exit)| exit == Some(0))
    }

    /// A case that asks for what a built-in game answers, or why the input makes no fair case.
    pub fn played(&self, game: &Game, script: Script) -> Result<Case, String> {
        let mut folder = script.files.clone();
        let transcript =
            Transcript::record(game.play, &[], &script.stdin, &mut folder, self.limits.output);
        let output = transcript.map_err(|error| error.to_string())?.output;
        if game.model.is_some_and(|model| !model.is_fair(&script)) {
            return Err("its answer depends on extra credit".to_owned());
        }
        if self.referee.is_some() {
            return Ok(self.case(script, None));
        }
        let allowed = game.model.map(|model| model.alternatives(&output)).unwrap_or_default();
        let as_pattern = Comparison { mode: Mode::Regex, ..Comparison::default() };
        let answer = match allowed.pattern {
            Some(pattern) => Answer {
                example: Some(String::from_utf8_lossy(&output).into_owned()),
                ..Answer::inline(as_pattern, pattern)?
            },
            None => Answer::given(self.comparison, output)?,
        };
        let graded = game.model.map_or(&[][..], |model| model.graded_files());
        let mut files = Vec::new();
        for file in folder {
            if graded.contains(&file.path.as_str()) && !script.files.contains(&file) {
                let answer = Some(Answer::given(self.comparison, file.bytes)?);
                files.push(OutputFile { name: file.path, answer });
            }
        }
        Ok(self.case_with(script, Some(answer), files, (!allowed.any_exit).then_some(0)))
    }
}
