//! Everything that the suite knows beyond its cases: new inputs, their answers, and what each
//! known mistake would print. One serves a whole class, and builds a program only when asked.

use std::sync::OnceLock;

use super::trimming;
use super::workshop::{self, Role, Workshop};
use crate::games::{Alternatives, Game, Model, Script, Setup};
use crate::grade::{Program, Site, Stopped, judge_ending};
use crate::model::Limits;
use crate::rng::{self, Rng};
use crate::runner::{Ending, Execution, Job};
use crate::suite::{Case, MAX_FILE_BYTES, Named, Reference, Suite, SuiteError};
use crate::text::visible;

/// How many probes there are to choose from. Those of a program cost runs.
const BUILT_IN_PROBES: usize = 600;
const OWN_PROBES: usize = 80;
/// What a Kattis validator exits with for a good input.
const VALID: i32 = 42;

pub struct Oracle<'a> {
    pub(super) suite: &'a Suite,
    workshop: Box<dyn Workshop + 'a>,
    /// Without shortcuts, and with them.
    probes: [Vec<OnceLock<Option<Box<Case>>>>; 2],
}

impl<'a> Oracle<'a> {
    pub fn new(suite: &'a Suite, site: &'a Site) -> Self {
        let probes = if suite.generator.is_some() { OWN_PROBES } else { BUILT_IN_PROBES };
        Self {
            suite,
            workshop: workshop::new(suite, site),
            probes: [(); 2].map(|()| (0..probes).map(|_| OnceLock::new()).collect()),
        }
    }

    pub fn game(&self) -> Option<&'static Game> {
        match self.suite.reference {
            Some(Reference::BuiltIn(game)) => Some(game),
            _ => None,
        }
    }

    pub fn model(&self) -> Option<&'static dyn Model> {
        self.game()?.model
    }

    pub fn can_generate(&self) -> bool {
        self.model().is_some() || (self.suite.generator.is_some() && self.suite.reference.is_some())
    }

    /// Whether anything but the reference's good will says that a changed input is still allowed.
    pub fn knows_the_contract(&self) -> bool {
        self.model().is_some() || (self.suite.validator.is_some() && self.suite.reference.is_some())
    }

    pub(super) fn wrong_solution(&self, index: usize) -> Result<&Program<'_>, Stopped> {
        self.workshop.built(&self.suite.mistakes[index].solution, Role::Wrong(index))
    }

    /// What the suite's own generator prints for a seed.
    pub fn draw(&self, generator: &Named, seed: u32) -> Result<Vec<u8>, Stopped> {
        let program = self.workshop.built(generator, Role::Generator)?;
        let arguments = [seed.to_string()];
        let execution = program.run(&program.job(&arguments, tool_limits()), &arguments)?;
        if !execution.succeeded() {
            let message = format!("the generator failed for the seed {seed}");
            return Err(with_last_words(generator.location.error(message), &execution).into());
        }
        Ok(execution.stdout)
    }

    /// Why the suite's validator refuses an input, if it does.
    pub fn objection(&self, stdin: &[u8]) -> Result<Option<String>, Stopped> {
        let Some(named) = &self.suite.validator else { return Ok(None) };
        let program = self.workshop.built(named, Role::Validator)?;
        let execution =
            program.run(&Job { stdin: stdin.to_vec(), ..program.job(&[], tool_limits()) }, &[])?;
        let said =
            || last_words(&execution).map(|words| format!(", saying: {words}")).unwrap_or_default();
        Ok((!matches!(execution.ending, Ending::Exited(0 | VALID)))
            .then(|| format!("the validator refuses it{}", said())))
    }

    /// The case for an input. The inner error says why the input is not allowed.
    pub fn case(&self, script: Script) -> Result<Result<Case, String>, Stopped> {
        if let Some(objection) = self.objection(&script.stdin)? {
            return Ok(Err(objection));
        }
        let template = &self.suite.template;
        // The input is the judge's, which needs no answer.
        if template.checker.as_ref().is_some_and(|checker| checker.is_interactive) {
            return Ok(Ok(template.case(script)));
        }
        let named = match &self.suite.reference {
            Some(Reference::BuiltIn(game)) => return Ok(template.played(game, script)),
            Some(Reference::Program(named)) => named,
            None => return Ok(Err("the suite has no reference".to_owned())),
        };
        let program = self.workshop.built(named, Role::Reference)?;
        let mut case = template.case(script);
        let execution = program.run(&program.job_for(&case, 0, Vec::new()), &[])?;
        if let Some(failure) = judge_ending(program, &case, &case.runs[0], &execution)? {
            let sentence =
                failure.explanation.sentence.replacen("Your program", "the reference", 1);
            return Ok(Err(sentence.trim_end_matches('.').to_owned()));
        }
        let expected = template.expect(
            &mut case.runs[0],
            execution.stdout,
            Alternatives::default(),
            Vec::new(),
        );
        Ok(expected.map(|()| case))
    }

    /// The case with this number in the endless series that `seed` fixes.
    pub fn generate(&self, seed: &[u8], number: usize, shortcuts: Setup) -> Result<Case, Stopped> {
        let seed = rng::derive(seed, number as u64);
        let (script, location, source) = match (&self.suite.generator, self.model()) {
            (Some(named), _) => {
                let seed = rng::for_program(seed);
                (
                    Script::of(self.draw(named, seed)?),
                    &named.location,
                    format!(" for the seed {seed}"),
                )
            }
            (None, Some(model)) => {
                let topic = model.topics()[number % model.topics().len()];
                (
                    model.generate(topic, &mut Rng::new(seed), shortcuts),
                    &self.suite.template.location,
                    String::new(),
                )
            }
            (None, None) => {
                let error =
                    SuiteError::new(format!("the suite {} has no generator", self.suite.name));
                return Err(error
                    .help("a course's copy for students has none; in your own suite, name one: generator = \"gen.py\"")
                    .into());
            }
        };
        self.case(script)?.map_err(|reason| {
            location.error(format!("the generator's input{source} cannot be used: {reason}")).into()
        })
    }

    /// The same for every student, and unrelated to any suite's secret seed.
    pub(super) fn probes(&self, shortcuts: Setup) -> impl Iterator<Item = &Case> {
        let cells = self.probes[usize::from(shortcuts == Setup::Any)].iter().enumerate();
        cells.filter(|_| self.can_generate()).filter_map(move |(number, cell)| {
            cell.get_or_init(|| self.generate(b"", number, shortcuts).ok().map(Box::new)).as_deref()
        })
    }

    pub(super) fn smaller<'s>(
        &self,
        script: &'s Script,
        shortcuts: Setup,
    ) -> Box<dyn Iterator<Item = Script> + 's> {
        match self.model() {
            Some(model) => Box::new(model.smaller(script, shortcuts).into_iter()),
            None => Box::new(
                trimming::smaller(&script.stdin)
                    .map(|stdin| Script { stdin, files: script.files.clone() }),
            ),
        }
    }
}

fn tool_limits() -> Limits {
    Limits { output: MAX_FILE_BYTES, ..Limits::BUILD }
}

fn last_words(execution: &Execution) -> Option<String> {
    let line = execution.stderr.trim_ascii().rsplit(|byte| *byte == b'\n').next()?;
    (!line.is_empty()).then(|| visible(&line[..line.len().min(300)]))
}

fn with_last_words(error: SuiteError, execution: &Execution) -> SuiteError {
    last_words(execution)
        .into_iter()
        .fold(error, |error, words| error.help(format!("on stderr it said: {words}")))
}
