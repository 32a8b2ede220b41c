//! Everything that the suite knows beyond its cases: new inputs, their answers, and what each
//! known mistake would print. One serves a whole class, and builds a program only when asked.

use std::sync::OnceLock;

use super::trimming;
use crate::build::{Builder, Program};
use crate::games::{Model, Script, Setup};
use crate::judge::{ReferenceFailure, ReferenceRunner};
use crate::model::{Call, Limits};
use crate::report::words;
use crate::rng::{self, Rng};
use crate::runner::{Ending, Execution, Job};
use crate::sandbox::Site;
use crate::stop::Stop;
use crate::suite::{Answer, Case, MAX_FILE_BYTES, Named, Suite, SuiteError, Target, Tooling};
use crate::text::visible;

/// How many probes there are to choose from. A suite's own generator makes fewer, since each costs
/// runs.
const BUILT_IN_PROBES: usize = 600;
const OWN_PROBES: usize = 80;
/// What a Kattis validator exits with for a good input.
const VALID: i32 = 42;

/// A program is built for this many runs, which is enough for a warm runtime.
pub(super) const EXPECTED_RUNS: usize = 100;

/// One of the suite's own programs, once it has been asked for.
type Lazy = OnceLock<Result<Program, Stop>>;

/// Makes new cases for a suite, and predicts what a program with known mistakes does on them.
pub struct Oracle<'a> {
    pub suite: &'a Suite,
    pub site: &'a Site,
    reference: ReferenceRunner<'a>,
    generator: Lazy,
    validator: Lazy,
    /// There is one for each of the instructor's mistakes.
    wrong_solutions: Vec<Lazy>,
    /// The probes with basic setup, and those with any. Each is made when it is first needed.
    probes: [Vec<OnceLock<Option<Box<Case>>>>; 2],
    pub(super) fresh: OnceLock<Vec<Case>>,
}

impl<'a> Oracle<'a> {
    pub fn new(suite: &'a Suite, site: &'a Site) -> Self {
        let probes = if suite.generator.is_some() { OWN_PROBES } else { BUILT_IN_PROBES };
        Self {
            suite,
            site,
            reference: ReferenceRunner::new(suite, site, EXPECTED_RUNS),
            generator: Lazy::new(),
            validator: Lazy::new(),
            fresh: OnceLock::new(),
            wrong_solutions: suite.mistakes.iter().map(|_| Lazy::new()).collect(),
            probes: [(); 2].map(|()| (0..probes).map(|_| OnceLock::new()).collect()),
        }
    }

    pub fn model(&self) -> Option<&'static dyn Model> {
        self.suite.game()?.model
    }

    /// A solution is built with the suite's `tooling`, as a student's is. A tool gets the usual one.
    fn built<'p>(
        &self,
        lazy: &'p Lazy,
        named: &Named,
        role: &str,
        (tooling, target): (&Tooling, &Target),
    ) -> Result<&'p Program, Stop> {
        let cases = Vec::from_iter(self.suite.cases.iter().filter(|it| it.target() == *target));
        let builder = Builder::new(tooling, self.site).for_runs(EXPECTED_RUNS);
        let builder =
            if *target == Target::Main { builder } else { builder.for_target(target, &cases) };
        let build = || builder.own(named, role, tooling.commands.as_ref(), self.suite.storage);
        lazy.get_or_init(build).as_ref().map_err(Stop::clone)
    }

    pub fn can_generate(&self) -> bool {
        self.model().is_some() || (self.suite.generator.is_some() && self.suite.reference.is_some())
    }

    /// Whether anything but the reference's good will says that a changed input is still allowed.
    pub fn knows_the_contract(&self) -> bool {
        self.model().is_some() || (self.suite.validator.is_some() && self.suite.reference.is_some())
    }

    pub(super) fn wrong_solution(&self, index: usize) -> Result<&Program, Stop> {
        let named = &self.suite.mistakes[index].solution;
        self.built(
            &self.wrong_solutions[index],
            named,
            "wrong solution",
            (&self.suite.tooling, &self.suite.template.target()),
        )
    }

    /// What the suite's own generator prints for a seed.
    pub fn input_for(&self, generator: &Named, seed: u32) -> Result<Vec<u8>, Stop> {
        let program =
            self.built(&self.generator, generator, "generator", (Tooling::usual(), &Target::Main))?;
        let arguments = [seed.to_string()];
        let execution = program.run(&program.job(&arguments, tool_limits()), &arguments)?;
        if !execution.succeeded() {
            let error =
                generator.location.error(format!("the generator failed for the seed {seed}"));
            return Err(error.quoting(&execution.stderr).into());
        }
        let makes_calls = self.suite.template.makes_calls;
        Ok(if makes_calls { Call::read(&execution.stdout).text().into() } else { execution.stdout })
    }

    /// Why the suite's validator refuses an input, if it does.
    pub fn objection(&self, stdin: &[u8]) -> Result<Option<String>, Stop> {
        let Some(named) = &self.suite.validator else { return Ok(None) };
        let program =
            self.built(&self.validator, named, "validator", (Tooling::usual(), &Target::Main))?;
        let job = Job { stdin: stdin.to_vec(), ..program.job(&[], tool_limits()) };
        let execution = program.run(&job, &[])?;
        if matches!(execution.ending, Ending::Exited(0 | VALID)) {
            return Ok(None);
        }
        let said = last_words(&execution).map(|words| format!(", saying: {words}"));
        Ok(Some(format!("the validator refuses it{}", said.unwrap_or_default())))
    }

    /// The case for an input. The inner error says why the input is not allowed.
    pub fn case(&self, script: Script) -> Result<Result<Case, String>, Stop> {
        self.case_on(self.for_new_calls(std::slice::from_ref(&script))?.as_ref(), script)
    }

    /// The reference built once for all of `scripts`, if they are calls that must be compiled.
    pub fn for_new_calls(&self, scripts: &[Script]) -> Result<Option<Program>, Stop> {
        let Suite { template, reference, .. } = self.suite;
        if !template.makes_calls || reference.is_none() {
            return Ok(None);
        }
        let cases = Vec::from_iter(scripts.iter().map(|it| template.case(it.clone(), None)));
        self.reference.for_new_calls(&Vec::from_iter(&cases))
    }

    /// The same as [`Self::case`], with what [`Self::for_new_calls`] gave for this script and others.
    pub fn case_on(
        &self,
        rebuilt: Option<&Program>,
        script: Script,
    ) -> Result<Result<Case, String>, Stop> {
        if let Some(objection) = self.objection(&script.stdin)? {
            return Ok(Err(objection));
        }
        let template = &self.suite.template;
        // The input is the judge's, which needs no answer.
        if template.is_interactive && !template.makes_calls {
            return Ok(Ok(template.case(script, None)));
        }
        if let Some(game) = self.suite.game() {
            return Ok(template.played(game, script));
        }
        if self.suite.reference.is_none() {
            return Ok(Err("the suite has no reference".to_owned()));
        }
        Ok(match self.reference.run_on(rebuilt, &template.case(script.clone(), None))? {
            Ok(outputs) if template.makes_calls => {
                let outcome = outputs[0].outcome().unwrap_or_default();
                Answer::inline(template.comparison.of_values(), outcome)
                    .map(|answer| template.case(script, Some(answer)))
            }
            Ok(mut outputs) => Answer::given(template.comparison, outputs.swap_remove(0).stdout)
                .map(|answer| template.case(script, Some(answer))),
            Err(ReferenceFailure::Refused(error)) => Err(error.to_string()),
            Err(ReferenceFailure::Ended { explanation, .. }) => {
                Err(words::on_reference(&explanation.cause))
            }
        })
    }

    /// The case with this number in the endless series that `seed` fixes.
    pub fn generate(&self, seed: &[u8], number: usize, setup: Setup) -> Result<Case, Stop> {
        let script = self.script(seed, number, setup)?;
        self.generated(
            self.for_new_calls(std::slice::from_ref(&script))?.as_ref(),
            script,
            seed,
            number,
        )
    }

    /// The input of that case.
    pub fn script(&self, seed: &[u8], number: usize, setup: Setup) -> Result<Script, Stop> {
        let seed = rng::derive(seed, number as u64);
        match (&self.suite.generator, self.model()) {
            (Some(named), _) => Ok(Script::of(self.input_for(named, rng::for_program(seed))?)),
            (None, Some(model)) => {
                let topic = model.topics()[number % model.topics().len()];
                Ok(model.generate(topic, &mut Rng::new(seed), setup))
            }
            (None, None) => {
                let message = format!("the suite {} has no generator", self.suite.name);
                let help = "a course's copy for students has none; in your own suite, name one: generator = \"gen.py\"";
                Err(SuiteError::new(message).help(help).into())
            }
        }
    }

    /// The case for what [`Self::script`] gave. It is the suite's mistake if there is none.
    pub fn generated(
        &self,
        rebuilt: Option<&Program>,
        script: Script,
        seed: &[u8],
        number: usize,
    ) -> Result<Case, Stop> {
        let seed = rng::for_program(rng::derive(seed, number as u64));
        let (location, source) = match &self.suite.generator {
            Some(named) => (&named.location, format!(" for the seed {seed}")),
            None => (&self.suite.template.location, String::new()),
        };
        self.case_on(rebuilt, script)?.map_err(|reason| {
            location.error(format!("the generator's input{source} cannot be used: {reason}")).into()
        })
    }

    /// The inputs that test a diagnosis. They are the same for every student, and unrelated to any
    /// secret seed.
    pub(super) fn probes(&self, setup: Setup) -> impl Iterator<Item = &Case> {
        let cells = &self.probes[usize::from(setup == Setup::Any)];
        // A call that is compiled would cost each program a build.
        let is_dear = || {
            self.suite.template.makes_calls
                && self
                    .reference
                    .program(&self.suite.template.target())
                    .is_ok_and(|it| it.is_some_and(Program::compiles_calls))
        };
        let cells = if self.can_generate() && !is_dear() { &cells[..] } else { &[] };
        cells.iter().enumerate().filter_map(move |(number, cell)| {
            cell.get_or_init(|| self.generate(b"", number, setup).ok().map(Box::new)).as_deref()
        })
    }

    pub(super) fn smaller<'s>(
        &self,
        script: &'s Script,
        setup: Setup,
    ) -> Box<dyn Iterator<Item = Script> + 's> {
        let with_files = |stdin| Script { stdin, files: script.files.clone() };
        match self.model() {
            Some(model) => Box::new(model.smaller(script, setup).into_iter()),
            None => Box::new(trimming::smaller(&script.stdin).map(with_files)),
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
