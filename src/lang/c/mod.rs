//! C and C++.

mod compiler;
mod crash;
mod includes;
mod rules;

use std::collections::BTreeSet;

use bstr::ByteSlice;

use super::construct::Construct::{Class, Comprehension, Lambda, Try};
use super::entry::{self, Entry};
use super::language::{Hooks, Language, RuleSupport};
use super::lexer::{self, Dialect};
use super::recipe::{BuildRequest, Recipe};
use super::trace::Trace;
use crate::model::{Command, EntryKind, File, Note, PROGRAM_FOLDER, RelPath, Unusable};
use crate::toolchain::Tool;

const OUTPUT: &str = "a.out";

const COMPILER: Tool = Tool {
    title: "a C compiler",
    names: &["cc", "gcc", "clang"],
    install: "`sudo apt install build-essential` on Debian or Ubuntu, `xcode-select --install` on macOS",
    resolve: compiler::resolve,
};

const CPP_RULES: RuleSupport = RuleSupport {
    header_comment: Some(lexer::header_comment),
    warnings: Some(rules::warnings),
    ..RuleSupport::NONE
};

pub const C: Language = Language {
    id: "c",
    title: "C",
    extensions: &["c"],
    headers: &["h", "hh", "hpp", "hxx"],
    tool: COMPILER,
    sample: ("sample.c", "#include <stdio.h>\nint main(void) { return puts(\"ok\") < 0; }\n"),
    packages: ["gcc libc6-dev", "gcc libasan libubsan"],
    retries_reads: true,
    builds_binary: true,
    rules: RuleSupport {
        grammar: Some((rules::GRAMMAR, rules::read)),
        has_built_in_rules: true,
        lacks: &[Class, Lambda, Try, Comprehension],
        ..CPP_RULES
    },
    hooks: &CFamily,
    ..Language::PLAIN
};

pub const CPP: Language = Language {
    id: "cpp",
    title: "C++",
    extensions: &["cpp", "cc", "cxx", "c++"],
    tool: Tool { title: "a C++ compiler", names: &["c++", "g++", "clang++"], ..COMPILER },
    sample: ("sample.cpp", "#include <cstdio>\nint main() { return std::puts(\"ok\") < 0; }\n"),
    packages: ["g++", "gcc-c++ libasan libubsan"],
    retries_reads: false,
    also_builds: Some(C.id),
    rules: CPP_RULES,
    ..C
};

struct CFamily;

/// Whether `output` shows what gcc and clang fill a variable with, when asked to, until it is set.
pub fn shows_unset_variable(output: &[u8]) -> bool {
    ["-168430", "-14316557"].iter().any(|digits| output.contains_str(digits))
}

/// A guess from the text, used only to choose among files; the linker has the last word.
fn defines_main(source: &File) -> bool {
    let text = source.text();
    let tokens = lexer::tokens(&text, Dialect::Gnu);
    let mut headings = tokens.split_inclusive(|token| matches!(token.text, ";" | "{"));
    headings.any(|heading| {
        heading.last().is_some_and(|end| end.text == "{")
            && heading.windows(2).any(|pair| (pair[0].text, pair[1].text) == ("main", "("))
    })
}

/// The files to compile, and the one among them that holds `main`.
fn units<'a>(
    request: &BuildRequest<'a>,
    language: &Language,
    notes: &mut Vec<Note>,
) -> Result<(Vec<&'a File>, &'a File), Unusable> {
    let is_unit = |file: &&File| language.is_source(&file.path) || C.is_source(&file.path);
    let mut units: Vec<&File> = request.files.iter().filter(is_unit).collect();
    if let [only] = units[..] {
        return Ok((units, only));
    }
    // A source file that another includes would be defined twice.
    let included = BTreeSet::from_iter(units.iter().copied().flat_map(includes::quoted_names));
    units.retain(|unit| !included.contains(unit.path.file_name()) || defines_main(unit));
    let mains = units.iter().filter(|unit| defines_main(unit));
    let mains: Vec<Entry<'_>> = mains.map(|unit| request.entry(unit, unit.path.as_str())).collect();
    let Some(first) = mains.first() else {
        let first = *units.first().ok_or(Unusable::OnlyIncludes)?;
        return Ok((units, first));
    };
    // A flag such as `-Dmain=student_main` can make several of them agree, so the linker decides.
    let mains_clash = ["multiple definition", "duplicate symbol"]
        .iter()
        .any(|words| request.failures.iter().any(|log| log.contains(words)));
    if let Some(own) = mains.iter().find(|main| !main.is_support)
        && mains_clash
        && mains.iter().any(|main| main.is_support)
    {
        return Err(Unusable::SecondMain(own.name.clone()));
    }
    let named = request.options.main.as_deref();
    let is_named = |main: &Entry<'_>| !main.is_support && Some(main.file.path.file_name()) == named;
    match entry::choose(&mains, &[&is_named], EntryKind::File, named.unwrap_or_default()) {
        Ok(main) if mains.len() > 1 => {
            units.retain(|unit| *unit == main.file || !defines_main(unit));
            notes.push(Note::Started(EntryKind::File, main.name.clone()));
            Ok((units, main.file))
        }
        Err(ambiguous) if mains_clash => Err(ambiguous),
        _ => Ok((units, first.file)),
    }
}

impl Hooks for CFamily {
    fn can_start(&self, source: &File) -> bool {
        defines_main(source)
    }

    fn needed_files(&self, source: &File) -> Vec<String> {
        includes::quoted_names(source)
    }

    /// gcc hands a file's bare name on to its own parts, which take `@x.c` for the options in `x.c`.
    fn repair(&self, files: &mut [File]) -> Vec<Note> {
        let names: Vec<String> = files.iter().map(|file| format!("@{}", file.path)).collect();
        let rename = |file: &mut File| {
            let path = RelPath::new(&file.path.as_str().replace('@', "at-")).ok()?;
            let from = std::mem::replace(&mut file.path, path).to_string();
            Some(Note::RenamedForCompiler { from, to: file.path.to_string() })
        };
        let is_misread = |file: &&mut File| names.iter().any(|name| name == file.path.file_name());
        files.iter_mut().filter(is_misread).filter_map(rename).collect()
    }

    fn forwarding_headers(&self, files: &[File], support: &[File]) -> Vec<File> {
        includes::forwarding_headers(files, support, |path| {
            C.is_source(path) || CPP.is_source(path) || C.is_header(path)
        })
    }

    fn recipe(&self, language: &Language, request: &BuildRequest<'_>) -> Result<Recipe, Unusable> {
        let mut notes = Vec::new();
        let (units, main) = units(request, language, &mut notes)?;
        // The language is stated, since compilers take `MAIN.C` for C++.
        let dialect = |unit: &File| if C.is_source(&unit.path) { "c" } else { "c++" };
        let inputs = units
            .iter()
            .flat_map(|unit| ["-x".to_owned(), dialect(unit).to_owned(), unit.path.as_argument()]);
        let headers = request.files.iter().filter(|file| C.is_header(&file.path));
        let option =
            |it: &File| Some(format!("-iquote{}", it.path.as_argument().rsplit_once('/')?.0));
        let header_folders: BTreeSet<String> = headers.filter_map(option).collect();
        // The suite's flags follow the inputs, where a library must stand, and override `-O0`.
        let compile = Command::new(request.tool)
            .with(["-O0", "-pipe", "-pthread"])
            .with(header_folders)
            .with(inputs)
            .with(["-x", "none"])
            .with(request.flags_or(&["-Wall"]));
        let build = compile.clone().with(["-o", OUTPUT, "-lm"]);
        let run = Command::new(format!("{PROGRAM_FOLDER}/{OUTPUT}"));
        let sanitized_build =
            build.clone().with(["-O0", "-g", "-w", "-fsanitize=address,undefined"]);
        let options = "detect_leaks=0:handle_abort=1:handle_sigill=1:print_legend=0";
        let sanitized_run = run.clone().setting("ASAN_OPTIONS", options);
        let preprocess = Some(compile.with(["-E", "-w"]));
        let sanitized = Some((sanitized_build, sanitized_run));
        Ok(Recipe {
            preprocess,
            sanitized,
            notes,
            ..Recipe::new(build, Ok(run), main.path.clone())
        })
    }

    fn read_crash(&self, stderr: &str, files: &[File]) -> Option<Trace> {
        crash::read_abort(stderr, files)
    }

    fn read_sanitizer(&self, stderr: &str, files: &[File]) -> Option<Trace> {
        crash::read_sanitizer(stderr, files)
    }
}
