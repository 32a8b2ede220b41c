//! Python.

mod imports;
mod inventory;

use std::cell::LazyCell;
use std::path::Path;

use regex::regex;

use super::construct::Construct::{Array, DoWhile, Goto};
use super::entry::{self, Entry};
use super::language::{Hooks, Language, RuleSupport};
use super::recipe::BuildRequest;
use super::trace::{Place, Trace, leading_number};
use crate::model::{EntryKind, File, RelPath, Unusable};
use crate::runner::Terminal;
use crate::toolchain::shim::{ask, value_of};
use crate::toolchain::{Tool, Toolchain, parts_of_prefix};

pub const PYTHON: Language = Language {
    id: "python",
    title: "Python",
    extensions: &["py"],
    tool: Tool {
        title: "Python 3",
        names: &["python3", "python"],
        install: "`sudo apt install python3` on Debian or Ubuntu, `brew install python` on macOS",
        resolve,
    },
    sample: ("sample.py", "print('ok')\n"),
    packages: ["python3", "python3"],
    build: &["{tool}", "-I", "-S", "-X", "utf8", "-c", include_str!("syntax_check.py"), "{main}"],
    // A fixed hash seed makes the order of a set, and so the grade, the same on every run.
    environment: &[("PYTHONHASHSEED", "0"), ("PYTHONUTF8", "1"), ("PYTHONDONTWRITEBYTECODE", "1")],
    unbuffered: &[("PYTHONUNBUFFERED", "1")],
    retries_reads: true,
    rules: RuleSupport {
        grammar: Some((imports::GRAMMAR, inventory::read)),
        lacks: &[Goto, DoWhile, Array],
        header_comment: Some(header_comment),
        ..RuleSupport::NONE
    },
    hooks: &Python,
    ..Language::PLAIN
};

struct Python;

const ADVICE: [(&str, &str); 7] = [
    ("EOFError", "It called input() after the end of its input."),
    (
        "ModuleNotFoundError",
        "If that module is a file of yours, check the folder that holds both files.",
    ),
    ("NameError", "Check the name's spelling, and that it has a value before this line."),
    ("IndexError", "Check the index: n elements run from 0 to n - 1."),
    (
        "invalid literal for int",
        "The text is not one whole number; a line with several needs split() first.",
    ),
    ("RecursionError", "Look for a function that calls itself without end."),
    ("ZeroDivisionError", "Check the number to the right of /, // or % first."),
];

/// The comments and docstrings above and among the imports that open a file.
fn header_comment(mut rest: &str) -> String {
    let opening = regex!(
        r#"(?x) \A \s* (?:
            ( \#.* | [rRuU]? (?: """(?s:\\.|.)*?""" | '{3}(?s:\\.|.)*?'{3} | ".*" | '.*' ) )
            | (?:import|from) \s (?: \([^)]*\) | \\\n | [^\#\n] )* )"#
    );
    let mut header = String::new();
    while let Some(found) = opening.captures(rest) {
        if let Some(prose) = found.get(1).filter(|prose| !prose.as_str().starts_with("#!")) {
            header.extend([prose.as_str(), "\n"]);
        }
        rest = &rest[found[0].len()..];
    }
    header
}

/// Whether the file is a test, or has a name that tools give a meaning to.
fn is_tooling(source: &File) -> bool {
    ["__init__", "setup", "conftest", "test", "tests"].contains(&source.path.stem())
        || Python.is_test(source)
}

/// Whether running the file would do more than define things.
fn does_something(source: &File) -> bool {
    let starts = ["def ", "async def ", "class ", "import ", "from "];
    let only_defines =
        |line: &str| starts.iter().any(|it| line.starts_with(it)) || !line.contains(['(', ':']);
    source.text().lines().any(|line| line.starts_with(char::is_alphabetic) && !only_defines(line))
}

fn resolve(path: &Path) -> Option<Toolchain> {
    // `-I` keeps the current folder, which may be a submission, from being imported.
    let question = "import sys; print(sys.executable, sys.prefix, sys.base_prefix, sep='\\n')";
    let [answer, _] = ask(path, &["-I", "-c", question])?;
    let mut toolchain = Toolchain::around(value_of(&answer, "")?);
    toolchain.paths.extend(answer.lines().skip(1).map(Path::new).flat_map(parts_of_prefix));
    Some(toolchain)
}

impl Hooks for Python {
    fn can_start(&self, source: &File) -> bool {
        !is_tooling(source)
    }

    fn is_test(&self, source: &File) -> bool {
        source.path.stem().starts_with("test_") || source.path.stem().ends_with("_test")
    }

    fn needed_files(&self, source: &File) -> Vec<String> {
        imports::imported_files(source)
    }

    fn names_its_encoding(&self, text: &str) -> bool {
        let mut comments = text.lines().take(2).filter(|line| line.starts_with('#'));
        comments.any(|line| line.contains("coding") && !line.to_lowercase().contains("utf"))
    }

    fn main_file(&self, language: &Language, request: &BuildRequest) -> Result<RelPath, Unusable> {
        let scripts = language.scripts(request);
        let named = request.options.main.as_deref();
        // Each file that imports another, and that other.
        let links = LazyCell::new(|| {
            let links = scripts.iter().flat_map(|user| {
                let needed = self.needed_files(user.file);
                let is_needed =
                    move |it: &&Entry| needed.contains(&format!("{}.py", it.file.path.stem()));
                scripts.iter().filter(is_needed).map(move |module| (user.file, module))
            });
            Vec::from_iter(links.filter(|(user, module)| user.path != module.file.path))
        });
        let is_imported = |script: &Entry<'_>| {
            links.iter().any(|(user, module)| module.name == script.name && !is_tooling(user))
        };
        let is_driver = |script: &Entry<'_>| {
            let mut own = links.iter().filter(|(_, module)| !module.is_support);
            script.is_support && own.any(|(user, _)| user.path == script.file.path)
        };
        let signs: [entry::Sign<'_>; 6] = [
            &|script| Some(script.file.path.file_name()) == named,
            &|script| ["main", "__main__"].contains(&script.file.path.stem()),
            &|script| !is_tooling(script.file),
            &|script| !is_imported(script),
            &|script| does_something(script.file),
            &is_driver,
        ];
        let main = entry::choose(&scripts, &signs, EntryKind::Script, named.unwrap_or("main.py"))?;
        Ok(main.file.path.clone())
    }

    /// `input` prompts on stderr if stdin is a terminal too.
    fn terminal(&self, _sources: &[File]) -> Terminal {
        Terminal::Output
    }

    fn read_crash(&self, stderr: &str, files: &[File]) -> Option<Trace> {
        let (_, report) = stderr.rsplit_once("Traceback (most recent call last):\n")?;
        let error = report.lines().find(|line| line.starts_with(char::is_alphabetic))?;
        let frame = |line: &str| {
            let (path, line) = line.strip_prefix("  File \"")?.rsplit_once("\", line ")?;
            let file =
                files.iter().find(|file| file.path.as_str() == path.trim_start_matches("./"))?;
            Some(Place { file: file.path.clone(), line: leading_number(line)? })
        };
        let trace = Trace::new(error, report.lines().rev().filter_map(frame)).advised(&ADVICE);
        Some(Trace { is_out_of_memory: error.starts_with("MemoryError"), ..trace })
    }
}
