//! Classes that are missing, broken or wrongly declared. Each costs only the cases that need it.

use super::log;
use crate::lang::classes::{self, Kind, Report};
use crate::lang::{BuildLog, Diagnostic, Recipe};
use crate::model::{Note, Points, RelPath};
use crate::project::Project;
use crate::record::{Cause, ClassProblem, Explanation, Finding, RuleResult, SourceLine};
use crate::suite::ClassRule;

/// All the required classes share this id in reports.
const RULE_ID: &str = "class-structure";
/// The files that do not compile share this one.
const COMPILES_ID: &str = "compiles";

/// What became of the classes that a suite asks for.
#[derive(Default)]
pub struct Classes {
    /// There is one result for each required class, in the suite's order.
    pub rules: Vec<RuleResult>,
    /// Each class that cannot be used, by its name without a package, and why.
    pub problems: Vec<(String, Explanation)>,
    pub note: Option<Note>,
}

pub fn check(rules: &[ClassRule], project: &Project, recipe: Option<&Recipe>) -> Classes {
    let mut classes = Classes::default();
    let Some(language) = project.language().filter(|it| it.has_class_rules) else { return classes };
    if !rules.is_empty() {
        let wanted: Vec<classes::Class> = rules.iter().map(|rule| rule.class.clone()).collect();
        let reports = classes::check(&wanted, &project.sources, &project.support);
        for (rule, report) in rules.iter().zip(reports) {
            classes.add_rule(rule, report, project, language.extensions[0]);
        }
    }
    if let Some(recipe) = recipe {
        classes.add_build(recipe, project, rules);
    }
    classes
}

impl Classes {
    fn add_rule(&mut self, rule: &ClassRule, report: Report, project: &Project, extension: &str) {
        let name = rule.class.name.rsplit('.').next().unwrap_or_default();
        let findings = match report {
            Report::Missing(message) => {
                let place = SourceLine::of(&[], &format!("{name}.{extension}"), 1);
                vec![Finding { place, message, is_absence: true }]
            }
            Report::Found { findings, .. } => {
                findings.into_iter().map(|each| Finding::of(each, &project.sources)).collect()
            }
        };
        if let Some(first) = findings.first() {
            let cause = Cause::Class(ClassProblem::BreaksRule(first.clone()));
            let frames =
                Vec::from_iter((!first.place.text.is_empty()).then(|| first.place.clone()));
            self.problems.push((name.to_owned(), Explanation { frames, ..Explanation::of(cause) }));
        }
        if !rule.is_optional {
            let statement = "Declare your classes as the handout describes.".to_owned();
            let (id, advice) = (RULE_ID.to_owned(), String::new());
            self.rules.push(RuleResult { id, statement, advice, cost: rule.points, findings });
        }
    }

    /// Shows a file's error even if no case needs the file, so that the run is no clean pass.
    fn add_broken(
        &mut self,
        file: &RelPath,
        error: Option<&Diagnostic>,
        project: &Project,
        rules: &[ClassRule],
    ) {
        let name = file.stem();
        // A broken class costs its cases. An interface has none, so it costs what a missing one does.
        let is_its_own = |rule: &&ClassRule| {
            let is_interface = rule.class.kind == Some(Kind::Interface);
            is_interface && !rule.is_optional && rule.class.name.rsplit('.').next() == Some(name)
        };
        let is_charged = self.problems.iter().any(|(class, _)| class == name);
        let rule = rules.iter().find(is_its_own).filter(|_| !is_charged);
        let line = error.and_then(|error| error.line).unwrap_or(1);
        let text = error.map_or("", |error| &error.text);
        let finding = Finding {
            place: SourceLine::of(&project.sources, file.as_str(), line),
            message: text.split_once(": ").map_or(text, |(_, message)| message).to_owned(),
            is_absence: false,
        };
        self.rules.push(RuleResult {
            id: COMPILES_ID.to_owned(),
            statement: "Hand in only code that compiles.".to_owned(),
            advice: String::new(),
            cost: rule.map_or(Points::ZERO, |rule| rule.points),
            findings: vec![finding],
        });
    }

    /// Adds the classes that the build had to do without.
    fn add_build(&mut self, recipe: &Recipe, project: &Project, rules: &[ClassRule]) {
        let mut files = Vec::new();
        for left_out in &recipe.left_out {
            let (file, name) = (&left_out.file, left_out.file.stem());
            if project.sources.iter().all(|source| source.path != *file) {
                continue;
            }
            let errors = BuildLog::read(left_out.errors.as_bytes());
            if left_out.culprit == *file {
                self.add_broken(file, errors.first.as_ref(), project, rules);
            }
            let Explanation { outputs, advice, .. } = log::explain_log(errors, &project.sources);
            match self.problems.iter_mut().find(|(class, _)| class == name) {
                Some((_, known)) => known.outputs = outputs,
                None => {
                    let own = Explanation::of(Cause::Class(ClassProblem::DoesNotCompile(
                        left_out.culprit.to_string(),
                    )));
                    self.problems.push((name.to_owned(), Explanation { outputs, advice, ..own }));
                }
            }
            files.push(file.to_string());
        }
        self.note = (!files.is_empty()).then_some(Note::NotCompiled(files));
        for name in &recipe.stood_in_for {
            let cause = Cause::Class(ClassProblem::Missing(name.clone()));
            self.problems.push((name.clone(), Explanation::of(cause)));
        }
    }
}
