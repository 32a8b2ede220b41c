//! Parsing source code within bounds, and walking its tree without recursion.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::ops::ControlFlow;
use std::thread;

use tree_sitter::{Language, Node, ParseOptions, ParseState, Parser, Tree};

use super::trace::Place;
use crate::model::{File, RelPath};

/// An error that spans more lines than this leaves the whole tree in doubt.
const MOST_UNREAD_LINES: usize = 3;

/// A tree-sitter grammar, and the longest text that it is given.
#[derive(Clone, Copy)]
pub struct Grammar {
    pub language: fn() -> Language,
    pub most_bytes: usize,
    /// Writes what the grammar stumbles on in a way that it knows, with every byte in its place.
    pub respell: fn(&str) -> Cow<'_, str>,
}

impl Grammar {
    /// The parser recurses once for each open ambiguity, as in `(a)+(b)+...`, where any term could
    /// be a cast. Its stack therefore grows with the text.
    pub fn tree(self, text: &str) -> Option<Tree> {
        if text.len() > self.most_bytes {
            return None;
        }
        let parser = thread::Builder::new().stack_size((1 << 20) + 256 * text.len());
        let parse = || tree_in_steps(&(self.language)(), text);
        thread::scope(|scope| parser.spawn_scoped(scope, parse).ok()?.join().ok()?)
    }

    pub fn parse(self, file: &File) -> Option<Parsed<'_>> {
        let source = file.text();
        let mut tree = self.tree(&source)?;
        if tree.root_node().has_error()
            && let Cow::Owned(respelled) = (self.respell)(&source)
        {
            tree = self.tree(&respelled)?;
        }
        Some(Parsed { file, tree, source })
    }

    /// Leaves out, with a doubt, each file with a syntax error, since its tree is only a guess.
    pub fn parse_whole<'a>(
        self,
        files: &[&'a File],
        doubt: &mut Option<String>,
    ) -> Vec<Parsed<'a>> {
        let whole = |file: &&'a File| {
            let parsed = self.parse(file).filter(|it| first_error(it.root()).is_none());
            if parsed.is_none() {
                doubt.get_or_insert_with(|| unreadable(file));
            }
            parsed
        };
        files.iter().filter_map(whole).collect()
    }
}

/// The doubt about a file that the rules cannot search.
pub fn unreadable(file: &File) -> String {
    format!("{} has code that the source rules cannot read.", file.path)
}

/// The lines that a grammar could not read, in files of which it read the rest.
#[derive(Default)]
pub struct Unread {
    lines: HashMap<RelPath, HashSet<usize>>,
    words: HashSet<String>,
}

impl Unread {
    /// Takes note of a file's errors, and says whether its tree can be trusted apart from them.
    pub fn confines_errors_of(&mut self, parsed: &Parsed<'_>) -> bool {
        let (mut pending, mut rows) = (vec![parsed.root()], HashSet::new());
        while let Some(node) = pending.pop() {
            let inner = Vec::from_iter(children(node).into_iter().filter(Node::has_error));
            if node.is_error() || (node.has_error() && inner.is_empty()) {
                rows.extend(line(node)..=node.end_position().row + 1);
                if node.end_position().row - node.start_position().row >= MOST_UNREAD_LINES {
                    return false;
                }
            } else {
                pending.extend(inner);
            }
        }
        for (text, _) in parsed.source.lines().zip(1..).filter(|(_, row)| rows.contains(row)) {
            // A long string or comment that was not seen to begin would pass for code.
            if ["\"\"\"", "'''", "/*"].iter().any(|mark| text.contains(mark)) {
                return false;
            }
            self.words
                .extend(text.split(|c: char| !c.is_alphanumeric() && c != '_').map(str::to_owned));
        }
        self.lines.extend((!rows.is_empty()).then(|| (parsed.file.path.clone(), rows)));
        true
    }

    pub fn is_in(&self, file: &RelPath) -> bool {
        self.lines.contains_key(file)
    }

    pub fn holds(&self, place: &Place) -> bool {
        self.lines.get(&place.file).is_some_and(|lines| lines.contains(&place.line))
    }

    /// Whether any part of a dotted name stands in one of the lines.
    pub fn mentions(&self, name: &str) -> bool {
        name.split('.').any(|part| !part.is_empty() && self.words.contains(part))
    }
}

/// A source file with its syntax tree.
pub struct Parsed<'a> {
    pub file: &'a File,
    pub source: Cow<'a, str>,
    tree: Tree,
}

impl Parsed<'_> {
    pub fn root(&self) -> Node<'_> {
        self.tree.root_node()
    }

    pub fn text(&self, node: Node<'_>) -> &str {
        self.source.get(node.byte_range()).unwrap_or_default()
    }

    /// The text of one of `node`'s fields, or nothing if it lacks that field.
    pub fn field(&self, node: Node<'_>, name: &str) -> &str {
        node.child_by_field_name(name).map_or("", |child| self.text(child))
    }

    pub fn place(&self, node: Node<'_>) -> Place {
        Place { file: self.file.path.clone(), line: line(node) }
    }
}

/// Counts steps, not seconds, so that a busy machine gives the same answer.
fn tree_in_steps(grammar: &Language, text: &str) -> Option<Tree> {
    let mut parser = Parser::new();
    parser.set_language(grammar).ok()?;
    let mut allowance = 0..1000 + text.len();
    let mut spend = |_: &ParseState| {
        allowance.next().map_or(ControlFlow::Break(()), |_| ControlFlow::Continue(()))
    };
    let options = ParseOptions::new().progress_callback(&mut spend);
    let mut read = |at: usize, _| text.as_bytes().get(at..).unwrap_or_default();
    parser.parse_with_options(&mut read, None, Some(options))
}

pub fn children(node: Node<'_>) -> Vec<Node<'_>> {
    node.children(&mut node.walk()).collect()
}

/// A named node, and what a walk knows of its place.
#[derive(Clone, Copy)]
pub struct Visit<'t> {
    pub node: Node<'t>,
    pub field: &'t str,
    pub parent_kind: &'t str,
    /// The index of the nearest visit above it whose kind is one of the scopes.
    pub scope: Option<usize>,
}

/// The named nodes from `root` down, parents first.
pub fn descendants<'t>(root: Node<'t>, scopes: &[&str]) -> Vec<Visit<'t>> {
    let mut visits = Vec::new();
    let mut pending = vec![Visit { node: root, field: "", parent_kind: "", scope: None }];
    let mut cursor = root.walk();
    while let Some(visit) = pending.pop() {
        let parent_kind = visit.node.kind();
        let scope = scopes.contains(&parent_kind).then_some(visits.len()).or(visit.scope);
        visits.push(visit);
        cursor.reset(visit.node);
        let first_added = pending.len();
        let mut has_child = cursor.goto_first_child();
        while has_child {
            let (node, field) = (cursor.node(), cursor.field_name().unwrap_or_default());
            pending.extend(node.is_named().then_some(Visit { node, field, parent_kind, scope }));
            has_child = cursor.goto_next_sibling();
        }
        pending[first_added..].reverse();
    }
    visits
}

pub fn child_of_kind<'t>(node: Node<'t>, kind: &str) -> Option<Node<'t>> {
    node.children(&mut node.walk()).find(|child| child.kind() == kind)
}

pub fn line(node: Node<'_>) -> usize {
    node.start_position().row + 1
}

/// The byte from which the tree is the parser's guess.
pub fn first_error(mut node: Node<'_>) -> Option<usize> {
    while !node.is_error()
        && let Some(child) = children(node).into_iter().find(Node::has_error)
    {
        node = child;
    }
    node.has_error().then(|| node.start_byte())
}
