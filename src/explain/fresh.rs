//! Inputs that no case has, with the reference's answers. They show whether an edit only fits the cases.

use std::collections::HashSet;

use super::oracle::Oracle;
use super::shrink::script_of;
use super::varying::Inputs;
use crate::games::{Script, Setup};
use crate::rng::Rng;
use crate::stop::Stop;
use crate::suite::Case;

/// How many inputs are wanted, and how many may be made to get them.
const WANTED: usize = 24;
const MOST_MADE: usize = 400;
/// Only short inputs are varied, and only of the first few cases.
const MOST_BYTES: usize = 4096;
const MOST_CASES: usize = 40;

impl Oracle<'_> {
    /// They are the same for every student, and owe nothing to a hidden case.
    pub(super) fn fresh_cases(&self) -> &[Case] {
        self.fresh.get_or_init(|| self.make_fresh_cases().unwrap_or_default())
    }

    fn make_fresh_cases(&self) -> Result<Vec<Case>, Stop> {
        let scripts = match self.can_generate() {
            true => (0..WANTED)
                .map(|number| self.script(b"", number, Setup::Basic))
                .collect::<Result<_, _>>()?,
            false if self.suite.reference.is_some() => self.varied_scripts(),
            false => Vec::new(),
        };
        let (reference, mut cases) = (self.for_new_calls(&scripts)?, Vec::new());
        for script in scripts {
            // Where the reference raises an error or runs too long, the input has left what it is meant for.
            let case = self.case_on(reference.as_ref(), script)?.ok();
            cases.extend(case.filter(|it| it.expected_error().is_none()));
            if cases.len() == WANTED {
                break;
            }
        }
        Ok(cases)
    }

    fn varied_scripts(&self) -> Vec<Script> {
        let template = &self.suite.template;
        let is_a_model = |it: &&Case| {
            !it.hidden && !it.bonus && it.target() == template.target() && template.judges_like(it)
        };
        let scripts = self.suite.cases.iter().filter(is_a_model).filter_map(script_of);
        let is_short =
            |it: &Script| it.stdin.len() <= MOST_BYTES && str::from_utf8(&it.stdin).is_ok();
        let scripts = Vec::from_iter(scripts.filter(is_short).take(MOST_CASES));
        let texts = Vec::from_iter(scripts.iter().filter_map(|it| str::from_utf8(&it.stdin).ok()));
        if texts.is_empty() {
            return Vec::new();
        }
        let inputs = Inputs::of(&texts, template.makes_calls);
        let (mut rng, mut known) =
            (Rng::new(0), HashSet::<String>::from_iter(texts.iter().map(|it| (*it).to_owned())));
        let varied =
            (0..MOST_MADE).filter_map(|index| Some((index, inputs.varied(index, &mut rng)?)));
        let new = varied.filter(|(_, text)| known.insert(text.clone())).take(2 * WANTED);
        new.map(|(index, text)| Script {
            stdin: text.into(),
            files: scripts[index % scripts.len()].files.clone(),
        })
        .collect()
    }
}
