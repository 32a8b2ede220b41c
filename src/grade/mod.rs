//! From a suite and a submission to a [`Record`]: build, run each case, judge it, explain it.

mod build;
mod build_log;
mod checker;
mod classes;
mod commands;
mod compile;
mod conversation;
mod diagnose;
mod dialogue;
mod ending;
mod inquiry;
mod interactive;
mod interpreter;
mod judge;
mod outputs;
mod parallel;
mod program;
mod requirements;
mod sample;
mod sandbox;
mod source_rules;
mod stopped;
mod warm;

pub use build::{Blocker, Builder};
pub use diagnose::deepen;
pub use ending::judge as judge_ending;
pub use inquiry::{Findings, Inquiry, Oracle, Outcome, Prediction, Shrinker, script_of};
pub use judge::{Failure, Judge};
pub use outputs::compare_file;
pub use parallel::map_in_order;
pub use program::Program;
pub use requirements::withhold_points;
pub use sandbox::Site;
pub use stopped::Stopped;

use crate::intake::{self, Submission};
use crate::model::Verdict;
use crate::record::{CaseResult, Explanation, Record};
use crate::runner::Fault;
use crate::suite::{Case, Reference, Suite, SuiteError};
use crate::text::count;

pub struct Grading<'a> {
    pub suite: &'a Suite,
    pub cases: &'a [&'a Case],
    pub site: &'a Site,
    pub jobs: usize,
    /// With one, further runs look for the smallest failing input and the mistake's name.
    pub oracle: Option<&'a Oracle<'a>>,
    /// Called once for each case that has been judged.
    pub on_progress: &'a (dyn Fn() + Sync),
}

/// Builds a submission for about `runs` runs that earn no grade.
pub fn prepare<'a>(
    suite: &'a Suite,
    site: &'a Site,
    runs: usize,
    submission: &Submission,
) -> Result<Program<'a>, Blocker> {
    let builder = Builder::new(&suite.tooling, site).for_runs(runs);
    let mut program = interpreter::build(suite, builder, submission)?;
    classes::check(&suite.classes, &mut program, &mut Record::default());
    Ok(program)
}

impl Grading<'_> {
    /// Fails only for a mistake in the suite. Every other failure is part of the record.
    pub fn grade(&self, submission: &Submission) -> Result<Record, SuiteError> {
        self.require_answers()?;
        let mut record = Record {
            is_partial: self.cases.len() < self.suite.cases.len(),
            notes: submission.notes.clone(),
            suite: self.suite.name.clone(),
            ..Record::default()
        };
        let judge = Judge::new(self.suite, self.cases, self.site)?;
        if let Err(blocker) = judge
            .map_err(Blocker::Fault)
            .and_then(|judge| self.run(submission, &judge, &mut record))
        {
            let (verdict, explanation) = match blocker {
                Blocker::Unusable(reason) => {
                    record.review.push(reason.clone());
                    (Verdict::BuildFailed, Explanation::saying(reason))
                }
                Blocker::BuildFailed(explanation) => {
                    record.review.extend(self.doubt_about_build(submission, &explanation));
                    (Verdict::BuildFailed, *explanation)
                }
                Blocker::Fault(fault) => (Verdict::GraderError, ending::fault(&fault)),
            };
            record.blocker = Some(explanation);
            record.cases = self.cases.iter().map(|case| self.result(case, verdict, None)).collect();
        }
        let passed_nothing = record.cases.iter().all(|case| case.verdict != Verdict::Passed);
        let packed = submission.files.iter().find(|file| intake::is_archive(&file.path));
        if let Some(archive) = packed.filter(|_| passed_nothing && !record.is_partial) {
            record
                .review
                .push(format!("The program may be in {}, which was not unpacked.", archive.path));
        }
        withhold_points(self.suite, &mut record);
        record.containment = self.site.enforced();
        Ok(record)
    }

    /// Why a failed build may be the course's doing.
    fn doubt_about_build(&self, submission: &Submission, failure: &Explanation) -> Option<String> {
        let tooling = &self.suite.tooling;
        if let Some(file) =
            tooling.support.iter().find(|file| failure.kind.starts_with(&format!("{}:", file.path)))
        {
            return Some(format!("The first error is in the course's own {}.", file.path));
        }
        let names_a_file =
            submission.files.iter().any(|file| failure.kind.contains(file.path.file_name()));
        (tooling.commands.is_some() && !names_a_file)
            .then(|| "The first error names no file of the submission.".to_owned())
    }

    /// A suite's own commands have no sample to try but the reference, if it is at hand.
    fn build<'a>(&'a self, submission: &Submission) -> Result<Program<'a>, Blocker> {
        let builder = Builder::new(&self.suite.tooling, self.site).for_cases(self.cases);
        let built = interpreter::build(self.suite, builder, submission);
        if let (Err(Blocker::BuildFailed(_)), Some(commands), Some(Reference::Program(named))) =
            (&built, &self.suite.tooling.commands, &self.suite.reference)
            && named.path.exists()
            && builder.build_own(named, "reference", Some(commands), self.suite.storage).is_err()
        {
            return Err(Fault(
                "the suite's build command fails here even on its own reference".to_owned(),
            )
            .into());
        }
        built
    }

    pub fn require_answers(&self) -> Result<(), SuiteError> {
        let mut unblessed = self.cases.iter().filter_map(|case| {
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

    fn run(
        &self,
        submission: &Submission,
        judge: &Judge<'_>,
        record: &mut Record,
    ) -> Result<(), Blocker> {
        let mut program = self.build(submission)?;
        record.kind = Some(program.kind.to_owned());
        record.notes.extend(program.notes.iter().cloned());
        classes::check(&self.suite.classes, &mut program, record);
        source_rules::check(&self.suite.rules, &program, record)?;

        // No visible case runs during or after a hidden one, so none can carry its input out.
        let (hidden, visible): (Vec<&Case>, Vec<&Case>) =
            self.cases.iter().partition(|case| case.hidden);
        let mut visible_failures = self.judge_all(&visible, &program, judge);
        deepen(&program, visible_failures.iter_mut().flatten());
        if let Some(oracle) = self.oracle {
            let outcomes = visible.iter().copied().zip(visible_failures.iter().map(Option::as_ref));
            let required: Vec<Outcome<'_>> = outcomes.filter(|(case, _)| !case.bonus).collect();
            // The grade stands whatever becomes of its explanation.
            if let Err(stopped) = inquiry::add_to(record, oracle, judge, &program, &required) {
                record.notes.push(format!("The search for the cause was given up: {stopped}."));
            }
        }
        let (mut visible, mut hidden) =
            (visible_failures.into_iter(), self.judge_all(&hidden, &program, judge).into_iter());
        for case in self.cases {
            record.cases.push(match if case.hidden { hidden.next() } else { visible.next() } {
                Some(None) => self.result(case, Verdict::Passed, None),
                Some(Some(failure)) => {
                    self.result(case, failure.verdict, Some(failure.explanation))
                }
                None => return Err(Fault("a case was lost".to_owned()).into()),
            });
        }
        interpreter::add_to(record, &program);
        // The suite's own command may be what is wrong.
        if record.cases.iter().any(|case| case.verdict == Verdict::BuildFailed)
            && program.class_problems.is_empty()
        {
            record.review.push("The program could not be started.".to_owned());
        }
        if !record.is_partial
            && judge.saw_no_ending()
            && self.cases.iter().any(|case| case.referee.is_some())
        {
            record.notes.push("No game came to an end, so the referee could not see how yours ends. Check that it can.".to_owned());
        }
        let already_shown =
            record.rules.iter().any(|rule| rule.id == crate::rules::Rule::NoWarnings.id());
        if !already_shown && record.cases.iter().any(|case| case.verdict != Verdict::Passed) {
            record.notes.extend(build_log::first_warning(&program.build_log));
        }
        Ok(())
    }

    fn judge_all(
        &self,
        cases: &[&Case],
        program: &Program<'_>,
        judge: &Judge<'_>,
    ) -> Vec<Option<Failure>> {
        map_in_order(cases, program.most_jobs(self.jobs), |case| {
            let judged = judge.case(program, case);
            (self.on_progress)();
            judged.unwrap_or_else(|fault| {
                Some(Failure::new(Verdict::GraderError, ending::fault(&fault)))
            })
        })
    }

    fn result(
        &self,
        case: &Case,
        verdict: Verdict,
        explanation: Option<Box<Explanation>>,
    ) -> CaseResult {
        let group = case.group.map(|index| self.suite.groups[index].name.clone());
        CaseResult {
            name: case.name.clone(),
            group,
            verdict,
            max_score: case.points,
            bonus: case.bonus,
            hidden: case.hidden,
            is_withheld: false,
            explanation,
        }
    }
}
