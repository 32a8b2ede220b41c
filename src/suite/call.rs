//! Cases that call the student's code: `setup`, `call`, `returns` and `raises`.

use std::collections::BTreeSet;

use super::case::{Called, Case, Check, Checker, Expect, Run};
use super::data::Answer;
use super::definition::{Reference, Suite};
use super::error::Result;
use super::run::{RunReader, blessed_path};
use super::scope::Scope;
use super::tooling::Tooling;
use super::values::At;
use super::written::{CaseTable, Generates, SuiteFile};
use crate::compare::{Outcome, Value};
use crate::games::Script;
use crate::lang;
use crate::model::{Call, File};
use crate::text::{has_extension, listed, mentions};

impl Called {
    /// This is `None` until `bless` has stored it.
    pub fn outcome(&self) -> Option<Outcome> {
        Outcome::read(self.answer.text()?).ok()
    }

    /// The keys and values that state it in a suite.
    pub fn keys(&self) -> Vec<(&'static str, String)> {
        let Call { setup, expression, .. } = self.call.clone();
        let outcome = self.outcome().map(|outcome| match outcome {
            Outcome::Returns(value) => ("returns", value.to_string()),
            Outcome::Raises(name) => ("raises", name),
        });
        let setup = (!setup.is_empty()).then_some(("setup", setup));
        [setup, Some(("call", expression)), outcome].into_iter().flatten().collect()
    }
}

impl Case {
    pub fn called(&self) -> Option<&Called> {
        self.runs().first()?.called.as_deref()
    }

    /// The type of error that it asks for, if it asks for one.
    pub fn expected_error(&self) -> Option<String> {
        if let Outcome::Raises(name) = self.called()?.outcome()? { Some(name) } else { None }
    }

    /// What a generator would print for this case.
    pub fn generated_text(&self) -> Vec<u8> {
        self.called().map_or_else(|| self.first().0.stdin.clone(), |it| it.call.text().into())
    }

    /// Gives a generated case another input, or another call.
    pub fn set_generated_text(&mut self, text: Vec<u8>) {
        match &mut self.check {
            Check::Runs(runs) | Check::Dialect(_, runs) => match &mut runs[0].called {
                Some(called) => called.call = Call::read(&text),
                None => runs[0].input.stdin = text,
            },
            Check::Interactive(it) => it.input.stdin = text,
            Check::Test(_) => {}
        }
    }
}

/// The call of a case, if it has one.
pub fn read(table: &CaseTable, runs: &mut RunReader<'_>) -> Result<Option<Called>> {
    let scope = runs.scope;
    let Some(expression) = &table.call else {
        let texts = [&table.setup, &table.returns, &table.raises].into_iter().flatten();
        let names = table.defines.iter().map(|it| scope.at(it));
        return match texts.map(|it| scope.at(it)).chain(names).next() {
            Some(stray) => Err(stray.error("this goes with a `call`, and the case has none")),
            None => Ok(None),
        };
    };
    let for_programs = [
        ("args", table.args.is_some()),
        ("run", table.run.is_some()),
        ("dialogue", table.dialogue.is_some()),
        ("then", !table.then.is_empty()),
        ("exit", table.exit.is_some_and(|status| status.0 != Some(0))),
        ("interactive", table.interactive.as_deref() == Some(&true)),
    ];
    if let Some((key, _)) = for_programs.into_iter().find(|(_, is_set)| *is_set) {
        let error = scope.error(expression, format!("a case with a `call` takes no `{key}`"));
        return Err(error.help("that key is for a case that runs the whole program"));
    }
    let mut call = Call::new(table.setup.as_ref().map_or("", |it| it.as_str()), expression);
    if call.expression.is_empty() || call.text().contains('\0') {
        return Err(
            scope.error(expression, "a call is an expression, such as \"median([3, 1, 2])\"")
        );
    }
    if let Some(names) = &table.defines {
        if let Some(name) = names.iter().find(|name| !is_used(name, &call)) {
            return Err(scope.error(names, format!("the call does not use `{name}`")));
        }
        call.defines = names.to_vec();
    }
    let outcome = match (&table.returns, &table.raises) {
        (Some(_), Some(raises)) => {
            return Err(scope.error(raises, "give this or `returns`, not both"));
        }
        (Some(literal), None) => Outcome::Returns(returned(scope, literal)?),
        (None, Some(name))
            if regex::regex!(r"^\w[\w.: *<>]*$").is_match(name) && !name.contains(": ") =>
        {
            Outcome::raising(name)
        }
        (None, Some(name)) => {
            let error = scope.error(name, "this is not the name of a type");
            return Err(error.help(
                "give the type alone, as in raises = \"ValueError\"; its message is never compared",
            ));
        }
        (None, None) => {
            let path = blessed_path(&scope.blessed_folder(), &table.name, 1, None)
                .with_extension("returns");
            let answer = runs.reader.outcome(path, runs.comparison, &scope.at(&table.name))?;
            return Ok(Some(Called { call, answer }));
        }
    };
    let answer = Answer::inline(runs.comparison.of_values(), format!("{outcome}\n"));
    Ok(Some(Called { call, answer: answer.map_err(|reason| scope.error(expression, reason))? }))
}

/// Whether `call` uses a name, or the module that is a Python file of that name.
fn is_used(name: &str, call: &Call) -> bool {
    mentions(&call.text(), name.trim_end_matches(".py"))
}

/// Tells each call which of its names the reference defines, unless its case has said so.
pub fn learn_definitions(reference: Option<&Reference>, tooling: &Tooling, cases: &mut [Case]) {
    let Some(Reference::Program(named)) = reference else { return };
    let is_needed = cases.iter().any(|case| case.called().is_some());
    let Some(Ok(reference)) = is_needed.then(|| named.read_program()) else { return };
    let own = reference.files.iter().filter_map(|file| {
        let hooks = lang::of(&file.path)?.hooks;
        let is_given =
            tooling.support.iter().any(|it| it.path.file_name() == file.path.file_name());
        let caller = hooks.caller().filter(|_| !is_given && !hooks.is_test(file))?;
        Some((file.path.stem(), caller.definitions(file)))
    });
    let own = Vec::from_iter(own);
    let module = tooling.module.as_deref();
    let module = module.and_then(|it| it.trim_end_matches(".py").rsplit(['.', '/']).next());
    for Case { check, program, .. } in cases {
        let Check::Runs(runs) = check else { continue };
        let Some(Called { call, .. }) = runs[0].called.as_deref_mut() else { continue };
        // What one program of a lab defines, another may take from the library.
        let only = program.as_ref().map(|it| it.stem()).or(module);
        let seen = own.iter().filter(|(stem, _)| only.is_none_or(|only| only == *stem));
        if call.defines.is_empty() {
            let used = seen.flat_map(|(_, names)| names).filter(|name| is_used(name, call));
            call.defines = Vec::from_iter(BTreeSet::from_iter(used.cloned()));
        }
    }
}

fn returned(scope: &Scope, literal: &At<String>) -> Result<Value> {
    let value = Value::read(literal.as_bytes()).and_then(|value| match value.opaque_part() {
        Some(_) => Err("nothing equals it".to_owned()),
        None => Ok(value),
    });
    value.map_err(|why| {
        let error = scope.error(literal, format!("`returns` is a Python literal, and {why}"));
        error.help(
            "a string or an object's printed form has quotes of its own, as in returns = \"'yes'\"",
        )
    })
}

/// The one run of a case that makes `called`. What it prints counts only if the case says what.
pub fn run(called: Called, runs: &mut RunReader<'_>, checker: Option<&Checker>) -> Result<Run> {
    let has_output = runs.table.stdout.is_some() || runs.table.stdout_file.is_some();
    let mut run = runs.run(checker, None)?;
    if !has_output {
        run.stdout = Expect::Anything;
    }
    Ok(Run { called: Some(called.into()), ..run })
}

/// Whether the generator prints calls, as the suite says or as its `written` cases agree. Failing
/// that, what `bless` has stored tells. This is `None` until it has found out.
pub fn are_generated(scope: &Scope, file: &SuiteFile, written: &[Case]) -> Option<bool> {
    if let Some(kind) = file.generates.as_deref() {
        return Some(*kind == Generates::Calls);
    }
    let calls = written.iter().filter(|case| case.called().is_some()).count();
    if !written.is_empty() && [0, written.len()].contains(&calls) {
        return Some(calls > 0);
    }
    let stored = scope.storage.files(&scope.blessed_folder().join("generated")).unwrap_or_default();
    (!stored.is_empty()).then(|| stored.iter().any(|path| has_extension(path, &["returns"])))
}

impl Suite {
    /// Takes the generator to print calls, if nothing has said what it prints, and its `sample` is
    /// a call of one of the reference's functions.
    pub fn notice_generated_calls(&mut self, sample: &[u8]) {
        let Some(Reference::Program(named)) = &self.reference else { return };
        let call = Call::read(sample);
        let names = lang::calls::names(&call);
        let is_called = |file: &File| {
            let defined = lang::of(&file.path).map(|it| it.hooks.symbols_for_calls(file).defined);
            defined.iter().flatten().any(|it| names.contains(it))
        };
        let is_a_call = regex::regex!(r"^[\w.: ]+\(.*\)$").is_match(&call.expression);
        if !is_a_call || !named.read_program().is_ok_and(|it| it.files.iter().any(is_called)) {
            return;
        }
        self.template.makes_calls = true;
        for case in &mut self.cases {
            let Some(generated) = &case.generated else { continue };
            let file = Some(generated.file.with_extension("returns"));
            let answer = Answer { file, ..Answer::unknown(self.template.comparison.of_values()) };
            case.check = self.template.case(Script::of(""), Some(answer)).check;
        }
    }
}

/// Tells the tooling of the suite's `module`, and refuses what calls cannot do.
pub fn settle(
    scope: &Scope,
    file: &SuiteFile,
    tooling: &mut Tooling,
    cases: &[Case],
) -> Result<()> {
    let first = cases.iter().find(|case| case.called().is_some());
    for (id, module) in file.language.iter().filter_map(|(id, it)| Some((id, it.module.as_ref()?)))
    {
        if scope.language(id)?.hooks.caller().is_none_or(|caller| caller.compiles_calls()) {
            return Err(scope.error(module, "only Python has `module`"));
        }
        if first.is_none() && file.generator.is_none() {
            return Err(scope.error(module, "`module` is what calls see, and no case has a `call`"));
        }
        tooling.module = Some(module.to_string());
    }
    if let Some(kind) = file.generates.as_ref().filter(|_| file.generator.is_none()) {
        return Err(
            scope.error(kind, "this says what the `generator` prints, and the suite has none")
        );
    }
    let Some(first) = first else { return Ok(()) };
    if file.referee.is_some()
        || file.reference.as_ref().is_some_and(|it| it.starts_with("builtin:"))
    {
        return Err(first.location.error("a built-in game has no functions to call"));
    }
    if tooling.languages.iter().all(|it| it.hooks.caller().is_none()) {
        let able = lang::LANGUAGES.iter().filter(|it| it.hooks.caller().is_some());
        let message = format!(
            "calls are for {}, which `languages` leaves out",
            listed(able.map(|it| it.title), "and")
        );
        return Err(first.location.error(message));
    }
    Ok(())
}
