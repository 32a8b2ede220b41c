//! Instruments any build of a C or C++ program, whoever calls the compiler.
//!
//! A script takes the place of each compiler and adds AddressSanitizer. What a run then finds goes
//! to files apart from the program's output.

mod errors;
mod log;
mod sources;

use std::borrow::Cow;

use regex::{Captures, regex};

pub use log::Log;

use super::{C, CPP, outline};
use crate::lang::language::Language;
use crate::model::{Command, File, PROGRAM_FOLDER, RelPath, TEMP_FOLDER, WORK_FOLDER};
use crate::runner::LOG_NAME;

/// The folder, beside the built program, that holds the script and the tracker.
const KIT: &str = ".instruments";

/// The functions that `tracker.c` stands in front of.
const WRAPPED: &str = "exit _exit _Exit quick_exit strndup wcsdup realpath getcwd \
    get_current_dir_name opendir fopen fopen64 fdopen fmemopen popen tmpfile getline getdelim \
    __getdelim asprintf";

/// What is added to a build, and for what.
#[derive(Clone)]
pub struct Instruments {
    flags: String,
    /// The linker's flags for the tracker. Without any, it is left out.
    tracker: String,
    options: String,
}

pub fn can_instrument(language: &Language) -> bool {
    [C.id, CPP.id].contains(&language.id)
}

/// Whether any of `files` is a source that can be instrumented.
pub fn concerns(files: &[File]) -> bool {
    files.iter().any(|file| is_code(&file.path))
}

fn is_code(path: &RelPath) -> bool {
    C.is_source(path) || CPP.is_source(path) || C.is_header(path)
}

/// The first of `files` that could keep the instruments from seeing it.
pub fn evading(files: &[File]) -> Option<&RelPath> {
    let marks = regex!(
        r"(?m)no_sanitize|no_address_safety|disable_sanitizer|address_sanitizer|__(asan|sanitizer)_|ASAN_|MARKWELL_|markwell_keep|nodebug|^\s*#\s*(line\b|\d)"
    );
    let in_builds = regex!(r"\bPATH\s*[:+]?=|MARKWELL_|ASAN_|-prefix-map|-gsplit|objcopy");
    let evades = |file: &&File| {
        (is_code(&file.path) && marks.is_match(&file.text()))
            || (is_build_script(file) && in_builds.is_match(&file.text()))
    };
    files.iter().find(evades).map(|file| &file.path)
}

/// Whether the script must take the place of the program of this name.
pub fn replaces(name: &str) -> bool {
    regex!(r"^(([\w.]+-)*(cc|gcc|clang|c\+\+|g\+\+|clang\+\+)(-[\d.]+)?|c89|c99|strip|valgrind)$")
        .is_match(name)
}

impl Instruments {
    /// These stop a program at the fault that makes it crash.
    pub fn for_a_crash() -> Self {
        Self {
            flags: "-O0 -fsanitize=address,undefined".to_owned(),
            tracker: String::new(),
            options: "handle_abort=1:handle_sigill=1".to_owned(),
        }
    }

    /// These note every error and leak, and let the program go on as it would without them. An
    /// optimiser can remove an allocation or an error, but some programs need one.
    pub fn for_memory<'a>(files: impl Iterator<Item = &'a File>, may_optimise: bool) -> Self {
        let code = Vec::from_iter(files.filter(|file| is_code(&file.path)));
        // Each distinct stack is stored, and recursion makes millions. Only templates need deep ones.
        let depth = if code.iter().any(|file| CPP.is_source(&file.path)) { 16 } else { 6 };
        let defined = Vec::from_iter(code.into_iter().flat_map(outline::exported_names));
        let wrapped = WRAPPED.split(' ').filter(|name| !defined.iter().any(|own| own == name));
        let level = if may_optimise { "" } else { "-O0" };
        Self {
            flags: format!(
                "{level} -fsanitize=address -fsanitize-recover=address -U__SANITIZE_ADDRESS__"
            ),
            tracker: String::from_iter(wrapped.map(|name| format!("-Wl,--wrap={name} "))),
            options: format!(
                "malloc_context_size={depth}:halt_on_error=0:allocator_may_return_null=1:max_malloc_fill_size=0:\
                      detect_stack_use_after_return=1:detect_odr_violation=0:quarantine_size_mb=64"
            ),
        }
    }

    /// What must lie beside the built program, on a machine that has the tools of these `names`.
    pub fn files(names: impl IntoIterator<Item = String>) -> Vec<File> {
        let script = |name| {
            let path = RelPath::new(&format!("{KIT}/bin/{name}")).ok()?;
            Some(File { executable: true, ..File::new(path, include_str!("compiler.sh")) })
        };
        let tracker = RelPath::new(&format!("{KIT}/tracker.c"));
        let tracker = tracker.map(|path| File::new(path, include_str!("tracker.c")));
        names.into_iter().filter_map(script).chain(tracker).collect()
    }

    /// Changes a command, and the scripts among its `files`, so that each compiler that it calls is
    /// instrumented. `path` is the `PATH` that it has unless it sets one.
    pub fn apply(&self, command: &mut Command, files: &mut [File], path: &str) {
        let kit = format!("{PROGRAM_FOLDER}/{KIT}");
        if let Some((_, name)) = command.words[0].rsplit_once('/')
            && command.words[0].starts_with('/')
            && replaces(name)
        {
            command.words[0] = format!("{kit}/bin/{name}");
        }
        for word in &mut command.words[1..] {
            *word = without_folders(word).into_owned();
        }
        for file in files.iter_mut().filter(|file| is_build_script(file)) {
            if let Ok(Cow::Owned(text)) = str::from_utf8(&file.bytes).map(without_folders) {
                file.bytes = text.into();
            }
        }
        let own = command.environment.iter().find(|(name, _)| name == "PATH");
        let log = format!("{TEMP_FOLDER}/{LOG_NAME}");
        let settings = [
            ("PATH", format!("{kit}/bin:{}", own.map_or(path, |(_, value)| value))),
            ("MARKWELL_KIT", kit),
            ("MARKWELL_WORK", WORK_FOLDER.to_owned()),
            ("MARKWELL_FLAGS", self.flags.clone()),
            ("MARKWELL_TRACKER", self.tracker.clone()),
            (
                "ASAN_OPTIONS",
                format!(
                    "detect_leaks=0:print_legend=0:allow_addr2line=1:verify_asan_link_order=0:log_path=\"{log}\":stack_trace_format=\"{}\":{}",
                    sources::FRAME_FORMAT,
                    self.options
                ),
            ),
            // With gcc, this sanitizer's choice holds for the other one too.
            ("UBSAN_OPTIONS", format!("log_path=\"{log}\"")),
            ("MARKWELL_LOG", log),
        ];
        command.environment.splice(..0, settings.map(|(name, value)| (name.to_owned(), value)));
    }
}

/// Whether the file could call a compiler.
pub fn is_build_script(file: &File) -> bool {
    regex!(r"(?i)makefile|\.(mk|sh|cmake)$|^CMakeLists").is_match(file.path.file_name())
        || file.bytes.starts_with(b"#!")
}

/// `gcc` for `/usr/bin/gcc`, which would get round the script.
fn without_folders(text: &str) -> Cow<'_, str> {
    regex!(r#"(?m)(^|[\s='"(@;&])(?:/[\w.+-]+)*/bin/([\w.+-]+)"#).replace_all(
        text,
        |found: &Captures| {
            if replaces(&found[2]) {
                format!("{}{}", &found[1], &found[2])
            } else {
                found[0].to_owned()
            }
        },
    )
}
