//! Which languages a suite takes, and those that it defines for itself.

use std::collections::BTreeMap;

use super::error::Result;
use super::scope::Scope;
use super::tooling::{CommandLine, Commands, Tooling};
use super::values::{At, OneOrMany};
use super::written::{LanguageTable, SuiteFile};
use crate::lang::{self, LANGUAGES, Language, SystemPackage};

/// Reads one of a table's commands.
pub type ReadCommand = fn(&Scope, &At<OneOrMany>) -> Result<CommandLine>;

/// The language that `id` stands for in this suite.
pub fn find(scope: &Scope, id: &At<String>, tooling: &Tooling) -> Result<&'static Language> {
    let own = tooling.own_languages.iter().find(|(language, _)| language.id == **id);
    own.map_or_else(|| scope.language(id), |(language, _)| Ok(language))
}

/// Fills in the languages of `tooling`.
pub fn read(
    scope: &Scope,
    file: &SuiteFile,
    command: ReadCommand,
    tooling: &mut Tooling,
) -> Result<()> {
    let mut owners = BTreeMap::new();
    for (id, table) in &file.language {
        let Some((language, commands)) = own(scope, id, table, command)? else { continue };
        if file.build.is_some() {
            let error = scope.error(id, "the suite's `build` and `run` replace every language's");
            return Err(error.help("remove them, or this table's"));
        }
        for extension in language.extensions {
            if let Some(other) = owners.insert(extension, id.as_str()) {
                return Err(
                    scope.error(id, format!("`{other}` has the extension .{extension} too"))
                );
            }
        }
        if !table.packages.is_empty() {
            tooling.requirements.system.push(system_package(language, &commands));
        }
        tooling.own_languages.push((language, commands));
    }
    tooling.languages = tooling.known_languages();
    let Some(ids) = &file.languages else { return Ok(()) };
    let listed: Vec<&str> =
        ids.iter().map(|id| Ok(find(scope, id, tooling)?.id)).collect::<Result<_>>()?;
    let own = tooling.own_languages.iter().map(|(language, _)| *language);
    let built_in = LANGUAGES.iter().copied().filter(|it| own.clone().all(|own| own.id != it.id));
    tooling.languages = own.clone().chain(built_in).filter(|it| listed.contains(&it.id)).collect();
    tooling.names_languages = true;
    if listed.is_empty() {
        let error = scope.error(ids, "this allows no language");
        return Err(error.help("leave the key out to allow all of them"));
    }
    Ok(())
}

/// The language that a table defines, unless it only holds settings for a built-in one.
fn own(
    scope: &Scope,
    id: &At<String>,
    table: &LanguageTable,
    command: ReadCommand,
) -> Result<Option<(&'static Language, Commands)>> {
    let LanguageTable { extensions, build, run, packages, .. } = table;
    if extensions.is_empty() && build.is_none() && run.is_none() && packages.is_empty() {
        return Ok(None);
    }
    let example = "for example: extensions = [\"rb\"] and run = \"ruby {main}\"";
    let lacks =
        |key| scope.error(id, format!("a language of your own needs `{key}`")).help(example);
    let run = command(scope, run.as_ref().ok_or_else(|| lacks("run"))?)?;
    let build = build.as_ref().map(|build| command(scope, build)).transpose()?;
    if let Some(flags) = table.flags.as_ref().or(table.optional_flags.as_ref()) {
        return Err(scope.error(flags, "write the flags into this language's `build` or `run`"));
    }
    let bare = |written: &At<String>| {
        let bare = written.trim_start_matches('*').trim_start_matches('.').to_lowercase();
        let is_plain =
            !bare.is_empty() && bare.chars().all(|c| c.is_alphanumeric() || "+_-".contains(c));
        is_plain
            .then_some(bare)
            .ok_or_else(|| scope.error(written, "this is no extension").help(example))
    };
    let mut extensions: Vec<String> = extensions.iter().map(bare).collect::<Result<_>>()?;
    if extensions.is_empty() {
        let usual = lang::find(id).ok_or_else(|| lacks("extensions"))?.extensions;
        extensions.extend(usual.iter().map(ToString::to_string));
    }
    extensions.dedup();
    if let Some(odd) = packages.iter().find(|name| !is_plain(name)) {
        return Err(scope.error(odd, "this is not the name of a package"));
    }
    let packages = Vec::from_iter(packages.iter().map(|it| it.as_str())).join(" ");
    Ok(Some((Language::own(scope.name(id)?, extensions, packages), Commands { build, run })))
}

fn is_plain(word: &str) -> bool {
    regex::regex!(r"^[[:alnum:]/][\w./+-]*$").is_match(word)
}

impl Commands {
    /// The machine's programs with which the lines begin.
    pub fn tools(&self) -> impl Iterator<Item = &str> {
        let firsts = self
            .build
            .iter()
            .chain([&self.run])
            .filter_map(|line| line.texts()[0].split_whitespace().next());
        firsts.filter(|it| {
            is_plain(it)
                && (it.starts_with('/') || !it.contains('/'))
                && !["cd", "exec"].contains(it)
        })
    }
}

/// What a bundle installs, unless the first tool that the commands call is there.
fn system_package(language: &Language, commands: &Commands) -> SystemPackage {
    let probe = commands.tools().next().map(|tool| format!("command -v {tool}"));
    SystemPackage { probe: probe.map_or("false", |it| it.leak()), names: language.packages }
}
