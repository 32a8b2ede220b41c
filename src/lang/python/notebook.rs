//! Reads a Jupyter notebook as the script that runs its cells in order, and finds a line's cell.

use regex::{Captures, regex};
use serde_json::Value;

use super::imports::imported_modules;
use super::start::is_library;
use crate::model::{File, RelPath};
use crate::text::has_extension;

/// A script that was made from a notebook opens with this, and then the notebook's path.
const TITLE: &str = "# markwell notebook: ";
/// This and its number stand before each cell. All cells count, from 1, as in Jupyter's status bar.
const CELL: &str = "# markwell cell ";
/// The magics for a whole cell whose body is Python that the cells after it may need.
const RUNS_ITS_BODY: [&str; 3] = ["time", "prun", "capture"];

pub fn is_notebook(path: impl AsRef<std::path::Path>) -> bool {
    has_extension(path, &["ipynb"])
}

/// A line of a script, as its notebook's author knows it.
pub struct CellLine<'a> {
    pub notebook: &'a str,
    pub cell: usize,
    pub line: usize,
}

/// Where `line` of `script` came from, if that was a notebook.
pub fn cell_line(script: &File, line: usize) -> Option<CellLine<'_>> {
    let text = str::from_utf8(script.bytes.strip_prefix(TITLE.as_bytes())?).ok()?;
    let before = text.lines().take(line).enumerate();
    let (index, cell) = before.filter_map(|(at, it)| Some((at, it.strip_prefix(CELL)?))).last()?;
    let line = (line - index - 1).max(1);
    Some(CellLine { notebook: text.lines().next()?, cell: cell.parse().ok()?, line })
}

fn heading(cell: usize) -> String {
    format!("# ---------- cell {cell} ----------")
}

/// The text of any file for a person to read. That of a notebook is its cells, with prose as comments.
pub fn as_read(file: &File) -> String {
    let text = file.text();
    let json =
        is_notebook(&file.path).then(|| serde_json::from_str(text.trim_start_matches('\u{feff}')));
    let json: Value = json.and_then(Result::ok).unwrap_or_default();
    let Some(cells) = json["cells"].as_array() else { return text.into_owned() };
    let mut read = String::new();
    for (cell, number) in cells.iter().zip(1..) {
        let start = if cell["cell_type"] == "code" { "" } else { "# " };
        read += &(heading(number) + "\n");
        read.extend(source_of(cell).lines().map(|line| format!("{start}{line}\n")));
    }
    read
}

/// The number that a cell's line has in a text from [`as_read`].
pub fn line_as_read(text: &str, cell: usize, line: usize) -> Option<usize> {
    let heading = heading(cell);
    Some(text.lines().position(|it| it == heading)? + 1 + line)
}

/// Python's report of a syntax error, with the cell and its line in place of the script's.
pub(super) fn restate_error(log: &str, files: &[File]) -> Option<String> {
    let opening = regex!(r#"(?m)^  File "(?:\./)?(.+)", line (\d+)$"#).captures(log)?;
    let script = files.iter().find(|file| file.path.as_str() == &opening[1])?;
    let CellLine { notebook, cell, line } = cell_line(script, opening[2].parse().ok()?)?;
    let other_line = |parts: &Captures<'_>| {
        let place = parts[2].parse().ok().and_then(|line| cell_line(script, line));
        place.map_or(parts[0].to_owned(), |place| format!("{} line {}", &parts[1], place.line))
    };
    let log = log.replacen(&opening[0], &format!("  {notebook}, cell {cell}, line {line}"), 1);
    Some(regex!(r"\b(at|on) line (\d+)").replace_all(&log, other_line).into_owned())
}

/// The script, and then the modules that its cells write. It has none if it is in another language.
/// The error says why it cannot be read.
pub fn scripts(notebook: &File) -> Result<Vec<File>, String> {
    let unreadable = |why: &str| format!("{} cannot be read as a notebook: {why}.", notebook.path);
    let json: Value = serde_json::from_str(notebook.text().trim_start_matches('\u{feff}'))
        .map_err(|error| unreadable(&error.to_string()))?;
    let cells = json["cells"].as_array().ok_or_else(|| unreadable("it has no list of cells"))?;
    let language = json["metadata"]["kernelspec"]["language"].as_str().unwrap_or("python");
    if !language.to_lowercase().starts_with("python") {
        return Ok(Vec::new());
    }
    let beside = |name: &str| RelPath::new(&format!("{}{name}", notebook.path.folder()));
    let (mut body, mut futures, mut written) = (String::new(), String::new(), Vec::new());
    for (index, cell) in cells.iter().enumerate() {
        let source = source_of(cell);
        match cell["cell_type"].as_str() {
            Some("code") => {}
            // The prose that opens a notebook is its header comment.
            Some("markdown") if !body.contains(CELL) => {
                body.extend(source.lines().map(|line| format!("#: {line}\n")));
                continue;
            }
            _ => continue,
        }
        let module = regex!(r"\A\s*%%(?:write)?file +(\w+\.py) *\n").captures(&source);
        if let Some(module) = module {
            written.push(File::new(beside(&module[1])?, &source[module[0].len()..]));
        }
        let code = as_python(&source);
        // Each cell may begin with these, but a script only once.
        let future = regex!(r"(?m)^from __future__ import [\w, ]+");
        futures.extend(future.find_iter(&code).flat_map(|it| [it.as_str(), "\n"]));
        let is_silent = source.trim_start().starts_with("%%capture");
        body +=
            if is_silent { "__import__('sys').stdout = __import__('io').StringIO()\n" } else { "" };
        body += &format!("{CELL}{}\n{}", index + 1, future.replace_all(&code, ""));
        body += if is_silent {
            "__import__('sys').stdout = __import__('sys').__stdout__\n"
        } else {
            ""
        };
    }
    let display = if body.contains("display(") { "display = print\n" } else { "" };
    let title = notebook.path.as_str().replace(['\n', '\r'], " ");
    let stem = notebook.path.stem();
    let text = format!("{TITLE}{title}\n{futures}{display}{body}");
    let mut script = File::new(beside(&format!("{stem}.py"))?, text);
    // A notebook called `pandas.ipynb` does not hide pandas in Jupyter.
    if is_library(stem) && imported_modules(&script).iter().any(|it| it == stem) {
        script.path = beside(&format!("{stem}.ipynb.py"))?;
    }
    Ok([vec![script], written].concat())
}

/// A cell's source is one text, or a list of lines.
fn source_of(cell: &Value) -> String {
    let lines =
        cell["source"].as_array().map_or(std::slice::from_ref(&cell["source"]), Vec::as_slice);
    String::from_iter(lines.iter().filter_map(Value::as_str))
        .replace("\r\n", "\n")
        .replace('\r', "\n")
}

/// A cell without what only IPython understands. Every line keeps its number.
fn as_python(source: &str) -> String {
    let first = source.lines().find(|line| !line.trim().is_empty()).unwrap_or_default();
    let margin = &first[..first.len() - first.trim_start().len()];
    let magic = first.trim_start().strip_prefix("%%").and_then(|it| it.split_whitespace().next());
    if magic.is_some_and(|name| !RUNS_ITS_BODY.contains(&name)) {
        return String::new();
    }
    let special = regex!(
        r"(?x) ^ (?: [%!?] | [\w.,\ ]+ = \s* [%!] | [\w.]+ \?+ \s* $
        | from \s+ IPython\.display \s+ import \s+ display \s* $
        | (pip|conda) \s+ install \b | get_ipython\(\) \. .* \) \s* $ )"
    );
    let (mut code, mut statement, mut is_dropping) = (String::new(), Statement::default(), false);
    for line in source.lines().map(|line| line.strip_prefix(margin).unwrap_or(line)) {
        let (indent, text) = line.split_at(line.len() - line.trim_start().len());
        let timed = regex!(r"^([\w., ]+=\s*)?%time +").captures(text);
        let kept = match timed {
            _ if is_dropping => None,
            _ if statement.is_open() => Some(line.to_owned()),
            Some(it) => {
                let target = it.get(1).map_or("", |target| target.as_str());
                Some(format!("{indent}{target}{}", &text[it[0].len()..]))
            }
            None => (!special.is_match(text)).then(|| line.to_owned()),
        };
        match &kept {
            Some(line) => statement.read(line),
            None if is_dropping => {}
            None => code += &format!("{indent}pass"),
        }
        is_dropping = kept.is_none() && line.ends_with('\\');
        code += &kept.unwrap_or_default();
        code.push('\n');
    }
    code
}

/// How far a statement has come. Inside one, a line may well begin with `%` or `!=`.
#[derive(Default)]
struct Statement {
    brackets: usize,
    quote: Option<&'static str>,
    is_continued: bool,
}

impl Statement {
    fn is_open(&self) -> bool {
        self.brackets > 0 || self.quote.is_some() || self.is_continued
    }

    fn read(&mut self, mut rest: &str) {
        self.is_continued = false;
        while let Some(next) = rest.chars().next() {
            let mut length = next.len_utf8();
            match (self.quote, next) {
                (_, '\\') => {
                    self.is_continued = rest.len() == 1;
                    length += rest[1..].chars().next().map_or(0, char::len_utf8);
                }
                (Some(quote), _) if rest.starts_with(quote) => {
                    (self.quote, length) = (None, quote.len())
                }
                (None, '#') => break,
                (None, '(' | '[' | '{') => self.brackets += 1,
                (None, ')' | ']' | '}') => self.brackets = self.brackets.saturating_sub(1),
                (None, '"' | '\'') => {
                    self.quote =
                        ["\"\"\"", "'''", "\"", "'"].into_iter().find(|it| rest.starts_with(it));
                    length = self.quote.map_or(1, str::len);
                }
                _ => {}
            }
            rest = &rest[length..];
        }
        self.quote = self.quote.filter(|quote| quote.len() == 3 || self.is_continued);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_begins_a_statement_is_a_magic() {
        for (cell, python) in [
            ("%matplotlib inline\n!ls \\\n -l\nx = 1", "pass\npass\n\nx = 1\n"),
            ("if x:\n    !echo (\nfiles = !ls\nlen?", "if x:\n    pass\npass\npass\n"),
            ("%time y = f(1)\nz = %time f(2)", "y = f(1)\nz = f(2)\n"),
            ("%%time\nx = 1", "pass\nx = 1\n"),
            ("%%bash\necho (", ""),
            ("  x = 1\n  y = 2", "x = 1\ny = 2\n"),
        ] {
            assert_eq!(as_python(cell), python);
        }
        for cell in
            ["x = (7\n% 2\n!= 0)\n", "s = '''\n%d\n!'''\n", "x = 7 \\\n% 2\n", "x = 1 # why?\n"]
        {
            assert_eq!(as_python(cell), cell);
        }
    }
}
