//! Reads the declarations of a Java file from its syntax tree.
//!
//! After a syntax error the tree is a guess. Such a file yields the names of its types, the headers
//! that end before the error, and no members.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use tree_sitter::Node;

use super::member::{Member, Modifiers, TypeName, Visibility, outside_type_arguments};
use super::source::{Declared, Header, Source, Type};
use super::wanted::Kind;
use crate::lang::java::declarations::{self, Declaration, GRAMMAR, contents, dotted_name, leaves};
use crate::lang::syntax::{self, Parsed, child_of_kind, children, line};
use crate::model::File;

pub fn types(file: &File, is_support: bool) -> Vec<Type> {
    let path = file.path.clone();
    let mut source = Source { path, is_support, package: None, package_line: 1, imports: vec![] };
    let Some(file) = &GRAMMAR.parse(file) else {
        let source = Rc::new(source);
        return vec![unread(&source, source.stem(), 1)];
    };
    let (tokens, all) = (leaves(file.root()), declarations::declarations(file));
    let variables = type_variables(file, &all);
    let reader = Reader { file, error: syntax::first_error(file.root()), variables };
    reader.preamble(&tokens, &mut source);
    let source = Rc::new(source);

    let mut types = Vec::from_iter(all.iter().map(|it| reader.read(it, &all, &source)));
    let mut names: BTreeSet<String> = types.iter().map(|it| it.name.clone()).collect();
    // Classes inside methods, and those that an error hides, are known by name only.
    for name in declarations::type_names(file, &tokens) {
        if names.insert(file.text(name).to_owned()) {
            types.push(unread(&source, file.text(name), line(name)));
        }
    }
    if reader.error.is_some() && !names.contains(source.stem()) {
        types.push(unread(&source, source.stem(), 1));
    }
    types
}

fn unread(source: &Rc<Source>, name: &str, line: usize) -> Type {
    let (source, name) = (Rc::clone(source), name.to_owned());
    Type { source, name, line, outer: None, header: None, members: None }
}

/// The names of the type parameters of all of a file's types and methods.
fn type_variables<'a>(file: &'a Parsed, all: &[Declaration]) -> BTreeSet<&'a str> {
    let owners = all.iter().flat_map(|it| contents(it.node)).chain(children(file.root()));
    let parameters =
        owners.filter_map(|it| child_of_kind(it, "type_parameters")).flat_map(children);
    parameters.filter_map(|it| Some(file.text(child_of_kind(it, "type_identifier")?))).collect()
}

struct Reader<'a> {
    file: &'a Parsed<'a>,
    /// The byte at which the first syntax error begins.
    error: Option<usize>,
    variables: BTreeSet<&'a str>,
}

impl<'a> Reader<'a> {
    fn words<'t>(&self, nodes: impl IntoIterator<Item = Node<'t>>) -> Vec<&'a str> {
        declarations::words(self.file, nodes)
    }

    fn preamble(&self, tokens: &[Node<'_>], source: &mut Source) {
        let name = |line| dotted_name(self.file, line);
        let mut head = tokens.iter().take_while(|token| token.kind() != "{");
        match declarations::package(self.file) {
            Some(node) if node.has_error() => {}
            Some(node) => (source.package, source.package_line) = (Some(name(node)), line(node)),
            None if self.error.is_some() && head.any(|it| self.file.text(*it) == "package") => {}
            None => source.package = Some(String::new()),
        }
        source.imports = declarations::imports(self.file).map(name).collect();
    }

    fn read(&self, class: &Declaration, all: &[Declaration], source: &Rc<Source>) -> Type {
        let (line, name) = (line(class.name), self.file.text(class.name));
        let header = self.header(class.node);
        let members = match (&header, self.error) {
            (Some(header), None) => Some(self.members(class.node, name, line, header.kind)),
            _ => None,
        };
        let outer = class.outer.map(|outer| self.file.text(all[outer].name).to_owned());
        Type { outer, header, members, ..unread(source, name, line) }
    }

    fn header(&self, node: Node<'_>) -> Option<Header> {
        let is_certain = |body: &Node<'_>| self.error.is_none_or(|error| body.start_byte() < error);
        node.child_by_field_name("body").filter(is_certain)?;
        let parents = |clause: &str| -> Vec<String> {
            let words = outside_type_arguments(&self.words(child_of_kind(node, clause)));
            let list = words.get(1..).unwrap_or_default().split(|word| *word == ",");
            list.map(<[&str]>::concat).filter(|name| !name.is_empty()).collect()
        };
        let (kind, superclass) = match node.kind() {
            "enum_declaration" => (Kind::Class, Some("java.lang.Enum".to_owned())),
            "record_declaration" => (Kind::Class, None),
            "class_declaration" if self.modifiers(node).is_abstract => {
                (Kind::AbstractClass, parents("superclass").pop())
            }
            "class_declaration" => (Kind::Class, parents("superclass").pop()),
            _ => (Kind::Interface, None),
        };
        let interfaces = [parents("super_interfaces"), parents("extends_interfaces")].concat();
        Some(Header { kind, superclass, interfaces })
    }

    fn modifiers(&self, node: Node<'_>) -> Modifiers {
        let mut modifiers = Modifiers::default();
        for word in self.words(child_of_kind(node, "modifiers")) {
            modifiers.add(word);
        }
        modifiers
    }

    fn members(&self, node: Node<'_>, name: &str, line: usize, kind: Kind) -> Vec<Declared> {
        let mut members = Vec::new();
        for part in contents(node) {
            let mut modifiers = self.modifiers(part);
            if kind == Kind::Interface && modifiers.visibility == Visibility::Package {
                modifiers.visibility = Visibility::Public;
            }
            match part.kind() {
                "field_declaration" => members.extend(self.fields(part, modifiers)),
                "constant_declaration" => {
                    let modifiers = Modifiers { is_static: true, is_final: true, ..modifiers };
                    members.extend(self.fields(part, modifiers));
                }
                "method_declaration" | "constructor_declaration" => {
                    modifiers.is_abstract |= part.child_by_field_name("body").is_none();
                    members.extend(self.method(part, modifiers));
                }
                _ => {}
            }
        }
        let implied = self.implied_members(node, name, kind, &members);
        members.extend(implied.into_iter().map(|member| Declared { member, line, code: vec![] }));
        members
    }

    /// The default constructor, or what a record makes of its components.
    fn implied_members(
        &self,
        node: Node<'_>,
        name: &str,
        kind: Kind,
        written: &[Declared],
    ) -> Vec<Member> {
        let member = |visibility, result, name: &str, parameters| {
            let modifiers = Modifiers { visibility, ..Modifiers::default() };
            Member { modifiers, result, name: name.to_owned(), parameters }
        };
        let components = self.parameters(node);
        let mut implied = Vec::new();
        for (type_name, name) in &components {
            let mut field = member(Visibility::Private, Some(type_name.clone()), name, None);
            field.modifiers.is_final = true;
            let accessor = member(Visibility::Public, field.result.clone(), name, Some(vec![]));
            implied.extend([field, accessor]);
        }
        let parameters = Some(components.into_iter().map(|(type_name, _)| type_name).collect());
        if node.kind() == "record_declaration" {
            let compact = contents(node).into_iter().find(|it| it.kind().starts_with("compact"));
            let visibility = self.modifiers(compact.unwrap_or(node)).visibility;
            implied.push(member(visibility, None, name, parameters));
        } else if kind != Kind::Interface && !written.iter().any(|it| it.member.is_constructor()) {
            implied.push(member(self.modifiers(node).visibility, None, name, parameters));
        }
        implied
    }

    fn fields(&self, node: Node<'_>, modifiers: Modifiers) -> Vec<Declared> {
        let shared = self.type_name(node.child_by_field_name("type"));
        let field = |declarator: Node<'_>| {
            let name = declarator.child_by_field_name("name")?;
            let extra = self.type_name(declarator.child_by_field_name("dimensions")).dimensions;
            let result = Some(TypeName { dimensions: shared.dimensions + extra, ..shared.clone() });
            let text = self.file.text(name).to_owned();
            let member = Member { modifiers, result, name: text, parameters: None };
            let code = self.code(declarator.child_by_field_name("value"), &[]);
            Some(Declared { member, line: line(name), code })
        };
        node.children_by_field_name("declarator", &mut node.walk()).filter_map(field).collect()
    }

    fn method(&self, node: Node<'_>, modifiers: Modifiers) -> Option<Declared> {
        let field = |name: &str| node.child_by_field_name(name);
        let name = field("name")?;
        let (types, names): (Vec<_>, Vec<_>) = self.parameters(node).into_iter().unzip();
        let result =
            field("type").map(|it| self.type_name([it].into_iter().chain(field("dimensions"))));
        let text = self.file.text(name).to_owned();
        let member = Member { modifiers, result, name: text, parameters: Some(types) };
        Some(Declared { member, line: line(name), code: self.code(field("body"), &names) })
    }

    fn parameters(&self, node: Node<'_>) -> Vec<(TypeName, &'a str)> {
        let parameter = |one: Node<'_>| {
            let declarator = child_of_kind(one, "variable_declarator").unwrap_or(one);
            let name = declarator.child_by_field_name("name")?;
            let is_type = |part: &Node<'_>| {
                part.kind() != "modifiers" && *part != name && *part != declarator
            };
            Some((self.type_name(children(one).into_iter().filter(is_type)), self.file.text(name)))
        };
        let list = node.child_by_field_name("parameters").map(children).unwrap_or_default();
        let parameters = list.into_iter().filter(|it| it.kind().ends_with("_parameter"));
        parameters.filter_map(parameter).collect()
    }

    fn type_name<'t>(&self, nodes: impl IntoIterator<Item = Node<'t>>) -> TypeName {
        let name = TypeName::of(&self.words(nodes));
        TypeName { is_variable: self.variables.contains(name.simple.as_str()), ..name }
    }

    /// Numbers the parameters and drops `this.`, since neither makes a copy different.
    fn code(&self, node: Option<Node<'_>>, parameters: &[&str]) -> Vec<String> {
        let numbers: BTreeMap<&str, usize> = parameters.iter().copied().zip(0..).collect();
        let mut code: Vec<String> = Vec::new();
        let mut previous = "";
        for word in self.words(node) {
            match numbers.get(word) {
                Some(number) if previous != "." => code.push(format!("#{number}")),
                _ if (previous, word) == ("this", ".") => drop(code.pop()),
                _ => code.push(word.to_owned()),
            }
            previous = word;
        }
        code
    }
}
