//! The signature of a field, method or constructor, whether asked for or declared.

use derive_more::Display;
use regex::regex;

const PRIMITIVES: [&str; 9] =
    ["void", "boolean", "byte", "char", "short", "int", "long", "float", "double"];

/// Who may use a member, from the fewest to the most.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Visibility {
    Private,
    #[default]
    Package,
    Protected,
    Public,
}

/// The modifiers that a suite can ask for.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Modifiers {
    pub visibility: Visibility,
    pub is_static: bool,
    pub is_final: bool,
    pub is_abstract: bool,
}

impl Modifiers {
    /// Says whether `word` is a modifier that is kept.
    pub fn add(&mut self, word: &str) -> bool {
        match word {
            "private" => self.visibility = Visibility::Private,
            "protected" => self.visibility = Visibility::Protected,
            "public" => self.visibility = Visibility::Public,
            "static" => self.is_static = true,
            "final" => self.is_final = true,
            "abstract" => self.is_abstract = true,
            _ => return false,
        }
        true
    }

    /// The words that `wanted` has and these lack.
    pub fn lacking(self, wanted: Self) -> Vec<&'static str> {
        let visibility =
            if wanted.visibility == Visibility::Public { "public" } else { "protected" };
        [
            (self.visibility < wanted.visibility, visibility),
            (wanted.is_abstract && !self.is_abstract, "abstract"),
            (wanted.is_static && !self.is_static, "static"),
            (wanted.is_final && !self.is_final, "final"),
        ]
        .into_iter()
        .filter_map(|(lacks, word)| lacks.then_some(word))
        .collect()
    }
}

/// A type without its package and type arguments. Varargs count as an array.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Display)]
#[display("{simple}{}", "[]".repeat(*dimensions))]
pub(super) struct TypeName {
    pub simple: String,
    pub dimensions: usize,
    /// Whether it is a type parameter such as `T`, which can stand for any class.
    pub is_variable: bool,
}

impl TypeName {
    pub fn of(tokens: &[&str]) -> Self {
        let mut name = Self::default();
        for token in outside_type_arguments(tokens) {
            match token {
                "[" | "..." => name.dimensions += 1,
                "]" | "." => {}
                word => word.clone_into(&mut name.simple),
            }
        }
        name
    }

    pub fn is_primitive(&self) -> bool {
        self.dimensions == 0 && PRIMITIVES.contains(&self.simple.as_str())
    }

    pub fn fits(&self, other: &Self) -> bool {
        let stands_for = |variable: &Self, other: &Self| {
            variable.is_variable && !other.is_primitive() && variable.dimensions <= other.dimensions
        };
        (self.simple == other.simple && self.dimensions == other.dimensions)
            || stands_for(self, other)
            || stands_for(other, self)
    }
}

pub(super) fn outside_type_arguments<'a>(tokens: &[&'a str]) -> Vec<&'a str> {
    let mut depth = 0_isize;
    let is_outside = |token: &&str| {
        depth += isize::from(*token == "<") - isize::from(*token == ">");
        depth == 0 && *token != ">"
    };
    tokens.iter().copied().filter(is_outside).collect()
}

/// A field, method or constructor.
#[derive(Clone, Debug)]
pub struct Member {
    pub(super) modifiers: Modifiers,
    /// A field's type or a method's result. A constructor has none.
    pub(super) result: Option<TypeName>,
    pub(super) name: String,
    /// A field has no list of parameters.
    pub(super) parameters: Option<Vec<TypeName>>,
}

impl Member {
    /// Reads a member as Java declares it. Parameters need no names.
    pub fn parse(text: &str) -> Result<Self, String> {
        Self::from_tokens(&tokens(text)).ok_or_else(|| {
            format!(
                "{text:?} is not a Java member; write a field as \"protected int size\", a method \
                 as \"void resize(int)\" or a constructor as \"Box(int, int)\""
            )
        })
    }

    fn from_tokens(tokens: &[&str]) -> Option<Self> {
        let count = |wanted: &str| tokens.iter().filter(|token| **token == wanted).count();
        if count("<") != count(">") {
            return None;
        }
        let tokens = outside_type_arguments(tokens.strip_suffix(&[";"]).unwrap_or(tokens));
        // With no visibility stated, any will do.
        let mut modifiers = Modifiers { visibility: Visibility::Private, ..Modifiers::default() };
        let stated = tokens.iter().take_while(|word| modifiers.add(word)).count();
        let mut parts = tokens[stated..].splitn(2, |token| *token == "(");
        let head = parts.next()?;
        let parameters = match parts.next() {
            Some(rest) => Some(parameters(rest)?),
            None => None,
        };
        let (result, name) = match head {
            [name] if parameters.is_some() && is_word(name) => (None, *name),
            _ => variable(head).and_then(|(result, name)| Some((Some(result), name?)))?,
        };
        Some(Self { modifiers, result, name: name.to_owned(), parameters })
    }

    pub(super) fn is_field(&self) -> bool {
        self.parameters.is_none()
    }

    pub(super) fn is_constructor(&self) -> bool {
        self.result.is_none()
    }

    /// Whether the two are both fields, or take the same parameters.
    pub(super) fn takes_the_same(&self, other: &Self) -> bool {
        match (&self.parameters, &other.parameters) {
            (Some(these), Some(those)) => {
                these.len() == those.len() && these.iter().zip(those).all(|(a, b)| a.fits(b))
            }
            (these, those) => these.is_none() && those.is_none(),
        }
    }

    /// Whether one would override or hide the other.
    pub(super) fn clashes_with(&self, other: &Self) -> bool {
        self.name == other.name && self.takes_the_same(other)
    }

    /// The name with any parameters, such as `grid` or `resize(int)`.
    pub(super) fn title(&self) -> String {
        let Some(parameters) = &self.parameters else { return self.name.clone() };
        let parameters: Vec<String> = parameters.iter().map(TypeName::to_string).collect();
        format!("{}({})", self.name, parameters.join(", "))
    }

    /// The title after its type, such as `BlockGrid grid` or `void resize(int)`.
    pub(super) fn typed_title(&self) -> String {
        let title = self.title();
        self.result.iter().fold(title, |title, result| format!("{result} {title}"))
    }
}

/// Leaves out annotations.
fn tokens(text: &str) -> Vec<&str> {
    let token = regex!(r"@[\w.]+(\([^)]*\))?|[\w$]+|\.\.\.|\S");
    let tokens = token.find_iter(text).map(|token| token.as_str());
    tokens.filter(|it| *it == "@" || !it.starts_with('@')).collect()
}

fn is_word(token: &str) -> bool {
    token.starts_with(|first: char| first.is_alphabetic() || matches!(first, '_' | '$'))
        && !Modifiers::default().add(token)
}

/// Reads what follows the opening parenthesis.
fn parameters(tokens: &[&str]) -> Option<Vec<TypeName>> {
    let list = tokens.split(|token| *token == "throws").next()?.strip_suffix(&[")"])?;
    if list.is_empty() {
        return Some(Vec::new());
    }
    list.split(|token| *token == ",")
        .map(|one| Some(variable(one.strip_prefix(&["final"]).unwrap_or(one))?.0))
        .collect()
}

/// A type, and perhaps a name.
fn variable<'a>(tokens: &[&'a str]) -> Option<(TypeName, Option<&'a str>)> {
    let (first, mut rest) = tokens.split_first().filter(|(first, _)| is_word(first))?;
    let mut type_name = TypeName::of(&[first]);
    let mut name = None;
    loop {
        rest = match rest {
            [] => return Some((type_name, name)),
            [".", word, rest @ ..] if is_word(word) && name.is_none() => {
                (*word).clone_into(&mut type_name.simple);
                rest
            }
            ["[", "]", rest @ ..] | ["...", rest @ ..] => {
                type_name.dimensions += 1;
                rest
            }
            [word, rest @ ..] if is_word(word) && name.is_none() => {
                name = Some(*word);
                rest
            }
            _ => return None,
        };
    }
}
