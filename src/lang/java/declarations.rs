//! Finds what a Java file declares. Building, renaming and both kinds of rule all start from here.

use tree_sitter::Node;

use crate::lang::syntax::{Grammar, Parsed, child_of_kind, children};
use crate::model::File;

/// The limit is about 25,000 lines.
pub const GRAMMAR: Grammar = Grammar {
    language: || tree_sitter_java::LANGUAGE.into(),
    most_bytes: 1 << 20,
    respell: |text| text.into(),
};

/// A class, interface, enum or record that is not inside a method.
pub struct Declaration<'t> {
    pub node: Node<'t>,
    pub name: Node<'t>,
    /// The index of the declaration that it is nested in.
    pub outer: Option<usize>,
}

/// The tokens of `node`, without comments and annotations.
pub fn leaves(node: Node<'_>) -> Vec<Node<'_>> {
    let mut leaves = Vec::new();
    let mut cursor = node.walk();
    loop {
        let node = cursor.node();
        let is_aside = node.kind().ends_with("_comment") || node.kind().ends_with("annotation");
        if !is_aside && !node.is_missing() {
            if node.kind() != "string_literal" && cursor.goto_first_child() {
                continue;
            }
            leaves.push(node);
        }
        while !cursor.goto_next_sibling() {
            if !cursor.goto_parent() {
                return leaves;
            }
        }
    }
}

/// The text of each token of `nodes`.
pub fn words<'p, 't>(file: &'p Parsed, nodes: impl IntoIterator<Item = Node<'t>>) -> Vec<&'p str> {
    nodes.into_iter().flat_map(leaves).map(|leaf| file.text(leaf)).collect()
}

/// The name in a `package` or `import` line, such as `java.util.List` or `java.awt.*`.
pub fn dotted_name(file: &Parsed, line: Node<'_>) -> String {
    let is_keyword = |word: &&str| matches!(*word, "package" | "import" | "static" | ";");
    words(file, [line]).into_iter().filter(|word| !is_keyword(word)).collect()
}

pub fn package<'t>(file: &'t Parsed) -> Option<Node<'t>> {
    child_of_kind(file.root(), "package_declaration")
}

pub fn imports<'t>(file: &'t Parsed) -> impl Iterator<Item = Node<'t>> {
    children(file.root()).into_iter().filter(|node| node.kind() == "import_declaration")
}

pub fn has_modifier(node: Node<'_>, word: &str) -> bool {
    child_of_kind(node, "modifiers").and_then(|all| child_of_kind(all, word)).is_some()
}

pub fn is_type(node: Node<'_>) -> bool {
    let kind = node.kind().strip_suffix("_declaration");
    matches!(kind, Some("class" | "interface" | "enum" | "record" | "annotation_type"))
}

/// What stands between a type's braces.
pub fn contents(declaration: Node<'_>) -> Vec<Node<'_>> {
    let body = declaration.child_by_field_name("body");
    let body = body.map(|body| child_of_kind(body, "enum_body_declarations").unwrap_or(body));
    body.map(children).unwrap_or_default()
}

/// The declarations of a file, in the order in which they begin.
pub fn declarations<'t>(file: &'t Parsed) -> Vec<Declaration<'t>> {
    let mut found = Vec::new();
    let mut pending = Vec::from_iter(children(file.root()).into_iter().rev().map(|it| (None, it)));
    while let Some((outer, node)) = pending.pop() {
        if is_type(node)
            && let Some(name) = node.child_by_field_name("name").filter(|it| !it.is_missing())
        {
            pending.extend(contents(node).into_iter().rev().map(|it| (Some(found.len()), it)));
            found.push(Declaration { node, name, outer });
        }
    }
    found
}

/// The name after each `class`, `interface` or `enum`, even in a method or behind a syntax error.
pub fn type_names<'t>(file: &Parsed, tokens: &[Node<'t>]) -> Vec<Node<'t>> {
    let declares = |pair: &&[Node<'_>]| {
        matches!(file.text(pair[0]), "class" | "interface" | "enum")
            && pair[1].kind().ends_with("identifier")
    };
    tokens.windows(2).filter(declares).map(|pair| pair[1]).collect()
}

/// The file name for each type of a file, and whether that type is public and outermost.
pub fn class_files(source: &File) -> Vec<(String, bool)> {
    let Some(file) = GRAMMAR.parse(source) else { return Vec::new() };
    let is_public = |it: &Declaration| it.outer.is_none() && has_modifier(it.node, "public");
    let mut names = Vec::from_iter(declarations(&file).iter().map(|it| (it.name, is_public(it))));
    if file.root().has_error() {
        names.extend(type_names(&file, &leaves(file.root())).into_iter().map(|it| (it, false)));
    }
    names.iter().map(|(name, public)| (format!("{}.java", file.text(*name)), *public)).collect()
}

/// The classes that `wanted` accepts, as `java` names them: `hw1.Outer$Inner`.
fn binary_names(file: &Parsed, wanted: impl Fn(&Declaration) -> bool) -> Vec<String> {
    let prefix = package(file).map_or_else(String::new, |line| dotted_name(file, line) + ".");
    let all = declarations(file);
    let name = |class: &Declaration| {
        let outward = std::iter::successors(Some(class), |it| Some(&all[it.outer?]));
        let mut names: Vec<&str> = outward.map(|it| file.text(it.name)).collect();
        names.reverse();
        format!("{prefix}{}", names.join("$"))
    };
    all.iter().filter(|class| wanted(class)).map(name).collect()
}

/// The types at the top of a file, with their package.
pub fn outermost_classes(source: &File) -> Vec<String> {
    GRAMMAR.parse(source).map_or_else(Vec::new, |file| binary_names(&file, |it| it.outer.is_none()))
}

/// The classes of a file from which a program can start.
pub fn main_classes(source: &File) -> Vec<String> {
    let Some(file) = GRAMMAR.parse(source) else {
        // It is too large to parse.
        return Vec::from_iter(
            source.text().contains("void main").then(|| source.path.stem().into()),
        );
    };
    let is_main = |node: &Node<'_>| {
        let parameters = file.field(*node, "parameters");
        let takes_strings = parameters.contains("String") && parameters.contains(['[', '.']);
        (node.kind(), file.field(*node, "name")) == ("method_declaration", "main")
            && (takes_strings || parameters == "()")
    };
    let mut classes = binary_names(&file, |class| contents(class.node).iter().any(is_main));
    // Since Java 25 a file can be a class of its own, with methods at the top.
    if children(file.root()).iter().any(is_main) {
        classes.push(source.path.stem().to_owned());
    }
    // Messages list them from the end of the file.
    classes.reverse();
    classes
}
