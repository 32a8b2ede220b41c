//! Python.

use std::path::Path;

use super::entry::{self, Entry};
use super::language::{Hooks, Language};
use super::recipe::BuildRequest;
use super::trace::{Place, Trace, leading_number};
use crate::model::{EntryKind, File, RelPath, Unusable};
use crate::runner::Terminal;
use crate::text::mentions;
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
    build: &["{tool}", "-I", "-S", "-X", "utf8", "-c", include_str!("syntax_check.py"), "{main}"],
    // A fixed hash seed makes the order of a set, and so the grade, the same on every run.
    environment: &[("PYTHONHASHSEED", "0"), ("PYTHONUTF8", "1"), ("PYTHONDONTWRITEBYTECODE", "1")],
    unbuffered: &[("PYTHONUNBUFFERED", "1")],
    retries_reads: true,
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

fn imports(source: &File, module: &str) -> bool {
    source.text().lines().map(str::trim_start).any(|line| {
        (line.starts_with("import ") || line.starts_with("from ")) && mentions(line, module)
    })
}

fn is_tooling(source: &File) -> bool {
    let name = source.path.stem();
    ["__init__", "setup", "conftest", "test", "tests"].contains(&name)
        || name.starts_with("test_")
        || name.ends_with("_test")
}

/// Whether running the file would do more than define things.
fn does_something(source: &File) -> bool {
    let only_defines = |line: &str| {
        ["def ", "async def ", "class ", "import ", "from "]
            .iter()
            .any(|start| line.starts_with(start))
            || !line.contains(['(', ':'])
    };
    source.text().lines().any(|line| line.starts_with(char::is_alphabetic) && !only_defines(line))
}

fn resolve(path: &Path) -> Option<Toolchain> {
    // `-I` keeps the current folder, which may be a submission, from being imported.
    let question = "import sys; print(sys.executable, sys.prefix, sys.base_prefix, sep='\\n')";
    let [answer, _] = ask(path, &["-I", "-c", question])?;
    let mut toolchain = Toolchain::around(value_of(&answer, "")?);
    toolchain
        .paths
        .extend(answer.lines().skip(1).flat_map(|prefix| parts_of_prefix(Path::new(prefix))));
    Some(toolchain)
}

impl Hooks for Python {
    fn can_start(&self, source: &File) -> bool {
        !is_tooling(source)
    }

    fn main_file(
        &self,
        language: &Language,
        request: &BuildRequest<'_>,
    ) -> Result<RelPath, Unusable> {
        let scripts = language.scripts(request);
        let named = request.options.main.as_deref();
        let is_imported = |script: &Entry<'_>| {
            scripts.iter().map(|other| other.file).any(|other| {
                other != script.file
                    && !is_tooling(other)
                    && imports(other, script.file.path.stem())
            })
        };
        let is_driver = |script: &Entry<'_>| {
            let mut own = scripts.iter().filter(|other| !other.is_support);
            script.is_support && own.any(|module| imports(script.file, module.file.path.stem()))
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
