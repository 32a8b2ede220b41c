//! The tree of test cases under `data`.

use std::collections::BTreeSet;

use super::package::Package;
use super::problem::Problem;
use super::settings::Settings;
use crate::text::{decode, listed};

const CASE_KEYS: &str = "args input_validator_args input_validator_flags output_validator_args \
    output_validator_flags input_visualizer_args output_visualizer_args full_feedback hint \
    description";
const GROUP_KEYS: &str = "on_reject grading grader_flags accept_score reject_score range scoring \
    max_score score_aggregation require_pass";
const MAX_DEPTH: usize = 32;

/// One `.in` file of the package, with its settings.
pub struct TestCase {
    /// Its path from `data`, without an ending.
    pub name: String,
    pub args: Vec<String>,
    pub checker_args: Vec<String>,
    pub has_input_validator_args: bool,
    pub is_visible: bool,
    pub hint: Option<String>,
    /// The paths of its extra input files, from its `.files` folder.
    pub files: Vec<String>,
}

/// A folder under `data`.
pub struct Folder {
    /// Its path from `data`.
    pub name: String,
    /// Whether the format scores it as a group. If not, it only sorts the cases of one.
    pub is_group: bool,
    /// Its own settings, and those that it inherits.
    pub settings: Settings,
    pub cases: Vec<TestCase>,
    /// The folders inside it that hold any case.
    pub folders: Vec<Folder>,
}

impl Folder {
    /// Itself and all inside it that have cases of their own. Each becomes a group.
    pub fn groups(&self) -> Vec<&Self> {
        let own = (!self.cases.is_empty()).then_some(self);
        own.into_iter().chain(self.folders.iter().flat_map(Self::groups)).collect()
    }

    pub fn all_cases(&self) -> impl Iterator<Item = &TestCase> {
        self.groups().into_iter().flat_map(|folder| &folder.cases)
    }
}

struct Reader<'a> {
    package: &'a Package,
    problem: &'a Problem,
    differences: &'a mut Vec<String>,
}

pub fn read(
    package: &Package,
    problem: &Problem,
    differences: &mut Vec<String>,
) -> Result<Folder, String> {
    let mut reader = Reader { package, problem, differences };
    let (name, settings) = (String::new(), reader.settings("data")?);
    let mut root =
        Folder { name, is_group: true, settings, cases: Vec::new(), folders: Vec::new() };
    for name in ["sample", "secret"] {
        root.folders.extend(reader.folder(name.to_owned(), &root.settings)?);
    }
    if root.folders.is_empty() {
        return Err("the package has no .in files in data/sample or data/secret".to_owned());
    }
    let others = package.entries("data").into_iter().filter(|name| {
        !["sample", "secret"].contains(name)
            && (name.ends_with(".in") || package.is_folder(&format!("data/{name}")))
    });
    let others = listed(others.map(|name| format!("data/{name}")), "and");
    differences.extend((!others.is_empty()).then(|| format!("No cases were taken from {others}.")));
    Ok(root)
}

impl Reader<'_> {
    fn settings(&mut self, folder: &str) -> Result<Settings, String> {
        let current = format!("{folder}/test_group.yaml");
        let has_current = self.package.file(&current).is_some();
        let path = if has_current { current } else { format!("{folder}/testdata.yaml") };
        let settings = Settings::read(self.package, path)?;
        settings.name_unknown(&format!("{CASE_KEYS} {GROUP_KEYS}"), self.differences);
        Ok(settings)
    }

    /// `None` if it holds no case.
    fn folder(&mut self, name: String, parent: &Settings) -> Result<Option<Folder>, String> {
        if name.matches('/').count() > MAX_DEPTH {
            return Err(format!("data has more than {MAX_DEPTH} levels of folders"));
        }
        let (path, is_legacy) = (format!("data/{name}"), self.problem.has_legacy_groups);
        let is_inherited = |key: &str| is_legacy || !GROUP_KEYS.split(' ').any(|it| it == key);
        let settings = self.settings(&path)?.inheriting(parent, is_inherited);
        let entries = self.package.entries(&path);
        let is_folder = |entry: &str| self.package.is_folder(&format!("{path}/{entry}"));
        let (inner, files): (Vec<&str>, Vec<&str>) = entries.iter().partition(|it| is_folder(it));
        let stems: BTreeSet<&str> = files.iter().filter_map(|it| it.strip_suffix(".in")).collect();
        let is_group = !self.problem.version.starts_with("2025")
            || files.iter().any(|file| ["test_group.yaml", "testdata.yaml"].contains(file));
        let mut folder =
            Folder { name, is_group, settings, cases: Vec::new(), folders: Vec::new() };
        let mut answers = files.iter().filter_map(|file| file.strip_suffix(".ans"));
        if let Some(lone) = answers.find(|stem| !stems.contains(stem)) {
            self.differences.push(format!("{path}/{lone}.ans has no .in file, so it is no case."));
        }
        if files.iter().any(|file| file.ends_with(".interaction")) {
            self.differences.push(format!("The .interaction files in {path} were left out."));
        }
        for stem in &stems {
            folder.cases.push(self.case(format!("{}/{stem}", folder.name), &folder.settings)?);
        }
        for entry in inner {
            if !entry.strip_suffix(".files").is_some_and(|stem| stems.contains(stem)) {
                let name = format!("{}/{entry}", folder.name);
                folder.folders.extend(self.folder(name, &folder.settings)?);
            }
        }
        Ok((!folder.cases.is_empty() || !folder.folders.is_empty()).then_some(folder))
    }

    fn case(&mut self, name: String, group: &Settings) -> Result<TestCase, String> {
        let Self { package, problem, .. } = self;
        let path = |ending: &str| format!("data/{name}.{ending}");
        if package.file(&path("ans")).is_none() && !problem.is_interactive {
            return Err(format!("{} has no {}", path("in"), path("ans")));
        }
        let own = Settings::read(package, path("yaml"))?;
        own.name_unknown(CASE_KEYS, self.differences);
        let has_own = own.keys().next().is_some();
        let settings = if has_own { own.inheriting(group, |_| true) } else { group.clone() };
        let [old, new] =
            ["output_validator_flags", "output_validator_args"].map(|it| settings.words(it));
        let hint_file = package.file(&path("hint")).map(|bytes| decode(bytes).0.into_owned());
        Ok(TestCase {
            args: settings.words("args")?,
            checker_args: [problem.validator_flags.clone(), old?, new?].concat(),
            has_input_validator_args: ["input_validator_flags", "input_validator_args", "args"]
                .iter()
                .any(|key| !settings.words(key).is_ok_and(|words| words.is_empty())),
            is_visible: match settings.has("full_feedback") {
                true => settings.is_on("full_feedback"),
                false => name.starts_with("sample/"),
            },
            hint: settings.text("hint").or(hint_file).map(|hint| hint.trim().to_owned()),
            files: package.under(&path("files")).map(|(file, _)| file.to_owned()).collect(),
            name,
        })
    }
}
