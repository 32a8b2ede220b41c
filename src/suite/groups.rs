//! Groups of cases, and the sharing out of their points.

use std::collections::HashMap;
use std::path::Path;

use schemars::JsonSchema;
use serde::Deserialize;

use super::case::Case;
use super::error::{Location, Result};
use super::scope::Scope;
use super::values::At;
use crate::model::{Points, RelPath};

/// Cases that are scored and reported together.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct GroupTable {
    pub name: At<String>,
    /// The group's total, shared among its cases in proportion to their own points.
    pub points: Option<Points>,
    /// The default for the group's cases.
    #[serde(default)]
    pub bonus: bool,
    /// The default for the group's cases.
    #[serde(default)]
    pub hidden: bool,
    /// The source file that its cases' program starts from, which is built apart with what it needs.
    pub program: Option<At<String>>,
    /// Shown with any failure in the group.
    pub hint: Option<String>,
    /// The group earns its points only if all of its cases pass.
    #[serde(default)]
    pub all_or_nothing: bool,
    /// Groups whose cases must all pass for this one to earn anything.
    #[serde(default)]
    pub requires: Vec<At<String>>,
}

/// A group as the suite keeps it. Its points have been shared out among its cases.
pub struct Group {
    pub name: String,
    pub hint: Option<String>,
    /// The groups, perhaps this one too, in which every case must pass for this one to earn anything.
    pub requires: Vec<usize>,
}

/// What a case takes from its group.
#[derive(Clone, Copy)]
pub struct Membership {
    pub index: usize,
    pub bonus: bool,
    pub hidden: bool,
}

struct Entry {
    group: Group,
    membership: Membership,
    points: Option<Points>,
    program: Option<RelPath>,
    location: Location,
}

/// A suite's groups, while its cases are being read.
pub struct Groups {
    entries: Vec<Entry>,
    by_name: HashMap<String, usize>,
    /// With no `[[group]]` at all, naming a group makes it. Otherwise a new name is likely a slip.
    is_open: bool,
}

impl Groups {
    pub fn declared(scope: &Scope, tables: &[GroupTable]) -> Result<Self> {
        let mut groups =
            Self { entries: Vec::new(), by_name: HashMap::new(), is_open: tables.is_empty() };
        for table in tables {
            let name = &table.name;
            if groups.by_name.contains_key(&**name) {
                return Err(scope.error(name, format!("two groups are called `{}`", **name)));
            }
            groups.add(scope, name, Some(table))?;
        }
        for (index, table) in tables.iter().enumerate() {
            let mut requires = Vec::from_iter(table.all_or_nothing.then_some(index));
            for name in &table.requires {
                requires.push(groups.find(scope, name)?.index);
            }
            groups.entries[index].group.requires = requires;
        }
        Ok(groups)
    }

    fn add(
        &mut self,
        scope: &Scope,
        name: &At<String>,
        table: Option<&GroupTable>,
    ) -> Result<Membership> {
        let index = self.entries.len();
        let (bonus, hidden) = table.map_or((false, false), |table| (table.bonus, table.hidden));
        let membership = Membership { index, bonus, hidden };
        let hint = table.and_then(|table| table.hint.clone());
        let group = Group { name: scope.name(name)?, hint, requires: Vec::new() };
        self.by_name.insert(group.name.clone(), index);
        let points = table.and_then(|table| table.points);
        let program = scope.in_submission(table.and_then(|table| table.program.as_ref()))?;
        self.entries.push(Entry { group, membership, points, program, location: scope.at(name) });
        Ok(membership)
    }

    pub fn find(&mut self, scope: &Scope, name: &At<String>) -> Result<Membership> {
        match self.by_name.get(&**name) {
            Some(index) => Ok(self.entries[*index].membership),
            None if self.is_open => self.add(scope, name, None),
            None => {
                let known = Vec::from_iter(self.entries.iter().map(|entry| &entry.group.name));
                let message = format!("no [[group]] is called `{}`", **name);
                Err(scope.error(name, message).suggest(name, &known))
            }
        }
    }

    /// The group for the pairs in a subfolder: the nearest that is declared, or else its own.
    pub fn for_folder<'a>(&self, folder: &'a str) -> &'a str {
        let mut around = Path::new(folder).ancestors().filter_map(Path::to_str);
        around.find(|name| !self.is_open && self.by_name.contains_key(*name)).unwrap_or(folder)
    }

    /// Gives each case that names no program that of its group.
    pub fn pass_on_programs(&self, cases: &mut [Case]) {
        for case in cases.iter_mut().filter(|case| case.program.is_none()) {
            case.program = case.group.and_then(|index| self.entries[index].program.clone());
        }
    }

    /// Scales the points of each group's cases to its total. A bonus case in a required group keeps
    /// its own, since extra credit must not take from what is required.
    pub fn finish(self, cases: &mut [Case]) -> Result<Vec<Group>> {
        let mut members: Vec<Vec<&mut Case>> = self.entries.iter().map(|_| Vec::new()).collect();
        for case in cases {
            if let Some(index) = case.group {
                members[index].push(case);
            }
        }
        for (entry, mut members) in self.entries.iter().zip(members) {
            if members.is_empty() {
                let name = &entry.group.name;
                let error = entry.location.error(format!("the group `{name}` has no cases"));
                return Err(error.help(format!("put a case in it with group = {name:?}")));
            }
            let Some(total) = entry.points else { continue };
            members.retain(|case| case.bonus == entry.membership.bonus);
            let shares = total.split(&members.iter().map(|case| case.points).collect::<Vec<_>>());
            if shares.iter().copied().sum::<Points>() != total {
                return Err(entry.location.error("no case in this group can earn its points"));
            }
            members.into_iter().zip(shares).for_each(|(case, share)| case.points = share);
        }
        Ok(self.entries.into_iter().map(|entry| entry.group).collect())
    }
}
