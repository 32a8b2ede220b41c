//! The package's programs and other files, and where the suite keeps each.

use std::collections::BTreeMap;

use super::listing::Content;
use super::package::Package;
use super::problem::{self, Problem};
use crate::lang::{self, LANGUAGES};
use crate::text::{has_extension, listed};

const WRONG: [&str; 6] = [
    "wrong_answer",
    "time_limit_exceeded",
    "run_time_error",
    "partially_accepted",
    "rejected",
    "brute_force",
];
/// Folders that are carried over, or that have no part in grading.
const FOLDERS: &str = "data submissions include attachments statement problem_statement solution \
    input_validators input_format_validators output_validator output_validators generators \
    input_visualizer output_visualizer";

/// The files of the new suite, and the paths there of its programs and folders.
#[derive(Default)]
pub struct Programs {
    pub files: BTreeMap<String, Content>,
    pub checker: Option<String>,
    pub validator: Option<String>,
    pub support: Option<String>,
    pub handout: Option<String>,
    pub starter: Option<String>,
    pub right: Vec<String>,
    pub wrong: Vec<String>,
}

struct Gatherer<'a> {
    package: &'a Package,
    programs: Programs,
    differences: &'a mut Vec<String>,
}

pub fn gather(
    package: &Package,
    problem: &Problem,
    differences: &mut Vec<String>,
) -> Result<Programs, String> {
    let mut gatherer = Gatherer { package, programs: Programs::default(), differences };
    gatherer.checker(problem)?;
    gatherer.validator();
    gatherer.support();
    gatherer.solutions();
    gatherer.statement();
    let others = package.entries("").into_iter();
    let others = others.filter(|it| package.is_folder(it) && !FOLDERS.split(' ').any(|f| f == *it));
    gatherer.leave_out(others, "markwell has no use for");
    Ok(gatherer.programs)
}

fn is_source(path: &str, content: &Content) -> bool {
    let first_line = content.bytes.split(|byte| *byte == b'\n').next().unwrap_or_default();
    let is_python_2 =
        first_line.starts_with(b"#!") && String::from_utf8_lossy(first_line).contains("python2");
    LANGUAGES.iter().any(|language| language.is_source(path)) && !is_python_2
}

impl Gatherer<'_> {
    fn leave_out<T: ToString>(&mut self, paths: impl IntoIterator<Item = T>, why: &str) {
        let paths = Vec::from_iter(paths);
        let (them, paths) = (if paths.len() == 1 { "it" } else { "them" }, listed(paths, "and"));
        if !paths.is_empty() {
            self.differences.push(format!("Left out, as {why} {them}: {paths}."));
        }
    }

    fn copy(&mut self, path: &str, place: &str) -> String {
        self.programs.files.extend(self.package.copies(path, place));
        place.to_owned()
    }

    fn can_build(&self, path: &str) -> bool {
        self.package.copies(path, path).any(|(path, content)| is_source(&path, &content))
    }

    /// The paths of the programs in a folder. Headers and notes may lie among them.
    fn programs_in(&self, folder: &str) -> Vec<String> {
        let is_note = |name: &str| has_extension(name, &["md", "txt", "yaml"]) || name == "README";
        let names = self.package.entries(folder).into_iter();
        let names = names.filter(|name| !lang::is_header(name) && !is_note(name));
        names.map(|name| format!("{folder}/{name}")).collect()
    }

    /// Copies a program into a folder, with any headers that lay beside it.
    fn copy_tool(&mut self, path: &str, place: &str) -> String {
        let (around, name) = path.rsplit_once('/').unwrap_or(("", path));
        let headers = self.package.entries(around).into_iter();
        for header in headers.filter(|name| lang::is_header(name)) {
            self.copy(&format!("{around}/{header}"), &format!("{place}/{header}"));
        }
        match self.package.is_folder(path) {
            true => self.copy(path, place),
            false => self.copy(path, &format!("{place}/{name}")),
        };
        place.to_owned()
    }

    fn checker(&mut self, problem: &Problem) -> Result<(), String> {
        let mut found = self.programs_in("output_validators");
        if self.package.is_folder("output_validator") {
            // Packages that were moved from the legacy format keep a folder inside this one.
            found = self.programs_in("output_validator");
            if !matches!(&found[..], [only] if self.package.is_folder(only)) {
                found = vec!["output_validator".to_owned()];
            }
        }
        let is_asked_for = problem.is_custom || problem.is_interactive;
        if problem.is_legacy() && !is_asked_for {
            self.leave_out(found, "problem.yaml does not ask for");
            return Ok(());
        }
        let path = match &found[..] {
            [] if is_asked_for => {
                return Err("problem.yaml asks for an output validator, but there is none".into());
            }
            [] => return Ok(()),
            [only] => only,
            _ => {
                let found = listed(found, "and");
                return Err(format!("a suite has one checker, but the package has {found}"));
            }
        };
        let place = self.copy_tool(path, "checker");
        let mut has_script = false;
        for script in ["checker/build", "checker/run"] {
            if let Some(content) = self.programs.files.get_mut(script) {
                (content.executable, has_script) = (true, true);
            }
        }
        if !has_script && !self.can_build(path) {
            let known = listed(LANGUAGES.iter().map(|language| language.title), "or");
            return Err(format!("{path} is not in {known}, and has no `run` script"));
        }
        if problem.validator_may_score {
            self.differences.push(
                "Any score that the output validator gives is not used: a case that it accepts earns all of its points.".to_owned(),
            );
        }
        self.programs.checker = Some(place);
        Ok(())
    }

    fn validator(&mut self) {
        let all = ["input_validators", "input_format_validators"].map(|it| self.programs_in(it));
        let (mut usable, others): (Vec<String>, Vec<String>) =
            all.concat().into_iter().partition(|path| self.can_build(path));
        self.leave_out(others, "markwell cannot run");
        if !usable.is_empty() {
            self.programs.validator = Some(self.copy_tool(&usable.remove(0), "validator"));
        }
        self.leave_out(usable, "a suite has one input validator and no room for");
    }

    /// A suite has one set of support files, from which each language takes its own.
    fn support(&mut self) {
        let codes = self.package.entries("include");
        let mut left_out = Vec::new();
        for code in &codes {
            let path = format!("include/{code}");
            let clashes = self.package.copies(&path, "support").any(|(place, content)| {
                self.programs.files.get(&place).is_some_and(|other| other.bytes != content.bytes)
            });
            // C++ is built together with any C files.
            let id = problem::language(code);
            let mut others = codes.iter().filter_map(|it| lang::find(problem::language(it)?));
            let is_shadowed = id.is_some() && others.any(|other| other.also_builds == id);
            let is_usable = *code == "default" || id.is_some();
            if is_usable && !clashes && !is_shadowed {
                self.programs.support = Some(self.copy(&path, "support"));
            } else {
                left_out.push(path);
            }
        }
        self.leave_out(left_out, "one folder of support files cannot hold");
    }

    fn solutions(&mut self) {
        let (mut unknown, mut foreign) = (Vec::new(), Vec::new());
        for kind in self.package.entries("submissions") {
            let folder = format!("submissions/{kind}");
            if kind != "accepted" && !WRONG.contains(&kind) {
                unknown.push(folder);
                continue;
            }
            for path in self.programs_in(&folder) {
                if !self.can_build(&path) {
                    foreign.push(path);
                    continue;
                }
                let name = &path[folder.len() + 1..];
                let side = if kind == "accepted" { "right" } else { "wrong" };
                let mut place = format!("solutions/{side}/{name}");
                let mut copy = place.clone();
                if self.programs.wrong.contains(&place) {
                    place = format!("solutions/{side}/{kind}-{}", name.replace('.', "-"));
                    // A file keeps its name, on which a Java class depends.
                    copy = format!("{place}/{name}");
                }
                self.copy(&path, if self.package.is_folder(&path) { &place } else { &copy });
                let Programs { right, wrong, .. } = &mut self.programs;
                if kind == "accepted" { right } else { wrong }.push(place);
            }
        }
        self.leave_out(foreign, "markwell cannot build");
        self.leave_out(unknown, "`audit` knows only right and wrong, and cannot place");
    }

    fn statement(&mut self) {
        for folder in ["problem_statement", "statement"] {
            self.copy(folder, "statement");
        }
        let statements =
            self.programs.files.keys().filter(|it| it.starts_with("statement/problem."));
        let rank = |path: &&String| {
            let is_english = path.contains(".en.") || path.matches('.').count() == 1;
            let kind = [".tex", ".md", ".pdf"].iter().position(|ending| path.ends_with(ending));
            (kind.is_some(), is_english, kind)
        };
        self.programs.handout = statements.max_by_key(rank).cloned();
        if self.package.is_folder("attachments") {
            self.programs.starter = Some(self.copy("attachments", "starter"));
        }
    }
}
