//! Writing tokens in the plain C++ that the grammar parses without error.

use crate::lang::c::rules::preprocessed::Token;
use crate::lang::c::rules::respell::{BASIC_TYPES, closers, is_among};
use crate::lang::lexer::Kind;

const KEYWORDS: &str = "and auto bitand bitor break case catch class co_await co_return co_yield compl \
    concept const consteval constexpr constinit continue decltype default delete do else enum \
    explicit extern for friend goto if inline mutable namespace new noexcept not not_eq operator \
    or private protected public requires return sizeof static static_assert struct switch template \
    this thread_local throw try typedef typename union using virtual volatile while xor";
const FURTHER_TYPES: &str = "bool wchar_t char8_t char16_t char32_t";

/// One spelling for each token; those that are left out are empty.
pub fn respelled<'a>(tokens: &[Token<'a>]) -> Vec<&'a str> {
    let text = |at: usize| tokens.get(at).map_or("", |token| token.text);
    let closers = closers(tokens);
    let mut spellings = vec![""; tokens.len()];
    let (mut at, mut previous) = (0, "");
    while let Some(token) = tokens.get(at) {
        let (spelling, last) = match (token.text, text(at + 1)) {
            ("__attribute__" | "__attribute" | "alignas", "(") => ("", closers[at + 1]),
            ("[", "[") => ("", closers[at]),
            ("typeof" | "__typeof" | "__typeof__", "(") => ("int", closers[at + 1]),
            // These take types among their arguments.
            (
                "typeid" | "alignof" | "__alignof__" | "__builtin_va_arg" | "__builtin_offsetof",
                "(",
            ) => ("x", closers[at + 1]),
            ("__extension__" | "register" | "__restrict" | "__restrict__", _) => ("", at),
            // The lexer is that of C, which has none of these as one token.
            (":", ":") if text(at + 2) != ":" => ("::", at + 1),
            ("<=", ">") => ("<=>", at + 1),
            ("." | "->", "*") => ("*", at + 1),
            ("(", ")") if previous == "operator" => ("()", at + 1),
            ("[", "]") if previous == "operator" => ("[]", at + 1),
            ("final" | "override", "{" | ";" | ":" | "=" | "final" | "override")
                if matches!(previous, ")" | "const" | "noexcept")
                    || (at > 1
                        && matches!(text(at - 2), "class" | "struct")
                        && text(at + 1) != "=") =>
            {
                ("", at)
            }
            ("and_eq" | "or_eq" | "xor_eq", _) => ("=", at),
            (word, _) if is_among(BASIC_TYPES, word) || is_among(FURTHER_TYPES, word) => {
                (if previous == "int" { "" } else { "int" }, at)
            }
            (word, _) if token.kind == Kind::Symbol || is_among(KEYWORDS, word) => (word, at),
            _ if token.kind == Kind::String => ("\"\"", at),
            _ if token.kind != Kind::Word => ("0", at),
            // A literal's suffix, as in `"text"s`.
            _ if previous == "\"\"" && at > 1 && text(at - 2) != "extern" => ("", at),
            _ => ("x", at),
        };
        spellings[at] = spelling;
        previous = if spelling.is_empty() { previous } else { spelling };
        at = last + 1;
    }
    spellings
}
