//! Recognises a library that is not installed, in what a compiler or a runtime printed.

use std::sync::LazyLock;

use regex::Regex;

/// How each tool says it. The group is the library's name.
const MESSAGES: [&str; 10] = [
    r"No module named '([^']+)'",
    r"ImportError: cannot import name '[^']+' from '([^']+)'",
    r"([\w.+-]+): cannot open shared object file",
    r"fatal error: (\S+): No such file",
    r"fatal error: '([^']+)' file not found",
    r"error: package (\S+) does not exist",
    r"(?:NoClassDefFoundError|ClassNotFoundException): (\w+[./][\w./]+)",
    r"Cannot find (?:module|package) '([^']+)'",
    r"no matching package named `([^`]+)`",
    r"no required module provides package ([^\s;:]+)",
];

/// The library that `line` says is missing, if it says so.
pub fn missing_library(line: &str) -> Option<&str> {
    static ANY: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(&MESSAGES.join("|")).expect("the patterns are valid"));
    Some(ANY.captures(line)?.iter().skip(1).flatten().next()?.as_str())
}
