//! Classes that are missing, broken or wrongly declared. Each costs only the cases that need it.

use super::log;
use crate::lang::classes::{self, Report};
use crate::lang::{BuildLog, Recipe};
use crate::model::Note;
use crate::project::Project;
use crate::record::{Cause, ClassProblem, Explanation, Finding, RuleResult, SourceLine};
use crate::suite::ClassRule;

/// All the required classes share this id in reports.
const RULE_ID: &str = "class-structure";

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
        classes.add_build(recipe, project);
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

    /// Adds the classes that the build had to do without.
    fn add_build(&mut self, recipe: &Recipe, project: &Project) {
        let mut files = Vec::new();
        for left_out in &recipe.left_out {
            let (file, name) = (&left_out.file, left_out.file.stem());
            if project.sources.iter().all(|source| source.path != *file) {
                continue;
            }
            let Explanation { outputs, advice, .. } =
                log::explain_log(BuildLog::read(left_out.errors.as_bytes()), &project.sources);
            match self.problems.iter_mut().find(|(class, _)| class == name) {
                Some((_, known)) => known.outputs = outputs,
                None => {
                    let own = Explanation::of(Cause::Class(ClassProblem::DoesNotCompile(
                        file.to_string(),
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
