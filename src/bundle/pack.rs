//! Writes a suite anew, as one `suite.toml` and the files that it names. Nothing gets in unless a
//! known key asks for it, so comments and stray files stay behind.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use toml::Table;

use super::cases::{Written, insert_list};
use super::copy::{Copier, Secret, name_of};
use super::keys::{self, InOrder, Role};
use super::unit_tests;
use super::write::entry;
use crate::compare::Mode;
use crate::model::File;
use crate::stop::Stop;
use crate::suite::{self, Case, Check, Suite};

/// How much of a suite is packed. Each holds all that the one before it does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Extent {
    Visible,
    WithHidden,
    /// This adds the reference and the other programs that find the cause of a failure.
    Whole,
}

pub fn is_packed(case: &Case, extent: Extent) -> bool {
    !case.hidden || extent > Extent::Visible
}

pub fn pack(suite: &Suite, extent: Extent) -> Result<Vec<File>, Stop> {
    let packed = Vec::from_iter(suite.cases.iter().filter(|case| is_packed(case, extent)));
    refuse_unready(&packed)?;
    let (top, written) = (Top::of(suite)?, Written::of(suite));
    let mut copier = top.copier(&written, extent);
    let own = packed.iter().filter(|case| !matches!(case.check, Check::Test(_)));
    let cases = own.map(|case| written.restate(suite, case, &mut copier));
    let cases: Vec<InOrder> = cases.collect::<Result<_, _>>()?;
    let settings = top.restate(extent, &packed, &mut copier)?;

    let tests = unit_tests::restate(suite, &top.written, &packed, &mut copier)?;

    let settings = toml::to_string(&InOrder(settings, keys::SUITE));
    let cases = toml::to_string(&BTreeMap::from_iter(
        [("case", cases), ("tests", tests)].into_iter().filter(|(_, it)| !it.is_empty()),
    ));
    let text = settings.and_then(|settings| Ok(format!("{settings}\n{}", cases?)));
    copier.files.push(entry("suite.toml", text.map_err(std::io::Error::other)?)?);
    Ok(copier.files)
}

/// Fails if the handout, the starter or the support holds something that students must not get.
pub fn refuse_secrets(suite: &Suite) -> Result<(), Stop> {
    let top = Top::of(suite)?;
    let mut copier = top.copier(&Written::of(suite), Extent::Visible);
    let keys = ["handout", "starter", "support"].into_iter();
    keys.filter_map(|key| Some((top.path(&top.written, key)?, key)))
        .try_for_each(|(path, key)| copier.copy(&path, key))
}

fn refuse_unready(cases: &[&Case]) -> Result<(), Stop> {
    if cases.is_empty() {
        let why = "every case is hidden, so this bundle would hold none";
        return Err(Stop::Usage(why.to_owned()));
    }
    match cases.iter().find(|case| case.answers().any(|answer| answer.expected.is_none())) {
        None => Ok(suite::require_answers(cases)?),
        Some(case) => {
            let error =
                case.location.error(format!("the case `{}` has no expected output", case.name));
            Err(error.help("run `markwell bless` on this suite first").into())
        }
    }
}

/// The suite's own file, apart from its cases.
struct Top<'a> {
    suite: &'a Suite,
    written: Table,
}

impl<'a> Top<'a> {
    fn of(suite: &'a Suite) -> Result<Self, Stop> {
        // A folder of pairs has no file of its own to read.
        let text = &suite.template.location.document.text;
        Ok(Self { suite, written: text.parse().map_err(std::io::Error::other)? })
    }

    /// A copier that refuses whatever lies beyond `extent`.
    fn copier(&self, written: &Written, extent: Extent) -> Copier {
        let suite = self.suite;
        let mut copier = Copier::new(suite.storage);
        if extent < Extent::Whole {
            self.keep_out_private(written, &mut copier);
        }
        let [mut packed, mut left_out] = [suite.storage; 2].map(Copier::listing);
        if extent == Extent::Visible {
            unit_tests::keep_out_hidden(suite, &mut copier);
        }
        for case in suite.cases.iter().filter(|case| !matches!(case.check, Check::Test(_))) {
            let list = if is_packed(case, extent) { &mut packed } else { &mut left_out };
            // Only a game's generated case can fail here, and it has no files.
            let _ = written.restate(suite, case, list);
        }
        copier.keep_out_those_of(&left_out, &packed, Secret::HiddenCase);
        copier
    }

    fn path(&self, table: &Table, key: &str) -> Option<PathBuf> {
        let name = table.get(key)?.as_str()?;
        Some(self.suite.storage.resolve(&self.suite.path, name))
    }

    fn keep_out_private(&self, cases: &Written, copier: &mut Copier) {
        let suite = self.suite;
        let documents = cases.documents.iter().chain([&suite.path]);
        for path in documents.chain(&suite.cases_folder).chain(&suite.blessed_folders) {
            copier.keep_out(path, Secret::Cases);
        }
        if let Some(folder) = &suite.solutions {
            copier.keep_out(&folder.path, Secret::Key("solutions"));
        }
        let own = keys::SUITE.iter().filter(|(_, role)| *role == Role::Private);
        let named = (own.map(|(key, _)| (&self.written, *key)))
            .chain(keys::tables(&self.written, "mistake").map(|table| (table, "solution")))
            .chain(keys::tables(&self.written, "generated").map(|table| (table, "seed_file")));
        for (table, key) in named {
            if let Some(path) = self.path(table, key) {
                copier.keep_out(&path, Secret::Key(key));
            }
        }
    }

    fn restate(&self, extent: Extent, cases: &[&Case], copier: &mut Copier) -> Result<Table, Stop> {
        let Self { suite, written } = self;
        let mut table = keys::settings(written, keys::SUITE)?;
        table.insert("name".into(), suite.name.as_str().into());
        for (key, role) in keys::SUITE {
            let Some(path) = self.path(written, key) else { continue };
            let name = written[*key].as_str().unwrap_or_default();
            let place = match role {
                Role::Setting | Role::Rewritten => continue,
                _ if name.starts_with("builtin:") => name.to_owned(),
                // Grading does without these, and a student's copy of a suite lacks them.
                Role::Private if extent < Extent::Whole || !path.exists() => continue,
                Role::Private | Role::Needed => copier.program(&path)?,
                Role::HandedOut => {
                    let place = if *key == "handout" { name_of(&path) } else { (*key).to_owned() };
                    copier.copy(&path, &place).map(|()| place)?
                }
            };
            table.insert((*key).to_owned(), place.into());
        }
        // A report names the criteria. Their items are the markers' own.
        for criterion in
            table.get_mut("rubric").and_then(|it| it.as_array_mut()).into_iter().flatten()
        {
            criterion.as_table_mut().map(|it| it.remove("item"));
        }
        let java = table.get_mut("language").and_then(|it| it.get_mut("java")?.as_table_mut());
        if let Some(java) = java.filter(|it| it.contains_key("classpath")) {
            let jars = suite.tooling.requirements.jars.iter().map(|jar| copier.program(jar));
            insert_list(java, "classpath", jars.collect::<Result<_, _>>()?);
        }
        let readable = suite.tooling.readable.iter().map(|path| path.display().to_string());
        insert_list(&mut table, "readable", readable.collect());
        // The suite would refuse a tolerance that only the cases left out have a use for.
        if !cases.iter().any(|case| case.compares_by(Mode::Tokens)) {
            table.remove("tolerance");
        }
        let python = table.get_mut("language").and_then(|it| it.get_mut("python")?.as_table_mut());
        if let Some(python) = python.filter(|_| cases.iter().all(|case| case.called().is_none())) {
            python.remove("module");
        }
        if !table.contains_key("generator") {
            table.remove("generates");
        }
        if !cases.iter().any(|case| case.takes_checker_args()) {
            table.remove("checker_args");
        }
        // A suite that names mistakes does not load without its generator.
        if extent == Extent::Whole && (suite.generator.is_none() || table.contains_key("generator"))
        {
            insert_list(&mut table, "mistake", self.mistakes(copier)?);
        }
        insert_list(&mut table, "group", self.groups(cases)?);
        Ok(table)
    }

    fn mistakes(&self, copier: &mut Copier) -> Result<Vec<Table>, Stop> {
        let all = keys::tables(&self.written, "mistake").zip(&self.suite.mistakes);
        let at_hand = all.filter(|(_, mistake)| mistake.solution.path.exists());
        let restated = at_hand.map(|(written, mistake)| {
            let mut table = keys::settings(written, keys::MISTAKE)?;
            table.insert("solution".into(), copier.program(&mistake.solution.path)?.into());
            Ok(table)
        });
        restated.collect()
    }

    fn groups(&self, cases: &[&Case]) -> Result<Vec<Table>, Stop> {
        for written in keys::tables(&self.written, "group") {
            keys::settings(written, keys::GROUP)?;
        }
        let used: BTreeSet<usize> = cases.iter().filter_map(|case| case.group).collect();
        let groups = used.iter().map(|index| &self.suite.groups[*index]).map(|group| {
            let required = group.requires.iter().filter(|index| used.contains(index));
            let required = Vec::from_iter(required.map(|index| &*self.suite.groups[*index].name));
            let mut table = Table::from_iter([("name".to_owned(), group.name.as_str().into())]);
            table.extend(group.hint.as_deref().map(|hint| ("hint".to_owned(), hint.into())));
            insert_list(&mut table, "requires", required);
            table
        });
        Ok(groups.collect())
    }
}
