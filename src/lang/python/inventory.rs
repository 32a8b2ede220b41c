//! What a Python program holds. Names are followed through imports, but not through variables.

use std::collections::{BTreeSet, HashMap, HashSet};

use regex::regex;
use unicode_normalization::UnicodeNormalization;

use super::imports::{GRAMMAR, Import, imports};
use crate::lang::code::{Code, Reader};
use crate::lang::construct::Construct::*;
use crate::lang::inventory::{Callee, Inventory};
use crate::lang::syntax::{Parsed, Visit, descendants, line};
use crate::model::File;

const SCOPES: [&str; 2] = ["function_definition", "class_definition"];
/// An identifier directly inside one of these is a new variable.
const BINDERS: &str =
    "parameters lambda_parameters typed_parameter pattern_list tuple_pattern as_pattern_target";
/// Python may have these built in or loaded already, and then passes over a file of the same name.
const BUILT_IN: &str = "abc array builtins codecs gc io itertools math os stat sys time";
/// These are passed on as types, as to `isinstance`, more often than to be called.
const TYPES: &str = "bool dict float int list set str tuple";
/// These run code that does not stand in the source.
const EVALUATORS: &str = "__import__ import_module eval exec run_path run_module exec_module";
/// A longer stretch of code is no module's name, and reading each would take for ever.
const LONGEST_NAME: usize = 200;

pub fn read<'a>(code: Code<'a>, files: Vec<&'a File>) -> Box<dyn Reader + 'a> {
    let (mut found, mut defined) = (Inventory::default(), Defined::default());
    let parsed = found.parse(GRAMMAR, &files);
    for file in &parsed {
        let escapes = regex!(r"(?i)\A(.*\n)?\s*#.*coding[:=]\s*(u(tf)?.?7|\S*escape)");
        if escapes.is_match(&file.source) {
            let doubt = format!(
                "{} names an encoding that can hide code from the source rules.",
                file.file.path
            );
            found.doubt.get_or_insert(doubt);
        }
    }
    // Python imports from any zip that is on its path.
    if let Some(zip) = code.files.iter().find(|file| file.bytes.starts_with(b"PK\x03\x04"))
        && parsed
            .iter()
            .any(|it| regex!(r"sys\.path|zipimport|addsitedir|from sys ").is_match(&it.source))
    {
        found.doubt.get_or_insert(format!("{} can hide code from the source rules.", zip.path));
    }
    let paths = files.iter().map(|file| file.path.as_str().trim_end_matches(".py"));
    defined.modules = paths.clone().flat_map(|path| path.split('/')).collect();
    let folder = code.main.folder();
    let beside =
        paths.filter_map(|path| Some(path.strip_prefix(folder)?.trim_end_matches("/__init__")));
    defined.sure_modules =
        beside.filter(|name| !BUILT_IN.split(' ').any(|it| it == *name)).collect();
    let modules = Vec::from_iter(parsed.iter().map(|it| Module::new(it, &mut found, &mut defined)));
    for module in &modules {
        module.visits.iter().for_each(|visit| module.call(visit, &mut found, &defined));
        module.visits.iter().for_each(|visit| module.indirect_call(visit, &mut found));
        module.visits.iter().for_each(|visit| module.passed_on(visit, &mut found));
    }
    Box::new(found)
}

/// What all of the student's files define.
#[derive(Default)]
struct Defined<'a> {
    modules: HashSet<&'a str>,
    /// The modules that come before a library of the same name.
    sure_modules: HashSet<&'a str>,
    functions: HashSet<&'a str>,
    /// Each method's name, and the classes that have one.
    methods: HashMap<&'a str, HashSet<&'a str>>,
}

impl Defined<'_> {
    fn has_module(&self, name: &str) -> bool {
        name.starts_with('.') || self.modules.contains(name.split('.').next().unwrap_or_default())
    }
}

/// What a name stands for.
enum Meaning {
    Imported(String),
    Own,
    /// It is imported from a module of the student's, unless a library of that name comes first.
    OwnOrImported(String),
    Variable,
}

struct Module<'a> {
    file: &'a Parsed<'a>,
    visits: Vec<Visit<'a>>,
    /// The key holds the function that a name is local to, if any.
    names: HashMap<(Option<usize>, String), Meaning>,
    /// The modules from which everything is imported.
    starred: BTreeSet<String>,
}

impl<'a> Module<'a> {
    fn new(file: &'a Parsed<'a>, found: &mut Inventory, defined: &mut Defined<'a>) -> Self {
        let visits = descendants(file.root(), &SCOPES);
        let mut module = Self { file, visits, names: HashMap::new(), starred: BTreeSet::new() };
        let mut imports = imports(file).into_iter().peekable();
        for index in 0..module.visits.len() {
            // Of an import and a definition with one name, the later counts.
            let line = line(module.visits[index].node);
            while let Some(import) = imports.next_if(|import| import.place.line <= line) {
                module.import(import, found, defined);
            }
            module.declaration(index, found, defined);
        }
        module
    }

    fn import(&mut self, import: Import, found: &mut Inventory, defined: &Defined) {
        let Import { whole, alias, place } = import;
        self.starred.extend(whole.strip_suffix(".*").map(str::to_owned));
        // Plain `import os.path` binds `os`, which then needs no translation.
        let top = whole.split('.').next().unwrap_or_default();
        let (name, meaning) = alias.as_deref().map_or((top, top), |alias| (alias, &whole));
        if whole.starts_with('.') || defined.sure_modules.contains(top) {
            self.names.insert((None, name.to_owned()), Meaning::Own);
        } else if defined.has_module(&whole) {
            self.names.insert((None, name.to_owned()), Meaning::OwnOrImported(meaning.to_owned()));
            found.unsure_imports.push((whole, place));
        } else {
            self.names.insert((None, name.to_owned()), Meaning::Imported(meaning.to_owned()));
            found.imports.push((whole, place));
        }
    }

    fn declaration(&mut self, index: usize, found: &mut Inventory, defined: &mut Defined<'a>) {
        let Visit { node, field, parent_kind, scope } = self.visits[index];
        let name = self.file.field(node, "name");
        let construct = match node.kind() {
            "function_definition" if name != "main" => Some(Function),
            "if_statement" if !self.file.field(node, "condition").contains("__name__") => Some(If),
            "for_statement" => Some(For),
            "while_statement" => Some(While),
            "match_statement" => Some(Switch),
            "conditional_expression" => Some(Ternary),
            "break_statement" => Some(Break),
            "continue_statement" => Some(Continue),
            "global_statement" => Some(Global),
            "class_definition" => Some(Class),
            "lambda" => Some(Lambda),
            "try_statement" => Some(Try),
            "generator_expression" => Some(Comprehension),
            kind => kind.ends_with("_comprehension").then_some(Comprehension),
        };
        found.constructs.extend(construct.map(|it| (it, self.file.place(node))));
        let binds = || match (field, parent_kind) {
            ("left", "assignment" | "for_statement" | "for_in_clause") => true,
            ("name", _) => parent_kind.ends_with("parameter") || parent_kind == "named_expression",
            _ => BINDERS.split(' ').any(|kind| kind == parent_kind),
        };
        if node.kind() == "identifier" && binds() {
            self.names.entry((scope, self.file.text(node).into())).or_insert(Meaning::Variable);
        } else if SCOPES.contains(&node.kind()) {
            if let Some(class) = self.class_around(index) {
                defined.methods.entry(name).or_default().insert(class);
                found.add_to_group(&format!("*.{name}"), &format!("{class}.{name}"));
            } else {
                defined.functions.insert(name);
                self.names.insert((scope, name.to_owned()), Meaning::Own);
            }
        }
    }

    /// The class whose body this is directly in.
    fn class_around(&self, index: usize) -> Option<&'a str> {
        let scope = self.visits[self.visits[index].scope?].node;
        (scope.kind() == "class_definition").then(|| self.file.field(scope, "name"))
    }

    fn meaning(&self, name: &str, scope: Option<usize>) -> Option<&Meaning> {
        let scopes = std::iter::successors(scope, |index| self.visits[*index].scope);
        let functions = scopes.filter(|at| self.visits[*at].node.kind() == "function_definition");
        functions.map(Some).chain([None]).find_map(|at| self.names.get(&(at, name.to_owned())))
    }

    fn function_key(&self, index: usize) -> String {
        let name = self.file.field(self.visits[index].node, "name");
        format!("{}.{name}", self.class_around(index).unwrap_or_default())
    }

    /// Notes a function that is passed on, as to `map`, or a lambda that calls its own name.
    fn indirect_call(
        &self,
        &Visit { node, parent_kind, scope, .. }: &Visit,
        found: &mut Inventory,
    ) {
        let (file, name) = (self.file, self.file.text(node));
        if let (Some(index), "identifier", "argument_list" | "keyword_argument") =
            (scope, node.kind(), parent_kind)
            && matches!(self.meaning(name, scope), Some(Meaning::Own | Meaning::OwnOrImported(_)))
        {
            found.edge(&self.function_key(index), &format!(".{name}"), false, &file.place(node));
        } else if node.kind() == "assignment"
            && let Some(lambda) =
                node.child_by_field_name("right").filter(|it| it.kind() == "lambda")
        {
            let name = file.field(node, "left");
            let is_called = |it: &Visit| it.field == "function" && file.text(it.node) == name;
            if descendants(lambda, &[]).iter().any(is_called) {
                found.edge(&format!("={name}"), &format!("={name}"), true, &file.place(node));
            }
        }
    }

    /// Notes a library's function that gets another name or is passed on, and so may be called.
    fn passed_on(&self, &Visit { node, field, parent_kind, scope }: &Visit, found: &mut Inventory) {
        let is_value = match parent_kind {
            "assignment" => field == "right",
            "keyword_argument" | "default_parameter" | "pair" => field == "value",
            kind => ["argument_list", "parenthesized_expression", "return_statement", "list"]
                .contains(&kind),
        };
        let path = self.file.text(node);
        if !is_value
            || !matches!(node.kind(), "identifier" | "attribute")
            || path.len() > LONGEST_NAME
        {
            return;
        }
        let first = path.split('.').next().unwrap_or_default();
        let name = match self.meaning(first, scope) {
            Some(Meaning::Imported(whole)) => format!("{whole}{}", &path[first.len()..]),
            None if first == path && !TYPES.split(' ').any(|it| it == path) => path.to_owned(),
            _ => return,
        };
        found.calls.push((vec![name], Callee::Passed, self.file.place(node)));
    }

    fn call(&self, &Visit { node, scope, .. }: &Visit, found: &mut Inventory, defined: &Defined) {
        let ("call", Some(function)) = (node.kind(), node.child_by_field_name("function")) else {
            return;
        };
        let (is_method, name) = match function.kind() {
            "attribute" => (true, self.file.field(function, "attribute")),
            "identifier" => (false, self.file.text(function)),
            _ => (false, ""),
        };
        let object = Some(self.file.field(function, "object")).filter(|it| it.len() < LONGEST_NAME);
        let object: String = object.unwrap_or_default().split_whitespace().collect();
        let path = if is_method { format!("{object}.{name}") } else { name.to_owned() };
        let first = path.split('.').next().unwrap_or_default();
        let classes = defined.methods.get(name);
        let may_be_starred_in = defined.functions.contains(name)
            && self.starred.iter().any(|from| defined.has_module(from));
        let mut names = vec![path.clone()];
        let callee = match self.meaning(first, scope) {
            Some(Meaning::Imported(whole)) => {
                names = vec![format!("{whole}{}", &path[first.len()..])];
                Callee::Library
            }
            Some(Meaning::Own) if !is_method || object == first => Callee::Own,
            Some(Meaning::OwnOrImported(whole)) if !is_method || object == first => {
                names.push(format!("{whole}{}", &path[first.len()..]));
                let last = if is_method { name } else { whole.rsplit('.').next().unwrap_or(name) };
                if defined.functions.contains(last) { Callee::Own } else { Callee::Either }
            }
            _ if is_method && classes.is_none() => Callee::Library,
            _ if object == "self" => Callee::Own,
            None if !is_method && !may_be_starred_in => {
                names.extend(self.starred.iter().map(|from| format!("{from}.{name}")));
                Callee::Library
            }
            _ => Callee::Either,
        };
        let place = self.file.place(node);
        if callee == Callee::Library && EVALUATORS.split(' ').any(|it| it == name) {
            let start = format!("Line {} of {} uses `{name}`", place.line, place.file);
            found.doubt.get_or_insert(start + ", which can hide code from the source rules.");
        }
        if let Some(index) = scope
            && callee != Callee::Library
            && object != "super()"
        {
            let (class, from) = (self.class_around(index), self.function_key(index));
            if let Some(owners) = classes.filter(|_| is_method) {
                let owner = if object == "self" { class } else { Some(object.as_str()) };
                let owner = owner.filter(|owner| owners.contains(owner));
                owner.inspect(|owner| found.edge(&from, &format!("{owner}.{name}"), true, &place));
                if owners.len() > usize::from(owner.is_some()) {
                    found.edge(&from, &format!("*.{name}"), false, &place);
                }
            } else {
                found.edge(&from, &format!(".{name}"), callee == Callee::Own && !is_method, &place);
            }
        }
        // Python reads a name in this form, in which a letter's wide or bold shape is the letter.
        names.iter_mut().filter(|it| !it.is_ascii()).for_each(|it| *it = it.nfkc().collect());
        found.calls.push((names, callee, place));
    }
}
