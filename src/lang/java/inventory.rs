//! What a Java program holds. Classes are followed through imports, but no variable's type is known.

use std::collections::{BTreeSet, HashMap, HashSet};

use derive_more::Display;
use regex::regex;
use tree_sitter::Node;

use super::declarations::{GRAMMAR, dotted_name, has_modifier, imports, is_type, words};
use crate::lang::code::{Code, Reader};
use crate::lang::construct::Construct::*;
use crate::lang::inventory::{Callee, Inventory};
use crate::lang::syntax::{Parsed, Visit, child_of_kind, children, descendants};
use crate::model::File;

const SCOPES: [&str; 7] = [
    "method_declaration",
    "constructor_declaration",
    "class_body",
    "interface_body",
    "enum_body",
    "class_declaration",
    "record_declaration",
];
/// A longer stretch of code is no name.
const LONGEST_NAME: usize = 200;

pub fn read<'a>(_: Code<'a>, files: Vec<&'a File>) -> Box<dyn Reader + 'a> {
    let (mut found, mut defined) = (Inventory::default(), Defined::default());
    let parsed = found.parse(GRAMMAR, &files);
    // The compiler undoes these before all else, so one can end a comment or spell a name.
    let escape =
        regex!(r"(?i)(^|[^\\])(\\\\)*\\u+000[ad]|(\*|\\u+002a)\\u+002f|\\u+002a/|\\u+0022");
    if let Some(file) = parsed.iter().find(|file| escape.is_match(&file.source)) {
        let doubt = format!(
            "{} has a \\u escape that can hide code from the source rules.",
            file.file.path
        );
        found.doubt.get_or_insert(doubt);
    }
    let sources = Vec::from_iter(parsed.iter().map(|file| Source::new(file, &mut found)));
    sources.iter().for_each(|source| source.declarations(&mut found, &mut defined));
    sources.iter().for_each(|source| source.uses(&mut found, &defined));
    Box::new(found)
}

/// What all of the student's files define.
#[derive(Default)]
struct Defined<'a> {
    types: HashSet<&'a str>,
    /// The keys of the methods in each [`group`].
    methods: HashMap<String, Vec<String>>,
}

/// The key of the methods called `name`, in the class body with the key `holder` or else in any.
fn group(holder: &str, name: &str, arity: Arity) -> String {
    format!("{holder} {name} {arity}")
}

/// How many arguments the methods of a group take.
#[derive(Clone, Copy, Display)]
enum Arity {
    Fixed(usize),
    Variable,
    Any,
}

impl Defined<'_> {
    /// The groups whose methods take that many arguments, with their members.
    fn fitting(
        &self,
        holder: &str,
        name: &str,
        arguments: Option<usize>,
    ) -> Vec<(&String, &Vec<String>)> {
        let arities =
            arguments.map_or(vec![Arity::Any], |it| vec![Arity::Fixed(it), Arity::Variable]);
        let found = |arity| self.methods.get_key_value(&group(holder, name, arity));
        arities.into_iter().filter_map(found).collect()
    }
}

struct Source<'a> {
    file: &'a Parsed<'a>,
    visits: Vec<Visit<'a>>,
    /// The full name of each name that is imported by itself.
    imported: HashMap<String, String>,
    /// The packages and classes from which everything is imported.
    starred: BTreeSet<String>,
}

impl<'a> Source<'a> {
    fn new(file: &'a Parsed<'a>, found: &mut Inventory) -> Self {
        let (mut imported, mut starred) =
            (HashMap::new(), BTreeSet::from(["java.lang".to_owned()]));
        for import in imports(file) {
            let name = dotted_name(file, import);
            match name.rsplit_once('.').unwrap_or(("", &name)) {
                (package, "*") => _ = starred.insert(package.to_owned()),
                (_, last) => _ = imported.insert(last.to_owned(), name.clone()),
            }
            found.imports.push((name, file.place(import)));
        }
        Self { file, visits: descendants(file.root(), &SCOPES), imported, starred }
    }

    fn name(&self, node: Option<Node<'_>>) -> String {
        words(self.file, node.filter(|node| node.byte_range().len() <= LONGEST_NAME)).concat()
    }

    fn key(&self, index: Option<usize>) -> String {
        format!("{}:{index:?}", self.file.file.path)
    }

    fn declarations(&self, found: &mut Inventory, defined: &mut Defined<'a>) {
        for (index, &Visit { node, scope, .. }) in self.visits.iter().enumerate() {
            let name = self.file.field(node, "name");
            let is_global = || has_modifier(node, "static") && !has_modifier(node, "final");
            let construct = match node.kind() {
                "field_declaration" if is_global() => Some(Global),
                "method_declaration" if name != "main" => Some(Function),
                "for_statement" | "enhanced_for_statement" => Some(For),
                "while_statement" => Some(While),
                "do_statement" => Some(DoWhile),
                "if_statement" => Some(If),
                "switch_expression" => Some(Switch),
                "ternary_expression" => Some(Ternary),
                "break_statement" => Some(Break),
                "continue_statement" => Some(Continue),
                "array_creation_expression" | "array_initializer" => Some(Array),
                "class_declaration" => Some(Class),
                "lambda_expression" | "method_reference" => Some(Lambda),
                "try_statement" | "try_with_resources_statement" => Some(Try),
                _ => None,
            };
            found.constructs.extend(construct.map(|it| (it, self.file.place(node))));
            if is_type(node) {
                defined.types.insert(name);
            } else if node.kind() == "method_declaration" {
                let list = node.child_by_field_name("parameters");
                let parameters =
                    list.filter(|it| child_of_kind(*it, "spread_parameter").is_none()).map(items);
                let (key, arity) =
                    (self.key(Some(index)), parameters.map_or(Arity::Variable, Arity::Fixed));
                for holder in ["", &self.key(scope)] {
                    for group in [arity, Arity::Any].map(|arity| group(holder, name, arity)) {
                        found.add_to_group(&group, &key);
                        defined.methods.entry(group).or_default().push(key.clone());
                    }
                }
            }
        }
    }

    /// The full names that a dotted name may stand for.
    fn meanings(&self, path: &str) -> Vec<String> {
        let first = path.split('.').next().unwrap_or_default();
        let in_packages = self.starred.iter().map(|package| format!("{package}.{path}"));
        match self.imported.get(first) {
            Some(whole) => vec![format!("{whole}{}", &path[first.len()..])],
            None => in_packages.chain([path.to_owned()]).collect(),
        }
    }

    fn uses(&self, found: &mut Inventory, defined: &Defined) {
        for visit @ &Visit { node, field, parent_kind, .. } in &self.visits {
            match (node.kind(), field) {
                ("scoped_type_identifier" | "field_access", _) => {
                    let path = self.name(Some(node));
                    if path.starts_with("java.") || path.starts_with("javax.") {
                        found.imports.push((path, self.file.place(node)));
                    }
                }
                ("type_identifier", _) | ("identifier", "object") => {
                    let name = self.file.text(node);
                    let is_known = defined.types.contains(name) || self.imported.contains_key(name);
                    if !is_known && parent_kind != "scoped_type_identifier" {
                        let meanings = self.meanings(name).into_iter();
                        found
                            .possible_imports
                            .extend(meanings.map(|it| (it, self.file.place(node))));
                    }
                }
                ("method_invocation" | "method_reference", _) => self.call(visit, found, defined),
                _ => {}
            }
        }
    }

    fn call(&self, visit: &Visit<'_>, found: &mut Inventory, defined: &Defined) {
        let (node, place) = (visit.node, self.file.place(visit.node));
        let [object, name] = match node.kind() {
            "method_reference" => [node.child(0), children(node).pop()],
            _ => ["object", "name"].map(|field| node.child_by_field_name(field)),
        };
        let (receiver, name) = (object.map(|node| self.name(Some(node))), self.name(name));
        let arguments = node.child_by_field_name("arguments").map(items);
        let mut own = defined.fitting("", &name, arguments);
        let receiver = receiver.as_deref();
        let first = receiver.and_then(|path| path.split('.').next()).unwrap_or_default();
        let is_class = first.starts_with(char::is_uppercase) && first.contains(char::is_lowercase);
        let callee = match receiver {
            _ if own.is_empty() => Callee::Library,
            None | Some("this") => Callee::Own,
            Some(class) if defined.types.contains(class) => Callee::Own,
            _ if first == "java" || (is_class && !defined.types.contains(first)) => Callee::Library,
            _ => Callee::Either,
        };
        if callee != Callee::Library && receiver != Some("super") {
            let body = self.key(visit.scope.and_then(|method| self.visits[method].scope));
            let near = defined.fitting(&body, &name, arguments);
            if matches!(receiver, None | Some("this")) && !near.is_empty() {
                own = near;
            }
            // Among overloads, only the types of the arguments could tell.
            let from = self.key(visit.scope);
            match own[..] {
                [(_, members)] if members.len() == 1 => {
                    found.edge(&from, &members[0], callee == Callee::Own, &place)
                }
                _ => own.iter().for_each(|(group, _)| found.edge(&from, group, false, &place)),
            }
        }
        let path = receiver.map_or(name.clone(), |object| format!("{object}.{name}"));
        found.calls.push((self.meanings(&path), callee, place));
    }
}

/// How many parameters or arguments a list has.
fn items(list: Node<'_>) -> usize {
    children(list).iter().filter(|child| child.is_named() && !child.is_extra()).count()
}
