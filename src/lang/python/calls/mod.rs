//! Calls in Python. `driver.py` makes any of them, so none is compiled.

use regex::{Captures, regex};

use super::PYTHON;
use super::start::{does_something, is_tooling};
use crate::lang::calls::{Caller, Latitude, Numbered, Scope};
use crate::lang::entry::{self, Entry};
use crate::lang::language::Language;
use crate::lang::recipe::{BuildRequest, Options, Recipe};
use crate::model::{Call, EntryKind, File, PROGRAM_FOLDER, RelPath, Unusable};
use crate::text::mentions;

const DRIVER: &str = ".markwell/driver.py";
/// The built-in functions whose names students give to things of their own.
const BUILTINS: &str = "abs all any bin bool chr dict filter float format hex id input int iter len \
    list map max min next ord pow range reversed round set sorted str sum tuple type zip";

pub struct Calls;

/// The names that a script binds outside its functions and classes, each with whether it is a
/// function or a class itself.
pub fn top_names(script: &File) -> Vec<(String, bool)> {
    let binding = regex!(r"(?m)^(?:(?:(?:async +)?def|class) +(\w+)|(\w+) *(?::[^=\n]+)?=)");
    let name = |found: Captures<'_>| (found.extract::<1>().1[0].to_owned(), found.get(1).is_some());
    binding.captures_iter(&script.text()).map(name).collect()
}

fn entries(files: &[File], is_support: bool) -> impl Iterator<Item = Entry<'_>> {
    PYTHON.sources(files).map(move |file| Entry { file, name: file.path.to_string(), is_support })
}

/// The script that the suite's `module` stands for, if there is one.
fn named<'a>(scope: Scope<'a>) -> Result<Option<&'a RelPath>, Unusable> {
    let Some(module) = scope.module else { return Ok(None) };
    let path = module.strip_suffix(".py").map_or_else(|| module.replace('.', "/"), str::to_owned);
    let spellings = [format!("{path}.py"), format!("{path}/__init__.py")];
    let mut named = Vec::from_iter(entries(scope.support, true).chain(entries(scope.own, false)));
    named.retain(|it| spellings.iter().any(|spelling| it.is_called(Some(spelling))));
    let depth = |it: &Entry<'_>| it.file.path.folders().count();
    let Some(least) = named.iter().map(depth).min() else { return Ok(None) };
    let signs: [entry::Sign<'_>; 2] = [&|it| it.is_called(scope.main), &|it| depth(it) == least];
    Ok(Some(&entry::choose(&named, &signs, EntryKind::Script, &spellings[0])?.file.path))
}

/// The scripts whose names `call` sees, of which there is at least one. Where a submission has
/// several, each name is taken from the script that defines it.
fn scripts<'a>(scope: Scope<'a>, call: &Call) -> Result<Vec<&'a RelPath>, Unusable> {
    let own = Vec::from_iter(entries(scope.own, false));
    match (named(scope)?, &own[..]) {
        (Some(script), _) => return Ok(vec![script]),
        (None, [only]) => return Ok(vec![&only.file.path]),
        _ => {}
    }
    let is_counted = |it: &&Entry<'_>| !is_tooling(it.file) || it.file.path.stem() == "__init__";
    let bound = Vec::from_iter(own.iter().filter(is_counted).map(|it| (it, top_names(it.file))));
    let (text, mut scripts) = (call.text(), Vec::new());
    let uses = regex!(r#""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\.\w+|(\w+)( *=[^=])?"#);
    let uses = Vec::from_iter(
        uses.captures_iter(&text).filter_map(|it| Some((it.get(1)?.as_str(), it.get(2).is_some()))),
    );
    for (name, _) in uses.iter().filter(|(name, _)| !uses.contains(&(name, true))) {
        let binders = |is_definition: bool| {
            let all = bound
                .iter()
                .filter(|(_, names)| names.contains(&((*name).to_owned(), is_definition)));
            Vec::from_iter(all.map(|(script, _)| (*script).clone()))
        };
        let is_builtin = mentions(BUILTINS, name);
        if is_builtin && !call.defines.is_empty() && !call.defines.iter().any(|it| it == name) {
            continue;
        }
        let mut binders = match binders(true) {
            none if none.is_empty() && !is_builtin => binders(false),
            definers => definers,
        };
        binders.dedup_by(|one, other| one.file.bytes == other.file.bytes);
        if !binders.is_empty() {
            let signs: [entry::Sign<'_>; 2] =
                [&|it| it.is_called(scope.main), &|it| scripts.contains(&&it.file.path)];
            let wanted = scope.main.unwrap_or("main.py");
            let script = &entry::choose(&binders, &signs, EntryKind::Script, wanted)?.file.path;
            scripts.extend((!scripts.contains(&script)).then_some(script));
        }
    }
    // A name may also be imported, or be missing. Then a script that only defines things says most.
    let likeness = |it: &&Entry<'_>| {
        let text = it.file.text();
        let mentioned = uses.iter().filter(|(name, _)| mentions(&text, name)).count();
        (!is_tooling(it.file), mentioned, !does_something(it.file), text.len())
    };
    let likeliest = own.iter().max_by_key(likeness).filter(|_| scripts.is_empty());
    scripts.extend(likeliest.map(|it| &it.file.path));
    // A call may also reach a script by its name, as in `stats.mean(xs)`.
    for path in own.iter().map(|it| &it.file.path) {
        let is_used = uses.contains(&(path.stem(), false)) && !uses.contains(&(path.stem(), true));
        let is_wanted = call.defines.iter().any(|it| it == path.file_name());
        if is_used
            && is_wanted
            && text.contains(&format!("{}.", path.stem()))
            && !scripts.contains(&path)
        {
            scripts.push(path);
        }
    }
    if scripts.is_empty() { Err(Unusable::OnlyTests) } else { Ok(scripts) }
}

impl Caller for Calls {
    fn compiles_calls(&self) -> bool {
        false
    }

    fn recipe(
        &self,
        language: &Language,
        request: &BuildRequest<'_>,
        calls: &[Numbered<'_>],
        module: Option<&str>,
    ) -> Result<Recipe, Unusable> {
        let (support, own) = request.files.split_at(request.support.len());
        let scope = Scope { own, support, module, main: request.options.main.as_deref() };
        let main = scripts(scope, calls.first().map_or(&Call::default(), |(_, call)| call))?[0];
        let options = &Options { main: Some(main.to_string()), ..request.options.clone() };
        let mut recipe = language.hooks.recipe(language, &BuildRequest { options, ..*request })?;
        let script = format!("{PROGRAM_FOLDER}/{}", recipe.main);
        for word in recipe.run.iter_mut().flat_map(|run| &mut run.words).filter(|it| **it == script)
        {
            *word = format!("{PROGRAM_FOLDER}/{DRIVER}");
        }
        recipe.added.push(File::new(RelPath::literal(DRIVER), include_str!("driver.py")));
        Ok(Recipe { notes: Vec::new(), ..recipe })
    }

    fn definitions(&self, source: &File) -> Vec<String> {
        let defined = top_names(source).into_iter().filter(|(_, is_definition)| *is_definition);
        defined.map(|(name, _)| name).chain([source.path.file_name().to_owned()]).collect()
    }

    fn requests(&self, scope: Scope<'_>, calls: &[Numbered<'_>]) -> Result<Vec<String>, Unusable> {
        let request = |(_, call): &Numbered<'_>| {
            let scripts = scripts(scope, call)?.into_iter().map(RelPath::as_str);
            let texts = [&*call.setup, &call.expression, &call.defines.join(" ")];
            Ok(Vec::from_iter(texts.into_iter().chain(scripts)).join("\0"))
        };
        calls.iter().map(request).collect()
    }

    fn latitude(&self) -> Latitude {
        Latitude::default()
    }
}
