//! The variables, constants and functions that a program declares, with their types and scopes.

use std::collections::HashMap;

use super::proposal::spliced;
use super::tree::{Kind, Node, Source};

/// The type that stands for that of every macro and enumerator that is a constant.
pub const CONSTANT: &str = "constant";

/// A class may extend itself in a program that does not compile.
const MOST_ANCESTORS: usize = 8;

/// A variable, a parameter, a field or a named constant.
pub struct Variable<'a> {
    pub name: Node<'a>,
    /// Its type as written, with a `*` for each pointer or array. In Python it is empty.
    pub kind: String,
    /// The node in which it can be named, or `None` if it can be anywhere.
    pub scope: Option<Node<'a>>,
    /// What it starts as, if its declaration says.
    pub value: Option<Node<'a>>,
    pub is_parameter: bool,
    pub is_field: bool,
}

/// A function, a method or a macro with parameters.
pub struct Function<'a> {
    pub node: Node<'a>,
    pub name: &'a str,
    pub returns: &'a str,
    pub parameters: Vec<&'a str>,
    /// How its parameters are declared, without their names.
    pub signature: String,
}

/// All that the files of one program declare.
#[derive(Default)]
pub struct Names<'a> {
    pub variables: Vec<Variable<'a>>,
    pub functions: Vec<Function<'a>>,
    /// Where each name is written, in the order of the files.
    mentions: HashMap<&'a str, Vec<Node<'a>>>,
}

impl Variable<'_> {
    pub fn is_integer(&self) -> bool {
        is_integer(&self.kind)
    }

    pub fn is_decimal(&self) -> bool {
        ["float", "double", "long double"].contains(&&*self.kind)
    }

    /// Whether Java wants it to be given a value exactly once.
    pub fn is_final(&self) -> bool {
        let declaration = self.name.inside(&[Kind::Declaration, Kind::Parameter]);
        declaration
            .and_then(|it| it.children().next())
            .is_some_and(|it| it.children().any(|it| it.text() == "final"))
    }

    pub fn is_local(&self) -> bool {
        !self.is_field && !self.is_parameter && self.name.inside(&[Kind::Function]).is_some()
    }
}

fn is_integer(kind: &str) -> bool {
    let words = ["int", "long", "short", "unsigned", "signed", "size_t"];
    kind.split(' ').all(|word| words.contains(&word))
}

impl<'a> Names<'a> {
    pub fn of(sources: &'a [Source]) -> Self {
        let mut names = Self::default();
        for node in sources.iter().flat_map(Source::nodes) {
            match node.kind() {
                Kind::Name => names.mentions.entry(node.text()).or_default().push(node),
                Kind::Declaration | Kind::Parameter => names.add_declared(node),
                Kind::ForEach if !node.is_python() => names.add_declared(node),
                Kind::Macro if node.get("parameters").is_none() => names.add_constant(node),
                Kind::Other if ["enumerator", "enum_constant"].contains(&node.raw()) => {
                    names.add_constant(node)
                }
                Kind::Function | Kind::Macro => names.add_function(node),
                _ => {}
            }
            if node.is_python() && node.role() == "left" && !node.is_child_of(&[Kind::Binary]) {
                names.add_assigned(node);
            }
        }
        names
    }

    fn add(&mut self, name: Node<'a>, kind: String, scope: Option<Node<'a>>) -> &mut Variable<'a> {
        let (value, is_parameter, is_field) = (None, false, false);
        self.variables.push_mut(Variable { name, kind, scope, value, is_parameter, is_field })
    }

    fn add_constant(&mut self, node: Node<'a>) {
        if let Some(name) = node.get("name") {
            self.add(name, CONSTANT.to_owned(), None);
        }
    }

    fn add_declared(&mut self, node: Node<'a>) {
        let written = node.get("type").map_or("", Node::text).replace("[]", "*");
        let (is_parameter, is_field) =
            (node.kind() == Kind::Parameter, node.raw() == "field_declaration");
        let scope = match node.kind() {
            Kind::ForEach => Some(node),
            // The parameters of a prototype name nothing.
            Kind::Parameter => node.inside(&[Kind::Function, Kind::Declaration]),
            _ => node.parent().filter(|it| it.parent().is_some() || is_field),
        };
        for declarator in node.children().filter(|it| ["declarator", "name"].contains(&it.role())) {
            let inward = |it: &Node<'a>| {
                let referred = it.parts().next().filter(|_| it.raw() == "reference_declarator");
                it.get("declarator").or(it.get("name")).or(referred)
            };
            let layers = Vec::from_iter(std::iter::successors(Some(declarator), inward));
            let count = |raws: &[&str]| layers.iter().filter(|it| raws.contains(&it.raw())).count();
            let stars = count(&["pointer_declarator", "array_declarator"])
                + usize::from(declarator.get("dimensions").is_some());
            if let Some(name) = layers.last().and_then(|it| it.only(Kind::Name))
                && count(&["function_declarator"]) == 0
            {
                let variable = self.add(name, written.clone() + &"*".repeat(stars), scope);
                (variable.is_parameter, variable.is_field) = (is_parameter, is_field);
                variable.value = declarator.get("value");
            }
        }
    }

    /// In Python, the first assignment to a name in a function declares it.
    fn add_assigned(&mut self, target: Node<'a>) {
        let scope = target.inside(&[Kind::Function]);
        let member = target.get("attribute");
        let plain = target.descendants().filter(|_| !target.is(&[Kind::Field, Kind::Index]));
        for name in plain.filter(|it| it.kind() == Kind::Name).chain(member) {
            let scope = if member.is_some() { Some(name) } else { scope };
            let is_same = |it: &Variable<'_>| {
                it.name.text() == name.text()
                    && (it.scope == scope || (it.is_field && member.is_some()))
            };
            if !self.variables.iter().any(is_same) {
                let variable = self.add(name, String::new(), scope);
                variable.is_field = member.is_some();
                let assignment = target.parent().filter(|it| it.operator() == "=");
                variable.value = assignment.and_then(|it| it.get("right"));
            }
        }
    }

    fn add_function(&mut self, node: Node<'a>) {
        let head = node.descendants().find(|it| it.get("parameters").is_some());
        let Some((head, list)) = head.and_then(|it| Some((it, it.get("parameters")?))) else {
            return;
        };
        let name = head.get("name").or_else(|| head.get("declarator")?.descendants().next_back());
        let name_in = |parameter: Node<'a>| {
            let mut all = parameter.descendants().filter(|it| it.kind() == Kind::Name);
            all.find(|it| it.role() != "scope")
        };
        let parameters = Vec::from_iter(list.parts().filter_map(name_in));
        if node.is_python() || node.kind() == Kind::Macro {
            for parameter in parameters.iter().filter(|it| it.text() != "self") {
                self.add(*parameter, String::new(), Some(node)).is_parameter = true;
            }
        }
        let unnamed = Vec::from_iter(parameters.iter().map(|it| (it.range(), String::new())));
        self.functions.push(Function {
            node,
            signature: spliced(&node.source.text, list.range(), &unnamed)
                .split_whitespace()
                .collect(),
            name: name.map_or("", Node::text),
            returns: node.get("type").map_or("", Node::text),
            parameters: parameters.into_iter().map(Node::text).filter(|it| *it != "self").collect(),
        });
    }

    pub fn mentions(&self, name: &str) -> &[Node<'a>] {
        self.mentions.get(name).map_or(&[], Vec::as_slice)
    }

    /// How often the program writes this name.
    pub fn count(&self, name: &str) -> usize {
        self.mentions(name).len()
    }

    /// The variables that can be named at `node`, the innermost last. A macro can use any.
    pub fn visible(&self, node: Node<'a>) -> impl DoubleEndedIterator<Item = &Variable<'a>> {
        let is_in_macro = node.inside(&[Kind::Macro]).is_some();
        // A method of C++ may be defined outside its class.
        let head = node.inside(&[Kind::Function]).and_then(|it| it.get("declarator"));
        let class =
            head.and_then(|it| it.descendants().find(|it| it.role() == "scope")).map(Node::text);
        self.variables.iter().filter(move |it| {
            let owner = || it.scope?.parent()?.get("name").map(Node::text);
            if it.is_field && class.is_some() && owner() == class {
                return true;
            }
            let is_here = it.name.source.index == node.source.index;
            match it.scope {
                Some(scope) if scope.contains(node) => {
                    it.is_field
                        || (it.name.start() <= node.start()
                            && (node.is_python() || !it.value.is_some_and(|it| it.contains(node))))
                }
                Some(scope) => {
                    is_in_macro && is_here && !it.is_field && scope.kind() != Kind::Macro
                }
                None if is_here => {
                    it.name.start() <= node.start() || is_in_macro || node.is_python()
                }
                None => it.kind == CONSTANT,
            }
        })
    }

    /// Whether a variable called `name` can be named at `node`.
    pub fn is_visible(&self, name: &str, node: Node<'a>) -> bool {
        self.visible(node).any(|it| it.name.text() == name)
    }

    /// The declaration of the variable or the field that `node` names.
    pub fn resolve(&self, node: Node<'a>) -> Option<&Variable<'a>> {
        let is_named = |it: &&Variable<'_>| it.name.text() == node.text();
        let field = || self.variables.iter().filter(is_named).find(|it| it.is_field);
        if ["field", "attribute"].contains(&node.role()) {
            return field();
        }
        let own = self.visible(node).filter(is_named);
        let own =
            own.max_by_key(|it| it.scope.filter(|scope| scope.contains(node)).map(Node::start));
        // A field may be inherited, or declared in a header.
        own.or_else(|| field().filter(|_| !node.is_python()))
    }

    pub fn function(&self, name: &str) -> Option<&Function<'a>> {
        self.functions.iter().find(|it| it.name == name)
    }

    /// The innermost function that holds `node`.
    pub fn enclosing(&self, node: Node<'a>) -> Option<&Function<'a>> {
        self.functions.iter().rfind(|it| it.node.contains(node))
    }

    /// Whether `function` can be called at `node` by its name alone.
    pub fn can_call(&self, function: &Function<'a>, node: Node<'a>) -> bool {
        let is_here = function.node.source.index == node.source.index;
        if node.syntax().is_c_family() {
            let is_declared =
                |it: &Node<'_>| it.source.index == node.source.index && it.start() < node.start();
            return function.node.kind() == Kind::Macro && !is_here
                || self.mentions(function.name).iter().any(is_declared);
        }
        // A class in Java also has the methods of those that it extends.
        let class = |it: Node<'a>| it.ancestors().find(|it| it.raw() == "class_declaration");
        let parent = |own: &Node<'a>| {
            let name = own.get("superclass")?.parts().next()?.text();
            let mut all = self.functions.iter().filter_map(|it| class(it.node));
            all.find(|it| it.get("name").is_some_and(|it| it.text() == name))
        };
        let mut line = std::iter::successors(class(node), parent).take(MOST_ANCESTORS);
        is_here || line.any(|it| class(function.node) == Some(it))
    }

    /// The type of an expression, as far as its names and literals show it.
    pub fn type_of(&self, node: Node<'a>) -> Option<String> {
        let node = node.bare();
        let pointed_at = || Some(self.type_of(node.parts().next()?)?.strip_suffix('*')?.to_owned());
        let named = match node.kind() {
            Kind::Name => {
                return Some(self.resolve(node)?.kind.clone()).filter(|it| !it.is_empty());
            }
            Kind::Field => return self.type_of(node.parts().next_back()?),
            Kind::Index => return pointed_at(),
            Kind::Number if node.text().contains('.') => "double",
            Kind::Number => "int",
            Kind::Text => "String",
            Kind::Character => "char",
            Kind::Call => {
                Some(self.function(node.called())?.returns).filter(|it| !it.is_empty())?
            }
            _ => match node.operator() {
                "*" if node.kind() == Kind::Unary => return pointed_at(),
                "+" | "-" | "*" | "/" | "%" => {
                    let kinds = Vec::from_iter(node.parts().map(|it| self.type_of(it)));
                    let has = |name: &str| kinds.iter().flatten().any(|it| it == name);
                    let widest = ["String", "double", "float"].into_iter().find(|it| has(it));
                    let are_whole = kinds.iter().all(|it| it.as_deref().is_some_and(is_integer));
                    widest.or(are_whole.then_some("int"))?
                }
                _ => node.get("type").filter(|_| node.raw() == "cast_expression")?.text(),
            },
        };
        Some(named.to_owned())
    }

    /// Whether an expression, or one of its operands, is known to be a pointer.
    pub fn has_a_pointer(&self, node: Node<'a>) -> bool {
        let is_one = |it: Node<'a>| self.type_of(it).is_some_and(|it| it.ends_with('*'));
        let mut operands =
            node.parts().map(Node::bare).filter(|_| node.is(&[Kind::Binary, Kind::Assign]));
        is_one(node) || operands.any(|it| self.has_a_pointer(it))
    }

    /// Whether an expression could be a whole number.
    pub fn may_be_integer(&self, node: Node<'a>) -> bool {
        let is_other = node.is(&[Kind::Text, Kind::Truth])
            || COMPARED.contains(&node.operator())
            || ["list", "tuple", "none", "null", "keyword_argument", "slice"].contains(&node.raw());
        !is_other
            && !self.has_a_pointer(node)
            && self.type_of(node).is_none_or(|it| is_integer(&it) || it == CONSTANT)
    }
}

/// The operators whose results are no numbers to count with.
const COMPARED: [&str; 13] =
    ["<", "<=", ">", ">=", "==", "!=", "&&", "||", "and", "or", "!", "not", "&"];
