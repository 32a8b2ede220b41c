//! One syntax tree for C, C++, Java and Python, so that a rule is written once for all four.

use std::ops::Range;

use crate::lang::syntax::Grammar;
use crate::lang::{self, Language};
use crate::model::File;

/// The rules recurse, so a deeper file is not read.
const MOST_DEPTH: usize = 200;
const MOST_IN_A_VALUE: usize = 250;
const TABLES: [&str; 7] = [
    "initializer_list",
    "array_initializer",
    "list",
    "tuple",
    "set",
    "dictionary",
    "concatenated_string",
];
/// A macro's body is parsed after one of these.
const VALUE_FRAME: &str = "void f(){return ";
const STATEMENTS_FRAME: &str = "void f(){";

/// A language that can be edited.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    C,
    Cpp,
    Java,
    Python,
}

impl Syntax {
    pub fn of(language: &Language) -> Option<Self> {
        let all =
            [("c", Self::C), ("cpp", Self::Cpp), ("java", Self::Java), ("python", Self::Python)];
        all.into_iter().find(|(id, _)| *id == language.id).map(|(_, syntax)| syntax)
    }

    pub fn is_c_family(self) -> bool {
        matches!(self, Self::C | Self::Cpp)
    }
}

/// What a node is, whatever its grammar calls it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Function,
    Macro,
    Block,
    If,
    Else,
    While,
    Do,
    For,
    ForEach,
    Switch,
    Case,
    Return,
    Break,
    Continue,
    /// An expression that stands as a statement.
    Simple,
    Declaration,
    Parameter,
    Binary,
    Unary,
    Update,
    Assign,
    Ternary,
    Call,
    Index,
    Field,
    Brackets,
    Name,
    Number,
    Text,
    Character,
    Truth,
    /// A keyword, an operator or punctuation.
    Token,
    Other,
}

impl Kind {
    fn of(node: tree_sitter::Node<'_>) -> Self {
        match node.kind() {
            _ if !node.is_named() => Self::Token,
            "function_definition" | "method_declaration" | "constructor_declaration" => {
                Self::Function
            }
            "preproc_def" | "preproc_function_def" => Self::Macro,
            "compound_statement" | "block" | "constructor_body" => Self::Block,
            "if_statement" | "elif_clause" => Self::If,
            "else_clause" => Self::Else,
            "while_statement" => Self::While,
            "do_statement" => Self::Do,
            "for_statement" if node.child_by_field_name("right").is_none() => Self::For,
            "for_statement" | "enhanced_for_statement" | "for_range_loop" => Self::ForEach,
            "switch_statement" | "switch_expression" => Self::Switch,
            "case_statement" | "switch_block_statement_group" => Self::Case,
            "return_statement" => Self::Return,
            "break_statement" => Self::Break,
            "continue_statement" => Self::Continue,
            "expression_statement" | "pass_statement" => Self::Simple,
            "declaration" | "local_variable_declaration" | "field_declaration" => Self::Declaration,
            "parameter_declaration" | "optional_parameter_declaration" | "formal_parameter" => {
                Self::Parameter
            }
            "binary_expression"
            | "binary_operator"
            | "boolean_operator"
            | "comparison_operator" => Self::Binary,
            "unary_expression" | "unary_operator" | "not_operator" | "pointer_expression" => {
                Self::Unary
            }
            "update_expression" => Self::Update,
            "assignment_expression" | "assignment" | "augmented_assignment" => Self::Assign,
            "conditional_expression" | "ternary_expression" => Self::Ternary,
            "call_expression" | "call" | "method_invocation" | "object_creation_expression" => {
                Self::Call
            }
            "subscript_expression" | "subscript" | "array_access" => Self::Index,
            "field_expression" | "attribute" | "field_access" => Self::Field,
            "parenthesized_expression" | "condition_clause" => Self::Brackets,
            "identifier" | "field_identifier" => Self::Name,
            "number_literal"
            | "integer"
            | "float"
            | "decimal_integer_literal"
            | "decimal_floating_point_literal" => Self::Number,
            "string_literal" | "string" => Self::Text,
            "char_literal" | "character_literal" => Self::Character,
            "true" | "false" => Self::Truth,
            _ => Self::Other,
        }
    }
}

/// The kinds of loop.
pub const LOOPS: &[Kind] = &[Kind::While, Kind::Do, Kind::For, Kind::ForEach];

struct Item {
    kind: Kind,
    raw: String,
    field: String,
    range: Range<usize>,
    parent: Option<usize>,
    children: Vec<usize>,
    /// Its descendants lie between it and this index.
    end: usize,
}

/// One of the student's files, parsed. Comments are left out, and macros have their bodies.
pub struct Source {
    /// Its index among the program's files.
    pub index: usize,
    pub text: String,
    pub syntax: Syntax,
    items: Vec<Item>,
}

impl Source {
    /// Gives `None` for a file that is not code of `language`, or that cannot be read.
    pub fn parse(index: usize, file: &File, language: &'static Language) -> Option<Self> {
        let own = lang::of(&file.path).filter(|it| language.also_builds == Some(it.id));
        let language = match own {
            _ if language.is_source(&file.path) || language.is_header(&file.path) => language,
            own => own?,
        };
        let (grammar, _) = language.rules.grammar?;
        let (text, syntax) = (String::from_utf8(file.bytes.clone()).ok()?, Syntax::of(language)?);
        let parsed = grammar.parse(file)?;
        let mut source = Self { index, text, syntax, items: Vec::new() };
        source.add(grammar, parsed.root(), ("", None), (0, 0..file.bytes.len()), 0)?;
        Some(source)
    }

    /// Adds `node` and all below it. Its bytes are moved by `shift`, and kept within `bounds`.
    fn add(
        &mut self,
        grammar: Grammar,
        node: tree_sitter::Node<'_>,
        (field, parent): (&str, Option<usize>),
        (shift, bounds): (isize, Range<usize>),
        depth: usize,
    ) -> Option<()> {
        let placed = |at: usize| at.saturating_add_signed(shift).clamp(bounds.start, bounds.end);
        let (id, range) = (self.items.len(), placed(node.start_byte())..placed(node.end_byte()));
        let mut kind = Kind::of(node);
        // Nothing is edited where the parser had to guess, or in a table or another huge expression.
        let is_a_value = matches!(kind, Kind::Binary | Kind::Call | Kind::Ternary)
            || TABLES.contains(&node.kind());
        let is_unread = (is_a_value && node.descendant_count() > MOST_IN_A_VALUE)
            || node.is_error()
            || (kind == Kind::Function && node.has_error());
        if is_unread {
            kind = Kind::Other;
        }
        let field = match field {
            "consequence" => "body",
            "init" => "initializer",
            other => other,
        };
        let (raw, field, children) = (node.kind().to_owned(), field.to_owned(), Vec::new());
        self.items.push(Item { kind, raw, field, range, parent, children, end: id + 1 });
        parent.iter().for_each(|parent| self.items[*parent].children.push(id));
        let mut cursor = node.walk();
        let mut has_child = !is_unread && cursor.goto_first_child();
        while has_child {
            let (child, field) = (cursor.node(), cursor.field_name().unwrap_or_default());
            if depth > MOST_DEPTH {
                return None;
            } else if kind == Kind::Macro && field == "value" {
                self.add_macro_body(grammar, child.byte_range(), id, depth);
            } else if !child.is_extra() || child.is_error() {
                self.add(grammar, child, (field, Some(id)), (shift, bounds.clone()), depth + 1)?;
            }
            has_child = cursor.goto_next_sibling();
        }
        self.items[id].end = self.items.len();
        Some(())
    }

    /// The grammar takes a macro's body for plain text. Most are an expression, or else some statements.
    fn add_macro_body(&mut self, grammar: Grammar, body: Range<usize>, id: usize, depth: usize) {
        let text = self.text[body.clone()].replace("\\\r\n", "   ").replace("\\\n", "  ");
        let parse = |open: &'static str| {
            let tree = grammar.tree(&format!("{open}{text}\n;}}"))?;
            (!tree.root_node().has_error() && !text.contains('#')).then_some((open, tree))
        };
        let as_a_value = if text.contains(';') { None } else { parse(VALUE_FRAME) };
        let Some((open, tree)) = as_a_value.or_else(|| parse(STATEMENTS_FRAME)) else { return };
        let mut parent = tree.root_node().child(0).and_then(|it| it.child_by_field_name("body"));
        if open == VALUE_FRAME {
            parent = parent.and_then(|it| it.named_child(0));
        }
        let is_own = |it: &tree_sitter::Node<'_>| {
            it.is_named() && !it.is_extra() && it.start_byte() < open.len() + text.len()
        };
        let shift = body.start as isize - open.len() as isize;
        for node in
            parent.map(lang::syntax::children).unwrap_or_default().into_iter().filter(is_own)
        {
            self.add(grammar, node, ("value", Some(id)), (shift, body.clone()), depth + 1);
        }
    }

    /// Every node, in the order of the text, parents first.
    pub fn nodes(&self) -> impl DoubleEndedIterator<Item = Node<'_>> {
        (0..self.items.len()).map(|id| Node { source: self, id })
    }
}

/// A place in a tree.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub source: &'a Source,
    id: usize,
}

impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        (self.id, self.source.index) == (other.id, other.source.index)
    }
}

impl<'a> Node<'a> {
    fn item(self) -> &'a Item {
        &self.source.items[self.id]
    }

    fn at(self, id: usize) -> Self {
        Self { id, ..self }
    }

    pub fn kind(self) -> Kind {
        self.item().kind
    }

    pub fn is(self, kinds: &[Kind]) -> bool {
        kinds.contains(&self.kind())
    }

    /// This node, if it is of `kind`.
    pub fn only(self, kind: Kind) -> Option<Self> {
        (self.kind() == kind).then_some(self)
    }

    /// What its own grammar calls it.
    pub fn raw(self) -> &'a str {
        &self.item().raw
    }

    /// Which field of its parent it is.
    pub fn role(self) -> &'a str {
        &self.item().field
    }

    pub fn syntax(self) -> Syntax {
        self.source.syntax
    }

    pub fn is_python(self) -> bool {
        self.syntax() == Syntax::Python
    }

    pub fn range(self) -> Range<usize> {
        self.item().range.clone()
    }

    pub fn start(self) -> usize {
        self.item().range.start
    }

    pub fn end(self) -> usize {
        self.item().range.end
    }

    pub fn text(self) -> &'a str {
        &self.source.text[self.range()]
    }

    pub fn contains(self, other: Self) -> bool {
        self.source.index == other.source.index && (self.id..self.item().end).contains(&other.id)
    }

    pub fn parent(self) -> Option<Self> {
        self.item().parent.map(|id| self.at(id))
    }

    pub fn is_child_of(self, kinds: &[Kind]) -> bool {
        self.parent().is_some_and(|it| it.is(kinds))
    }

    /// Its parent, and so on upward.
    pub fn ancestors(self) -> impl Iterator<Item = Self> {
        std::iter::successors(self.parent(), |it| it.parent())
    }

    /// The nearest of its ancestors that is of one of `kinds`.
    pub fn inside(self, kinds: &[Kind]) -> Option<Self> {
        self.ancestors().find(|it| it.is(kinds))
    }

    pub fn children(self) -> impl DoubleEndedIterator<Item = Self> {
        self.item().children.iter().map(move |id| self.at(*id))
    }

    /// Its children, without keywords and punctuation.
    pub fn parts(self) -> impl DoubleEndedIterator<Item = Self> {
        self.children().filter(|it| it.kind() != Kind::Token)
    }

    /// It and all below it, parents first.
    pub fn descendants(self) -> impl DoubleEndedIterator<Item = Self> {
        (self.id..self.item().end).map(move |id| self.at(id))
    }

    pub fn get(self, role: &str) -> Option<Self> {
        self.children().find(|it| it.role() == role)
    }

    /// The part of its parent that follows it.
    pub fn next(self) -> Option<Self> {
        self.parent()?.parts().find(|it| it.id > self.id)
    }

    pub fn previous(self) -> Option<Self> {
        self.parent()?.parts().rfind(|it| it.id < self.id)
    }

    /// The blanks that begin its first line.
    pub fn indent(self) -> &'a str {
        let line = self.source.text[..self.start()].rsplit('\n').next().unwrap_or_default();
        &line[..line.len() - line.trim_start().len()]
    }

    pub fn starts_a_line(self) -> bool {
        let before = self.source.text[..self.start()].trim_end_matches([' ', '\t']);
        before.is_empty() || before.ends_with('\n')
    }
}
