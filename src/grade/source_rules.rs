//! Gathers what the source rules need from the compiler, and records what they find.

use super::program::Program;
use crate::record::{Record, RuleResult, SourceLine};
use crate::rules::{self, Code, Finding, Rule};
use crate::runner::{Collect, Fault, Job};
use crate::suite::Deduction;

/// One is enough to cost the points; this many are enough to fix.
const MAX_FINDINGS: usize = 100;

pub fn check(
    deductions: &[Deduction],
    program: &Program<'_>,
    record: &mut Record,
) -> Result<(), Fault> {
    if deductions.is_empty() || program.is_executable {
        return Ok(());
    }
    let Some((language, recipe)) = program.language.zip(program.recipe.as_ref()) else {
        record.review.push(
            "The source rules were not checked, because the program's sources were not found."
                .to_owned(),
        );
        return Ok(());
    };
    let (facts, language) = (language.facts(), language.facts().id);
    let deductions: Vec<&Deduction> =
        deductions.iter().filter(|each| each.rule.applies_to(language)).collect();
    let wanted: Vec<Rule> = deductions.iter().map(|each| each.rule.clone()).collect();
    let preprocess =
        recipe.preprocess.as_ref().filter(|_| wanted.iter().any(Rule::needs_preprocessor));
    let expanded = preprocess
        .map(|command| {
            program.sandbox.run(&Job {
                collect: Collect::Named(Vec::new()),
                ..program.compiler_job(command, &[])
            })
        })
        .transpose()?;
    // Without the expanded text the rules raise a doubt, which is all that can be said.
    let preprocessed = expanded
        .as_ref()
        .filter(|execution| execution.succeeded())
        .map(|execution| String::from_utf8_lossy(&execution.stdout))
        .unwrap_or_default();
    // Under a driver, the student's first source file stands for the program.
    let own = || program.sources.iter().map(|file| &file.path);
    let main = own()
        .find(|path| **path == recipe.main)
        .or_else(|| own().find(|path| facts.is_source(path)))
        .unwrap_or(&recipe.main);
    let evidence = Code {
        language,
        files: &program.sources,
        main,
        preprocessed: &preprocessed,
        compiler_log: &program.build_log,
    };

    for (Deduction { rule, points }, outcome) in
        deductions.into_iter().zip(rules::check(&wanted, &evidence))
    {
        let placed = |finding: Finding| {
            (SourceLine::of(&program.sources, &finding.file, finding.line), finding.message)
        };
        record.review.extend(
            outcome
                .doubt
                .filter(|doubt| outcome.findings.is_empty() && !record.review.contains(doubt)),
        );
        let findings = outcome.findings.into_iter().take(MAX_FINDINGS).map(placed).collect();
        record.rules.push(RuleResult {
            id: rule.id().to_owned(),
            statement: rule.statement(),
            advice: rule.advice().to_owned(),
            cost: *points,
            findings,
        });
    }
    Ok(())
}
