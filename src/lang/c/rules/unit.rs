//! A translation unit's syntax tree, as a flat list that can be read without recursion.

use std::sync::LazyLock;

use tree_sitter::{Language, Node};

use super::cpp;
use super::preprocessed::Token;
use super::respell::respelled;
use crate::lang::code::Inspection;
use crate::lang::syntax::Grammar;
use crate::lang::trace::Place;

/// The limit is about a million tokens. Macros can make more than that from a few lines.
pub const GRAMMAR: Grammar = Grammar {
    language: || tree_sitter_c::LANGUAGE.into(),
    most_bytes: 2 << 20,
    respell: |text| text.into(),
};
static C_NAMES: LazyLock<Language> = LazyLock::new(GRAMMAR.language);
static CPP_NAMES: LazyLock<Language> = LazyLock::new(cpp::GRAMMAR.language);

/// The student's tokens of one translation unit, and the tree over them.
pub struct Unit<'a> {
    pub tokens: Vec<Token<'a>>,
    pub is_cpp: bool,
    /// For each token, whether it stands between braces.
    pub in_braces: Vec<bool>,
    /// The named nodes of each top-level item that parsed without error, parents first.
    pub parts: Vec<Part>,
    /// For each token, the innermost part that holds it, unless the tree does not explain it.
    pub owners: Vec<Option<usize>>,
}

/// One node of the tree.
pub struct Part {
    pub kind: &'static str,
    /// The role that it has in its parent, such as `body`.
    pub field: &'static str,
    pub parent: Option<usize>,
    pub children: Vec<usize>,
    /// The indices of its first and last tokens.
    pub first: usize,
    pub last: usize,
}

impl<'a> Unit<'a> {
    pub fn parse(tokens: Vec<Token<'a>>, is_cpp: bool) -> Self {
        let (grammar, spellings) = if is_cpp {
            (cpp::GRAMMAR, cpp::respelled(&tokens))
        } else {
            (GRAMMAR, respelled(&tokens))
        };
        let mut text = String::new();
        let mut token_at_byte = Vec::new();
        for (index, spelling) in spellings.into_iter().enumerate() {
            if !spelling.is_empty() {
                text.extend([spelling, "\n"]);
                token_at_byte.resize(text.len(), index);
            }
        }
        let in_braces = tokens.iter().scan(0, |depth, token| {
            let before = *depth;
            *depth += isize::from(token.text == "{") - isize::from(token.text == "}");
            Some(before > 0)
        });
        let (in_braces, owners) = (in_braces.collect(), vec![None; tokens.len()]);
        let mut unit = Self { tokens, is_cpp, in_braces, parts: Vec::new(), owners };
        if let Some(tree) = grammar.tree(&text) {
            for item in tree.root_node().children(&mut tree.walk()) {
                // Recovery from an error can leave pieces of a function at the top level.
                let first = token_at_byte.get(item.start_byte());
                let is_whole = first.is_some_and(|&first| !unit.in_braces[first]);
                if is_whole && !item.has_error() && item.kind() != "compound_statement" {
                    unit.add_item(item, &token_at_byte);
                }
            }
        }
        unit
    }

    fn add_item(&mut self, item: Node<'_>, token_at_byte: &[usize]) {
        let names: &'static Language = if self.is_cpp { &CPP_NAMES } else { &C_NAMES };
        let mut cursor = item.walk();
        let mut ancestors: Vec<usize> = Vec::new();
        loop {
            let node = cursor.node();
            let index = self.parts.len();
            let mut owner = ancestors.last().copied();
            let bytes = token_at_byte.get(node.byte_range()).unwrap_or_default();
            if let (Some(&first), Some(&last)) = (bytes.first(), bytes.last()) {
                if node.is_named() {
                    let kind = names.node_kind_for_id(node.kind_id()).unwrap_or_default();
                    let field = cursor.field_id().and_then(|id| names.field_name_for_id(id.get()));
                    let field = field.unwrap_or_default();
                    let parent = owner.replace(index);
                    let children = Vec::new();
                    self.parts.push(Part { kind, field, parent, children, first, last });
                    parent.inspect(|&parent| self.parts[parent].children.push(index));
                }
                self.owners[first] = owner;
                if node.is_named() && cursor.goto_first_child() {
                    ancestors.push(index);
                    continue;
                }
            }
            while !cursor.goto_next_sibling() {
                if ancestors.pop().is_none() {
                    return;
                }
                cursor.goto_parent();
            }
        }
    }

    /// The indices of the tokens spelled `text` that the student is answerable for.
    pub fn written(&self, text: &str) -> impl Iterator<Item = usize> {
        let is_match = move |token: &Token<'_>| token.text == text && !token.from_library;
        (0..self.tokens.len()).filter(move |&at| is_match(&self.tokens[at]))
    }

    pub fn parts_of_kind(&self, kind: &str) -> impl Iterator<Item = usize> {
        (0..self.parts.len()).filter(move |&part| self.parts[part].kind == kind)
    }

    pub fn child(&self, part: usize, field: &str) -> Option<usize> {
        self.parts[part].children.iter().copied().find(|&child| self.parts[child].field == field)
    }

    pub fn parent_kind(&self, part: &Part) -> &'static str {
        part.parent.map_or("", |parent| self.parts[parent].kind)
    }

    /// For each part, the nearest of itself and its ancestors that is `wanted`.
    pub fn nearest(&self, wanted: impl Fn(&Part) -> bool) -> Vec<Option<usize>> {
        let mut nearest = Vec::with_capacity(self.parts.len());
        for (index, part) in self.parts.iter().enumerate() {
            let above = part.parent.and_then(|up| nearest[up]);
            nearest.push(if wanted(part) { Some(index) } else { above });
        }
        nearest
    }

    /// The token that names what a definition or a declarator declares.
    pub fn declared_name(&self, mut part: usize) -> Option<usize> {
        while let Some(&first_child) = self.parts[part].children.first() {
            part =
                self.child(part, "declarator").or(self.child(part, "name")).unwrap_or(first_child);
        }
        self.parts[part].kind.ends_with("identifier").then_some(self.parts[part].first)
    }

    /// The declarator that holds the name and the parameters of a function's definition.
    pub fn heading(&self, definition: usize) -> Option<usize> {
        let inner =
            |it: &usize| self.child(*it, "declarator").or(self.parts[*it].children.last().copied());
        std::iter::successors(self.child(definition, "declarator"), inner)
            .find(|it| self.parts[*it].kind == "function_declarator")
    }

    pub fn place(&self, token: usize) -> Place {
        Place { file: self.tokens[token].file.clone(), line: self.tokens[token].line }
    }

    pub fn report(&self, token: usize, message: impl Into<String>, found: &mut Inspection) {
        found.report(self.tokens[token].file, self.tokens[token].line, message);
    }

    /// Raises a doubt if the tree leaves any of `tokens` unexplained, and says whether it did.
    pub fn doubt_unread(
        &self,
        tokens: impl IntoIterator<Item = usize>,
        found: &mut Inspection,
    ) -> bool {
        let Some(unread) = tokens.into_iter().find(|&at| self.owners[at].is_none()) else {
            return false;
        };
        let Token { file, line, .. } = self.tokens[unread];
        let language = if self.is_cpp { "C++" } else { "C" };
        found.doubt.get_or_insert_with(|| {
            format!(
                "The code around line {line} of {file} uses {language} that this check cannot read."
            )
        });
        true
    }
}
