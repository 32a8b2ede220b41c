//! Calls in Java. Each is a class of its own, in the package of the student's class that it uses,
//! and `Driver.java` runs one of them.

use regex::regex;

use super::JAVA;
use super::declarations::{GRAMMAR, contents, declarations, dotted_name, has_modifier, package};
use crate::lang::calls::{
    Caller, Latitude, Misfit, Missing, Numbered, Scope, functions, names, required,
};
use crate::lang::language::Language;
use crate::lang::lexer::{self, Dialect};
use crate::lang::recipe::{BuildRequest, Options, Recipe};
use crate::model::{Call, File, RelPath, Unusable};

const FOLDER: &str = ".markwell/";
/// What a call may use without an import. The student's class of the same name comes first.
const IMPORTED: [&str; 5] = ["util", "util.function", "util.stream", "io", "math"];
/// javac lists only this many errors unless it is told more.
const MOST_ERRORS: &str = "100000";

pub struct Calls;

/// A type that the submission or the course declares.
struct Class {
    /// This is empty for the default package.
    package: String,
    name: String,
    is_nested: bool,
    /// Each method's name, and whether it is static.
    methods: Vec<(String, bool)>,
}

fn classes<'a>(files: impl IntoIterator<Item = &'a File>) -> Vec<Class> {
    let mut classes = Vec::new();
    let sources =
        files.into_iter().filter(|it| JAVA.is_source(&it.path) && !JAVA.hooks.is_test(it));
    for file in sources.filter_map(|source| GRAMMAR.parse(source)) {
        for class in declarations(&file) {
            let methods =
                contents(class.node).into_iter().filter(|it| it.kind() == "method_declaration");
            classes.push(Class {
                package: package(&file).map_or_else(String::new, |line| dotted_name(&file, line)),
                name: file.text(class.name).to_owned(),
                is_nested: class.outer.is_some(),
                methods: methods
                    .map(|it| (file.field(it, "name").to_owned(), has_modifier(it, "static")))
                    .collect(),
            });
        }
    }
    classes
}

/// The methods in a file that a call may use by their bare names.
pub fn static_methods(source: &File) -> Vec<String> {
    let methods = classes([source]).into_iter().flat_map(|class| class.methods);
    methods.filter(|(_, is_static)| *is_static).map(|(name, _)| name).collect()
}

/// The one class that has a static method of this name.
fn owner<'c>(method: &str, classes: &'c [Class]) -> Option<&'c Class> {
    let has_it = |class: &&Class| class.methods.iter().any(|it| it.0 == method && it.1);
    let mut owners = classes.iter().filter(|class| !class.is_nested).filter(has_it);
    owners.next().filter(|_| owners.next().is_none())
}

/// `code` with the class before each static method that it calls by its bare name.
fn qualified(code: &str, classes: &[Class]) -> String {
    let mut written = code.to_owned();
    let tokens = lexer::tokens(code, Dialect::Gnu);
    for name in functions(code).into_iter().rev() {
        let at = name.as_ptr().addr() - code.as_ptr().addr();
        // After a type, the name is being declared.
        let before = tokens.iter().rfind(|it| {
            code.as_bytes().as_ptr_range().contains(&it.text.as_ptr())
                && it.text.as_ptr() < name.as_ptr()
        });
        let is_declared = before.is_some_and(|it| {
            it.kind == lexer::Kind::Word && !matches!(it.text, "return" | "else" | "do")
        });
        if let Some(class) = owner(name, classes).filter(|_| !is_declared) {
            written.insert_str(at, &format!("{}.", class.name));
        }
    }
    written
}

/// The outermost classes that a call uses, in the order in which it does.
fn used<'c>(call: &Call, classes: &'c [Class]) -> Vec<&'c Class> {
    let text = qualified(&call.text(), classes);
    let named = |name: String| {
        let namesakes = || classes.iter().filter(|it| it.name == name && !it.is_nested);
        namesakes()
            .find(|it| text.contains(&format!("{}.{name}", it.package)))
            .or(namesakes().next())
    };
    lexer::words(&text).filter_map(named).collect()
}

/// The name of a call's class, with its package.
fn class_name((number, call): Numbered<'_>, classes: &[Class]) -> String {
    let used = used(call, classes);
    // No package can import from the default one.
    let home = used.iter().find(|it| it.package.is_empty()).or(used.first());
    let package = home.map(|it| &it.package).filter(|it| !it.is_empty());
    format!("{}MarkwellCall{number}", package.map_or_else(String::new, |it| format!("{it}.")))
}

fn source((number, call): Numbered<'_>, classes: &[Class], is_void: bool) -> File {
    let full_name = class_name((number, call), classes);
    let (package, name) = full_name.rsplit_once('.').unwrap_or(("", &full_name));
    let import = regex!(r"(?m)^\s*import\s[^;]*;");
    let mut head = Vec::from_iter((!package.is_empty()).then(|| format!("package {package};")));
    head.extend(IMPORTED.map(|it| format!("import java.{it}.*;")));
    head.extend(import.find_iter(&call.setup).map(|it| it.as_str().to_owned()));
    let elsewhere = used(call, classes).into_iter().filter(|it| it.package != package);
    head.extend(elsewhere.map(|it| format!("import {}.{};", it.package, it.name)));
    let setup = qualified(&import.replace_all(&call.setup, ""), classes);
    let expression = qualified(&call.expression, classes);
    let ending = match is_void {
        true => format!("{expression}\n;return null;"),
        false => format!("MarkwellValue[0] =\n{expression}\n;return MarkwellValue[0];"),
    };
    let text = format!(
        "{}\npublic class {name} {{ public static java.lang.Object markwellCall() throws java.lang.Throwable {{\n\
         {setup}\n;java.lang.Object[] MarkwellValue = {{null}}; markwell.call.Driver.begin();\n{ending} }} }}\n",
        head.join("\n")
    );
    File::new(RelPath::new(&format!("{FOLDER}{name}.java")).expect("the name is plain"), text)
}

/// Each of javac's messages, with the lines that belong to it.
fn messages(log: &str) -> Vec<String> {
    let lines = Vec::from_iter(
        log.lines().filter(|it| !regex!(r"^(\d+ (error|warning)s?$|Note: )").is_match(it)),
    );
    lines.chunk_by(|_, next| !next.starts_with("./")).map(|it| it.join("\n") + "\n").collect()
}

/// The errors in the calls' classes: each call's number, and the message without its place.
fn errors(log: &str) -> impl Iterator<Item = (usize, String)> {
    messages(log).into_iter().filter_map(|message| {
        let found = regex!(r"(?s)\A\./\.markwell/MarkwellCall(\d+)\.java:\d+: (error: .*)")
            .captures(&message)?;
        Some((found[1].parse().ok()?, found[2].to_owned()))
    })
}

/// Only javac knows which expressions have no value.
fn is_about_void(error: &str) -> bool {
    error.starts_with("error: incompatible types: void cannot be converted to Object")
}

fn missing(name: &str, is_method: bool, call: &Call, classes: &[Class]) -> Missing {
    let methods = classes.iter().flat_map(|it| &it.methods).map(|it| it.0.as_str());
    match is_method {
        true => Missing::among(name, methods, call),
        false => Missing::among(name, classes.iter().map(|it| it.name.as_str()), call),
    }
}

impl Caller for Calls {
    fn recipe(
        &self,
        language: &Language,
        request: &BuildRequest<'_>,
        calls: &[Numbered<'_>],
        _module: Option<&str>,
    ) -> Result<Recipe, Unusable> {
        let classes = classes(request.files);
        let void =
            request.failures.iter().flat_map(|log| errors(log)).filter(|it| is_about_void(&it.1));
        let void = Vec::from_iter(void.map(|(number, _)| number));
        let mut added =
            vec![File::new(RelPath::literal(".markwell/Driver.java"), include_str!("Driver.java"))];
        added.extend(calls.iter().map(|call| source(*call, &classes, void.contains(&call.0))));
        // The usual recipe may learn from failures about its flags, but is to leave out no file.
        let on_flags = |log: &String| {
            String::from_iter(log.split_inclusive('\n').filter(|it| it.starts_with("error: ")))
        };
        let mut recipe = language.hooks.recipe(
            language,
            &BuildRequest {
                files: &[&added[..], request.files].concat(),
                support: &[&added[..], request.support].concat(),
                stand_ins: &[],
                has_many_runs: !calls.is_empty() && super::host::is_wanted(request),
                options: &Options {
                    main: Some("markwell.call.Driver".to_owned()),
                    ..request.options.clone()
                },
                failures: &Vec::from_iter(request.failures.iter().map(on_flags)),
                ..*request
            },
        )?;
        let warm = recipe.warm_build.as_mut().map(|it| &mut it.arguments);
        for words in warm.into_iter().chain([&mut recipe.build.words]).filter(|_| !calls.is_empty())
        {
            words.retain(|word| word != "-Werror");
            words.extend(["-Xmaxerrs", MOST_ERRORS, "-Xmaxwarns", MOST_ERRORS].map(str::to_owned));
        }
        recipe.added.append(&mut added);
        Ok(recipe)
    }

    fn needs_a_build_without_calls(&self, request: &BuildRequest<'_>) -> bool {
        request.flags_or(&[]).iter().any(|flag| flag == "-Werror")
    }

    fn definitions(&self, source: &File) -> Vec<String> {
        classes([source]).into_iter().filter(|it| !it.is_nested).map(|it| it.name).collect()
    }

    fn unanswered(&self, files: &[File], calls: &[Numbered<'_>]) -> Vec<Option<Missing>> {
        let classes = classes(files);
        let lacked = |(_, call): &Numbered<'_>| {
            let is_own = |name: &str| classes.iter().any(|it| it.name == name && !it.is_nested);
            if let Some(name) = required(call).into_iter().find(|name| !is_own(name)) {
                return Some(missing(name, false, call, &classes));
            }
            let names = names(call);
            let made = names.windows(2).filter(|pair| pair[0] == "new").map(|pair| &pair[1]);
            let made = made.into_iter().find(|name| name.starts_with(char::is_uppercase))?;
            used(call, &classes).is_empty().then(|| missing(made, false, call, &classes))
        };
        calls.iter().map(lacked).collect()
    }

    fn misfits(&self, log: &str, files: &[File], calls: &[Numbered<'_>]) -> Vec<(usize, Misfit)> {
        let classes = classes(files);
        let misfit = |(number, error): (usize, String)| {
            let (_, call) = calls.iter().find(|it| it.0 == number)?;
            let symbol = regex!(r"(?m)^ +symbol: +(\w+) (\w+)")
                .captures(&error)
                .map(|it| it.extract::<2>().1);
            let declares =
                |name: &str| classes.iter().any(|it| it.methods.iter().any(|it| it.0 == name));
            Some((
                number,
                match symbol {
                    Some([kind, name]) if kind != "method" || !declares(name) => {
                        Misfit::Missing(missing(name, kind == "method", call, &classes))
                    }
                    _ => Misfit::Refused(
                        error
                            .lines()
                            .filter(|it| !it.contains("Markwell"))
                            .collect::<Vec<_>>()
                            .join("\n"),
                    ),
                },
            ))
        };
        errors(log).filter(|(_, error)| !is_about_void(error)).filter_map(misfit).collect()
    }

    fn own_log(&self, log: &str) -> String {
        messages(log).into_iter().filter(|it| !it.starts_with(&format!("./{FOLDER}"))).collect()
    }

    fn requests(&self, scope: Scope<'_>, calls: &[Numbered<'_>]) -> Result<Vec<String>, Unusable> {
        let classes = classes(scope.support.iter().chain(scope.own));
        Ok(calls.iter().map(|call| class_name(*call, &classes)).collect())
    }

    fn latitude(&self) -> Latitude {
        Latitude { has_no_tuples: true, has_numeric_truth: false }
    }
}
