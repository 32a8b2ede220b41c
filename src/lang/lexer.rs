//! Cuts text in C, or in a language that looks like it, into tokens.

use regex::regex;

/// What sort of token a lexeme is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// An identifier or a keyword.
    Word,
    /// A number or a character.
    Constant,
    String,
    Symbol,
    Comment,
}

/// One token, or one comment.
#[derive(Clone, Copy, Debug)]
pub struct Lexeme<'a> {
    pub kind: Kind,
    /// The text as written, except that a digraph is the symbol that it stands for.
    pub text: &'a str,
    pub line: usize,
    /// Nothing but comments precedes it on its line.
    pub starts_line: bool,
}

/// `-std=c11` has trigraphs, and `-std=gnu11` has raw strings.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    Iso,
    Gnu,
}

const DIGRAPHS: [(&str, &str); 5] =
    [("<:", "["), (":>", "]"), ("<%", "{"), ("%>", "}"), ("%:", "#")];
const LONG_SYMBOLS: [&str; 22] = [
    "...", "<<=", ">>=", "->", "++", "--", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "+=",
    "-=", "*=", "/=", "%=", "&=", "|=", "^=",
];

impl Dialect {
    /// `source` with continued lines joined, and the trigraphs that can shape a directive replaced.
    pub fn joined(self, source: &str) -> String {
        let splice = regex!(r"\\[ \t\f\v]*\n");
        let source = match self {
            Self::Iso => &source.replace("??=", "#").replace("??/", "\\").replace("??'", "^"),
            Self::Gnu => source,
        };
        splice.replace_all(source, "").into_owned()
    }
}

pub fn lexemes(mut rest: &str, dialect: Dialect) -> impl Iterator<Item = Lexeme<'_>> {
    let mut line = 1;
    let mut starts_line = true;
    std::iter::from_fn(move || {
        let start = rest.trim_start_matches(is_blank);
        let line_ends = rest[..rest.len() - start.len()].matches('\n').count();
        line += line_ends;
        starts_line |= line_ends > 0;
        let (kind, length) = measure(start, dialect)?;
        let written;
        (written, rest) = start.split_at(length);
        let text = DIGRAPHS.iter().find(|pair| pair.0 == written).map_or(written, |pair| pair.1);
        let lexeme = Lexeme { kind, text, line, starts_line };
        line += written.matches('\n').count();
        starts_line &= kind == Kind::Comment;
        Some(lexeme)
    })
}

/// The identifiers and keywords of `text`.
pub fn words(text: &str) -> impl Iterator<Item = String> {
    lexemes(text, Dialect::Gnu).filter(|it| it.kind == Kind::Word).map(|it| it.text.to_owned())
}

/// The tokens of `text`, without its comments.
pub fn tokens(text: &str, dialect: Dialect) -> Vec<Lexeme<'_>> {
    lexemes(text, dialect).filter(|it| it.kind != Kind::Comment).collect()
}

/// Splits tokens into their lines. A directive is one line.
pub fn lines<'t, 'a>(tokens: &'t [Lexeme<'a>]) -> impl Iterator<Item = &'t [Lexeme<'a>]> {
    tokens.chunk_by(|_, next| !next.starts_line)
}

/// The comments above and among the directives and imports that open a file.
pub fn header_comment(text: &str) -> String {
    let text = Dialect::Gnu.joined(text);
    let mut header = String::new();
    let mut in_preamble = false;
    for lexeme in lexemes(&text, Dialect::Gnu) {
        if lexeme.kind == Kind::Comment {
            header.extend([lexeme.text, "\n"]);
        } else if lexeme.starts_line || !in_preamble {
            in_preamble = matches!(lexeme.text, "#" | "package" | "import" | "using");
            if !in_preamble {
                break;
            }
        }
    }
    header
}

fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\0' | '\u{feff}')
}

/// A backslash outside a literal begins a universal character name.
fn is_word_part(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, '_' | '$' | '\\') || !(c.is_ascii() || is_blank(c))
}

/// The kind and length in bytes of the token that `text` starts with.
fn measure(text: &str, dialect: Dialect) -> Option<(Kind, usize)> {
    let word = text.find(|c| !is_word_part(c)).unwrap_or(text.len());
    let (prefix, after) = text.split_at(word);
    Some(match text.as_bytes() {
        [] => return None,
        [b'/', b'/', ..] => (Kind::Comment, text.find('\n').unwrap_or(text.len())),
        [b'/', b'*', ..] => (Kind::Comment, text[2..].find("*/").map_or(text.len(), |at| at + 4)),
        [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => (Kind::Constant, number_length(text)),
        _ => match (prefix, after.bytes().next()) {
            ("" | "L" | "u" | "U" | "u8", Some(b'"')) => {
                (Kind::String, word + quoted_length(after))
            }
            ("" | "L" | "u" | "U" | "u8", Some(b'\'')) => {
                (Kind::Constant, word + quoted_length(after))
            }
            ("R" | "LR" | "uR" | "UR" | "u8R", Some(b'"')) if dialect == Dialect::Gnu => {
                (Kind::String, word + raw_length(after).unwrap_or(after.len()))
            }
            ("", _) => {
                let mut long = LONG_SYMBOLS.into_iter().chain(DIGRAPHS.map(|pair| pair.0));
                (Kind::Symbol, long.find(|symbol| text.starts_with(symbol)).map_or(1, str::len))
            }
            _ => (Kind::Word, word),
        },
    })
}

fn number_length(text: &str) -> usize {
    let continues = |pair: &&[u8]| match pair {
        [b'e' | b'E' | b'p' | b'P', b'+' | b'-'] | [_, b'.'] => true,
        [_, next] => next.is_ascii_alphanumeric(),
        _ => false,
    };
    let mut length = 1;
    loop {
        length += text.as_bytes()[length - 1..].windows(2).take_while(continues).count();
        match text.as_bytes()[length..] {
            [b'\'', digit, ..] if digit.is_ascii_hexdigit() => length += 1,
            _ => return length,
        }
    }
}

/// An unclosed quote ends with its line, as the one in `#error don't` does.
fn quoted_length(text: &str) -> usize {
    let mut bytes = text.bytes().enumerate();
    let quote = bytes.next().map(|(_, quote)| quote);
    while let Some((at, byte)) = bytes.next() {
        match byte {
            b'\\' => _ = bytes.next(),
            b'\n' => return at,
            _ if Some(byte) == quote => return at + 1,
            _ => {}
        }
    }
    text.len()
}

fn raw_length(text: &str) -> Option<usize> {
    let closing = format!("){}\"", &text[1..text.find('(')?]);
    Some(text.find(&closing)? + closing.len())
}
