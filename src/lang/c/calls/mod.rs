//! Calls in C and C++. All are compiled into one program, whose driver makes the one it is asked for.

mod library;
mod program;

use std::collections::BTreeSet;

use regex::regex;

use super::{C, CPP, defines_main, outline, recipe_of, translation_units, without_main};
use crate::lang::calls::{
    Caller, Latitude, Misfit, Missing, Numbered, functions, names, required, variables,
};
use crate::lang::language::Language;
use crate::lang::recipe::{BuildRequest, Recipe};
use crate::model::{Call, File, Unusable};
use program::{Code, Joining};

pub struct Calls;

/// A flag that the calls and their driver cannot be held to.
fn is_strict(flag: &str) -> bool {
    flag.starts_with("-Werror")
        || matches!(flag, "-pedantic-errors" | "-Wfatal-errors")
        || regex!(r"^-fmax-errors|^-std=(c|gnu)\+\+(98|03)").is_match(flag)
}

/// Each of the compiler's and the linker's messages, with the lines that lead to it and follow it.
fn messages(log: &str) -> Vec<Vec<&str>> {
    let is_message = |line: &str| {
        regex!(r"^\S.*(: (fatal )?error: |: warning: |undefined reference)").is_match(line)
    };
    let leads =
        |line: &str| regex!(r"^In file included|^\S.*: (In |At |in function)").is_match(line);
    let (mut messages, mut leading) = (vec![Vec::new()], Vec::new());
    for line in log.lines() {
        let is_leading = !leading.is_empty() || leads(line);
        leading.push(line);
        if is_message(line) {
            messages.push(std::mem::take(&mut leading));
        } else if !is_leading || line.contains(": note: ") {
            messages.last_mut().into_iter().for_each(|message| message.append(&mut leading));
        }
    }
    messages.push(leading);
    messages
}

/// The number of the call that a message is about.
fn call_of(message: &[&str]) -> Option<usize> {
    let mark = regex!(r"^call-(\d+):|^\S.*\bmarkwell_call_(\d+)");
    message.iter().find_map(|line| mark.captures(line)?.extract::<1>().1[0].parse().ok())
}

/// A message's error, and its notes on the submission's files, without the places of ours.
fn plain(message: &[&str]) -> String {
    let place = regex!(r"^(call-\d+|\S*\.markwell/\S+?):(\d+:)+ *|^.*\(\.[^)]*\): |^\./");
    let is_shown = |head: &str| {
        let is_of_submission =
            !head.starts_with(['/', ' ']) && !head.to_lowercase().contains("markwell");
        regex!(r"error: |undefined reference").is_match(head) && !head.starts_with("collect2")
            || (is_of_submission && head.contains(": note: "))
    };
    let parts = message.chunk_by(|_, next| next.starts_with(' ')).filter(|part| is_shown(part[0]));
    // The lines that quote our own files are left out with them.
    let lines =
        parts.flat_map(|part| if part[0].contains(".markwell/") { &part[..1] } else { part });
    lines.map(|line| place.replace(line, "").into_owned() + "\n").collect()
}

/// The name that a message says does not exist.
fn lacked<'m>(message: &[&'m str]) -> Option<&'m str> {
    let patterns = [
        regex!(
            r"error: (?:implicit declaration of function|call to undeclared function|use of undeclared identifier|unknown type name|no member named) ['‘](\w+)['’]"
        ),
        regex!(
            r"error: ['‘](\w+)['’] (?:undeclared|was not declared|has not been declared|does not name a type|is not a member)"
        ),
        regex!(r"error: .* has no member named ['‘](\w+)['’]"),
        regex!(r"undefined reference to [`'‘]([\w:~]+)"),
    ];
    let found = message.iter().find_map(|line| patterns.iter().find_map(|it| it.captures(line)))?;
    Some(found.get(1)?.as_str())
}

fn missing(name: &str, call: &Call, code: &[Code<'_>]) -> Missing {
    let own = code.iter().flat_map(|it| &it.defined).map(String::as_str);
    Missing::among(name, own.filter(|it| *it != "main"), call)
}

impl Caller for Calls {
    fn recipe(
        &self,
        language: &Language,
        request: &BuildRequest<'_>,
        calls: &[Numbered<'_>],
        _module: Option<&str>,
    ) -> Result<Recipe, Unusable> {
        let (code, units) = (Code::all(request.files), translation_units(request, language));
        let joining = Joining { code: &code, units: &units, is_cpp: language.id == CPP.id };
        let (driver, homes) = (joining.driver(calls), joining.homes(calls));
        let joined =
            units.iter().enumerate().map(|(index, unit)| homes.get(&Some(index)).unwrap_or(unit));
        let all = Vec::from_iter([&driver[0]].into_iter().chain(homes.get(&None)).chain(joined));
        // The compiler would work out `abs(-1)` by itself, and never call the student's `abs`.
        let used = BTreeSet::from_iter(calls.iter().flat_map(|(_, call)| names(call)));
        let own = used.iter().filter(|name| {
            name.starts_with(char::is_lowercase) && code.iter().any(|it| it.defines(name))
        });
        let flags = Vec::from_iter(own.map(|name| format!("-fno-builtin-{name}")));
        let flags = Vec::from_iter(flags.iter().map(String::as_str).chain(["-iquote."]));
        let mut recipe = without_main(request, &all, &flags);
        recipe.build.words.retain(|flag| calls.is_empty() || !is_strict(flag));
        recipe.added.extend(driver.into_iter().chain(homes.into_values()));
        // The source rules read the submission alone, which may consist of headers.
        let own = Vec::from_iter(
            request
                .files
                .iter()
                .filter(|it| C.is_header(&it.path) && !request.is_support(&it.path)),
        );
        let read = if units.iter().all(|it| request.is_support(&it.path)) {
            [units, own].concat()
        } else {
            units
        };
        let main = read
            .iter()
            .find(|it| defines_main(it))
            .or(read.last())
            .ok_or(Unusable::OnlyIncludes)?;
        let preprocess = recipe_of(request, &read, &main.path, &[]).preprocess;
        Ok(Recipe { preprocess, main: main.path.clone(), ..recipe })
    }

    fn needs_a_build_without_calls(&self, request: &BuildRequest<'_>) -> bool {
        request.flags_or(&[]).iter().any(|flag| is_strict(flag))
    }

    fn definitions(&self, source: &File) -> Vec<String> {
        outline::outermost_names(source)
    }

    fn unanswered(&self, files: &[File], calls: &[Numbered<'_>]) -> Vec<Option<Missing>> {
        let code = Code::all(files);
        let is_own = |name: &str| code.iter().any(|it| it.defines(name));
        let lacked = |(_, call): &Numbered<'_>| {
            if let Some(name) = required(call).into_iter().find(|name| !is_own(name)) {
                return Some(missing(name, call, &code));
            }
            let (mut names, variables, text) = (names(call), variables(call), call.text());
            names.retain(|name| !variables.contains(name));
            let is_container = |name: &&str| library::header_of(name, true).is_some_and(|it| it.1);
            let name = functions(&text)
                .into_iter()
                .rfind(|name| names.iter().any(|it| it == name))
                .or(names.iter().map(String::as_str).find(is_container))?;
            let is_library = !text.contains(&format!("std::{name}"))
                && (library::header_of(name, true).is_some()
                    || code.iter().all(|it| !it.words.contains(name)));
            (is_library && !names.iter().any(|it| is_own(it))).then(|| missing(name, call, &code))
        };
        calls.iter().map(lacked).collect()
    }

    fn misfits(&self, log: &str, files: &[File], calls: &[Numbered<'_>]) -> Vec<(usize, Misfit)> {
        let (code, mut misfits) = (Code::all(files), Vec::new());
        for message in messages(log) {
            let is_error = message
                .iter()
                .any(|line| regex!(r"^\S.*(error: |undefined reference)").is_match(line));
            let number = call_of(&message).filter(|_| is_error);
            let Some((number, call)) = calls.iter().find(|it| Some(it.0) == number) else {
                continue;
            };
            let is_defined = |name: &&str| code.iter().any(|it| it.defines(name));
            let Some(name) = lacked(&message).filter(|name| !is_defined(name)) else {
                misfits.push((*number, Misfit::Refused(plain(&message))));
                continue;
            };
            misfits.push((*number, Misfit::Missing(missing(name, call, &code))));
            // A compiler for C reports each missing function once, and its linker a few times.
            if message.iter().any(|it| {
                it.contains("implicit declaration")
                    || it.contains(&format!("reference to `{name}'"))
            }) {
                let others =
                    calls.iter().filter(|(_, call)| functions(&call.text()).contains(&name));
                misfits.extend(
                    others.map(|(number, call)| {
                        (*number, Misfit::Missing(missing(name, call, &code)))
                    }),
                );
            }
        }
        misfits
    }

    fn own_log(&self, log: &str) -> String {
        let own = messages(log).into_iter().filter(|message| call_of(message).is_none()).flatten();
        own.filter(|line| !line.contains(".markwell/"))
            .map(|line| regex!(r"markwell\d+-").replace(line, "").into_owned() + "\n")
            .collect()
    }

    fn latitude(&self) -> Latitude {
        Latitude { has_no_tuples: true, has_numeric_truth: true }
    }
}
