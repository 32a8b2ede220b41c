//! One case as a bundle states it: with its own points, and its files named in their new places.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use toml::{Table, Value};

use super::copy::Copier;
use super::keys::{self, InOrder, Role};
use crate::stop::Stop;
use crate::suite::{self, Answer, Called, Case, OutputFile, Suite};

/// The tables of a suite's cases as they were written, by name.
pub struct Written {
    tables: HashMap<String, Table>,
    pub documents: Vec<PathBuf>,
}

impl Written {
    pub fn of(suite: &Suite) -> Self {
        let mut written = Self { tables: HashMap::new(), documents: Vec::new() };
        for document in suite.cases.iter().map(|case| &case.location.document) {
            if written.documents.contains(&document.path) {
                continue;
            }
            written.documents.push(document.path.clone());
            let file: Table = document.text.parse().unwrap_or_default();
            let named = |table: &Table| Some((table.get("name")?.as_str()?.into(), table.clone()));
            written.tables.extend(keys::tables(&file, "case").filter_map(named));
        }
        written
    }

    pub fn restate(
        &self,
        suite: &Suite,
        case: &Case,
        copier: &mut Copier,
    ) -> Result<InOrder, Stop> {
        let mut writer = Writer { document: &case.location.document.path, copier };
        let mut table = match self.tables.get(&case.name) {
            Some(written) => writer.case(written, case)?,
            None => spelled_out(case, copier)?,
        };
        let keys = case.called().into_iter().flat_map(Called::keys);
        table.extend(keys.map(|(key, value)| (key.to_owned(), value.into())));
        // The bundle may have no reference to learn these from.
        let defines = case.called().map(|it| it.call.defines.clone());
        insert_list(&mut table, "defines", defines.unwrap_or_default());
        let group = case.group.map(|index| suite.groups[index].name.as_str().into());
        // A group's total would be shared anew among the cases that are left.
        let points = case.points.to_string().parse::<Value>().ok();
        let (bonus, hidden) =
            (case.bonus.then_some(true.into()), case.hidden.then_some(true.into()));
        let own = [("group", group), ("points", points), ("bonus", bonus), ("hidden", hidden)];
        table.extend(own.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value?))));
        table.extend(case.program.as_ref().map(|it| ("program".to_owned(), it.as_str().into())));
        Ok(InOrder(table, keys::CASE))
    }
}

/// A generated case as an ordinary one, so that its seed stays behind.
fn spelled_out(case: &Case, copier: &mut Copier) -> Result<Table, Stop> {
    let (input, answer) = case.first();
    let stored = case.generated.as_ref().zip(answer.and_then(|it| it.file.as_ref()));
    if let Some((generated, answer)) = stored {
        let mut table = Table::from_iter([("name".to_owned(), case.name.as_str().into())]);
        // Their own names hold the generator's seed.
        table.insert("stdout_file".into(), copier.data_called("generated.out", answer)?.into());
        match str::from_utf8(&input.stdin) {
            // Read from a file, text would lose these.
            Ok(text) if text.contains(['\r', '\u{feff}']) => {
                table.insert("stdin".into(), text.into())
            }
            _ => table.insert(
                "stdin_file".into(),
                copier.data_called("generated.in", &generated.file)?.into(),
            ),
        };
        return Ok(table);
    }
    let file = suite::to_toml(case, &case.name).ok().and_then(|text| text.parse::<Table>().ok());
    let table = file.and_then(|file| keys::tables(&file, "case").next().cloned());
    Ok(table.ok_or_else(|| case.location.error("a bundle cannot hold this case as it is"))?)
}

struct Writer<'a> {
    document: &'a Path,
    copier: &'a mut Copier,
}

impl Writer<'_> {
    fn path(&self, written: &Table, key: &str) -> Option<PathBuf> {
        Some(self.copier.storage.resolve(self.document, written.get(key)?.as_str()?))
    }

    fn data(&mut self, table: &mut Table, key: &str, path: Option<PathBuf>) -> Result<(), Stop> {
        if let Some(path) = path {
            table.insert(key.to_owned(), self.copier.data(&path)?.into());
        }
        Ok(())
    }

    fn case(&mut self, written: &Table, case: &Case) -> Result<Table, Stop> {
        let output_files = case.runs().first().map_or(&[][..], |run| &run.output_files);
        let mut table = self.run(written, case.first().1, output_files)?;
        for (key, _) in keys::CASE.iter().filter(|(_, role)| *role == Role::Needed) {
            if let Some(path) = self.path(written, key) {
                table.insert((*key).to_owned(), self.copier.program(&path)?.into());
            }
        }
        let then = keys::tables(written, "then").zip(case.runs().iter().skip(1));
        let then = then
            .map(|(written, run)| self.run(written, run.stdout.answer(), &run.output_files))
            .collect::<Result<Vec<_>, _>>()?;
        insert_list(&mut table, "then", then);
        Ok(table)
    }

    fn run(
        &mut self,
        written: &Table,
        stdout: Option<&Answer>,
        files: &[OutputFile],
    ) -> Result<Table, Stop> {
        let kept_in = |answer: Option<&Answer>| answer.and_then(|it| it.file.clone());
        let mut table = keys::settings(written, keys::CASE)?;
        self.data(&mut table, "stdin_file", self.path(written, "stdin_file"))?;
        self.data(&mut table, "stdout_file", kept_in(stdout))?;
        let inputs =
            keys::tables(written, "input_file").map(|file| (file, self.path(file, "from")));
        let outputs = keys::tables(written, "output_file")
            .zip(files.iter().map(|file| kept_in(file.answer.as_ref())));
        let lists = [("input_file", Vec::from_iter(inputs)), ("output_file", outputs.collect())];
        for (key, files) in lists {
            let mut list = Vec::new();
            for (written, path) in files {
                let mut file = keys::settings(written, keys::FILE)?;
                self.data(&mut file, "from", path)?;
                list.push(file);
            }
            insert_list(&mut table, key, list);
        }
        Ok(table)
    }
}

/// Inserts the list unless it is empty.
pub fn insert_list(table: &mut Table, key: &str, list: Vec<impl Into<Value>>) {
    if !list.is_empty() {
        table.insert(key.to_owned(), list.into());
    }
}
