//! Makes a case of an input that nobody wrote down, to be judged as the suite's own cases are.

use super::{Answer, Case, Checker, Location, OutputFile, Run};
use crate::compare::{Comparison, Mode};
use crate::games::{Alternatives, Game, Referee, Script, Transcript};
use crate::model::{File, Limits, Points};

/// What a case gets when it states nothing.
pub struct Template {
    pub location: Location,
    pub comparison: Comparison,
    pub checker: Option<Checker>,
    pub limits: Limits,
    pub by_line: bool,
    pub referee: Option<Referee>,
}

impl Template {
    /// A case that asks for no output yet.
    pub fn case(&self, script: Script) -> Case {
        let run = Run {
            args: Vec::new(),
            stdin: script.stdin,
            input_files: script.files,
            stdout: None,
            dialogue: None,
            output_files: Vec::new(),
            example: None,
            exit: Some(0),
        };
        Case {
            name: String::new(),
            location: self.location.clone(),
            group: None,
            runs: vec![run],
            repeat: 1,
            by_line: self.by_line,
            referee: self.referee.map(|referee| (referee, referee.aspects.to_vec())),
            checker: self.checker.clone(),
            limits: self.limits,
            points: Points::ONE,
            bonus: false,
            hidden: false,
            hint: None,
            drawn: None,
        }
    }

    pub fn judges_like(&self, case: &Case) -> bool {
        case.checker.as_ref().map(|checker| &checker.program.path)
            == self.checker.as_ref().map(|checker| &checker.program.path)
            && case.answers().all(|answer| answer.comparison == self.comparison)
            && case.runs.iter().all(|run| run.exit == Some(0))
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
        let graded = game.model.map_or(&[][..], |model| model.graded_files());
        folder.retain(|file| graded.contains(&file.path.as_str()) && !script.files.contains(file));
        let mut case = self.case(script);
        let alternatives = game.model.map(|model| model.alternatives(&output)).unwrap_or_default();
        if case.referee.is_none() {
            self.expect(&mut case.runs[0], output, alternatives, folder)?;
        }
        Ok(case)
    }

    /// Makes the run ask for this output and these files.
    pub fn expect(
        &self,
        run: &mut Run,
        output: Vec<u8>,
        alternatives: Alternatives,
        files: Vec<File>,
    ) -> Result<(), String> {
        run.exit = run.exit.filter(|_| !alternatives.any_exit);
        run.stdout = Some(match alternatives.pattern {
            Some(pattern) => {
                run.example = Some(String::from_utf8_lossy(&output).into_owned());
                Answer::inline(Comparison { mode: Mode::Regex, ..Comparison::default() }, pattern)?
            }
            None => Answer::given(self.comparison, output)?,
        });
        for file in files {
            let answer = Some(Answer::given(self.comparison, file.bytes)?);
            run.output_files.push(OutputFile { name: file.path, answer });
        }
        Ok(())
    }
}
