//! Sokoban's part in finding out why a program is wrong.

use super::catalogue::Mistake;
use super::plan::Plan;
use super::rules::Rules;
use super::{catalogue, generate, shrink};
use crate::games::step::trimmed_lines;
use crate::games::{
    Alternatives, Console, KnownMistake, Mistakes, Model, PlayError, Script, Setup, WrongStep,
};
use crate::model::figure::Panel;
use crate::rng::Rng;
use crate::text::wrap;

/// The congratulations are wider than this, and would crowd out the boards.
const WIDEST_MESSAGE: usize = 31;

/// The model of `sokoban`.
pub struct Sokoban;

impl Model for Sokoban {
    fn catalogue(&self) -> &'static [KnownMistake] {
        Mistake::CATALOGUE
    }

    fn play(&self, console: &mut Console<'_>, mistakes: Mistakes) -> Result<(), PlayError> {
        super::play_with(console, Rules(mistakes))
    }

    fn variants(&self, mistakes: Mistakes) -> Vec<Mistakes> {
        catalogue::variants(mistakes)
    }

    fn topics(&self) -> &'static [&'static str] {
        &generate::TOPICS
    }

    fn generate(&self, topic: &str, rng: &mut Rng, _: Setup) -> Script {
        generate::generate(topic, rng)
    }

    fn prefixes(&self, script: &Script) -> Vec<Script> {
        let all =
            |plan: Plan| (0..plan.moves.len()).map(|moves| plan.first(moves).script()).collect();
        Plan::read(script).map(all).unwrap_or_default()
    }

    fn smaller(&self, script: &Script, _: Setup) -> Vec<Script> {
        shrink::smaller(script)
    }

    fn alternatives(&self, output: &[u8]) -> Alternatives {
        let bad_pattern = output.strip_prefix(b"ERROR: Board Pattern ");
        let pattern = bad_pattern.map(String::from_utf8_lossy).and_then(|rest| {
            let (value, rest) = rest.split_once('\n')?;
            let not_before = if value.starts_with('-') { "0-9" } else { "-0-9" };
            let rest = if rest.is_empty() {
                String::new()
            } else {
                regex::escape(&format!("\n{}", rest.trim_end()))
            };
            Some(format!(
                "(?-u).*ERROR.*Board Pattern(.*[^{not_before}\\n])?{value}([^0-9\\n].*)?{rest}"
            ))
        });
        Alternatives { pattern, any_exit: output.starts_with(b"ERROR") }
    }

    fn step(&self, script: &Script, expected: &[u8], actual: &[u8]) -> Option<WrongStep> {
        let plan = Plan::read(script)?;
        let (direction, earlier) = plan.moves.split_last()?;
        let levels = plan.levels();
        let mut before = Vec::new();
        Rules::RIGHT.draw(&levels[earlier.len()], &mut before).ok()?;
        let told_already =
            levels[..=earlier.len()].windows(2).filter(|pair| pair[0] == pair[1]).count();
        let [expected, actual] = [expected, actual].map(trimmed_lines);
        let pairs = expected.iter().zip(&actual).take(told_already);
        let skipped = pairs.take_while(|(one, other)| one == other).count();
        let broken = |lines: &[String]| -> Vec<String> {
            let pieces = |line: &String| {
                if line.starts_with("Congrat") {
                    wrap(line, WIDEST_MESSAGE)
                } else {
                    vec![line.clone()]
                }
            };
            lines[skipped..].iter().flat_map(pieces).collect()
        };
        let panels = [trimmed_lines(&before), broken(&expected), broken(&actual)];
        // The boards' rows line up, whatever stands above them.
        let top =
            |lines: &[String]| lines.iter().position(|line| line.starts_with("WW")).unwrap_or(0);
        let lowest = panels.iter().map(|lines| top(lines)).max()?;
        let [before, expected, actual] = panels.map(|lines| {
            Panel::of_lines([vec![String::new(); lowest - top(&lines)], lines].concat())
        });
        let place = format!("move {} ({direction})", plan.moves.len());
        Some(WrongStep { place, before, expected, actual })
    }
}
