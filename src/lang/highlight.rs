//! Finds the comments, strings, numbers and keywords of any code, even code that does not compile.

use regex::{Regex, regex};

use crate::text::has_extension;

const WITH_HASH_COMMENTS: [&str; 8] = ["py", "ipynb", "sh", "bash", "rb", "pl", "r", "jl"];
const KEYWORDS_WITH_HASHES: &str = "False None True and as assert async await break case class \
    continue def del do done elif else esac except fi finally for from function global if import in \
    is lambda local nonlocal not or pass raise return then try while with yield";
const KEYWORDS_WITH_SLASHES: &str = "NULL abstract auto bool boolean break byte case catch char \
    class const continue default defer delete do double else enum export extends extern false final \
    finally float fn for func function goto if impl implements import instanceof int interface let \
    long loop match mut namespace new null nullptr override package private protected pub public \
    return self short signed sizeof static struct super switch template this throw throws trait true \
    try typedef typename union unsigned use using var virtual void volatile while";

/// What a piece of code is, as far as its colour goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colour {
    Plain,
    Comment,
    Literal,
    Keyword,
}

/// Cuts the `text` of the file at `path` into pieces, which together are all of it.
pub fn pieces<'a>(path: &str, text: &'a str) -> Vec<(Colour, &'a str)> {
    let (tokens, keywords): (&Regex, _) = match () {
        () if has_extension(path, &WITH_HASH_COMMENTS) => (
            regex!(
                r#"\$#|#.*|"""(?s:.*?)"""|'''(?s:.*?)'''|"(\\.|[^"\\\n])*"|'(\\.|[^'\\\n])*'|[0-9][0-9A-Za-z_.]*|[A-Za-z_][0-9A-Za-z_]*"#
            ),
            KEYWORDS_WITH_HASHES,
        ),
        () if super::is_code(path) => (
            regex!(
                r#"//.*|/\*(?s:.*?)\*/|"(\\.|[^"\\\n])*"|'(\\.[0-9A-Za-z]*|[^'\\\n])'|[0-9][0-9A-Za-z_.]*|#?[A-Za-z_][0-9A-Za-z_]*"#
            ),
            KEYWORDS_WITH_SLASHES,
        ),
        () => return vec![(Colour::Plain, text)],
    };
    let keywords = std::collections::HashSet::<&str>::from_iter(keywords.split(' '));
    let (mut pieces, mut done) = (Vec::new(), 0);
    for token in tokens.find_iter(text) {
        let colour = match token.as_str().as_bytes()[0] {
            b'#' if has_extension(path, &WITH_HASH_COMMENTS) => Colour::Comment,
            b'/' => Colour::Comment,
            b'"' | b'\'' | b'0'..=b'9' => Colour::Literal,
            first if first == b'#' || keywords.contains(token.as_str()) => Colour::Keyword,
            _ => continue,
        };
        pieces.extend([(Colour::Plain, &text[done..token.start()]), (colour, token.as_str())]);
        done = token.end();
    }
    pieces.push((Colour::Plain, &text[done..]));
    pieces
}

#[cfg(test)]
mod tests {
    use super::Colour::*;
    use super::*;

    fn coloured<'a>(path: &str, text: &'a str) -> Vec<(Colour, &'a str)> {
        let all = pieces(path, text);
        assert_eq!(String::from_iter(all.iter().map(|it| it.1)), text);
        all.into_iter().filter(|it| it.0 != Plain).collect()
    }

    #[test]
    fn each_family_has_its_own_comments() {
        let c = coloured("a.c", "#if x2\nint é = 7 / '\"'; // \"a\"");
        assert_eq!(
            c,
            [
                (Keyword, "#if"),
                (Keyword, "int"),
                (Literal, "7"),
                (Literal, "'\"'"),
                (Comment, "// \"a\"")
            ]
        );
        let python = coloured("a.py", "int = a // 2 or '#' # if");
        assert_eq!(python, [(Literal, "2"), (Keyword, "or"), (Literal, "'#'"), (Comment, "# if")]);
        assert_eq!(coloured("README", "if # 1"), []);
    }
}
