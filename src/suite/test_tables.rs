//! Checks the `[[tests]]` tables, and makes a case of each test on their stored lists.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::Duration;

use regex::regex;

use super::case::{Case, Check};
use super::data::Reader;
use super::defaults;
use super::error::Result;
use super::groups::Groups;
use super::lab;
use super::program::command_line;
use super::run::blessed_path;
use super::scope::Scope;
use super::test_files::{self, Found};
use super::test_list::{List, Listed};
use super::test_set::{Driver, Report, SharedSet, TestSet, TestTable, UnitTest};
use super::tooling::Tooling;
use super::values::At;
use super::written::{LimitsTable, TestsTable};
use crate::lang::frameworks::FRAMEWORKS;
use crate::model::{File, Limits, Points};
use crate::text::matches_pattern;

/// A course's own command usually compiles too.
const COMMAND_TIME: Duration = Duration::from_secs(30);
const COMMAND_LIMITS: Limits =
    Limits { time: COMMAND_TIME, wall: Limits::wall_for(COMMAND_TIME), ..Limits::BUILD };

/// Reads a suite's tables of tests.
pub struct TestReader<'a> {
    pub scope: &'a Scope,
    /// The limits at the top of the suite.
    pub limits: &'a LimitsTable,
    pub groups: &'a mut Groups,
    pub reader: &'a mut Reader,
    pub cases: &'a mut Vec<Case>,
}

impl TestReader<'_> {
    pub fn read(mut self, tables: &[At<TestsTable>]) -> Result<Vec<TestTable>> {
        let mut all = Vec::new();
        for table in tables {
            let find = |name| self.groups.find(self.scope, name);
            let group = table.group.as_ref().map(find).transpose()?;
            let is_hidden = table.hidden.unwrap_or(group.is_some_and(|it| it.hidden));
            all.push((group, is_hidden, test_files::find(self.scope, &table.files, self.reader)?));
        }
        let hidden = all.iter().filter(|(_, is_hidden, _)| *is_hidden).flat_map(|(.., it)| it);
        let hidden = Vec::from_iter(hidden.cloned());
        let of_hidden =
            |own: &Found| Vec::from_iter(hidden.iter().filter(|it| it.file.path == own.file.path));
        let is_shared = |it: &&Found| it.file.path.file_name() == "conftest.py";
        let visible = all.iter().filter(|(_, is_hidden, _)| !is_hidden).flat_map(|(.., it)| it);
        let fixtures = Vec::from_iter(visible.filter(is_shared).cloned());
        let mut read = Vec::new();
        for (table, (group, is_hidden, mut found)) in tables.iter().zip(all) {
            // pytest gives a test the fixtures of the folders around it.
            for fixture in fixtures.iter().filter(|_| is_hidden) {
                let own = || found.iter().map(|it| &it.file.path);
                let path = &fixture.file.path;
                if own().all(|it| it != path)
                    && own().any(|it| it.folder().starts_with(path.folder()))
                {
                    found.push(fixture.clone());
                }
            }
            found.retain(|it| {
                is_hidden || of_hidden(it).iter().all(|other| it.is_shown_despite(other))
            });
            let tied = found
                .iter()
                .filter(|it| !is_hidden && of_hidden(it).iter().any(|other| other.name == it.name));
            let tied = Vec::from_iter(tied.map(|it| it.file.clone()));
            let checked = self.table(table, is_hidden, found)?;
            if let Some(file) = tied.iter().find(|file| checked.whole.holds_tests(file)) {
                let message = format!("a hidden table names the tests in {} too", file.path);
                return Err(self.scope.error(table, message).help("name them in only one table"));
            }
            let bonus = table.bonus.unwrap_or(group.is_some_and(|it| it.bonus));
            self.add_cases(table, &checked, read.len(), (group.map(|it| it.index), bonus))?;
            read.push(checked);
        }
        Ok(read)
    }

    fn table(
        &mut self,
        table: &At<TestsTable>,
        is_hidden: bool,
        found: Vec<Found>,
    ) -> Result<TestTable> {
        let scope = self.scope;
        let driver = driver(scope, table)?;
        let usual = if table.run.is_some() { COMMAND_LIMITS } else { Limits::RUN };
        let of_suite = defaults::limits(scope, self.limits, usual, None)?;
        let wall = self.limits.wall.map(|wall| wall.0.0);
        let limits = defaults::limits(scope, &table.limits, of_suite, wall)?;
        let (paths, files): (Vec<_>, Vec<File>) =
            found.into_iter().map(|it| (it.path, it.file)).unzip();
        let visible = |file: &File| match driver {
            Driver::Framework(framework) => framework.adapter.without_hidden(file),
            Driver::Command { .. } => file.clone(),
        };
        let visible_files = (!is_hidden).then(|| files.iter().map(visible).collect());
        let environment = lab::environment(scope, table.env.iter())?;
        let mut whole =
            TestSet { driver, files, limits, environment, ids: Vec::new(), needs: Vec::new() };
        if let Driver::Framework(framework) = whole.driver
            && !whole.files.iter().any(|file| whole.holds_tests(file))
        {
            let error =
                scope.error(table, format!("no file of this table holds {} tests", framework.id));
            return Err(error.help("name them, as in files = [\"tests/test_stack.py\"]"));
        }
        let list_file = table.list.as_ref().map(|name| scope.path(name)).unwrap_or_else(|| {
            let run = match &whole.driver {
                Driver::Command { run, .. } => run.texts(),
                Driver::Framework(_) => &[],
            };
            let words =
                table.files.iter().map(|name| name.as_str()).chain(run.iter().map(|it| &**it));
            let name = Vec::from_iter(words).join(" ");
            blessed_path(&scope.blessed_folder(), &name, 1, None).with_extension("tests")
        });
        let List { needs, test: listed } =
            List::read(&self.reader.blessed(&list_file).unwrap_or_default());
        whole.needs = needs;
        Ok(TestTable { location: scope.at(table), list_file, listed, whole, paths, visible_files })
    }

    fn add_cases(
        &mut self,
        written: &At<TestsTable>,
        table: &TestTable,
        index: usize,
        (group, bonus): (Option<usize>, bool),
    ) -> Result<()> {
        let is_hidden = |test: &Listed| test.hidden || table.visible_files.is_none();
        let set = |hidden: bool| {
            let tests = table.listed.iter().filter(|test| is_hidden(test) == hidden);
            let files =
                table.visible_files.as_ref().filter(|_| !hidden).unwrap_or(&table.whole.files);
            let (files, ids) = (files.clone(), tests.map(|test| test.id.clone()).collect());
            SharedSet(Arc::new(TestSet { files, ids, ..table.whole.clone() }))
        };
        let sets = [set(false), set(true)];
        let case = |name: String, id: Option<String>, hidden: bool, points: Points| Case {
            group,
            bonus,
            hidden,
            points,
            hint: written.hint.clone(),
            ..Case::new(
                name,
                table.location.clone(),
                Check::Test(UnitTest { set: sets[usize::from(hidden)].clone(), id, table: index }),
                table.whole.limits,
            )
        };
        if table.listed.is_empty() {
            let name = format!("the tests of table {}", index + 1);
            self.cases.push(case(name, None, table.visible_files.is_none(), Points::ONE));
            return Ok(());
        }
        let mut taken = HashSet::<String>::from_iter(self.cases.iter().map(|it| it.name.clone()));
        let mut variants = HashMap::new();
        for (test, points) in table.listed.iter().zip(self.points(written, &table.listed)?) {
            let mut name = test.name.clone();
            // The values of a test's parameters can stand in its name.
            let values =
                || regex!(r#"^([^\[("']*\.\w+)/|^([^\[("']*)[\[("']"#).captures(&test.name);
            if let Some(found) = is_hidden(test).then(values).flatten() {
                let (_, [start]) = found.extract();
                let number = variants.entry(start).and_modify(|it| *it += 1).or_insert(1);
                name = format!("{start}[{number}]");
            }
            let mut names =
                (1..).map(|it| if it == 1 { name.clone() } else { format!("{name} ({it})") });
            let name = names.find(|name| taken.insert(name.clone())).unwrap_or_default();
            self.cases.push(case(name, Some(test.id.clone()), is_hidden(test), points));
        }
        Ok(())
    }

    /// Of several patterns, the longest that matches gives a test's weight.
    fn points(&mut self, table: &At<TestsTable>, tests: &[Listed]) -> Result<Vec<Points>> {
        let fits = |pattern: &str, test: &Listed| {
            let name = test.name.split('[').next().unwrap_or_default();
            let own = name.rsplit(['.', ':']).next().unwrap_or_default();
            [&test.id, &test.name, name, own].iter().any(|name| matches_pattern(pattern, name))
        };
        for pattern in table.weights.keys().filter(|it| !tests.iter().any(|test| fits(it, test))) {
            self.reader.warn(format!(
                "{}: no test is called `{}`",
                self.scope.at(pattern),
                **pattern
            ));
        }
        let weight = |test: &Listed| {
            let given = table.weights.iter().filter(|(pattern, _)| fits(pattern, test));
            match given.max_by_key(|(pattern, _)| (***pattern == test.id, pattern.len())) {
                Some((_, weight)) => Ok(*weight),
                None => Points::from_number(test.weight.unwrap_or(1.0)).map_err(|reason| {
                    self.scope
                        .error(table, format!("the weight of `{}` is wrong: {reason}", test.name))
                }),
            }
        };
        let weights = tests.iter().map(weight).collect::<Result<Vec<_>>>()?;
        let Some(total) = table.points else { return Ok(weights) };
        let shares = total.split(&weights);
        if shares.iter().copied().sum::<Points>() != total {
            return Err(self.scope.error(table, "no test of this table can earn its points"));
        }
        Ok(shares)
    }
}

fn driver(scope: &Scope, table: &At<TestsTable>) -> Result<Driver> {
    let known = FRAMEWORKS.map(|framework| framework.id);
    let of_command = table.report.as_ref().map(|it| scope.at(it));
    match (
        &table.framework,
        &table.run,
        of_command.or(table.resume.as_ref().map(|it| scope.at(it))),
    ) {
        (Some(_), Some(run), _) => {
            Err(scope.error(run, "give either `framework` or `run`, not both"))
        }
        (Some(_), None, Some(location)) => Err(location.error("this key goes only with `run`")),
        (Some(id), None, None) => {
            let found = FRAMEWORKS.into_iter().find(|framework| framework.id == id.as_str());
            let error = || scope.error(id, format!("unknown framework `{}`", **id));
            found.map(Driver::Framework).ok_or_else(|| error().suggest(&id.to_lowercase(), &known))
        }
        (None, None, _) => {
            let error = scope.error(table, "these tests need a `framework`, or a command to `run`");
            Err(error.suggest("", &known))
        }
        (None, Some(run), _) => {
            const HELP: &str = "write report = \"tap\", or report = \"junit:build/report.xml\"";
            let report = match table.report.as_ref().map(|it| (it, it.strip_prefix("junit:"))) {
                Some((written, _)) if written.as_str() == "tap" => Report::Tap,
                Some((_, Some(path))) if !path.is_empty() && !path.starts_with('/') => {
                    Report::Junit(path.trim_start_matches("./").trim_end_matches('/').to_owned())
                }
                Some((written, _)) => {
                    return Err(scope.error(written, "unknown report").help(HELP));
                }
                None => return Err(scope.error(run, "`run` needs a `report`").help(HELP)),
            };
            let resume = table.resume.as_ref().map(|it| command_line(scope, it)).transpose()?;
            Ok(Driver::Command { run: command_line(scope, run)?, resume, report })
        }
    }
}

/// Tells the tooling what the tables need, and refuses hidden tests that every run would be given.
pub fn settle(tables: &[TestTable], tooling: &mut Tooling) -> Result<()> {
    for TestTable { whole, visible_files, location, .. } in tables {
        if let Driver::Framework(framework) = whole.driver {
            framework.adapter.declare(&mut tooling.requirements);
            let system = &mut tooling.requirements.system;
            system.extend(Vec::from_iter(
                framework.system.iter().filter(|it| !system.contains(it)).cloned(),
            ));
        }
        for file in whole.files.iter().filter(|file| whole.holds_tests(file)) {
            let is_secret = visible_files.as_ref().is_none_or(|visible| !visible.contains(file));
            if is_secret && tooling.support.iter().any(|given| given.bytes == file.bytes) {
                let message =
                    format!("{} holds hidden tests, but is a support file too", file.path);
                return Err(location.error(message).help("students get those, so move it out"));
            }
            tooling.test_files.insert(file.path.clone());
        }
    }
    Ok(())
}
