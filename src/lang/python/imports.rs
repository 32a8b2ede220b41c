//! Reads the `import` statements of a Python file.

use crate::lang::syntax::{Grammar, Parsed, child_of_kind, descendants};
use crate::lang::trace::Place;
use crate::model::File;

/// The limit is about 25,000 lines.
pub const GRAMMAR: Grammar =
    Grammar { language: || tree_sitter_python::LANGUAGE.into(), most_bytes: 1 << 20, respell };

/// The grammar takes the start of the format in `f"{title:=^20}"` for the operator `:=`.
fn respell(text: &str) -> std::borrow::Cow<'_, str> {
    regex::regex!(r#":=([^{}()\[\]'"\n]*(\}|[<>=^.0-9]\{))"#).replace_all(text, ":_$1")
}

/// One thing that a statement imports.
pub struct Import {
    /// Its full name: `os.path` for `from os import path`, and `os.*` for all of `os`.
    pub whole: String,
    /// The name after `as`, or after `from ... import`.
    pub alias: Option<String>,
    pub place: Place,
}

pub fn imports(file: &Parsed) -> Vec<Import> {
    let text = |node| file.text(node).split_whitespace().collect::<String>();
    let mut found = Vec::new();
    for statement in descendants(file.root(), &[]).into_iter().map(|visit| visit.node) {
        if !matches!(statement.kind(), "import_statement" | "import_from_statement") {
            continue;
        }
        let from = statement.child_by_field_name("module_name").map(text);
        let star = child_of_kind(statement, "wildcard_import");
        for item in statement.children_by_field_name("name", &mut statement.walk()).chain(star) {
            let name = text(item.child_by_field_name("name").unwrap_or(item));
            let alias = item.child_by_field_name("alias").map(text);
            let (whole, alias) = match &from {
                Some(from) => (format!("{from}.{name}"), alias.or(Some(name))),
                None => (name, alias),
            };
            found.push(Import { whole, alias, place: file.place(statement) });
        }
    }
    found
}

/// The first part of each imported name.
pub fn imported_modules(source: &File) -> Vec<String> {
    let imports = GRAMMAR.parse(source).as_ref().map(imports).unwrap_or_default();
    let firsts = imports.iter().filter_map(|it| it.whole.split('.').next());
    firsts.filter(|name| !name.is_empty()).map(str::to_owned).collect()
}

/// A file name for each part of each imported name, since any part can be a module.
pub fn imported_files(source: &File) -> Vec<String> {
    let imports = GRAMMAR.parse(source).as_ref().map(imports).unwrap_or_default();
    imports.iter().flat_map(|it| it.whole.split('.')).map(|part| format!("{part}.py")).collect()
}
