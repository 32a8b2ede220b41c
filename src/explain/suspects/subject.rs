//! The program whose lines are suspected, and the way to build it again with other text.

use crate::build::{BuildError, Builder, Programs, Trial};
use crate::explain::oracle::{EXPECTED_RUNS, Oracle};
use crate::intake::Submission;
use crate::judge::{Judge, Judgement};
use crate::lang::Language;
use crate::lang::edits::{Source, Syntax};
use crate::model::{Assumption, File};
use crate::sandbox::Site;
use crate::suite::Case;

/// A larger program is not searched. That many nodes are about 2,000 lines.
const MOST_BYTES: usize = 400_000;
const MOST_NODES: usize = 30_000;

/// One of a submission's programs, as it was graded.
pub struct Subject<'a> {
    pub(super) oracle: &'a Oracle<'a>,
    pub(super) judge: &'a Judge<'a>,
    submission: &'a Submission,
    dropped: Option<&'a Assumption>,
    pub(super) programs: &'a Programs,
    /// Its visible required cases, and how it did on each.
    pub(super) cases: Vec<&'a Case>,
    pub(super) judged: Vec<&'a Judgement>,
    /// The visible required cases of a lab's other programs.
    pub(super) others: Vec<(&'a Case, &'a Judgement)>,
    pub(super) language: &'static Language,
    /// The student's own files.
    pub(super) files: Vec<File>,
}

impl<'a> Subject<'a> {
    /// The program of the first failure among `judged`, which are visible and required, or else the
    /// first of all.
    pub fn of(
        (oracle, judge): (&'a Oracle<'a>, &'a Judge<'a>),
        (submission, dropped): (&'a Submission, Option<&'a Assumption>),
        programs: &'a Programs,
        judged: &[(&'a Case, &'a Judgement)],
    ) -> Option<Self> {
        let built = || judged.iter().filter(|(case, _)| programs.of(case).is_ok());
        let (first, _) = built().find(|(_, it)| it.failure().is_some()).or(built().next())?;
        let language = programs.of(first).ok()?.language()?;
        let (own, others): (Vec<_>, Vec<_>) =
            judged.iter().partition(|(case, _)| case.program == first.program);
        let (cases, judged): (Vec<&Case>, _) = own.into_iter().unzip();
        let mut files: Vec<File> = Vec::new();
        for (_, program) in
            programs.built().filter(|(target, _)| cases.iter().any(|it| it.target() == **target))
        {
            let new =
                program.sources().iter().filter(|new| files.iter().all(|it| it.path != new.path));
            files.extend(Vec::from_iter(new.cloned()));
        }
        Some(Self {
            oracle,
            judge,
            submission,
            dropped,
            programs,
            cases,
            judged,
            others,
            language,
            files,
        })
    }

    pub(super) fn syntax(&self) -> Option<Syntax> {
        Syntax::of(self.language)
    }

    /// The code among `files`, which stand for the student's. There is none if it is too long.
    pub(super) fn parse(&self, files: &[File]) -> Vec<Source> {
        let is_code =
            |it: &File| crate::lang::of(&it.path).is_some() && !self.language.hooks.is_test(it);
        let code = files.iter().enumerate().filter(|(_, it)| is_code(it));
        let is_short = code.clone().map(|(_, it)| it.bytes.len()).sum::<usize>() <= MOST_BYTES;
        let parse = |(index, file)| Source::parse(index, file, self.language);
        let sources = Vec::from_iter(code.filter(|_| is_short).filter_map(parse));
        if sources.iter().flat_map(Source::nodes).count() <= MOST_NODES {
            sources
        } else {
            Vec::new()
        }
    }

    /// The indexes of the cases that it failed.
    pub(super) fn failed(&self) -> impl Iterator<Item = usize> {
        (0..self.cases.len()).filter(|index| self.judged[*index].failure().is_some())
    }

    /// Builds the submission for `cases` as it was built for its grade, but for what `trial` changes.
    pub(super) fn build(&self, cases: &[&Case], trial: &Trial<'_>) -> Result<Programs, BuildError> {
        // There will be enough builds to repay keeping a compiler warm.
        self.build_at(&self.oracle.site.for_one_of_many(), cases, trial)
    }

    pub(super) fn build_at(
        &self,
        site: &Site,
        cases: &[&Case],
        trial: &Trial<'_>,
    ) -> Result<Programs, BuildError> {
        let suite = self.oracle.suite;
        Programs::build(cases, |target, cases| {
            let builder = Builder::new(&suite.tooling, site)
                .for_runs(EXPECTED_RUNS)
                .for_target(target, cases);
            builder
                .without(self.dropped)
                .on_trial(trial)
                .submission(self.submission, &suite.classes)
        })
    }
}
