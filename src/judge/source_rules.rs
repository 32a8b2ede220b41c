//! Gathers what the source rules need from the compiler, and records what they find.

use crate::build::Program;
use crate::lang::Code;
use crate::project::Method;
use crate::record::{Finding, Record, Review, RuleResult};
use crate::rules::{self, Rule};
use crate::runner::{Collect, Execution, Fault, Job};
use crate::suite::Deduction;

/// One is enough to cost the points; this many are enough to fix.
const MAX_FINDINGS: usize = 100;

/// Adds the result of each rule for the program's language to `record`.
pub fn check(
    deductions: &[Deduction],
    program: &Program,
    record: &mut Record,
) -> Result<(), Fault> {
    if deductions.is_empty() || matches!(program.project.method, Method::Executable(..)) {
        return Ok(());
    }
    let Some((language, recipe)) = program.language().zip(program.recipe.as_ref()) else {
        record.review.push(Review::RulesUnchecked);
        return Ok(());
    };

    let deductions: Vec<&Deduction> =
        deductions.iter().filter(|each| each.rule.applies_to(language)).collect();
    let wanted: Vec<Rule> = deductions.iter().map(|each| each.rule.clone()).collect();
    let is_needed = wanted.iter().any(Rule::needs_preprocessor);
    let preprocess = if is_needed { recipe.preprocess.as_ref() } else { None };
    let job =
        |it| Job { collect: Collect::Named(Vec::new()), ..program.project.compiler_job(it, &[]) };
    let expanded = preprocess.map(|command| program.sandbox.run(&job(command))).transpose()?;
    // Without the expanded text the rules raise a doubt, which is all that can be said.
    let stdout = expanded.filter(Execution::succeeded).map_or(Vec::new(), |it| it.stdout);
    let preprocessed = &String::from_utf8_lossy(&stdout);
    // Under a driver, the student's first source file stands for the program.
    let own = || program.sources().iter().map(|file| &file.path);
    let first = own().find(|path| language.is_source(path));
    let main = own().find(|path| **path == recipe.main).or(first).unwrap_or(&recipe.main);
    let (support, command) = (&program.project.support, &program.command.words.join(" "));
    let code = Code {
        files: program.sources(),
        main,
        support,
        command,
        preprocessed,
        compiler_log: &program.build_log,
    };

    for (Deduction { rule, points }, outcome) in
        deductions.into_iter().zip(rules::check(&wanted, language, code))
    {
        // Doubt about further findings matters only while there is none.
        if let Some(doubt) = outcome.doubt.map(Review::RuleInDoubt)
            && outcome.findings.is_empty()
            && !record.review.contains(&doubt)
        {
            record.review.push(doubt);
        }
        let findings = outcome.findings.into_iter().take(MAX_FINDINGS);
        let findings = findings.map(|each| Finding::of(each, program.sources())).collect();
        let (id, advice) = (rule.id().to_owned(), rule.advice().to_owned());
        let statement = rule.statement();
        record.rules.push(RuleResult { id, statement, advice, cost: *points, findings });
    }
    Ok(())
}
