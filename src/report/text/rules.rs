//! The broken source rules, each with its places.

use super::explanation::source_line;
use super::page::{BAD, FAINT, PLAIN, Page};
use crate::model::Points;
use crate::record::{Cause, ClassProblem, Finding, RuleResult, SourceLine};
use crate::report::view::View;
use crate::text::count;

const FINDINGS_PER_RULE: usize = 3;

/// Draws the broken rules, without the findings that a failing case has already `told`.
pub fn draw(page: &mut Page, view: &View, told: &[&Cause]) {
    let broken: Vec<&RuleResult> = view.record().broken_rules().collect();
    // Each class is a rule of its own, but they share a heading.
    for rules in broken.chunk_by(|one, other| one.id == other.id) {
        let mut findings = Vec::from_iter(rules.iter().flat_map(|rule| &rule.findings));
        findings.retain(|&it| !told.contains(&&Cause::Class(ClassProblem::BreaksRule(it.clone()))));
        let cost: Points = rules.iter().map(|rule| rule.cost).sum();
        if findings.is_empty() && cost == Points::ZERO {
            continue;
        }
        let cost = if cost == Points::ZERO { String::new() } else { format!(", -{cost}") };
        page.section(BAD.bold(), format!("{} ({}{cost})", rules[0].statement, rules[0].id));
        let most = if view.is_verbose { usize::MAX } else { FINDINGS_PER_RULE.max(rules.len()) };
        let (shown, rest) = findings.split_at(findings.len().min(most));
        for (index, Finding { place, message, is_absence }) in shown.iter().enumerate() {
            if *is_absence {
                page.paragraph("  ", PLAIN, message);
                continue;
            }
            // A line with several findings is shown after the last of them.
            let next = shown.get(index + 1).map(|next| (&next.place.file, next.place.line));
            let comes_again = next == Some((&place.file, place.line));
            let text = if comes_again { String::new() } else { place.text.clone() };
            source_line(page, "  ", &SourceLine { text, ..place.clone() }, message);
        }
        if !rest.is_empty() {
            page.line(&[(FAINT, &format!("  (and {})", count(rest.len(), "more place")))]);
        }
        page.paragraph("  ", PLAIN, &rules[0].advice);
    }
}
