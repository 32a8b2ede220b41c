//! A throw-away copy of the program, with probes, that runs with any one of many edits.

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use super::subject::Subject;
use crate::build::{Builder, Programs, Trial};
use crate::judge::{Judgement, run_unit_tests};
use crate::lang;
use crate::lang::edits::{Edit, Source, Syntax, spliced};
use crate::lang::probes::{self, Log, Mode, Sites, Switched};
use crate::model::{File, Limits};
use crate::sandbox::Overlay;
use crate::suite::{Case, Check, TestSet};

/// How often a copy is built, each time without the edits that the compiler refused.
const MOST_BUILDS: usize = 5;
/// If an error lies in no edit, this many of the edits before it are left out.
const BLAMED_AT_ONCE: usize = 25;

/// How one run of a copy is set up.
#[derive(Clone, Copy)]
pub struct Setting {
    /// An index among the copy's edits.
    pub edit: Option<usize>,
    pub mode: Mode,
    pub most_steps: u64,
    pub most_output: u64,
    /// Whether a unit test is run alone. Otherwise one run of its set serves until the next that is.
    pub is_alone: bool,
}

impl Setting {
    /// A run of the program's own text.
    pub fn of(mode: Mode, most_steps: u64) -> Self {
        Self { edit: None, mode, most_steps, most_output: Limits::RUN.output, is_alone: true }
    }
}

/// The built copy.
pub struct Replica {
    programs: Programs,
    /// The edits that can be switched on.
    pub edits: Vec<Edit>,
    /// In Python: each file's text, its text with all probes, and its text with only a few.
    texts: Vec<(usize, [String; 3])>,
    files: Vec<File>,
}

impl Replica {
    /// Builds `files`, whose code is `sources`, with those of `edits` that compile.
    pub fn build(
        subject: &Subject<'_>,
        files: &[File],
        sources: &[Source],
        mut edits: Vec<Edit>,
    ) -> Option<Self> {
        let (syntax, sites) = (subject.syntax()?, Sites::of(sources));
        if syntax == Syntax::Python {
            let mut programs = subject.build(&subject.cases, &Trial::of(files)).ok()?;
            let stand_ins = Vec::from_iter(
                sources.iter().map(|it| probes::stand_in(it.index, &files[it.index])),
            );
            programs.built_mut().try_for_each(|it| it.substitute(&stand_ins)).ok()?;
            let versions = |it: &Source| {
                [it.text.clone(), probes::probed(it, Some(&sites)), probes::probed(it, None)]
            };
            let texts = sources.iter().map(|it| (it.index, versions(it))).collect();
            return Some(Self { programs, edits, texts, files: files.to_vec() });
        }
        let (added, flags) = probes::additions(syntax);
        for _ in 0..MOST_BUILDS {
            let all = Vec::from_iter(&edits);
            let woven = Vec::from_iter(
                sources.iter().map(|it| (it.index, Switched::of(it, sources, &sites, &all))),
            );
            let changed = woven
                .iter()
                .map(|(index, it)| File { bytes: it.text.clone().into(), ..files[*index].clone() });
            let (changed, refused) = (Vec::from_iter(changed), Mutex::new(BTreeSet::new()));
            let gives_up = |log: &str| {
                let mut refused = refused.lock().unwrap_or_else(PoisonError::into_inner);
                refused.extend(blame(log, &changed, &woven));
                // With no edits to leave out, another try is of use only to the student's own text.
                !refused.is_empty() || (edits.is_empty() && files != subject.files)
            };
            let built = subject.build(
                &subject.cases,
                &Trial { sources: &changed, added: &added, flags, gives_up: &gives_up },
            );
            let refused = refused.into_inner().unwrap_or_else(PoisonError::into_inner);
            if refused.is_empty() {
                return Some(Self {
                    programs: built.ok()?,
                    edits,
                    texts: Vec::new(),
                    files: Vec::new(),
                });
            }
            edits = edits
                .into_iter()
                .enumerate()
                .filter(|(index, _)| !refused.contains(index))
                .map(|(_, it)| it)
                .collect();
        }
        None
    }

    /// A copy that is built already, and has no edits.
    pub fn of(programs: Programs) -> Self {
        Self { programs, edits: Vec::new(), texts: Vec::new(), files: Vec::new() }
    }

    /// Whether a run of `case` must start a runtime anew.
    pub fn starts_slowly(&self, case: &Case) -> bool {
        self.programs.of(case).is_ok_and(|it| {
            it.language().is_some_and(|it| !it.builds_binary)
                && (!it.has_warm_runtime() || matches!(case.check, Check::Test(_)))
        })
    }

    /// How much Python each run must compile.
    pub fn bytes_to_compile(&self) -> usize {
        self.texts.iter().map(|(_, [own, ..])| own.len()).sum()
    }

    /// The CPU time that its runs have taken since this was last asked.
    pub fn take_cpu_time(&self) -> Duration {
        self.programs.built().map(|(_, it)| it.sandbox.take_cpu_time()).sum()
    }

    /// Gives `None` if the run could not be made, as for an edit that is not valid Python.
    pub fn run(
        &mut self,
        subject: &Subject<'_>,
        case: &Case,
        setting: Setting,
    ) -> Option<(Judgement, Log)> {
        let Setting { edit, mode, most_steps, most_output, is_alone } = setting;
        let mut files = vec![probes::switch(edit, mode, most_steps)];
        for (index, [own, traced, counted]) in &self.texts {
            let text = match edit.map(|it| &self.edits[it]).filter(|it| it.file == *index) {
                Some(edit) => {
                    let bytes = spliced(own, 0..own.len(), &edit.splices).into();
                    let source = Source::parse(
                        *index,
                        &File { bytes, ..self.files[*index].clone() },
                        subject.language,
                    )?;
                    probes::probed(&source, None)
                }
                None if mode == Mode::Quiet => counted.clone(),
                None => traced.clone(),
            };
            files.push(probes::variant(*index, text)?);
        }
        for program in self.programs.built_mut() {
            program.sandbox.overlay = Some(Overlay { files: files.clone(), most_output });
            if is_alone {
                program.harness.results.take();
            }
        }
        let program = self.programs.of(case).ok()?;
        let judgement = match &case.check {
            Check::Test(test) if is_alone => {
                let (id, suite) = (test.id.as_ref()?, subject.oracle.suite);
                let alone = TestSet { ids: vec![id.clone()], ..(*test.set.0).clone() };
                let tried = run_unit_tests(
                    Builder::new(&suite.tooling, subject.oracle.site),
                    program,
                    &alone,
                )
                .ok()?;
                let own = tried.into_iter().find(|it| it.outcome.covers(id))?;
                own.explanation.map_or(Judgement::Passed(None), Judgement::from)
            }
            _ => subject.judge.experiment(program, case).ok()?,
        };
        Some((judgement, Log::read(&program.sandbox.take_log())))
    }

    /// Whether `case` can be run without another build.
    pub fn can_run(&self, case: &Case) -> bool {
        let program = self.programs.built().find(|(target, _)| **target == case.target());
        program.is_some_and(|(_, it)| {
            case.called().is_none_or(|called| it.start_of(&called.call).is_some())
        })
    }
}

/// The edits in whose lines a compiler's `log` has errors.
fn blame(log: &str, files: &[File], woven: &[(usize, Switched)]) -> Vec<usize> {
    let (mut blamed, mut elsewhere) = (Vec::new(), Vec::new());
    for places in lang::error_places(log, files) {
        let texts = places.iter().filter_map(|place| {
            Some((&woven[files.iter().position(|it| it.path == place.file)?].1, place.line))
        });
        match texts.clone().find_map(|(text, line)| text.edit_at(line)) {
            Some(edit) => blamed.push(edit),
            None => elsewhere.extend(
                texts.take(1).flat_map(|(text, line)| text.edits_before(line).take(BLAMED_AT_ONCE)),
            ),
        }
    }
    // An error outside the edits may only follow from one inside them.
    if blamed.is_empty() { elsewhere } else { blamed }
}
