//! Folders that are called `ASSIGNMENT-LOGIN`, as GitHub Classroom calls its repositories.

use std::collections::BTreeMap;

use crate::intake::download::{Entry, Lms};

/// A number with fewer digits is a team's, and no student's id.
const FEWEST_DIGITS: usize = 5;

/// The starts that most of a class's names share, the shortest first.
pub struct Prefixes<'a>(Vec<&'a str>);

impl<'a> Prefixes<'a> {
    pub fn of(lms: Lms, entries: &'a [Entry]) -> Self {
        let mut uses: BTreeMap<&str, usize> = BTreeMap::new();
        for Entry { name, .. } in entries.iter().filter(|_| lms == Lms::Folders) {
            let starts = name.match_indices(['-', '_']).map(|(at, _)| &name[..=at]);
            starts.for_each(|start| *uses.entry(start).or_default() += 1);
        }
        // In a class of one, `mary-ann` is a name and `lab1-ann` is not.
        uses.retain(|start, uses| {
            2 * *uses > entries.len() && (*uses > 1 || start.contains(char::is_numeric))
        });
        Self(uses.into_keys().collect())
    }

    /// What may be the student's own part of `name`, the likeliest first.
    pub fn logins<'n>(&self, name: &'n str) -> impl Iterator<Item = &'n str> {
        let is_a_team = |rest: &str| rest.len() < FEWEST_DIGITS && rest.parse::<u32>().is_ok();
        self.0.iter().filter_map(move |it| name.strip_prefix(it).filter(|rest| !is_a_team(rest)))
    }
}
