//! Writing tokens in the plain C that the grammar parses without error.
//!
//! The grammar lacks implicit `int` and much of GNU C, and it reserves names such as `TRUE` and
//! `bool`. The rules need only the shape of the code, and take names from the tokens.

use super::preprocessed::Token;
use crate::lang::lexer::Kind;

const STRUCTURAL: &str = "break case continue default do else enum for goto if return sizeof \
    struct switch typedef union while";
pub const BASIC_TYPES: &str = "char double float int long short signed unsigned void _Bool _Complex \
    __complex__ __signed__ __signed __int128 _Float16 _Float32 _Float64 _Float128";
const MODIFIERS: &str = "auto const extern inline register restrict static volatile _Atomic \
    _Noreturn _Nonnull _Nullable _Thread_local __const __const__ __inline __inline__ __restrict \
    __restrict__ __thread __volatile __volatile__";

pub fn is_among(words: &str, word: &str) -> bool {
    words.split(' ').any(|known| known == word)
}

/// Whether `word` is a qualifier, a storage class or a function specifier.
pub fn is_modifier(word: &str) -> bool {
    is_among(MODIFIERS, word)
}

/// One spelling for each token; those that are left out are empty.
pub fn respelled<'a>(tokens: &[Token<'a>]) -> Vec<&'a str> {
    let text = |at: usize| tokens.get(at).map_or("", |token| token.text);
    let closers = closers(tokens);
    let mut spellings = vec![""; tokens.len()];
    let (mut at, mut previous) = (0, "");
    // The last token of the outermost bracket, and whether that bracket is a function's body.
    let (mut nested_until, mut after_body) = (0, false);
    while let Some(token) = tokens.get(at) {
        let outermost = at == 0 || at > nested_until;
        let starts_item =
            outermost && (matches!(previous, "" | ";") || previous == "}" && after_body);
        let group_end = (text(at + 1) == "(").then(|| closers[at + 1]);
        let (spelling, last) = match (token.text, group_end) {
            ("__attribute__" | "__attribute" | "_Alignas" | "_Static_assert", Some(end)) => {
                ("", end)
            }
            ("[", _) if text(at + 1) == "[" => ("", closers[at]),
            ("typeof" | "__typeof" | "__typeof__" | "_Atomic", Some(end)) => ("int", end),
            // These take types among their arguments.
            (
                "_Generic"
                | "_Alignof"
                | "__alignof"
                | "__alignof__"
                | "__builtin_va_arg"
                | "__builtin_offsetof"
                | "__builtin_types_compatible_p",
                Some(end),
            ) => ("0", end),
            ("asm" | "__asm" | "__asm__", _) => {
                let is_qualifier = |at| is_modifier(text(at)) || text(at) == "goto";
                let open = (at + 1..at + 5).find(|&at| !is_qualifier(at));
                open.filter(|&at| text(at) == "(").map_or(("x", at), |open| ("", closers[open]))
            }
            ("__extension__" | "__real__" | "__imag__", _) => ("", at),
            // The grammar has no old-style definition that returns a pointer.
            ("*", _) if outermost && previous == "int" => ("", at),
            ("goto", _) if text(at + 1) == "*" => ("", at),
            // A case range, a label that ends a block, and a bit-field without a name.
            ("...", _) if previous != "," => ("+", at),
            (":", _) if text(at + 1) == "}" => (":;", at),
            (":", _) if previous == "int" => ("x:", at),
            (word, _) if is_modifier(word) => ("", at),
            (word, _) if is_among(BASIC_TYPES, word) => {
                (if previous == "int" { "" } else { "int" }, at)
            }
            (word, _) if token.kind == Kind::Symbol || is_among(STRUCTURAL, word) => (word, at),
            _ if token.kind == Kind::String && previous == "0" => ("", at),
            _ if token.kind != Kind::Word => ("0", at),
            // A function with no type, unless this is a type before a declarator in parentheses.
            (_, Some(end))
                if starts_item
                    && text(at + 2) != "*"
                    && !matches!(text(end + 1), "(" | "[" | "=") =>
            {
                ("int x", at)
            }
            _ => ("x", at),
        };
        if outermost && matches!(spelling, "(" | "{" | "[") {
            (nested_until, after_body) = (closers[at], matches!(previous, ")" | ";"));
        }
        spellings[at] = spelling;
        previous = if spelling.is_empty() { previous } else { spelling };
        at = last + 1;
    }
    spellings
}

/// For each opening bracket, the index of the token that closes it. Other tokens have their own.
pub fn closers(tokens: &[Token<'_>]) -> Vec<usize> {
    let mut closers: Vec<usize> = (0..tokens.len()).collect();
    let mut open = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        match token.text {
            "(" | "[" | "{" => open.push(at),
            ")" | "]" | "}" => closers[open.pop().unwrap_or(at)] = at,
            _ => {}
        }
    }
    closers
}
