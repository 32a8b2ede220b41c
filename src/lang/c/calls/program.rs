//! Writes the files that join calls to a submission in C or C++.
//!
//! A function need not be in any header, and may be static. So a call is compiled at the end of the
//! source file that defines most of what it uses, which is its home.

use std::collections::{BTreeMap, BTreeSet};

use super::library::header_of;
use crate::lang::c::includes::quoted_names;
use crate::lang::c::outline::{defined_names, prototypes};
use crate::lang::c::{C, CPP};
use crate::lang::calls::{Numbered, names};
use crate::lang::lexer::{self, Dialect, Kind};
use crate::model::{Call, File, RelPath};

/// A source or a header, with what is known of its names.
pub struct Code<'a> {
    file: &'a File,
    pub defined: Vec<String>,
    pub words: BTreeSet<String>,
    included: Vec<String>,
}

impl<'a> Code<'a> {
    pub fn all(files: &'a [File]) -> Vec<Self> {
        let is_code =
            |it: &&File| C.is_source(&it.path) || CPP.is_source(&it.path) || C.is_header(&it.path);
        let read = |file: &'a File| Self {
            file,
            defined: defined_names(file),
            words: lexer::words(&file.text()).collect(),
            included: quoted_names(file),
        };
        files.iter().filter(is_code).map(read).collect()
    }

    pub fn defines(&self, name: &str) -> bool {
        self.defined.iter().any(|it| it == name)
    }
}

/// The files of one submission, to which calls are being added.
pub struct Joining<'a> {
    pub code: &'a [Code<'a>],
    pub units: &'a [&'a File],
    pub is_cpp: bool,
}

/// A file of ours, in a folder in which no file of a submission lies.
pub fn own_file(name: &str, text: impl Into<Vec<u8>>) -> File {
    File::new(RelPath::new(&format!(".markwell/{name}")).expect("the name is plain"), text)
}

/// Includes a library's `header` without the names that `code` has taken, such as `index`.
fn include_apart(header: &str, code: &[&Code<'_>]) -> String {
    // An odd declaration can pass a keyword off as a name.
    let is_reserved = regex::regex!(
        r"^(_|(void|char|short|int|long|float|double|(un)?signed|const|struct|size_t|noexcept)$)"
    );
    let names = code.iter().flat_map(|it| &it.defined).filter(|it| !is_reserved.is_match(it));
    BTreeSet::from_iter(names).iter().fold(format!("#include <{header}>"), |inner, name| {
        format!(
            "#pragma push_macro(\"{name}\")\n#undef {name}\n#define {name} markwell_{name}\n\
             {inner}\n#pragma pop_macro(\"{name}\")"
        )
    })
}

impl Joining<'_> {
    /// `file`, and all of the submission's that it includes.
    fn visible_in(&self, file: Option<&File>) -> Vec<&Code<'_>> {
        let mut visible = Vec::from_iter(
            self.code.iter().filter(|it| Some(&it.file.path) == file.map(|it| &it.path)),
        );
        let mut next = 0;
        while let Some(&user) = visible.get(next) {
            let is_new = |it: &&Code<'_>| visible.iter().all(|seen| seen.file.path != it.file.path);
            let is_included =
                |it: &&Code<'_>| user.included.iter().any(|name| name == it.file.path.file_name());
            visible.extend(Vec::from_iter(self.code.iter().filter(is_included).filter(is_new)));
            next += 1;
        }
        visible
    }

    /// The index of a call's home among the units, unless none defines anything that it uses.
    fn home(&self, call: &Call) -> Option<usize> {
        let names = BTreeSet::from_iter(names(call));
        let fit = |(index, unit): (usize, &&File)| {
            let visible = self.visible_in(Some(unit));
            let count = |code: &[&Code<'_>]| {
                names.iter().filter(|name| code.iter().any(|it| it.defines(name))).count()
            };
            let is_possible = self.is_cpp != C.is_source(&unit.path) && count(&visible) > 0;
            is_possible.then(|| (count(&visible), count(&visible[..1]), std::cmp::Reverse(index)))
        };
        self.units.iter().enumerate().filter_map(fit).max().map(|(.., index)| index.0)
    }

    /// The function that makes one call. The lines that it needs before it are added to `includes`.
    fn function(
        &self,
        (number, call): Numbered<'_>,
        home: Option<&File>,
        includes: &mut Vec<String>,
    ) -> String {
        let (visible, text) = (self.visible_in(home), call.text());
        let tokens = lexer::tokens(&text, Dialect::Gnu);
        let mut declarations = BTreeSet::new();
        for (at, token) in tokens.iter().enumerate().filter(|(_, it)| it.kind == Kind::Word) {
            let name = token.text;
            let before = tokens[..at].last().map_or("", |it| it.text);
            let after = tokens.get(at + 1).map_or("", |it| it.text);
            let is_std = before == ":" && at >= 3 && tokens[at - 3].text == "std";
            let is_own = !is_std && self.code.iter().any(|it| it.defines(name));
            if matches!(before, "." | "->") {
                continue;
            }
            if let Some((header, is_in_std)) = header_of(name, self.is_cpp).filter(|_| !is_own) {
                // The call may have a variable of such a name.
                let is_declared = at > 0
                    && (tokens[at - 1].kind == Kind::Word || matches!(before, ">" | ">>"))
                    && !matches!(before, "const" | "new" | "return");
                let is_used = matches!(after, "<" | "(" | "{")
                    || ["string", "string_view", "nullopt", "cin", "cout", "cerr", "endl"]
                        .contains(&name)
                    || name.ends_with("stream");
                if !is_in_std || is_std || (is_used && !is_declared && before != ":") {
                    // Other headers of C++ need names that students use too, such as `value`.
                    let may_hide = !self.is_cpp || header == "string.h";
                    includes.push(include_apart(header, if may_hide { &visible } else { &[] }));
                    declarations
                        .extend((is_in_std && !is_std).then(|| format!("using std::{name};")));
                }
            } else if is_own && !visible.iter().any(|it| it.words.contains(name)) {
                let headers = || self.code.iter().filter(|it| C.is_header(&it.file.path));
                let header = headers()
                    .find(|it| it.defines(name))
                    .or_else(|| headers().find(|it| it.words.contains(name)));
                match header {
                    Some(header) => includes.push(format!("#include \"{}\"", header.file.path)),
                    None => {
                        declarations.extend(self.units.iter().flat_map(|it| prototypes(it, name)))
                    }
                }
            }
        }
        let directive = regex::regex!(r"(?m)^[ \t]*#[ \t]*include.*");
        includes.extend(directive.find_iter(&call.setup).map(|it| it.as_str().to_owned()));
        let (setup, expression) = (directive.replace_all(&call.setup, ""), &call.expression);
        let declarations = Vec::from_iter(declarations).join(" ");
        format!(
            "#line 1 \"call-{number}\"\nvoid markwell_call_{number}(void) {{ {declarations} {{\n{setup}\n\
             ;markwell_begin(); MARKWELL_SHOW(({expression}\n)); }} }}\n"
        )
    }

    /// For each unit that is a home, the file that takes its place. Calls with no home come first.
    pub fn homes(&self, calls: &[Numbered<'_>]) -> BTreeMap<Option<usize>, File> {
        let mut homes: BTreeMap<Option<usize>, Vec<Numbered<'_>>> = BTreeMap::new();
        calls.iter().for_each(|call| homes.entry(self.home(call.1)).or_default().push(*call));
        let (header, extension) = if self.is_cpp { ("calls.hpp", "cpp") } else { ("calls.h", "c") };
        let write = |(index, calls): (Option<usize>, Vec<Numbered<'_>>)| {
            let (home, mut includes) = (index.map(|index| self.units[index]), Vec::new());
            let functions = String::from_iter(
                calls.iter().map(|call| self.function(*call, home, &mut includes)),
            );
            let mut text = format!("#include \"{header}\"\n");
            text.extend(home.map(|home| format!("#include \"{}\"\n", home.path)));
            let mut seen = BTreeSet::new();
            text.extend(includes.iter().filter(|it| seen.insert(*it)).map(|it| format!("{it}\n")));
            if !self.is_cpp {
                text += "#pragma GCC diagnostic error \"-Wimplicit-function-declaration\"\n\
                         #pragma GCC diagnostic error \"-Wint-conversion\"\n";
            }
            let name = match index.zip(home) {
                Some((index, home)) => format!("markwell{index}-{}", home.path.file_name()),
                None => format!("homeless.{extension}"),
            };
            (index, own_file(&name, text + &functions))
        };
        homes.into_iter().map(write).collect()
    }

    /// The file that holds `main`, and then those that it includes.
    pub fn driver(&self, calls: &[Numbered<'_>]) -> Vec<File> {
        let (driver, header) = match self.is_cpp {
            true => (
                ("driver.cpp", include_str!("driver.cpp")),
                ("calls.hpp", include_str!("calls.hpp")),
            ),
            false => (("driver.c", include_str!("driver.c")), ("calls.h", include_str!("calls.h"))),
        };
        let mut text = format!("#include \"{}\"\n", driver.0);
        text.extend(
            calls.iter().map(|(number, _)| format!("void markwell_call_{number}(void);\n")),
        );
        text += "void markwell_dispatch(long number) { switch (number) {\n";
        text.extend(
            calls.iter().map(|(it, _)| format!("case {it}: markwell_call_{it}(); break;\n")),
        );
        text += "default: break; } }\n";
        if calls.is_empty() {
            text = "#undef main\nint main(void) { return 0; }\n".to_owned();
        }
        let main = own_file(if self.is_cpp { "start.cpp" } else { "start.c" }, text);
        let included = [driver, header, ("channel.h", include_str!("channel.h"))];
        [main].into_iter().chain(included.map(|(name, text)| own_file(name, text))).collect()
    }
}
