//! What a Java source file declares.

use std::rc::Rc;

use super::member::Member;
use super::wanted::Kind;
use crate::lang::code::Finding;
use crate::model::RelPath;

/// What the types of one file share.
pub struct Source {
    pub path: RelPath,
    pub is_support: bool,
    /// This is empty for the default package, and `None` if a syntax error hides it.
    pub package: Option<String>,
    pub package_line: usize,
    /// The imports as they are written, such as `java.util.List` or `java.awt.*`.
    pub imports: Vec<String>,
}

impl Source {
    pub fn stem(&self) -> &str {
        self.path.file_name().trim_end_matches(".java")
    }

    /// A student cannot change the course's files, so nothing is found there.
    pub fn finding(&self, line: usize, message: String) -> Option<Finding> {
        (!self.is_support).then(|| Finding { file: self.path.to_string(), line, message })
    }
}

/// A class, interface, enum or record.
pub struct Type {
    pub source: Rc<Source>,
    pub name: String,
    pub line: usize,
    /// The simple name of the type that it is nested in.
    pub outer: Option<String>,
    /// The header is known only if no syntax error comes before its end.
    pub header: Option<Header>,
    /// The members are known only if the file has no syntax error.
    pub members: Option<Vec<Declared>>,
}

impl Type {
    pub fn kind(&self) -> Option<Kind> {
        self.header.as_ref().map(|header| header.kind)
    }

    pub fn declared(&self) -> &[Declared] {
        self.members.as_deref().unwrap_or_default()
    }

    pub fn finding(&self, message: String) -> Option<Finding> {
        self.source.finding(self.line, message)
    }

    /// Whether `qualifier.Name` can mean this type.
    pub fn is_within(&self, qualifier: &str) -> bool {
        self.source.package.as_deref() == Some(qualifier)
            || self.outer.as_deref() == Some(simple_name(qualifier))
    }
}

/// What stands before a type's opening brace. Parents are as written, without type arguments.
pub struct Header {
    pub kind: Kind,
    pub superclass: Option<String>,
    pub interfaces: Vec<String>,
}

/// A member, with the modifiers that Java implies filled in.
pub struct Declared {
    pub member: Member,
    pub line: usize,
    /// The tokens of its body or initial value, spelled so that copies are equal.
    pub code: Vec<String>,
}

impl Declared {
    pub fn calls_super(&self) -> bool {
        self.code.windows(4).any(|it| {
            it[0] == "super" && (it[1] == "::" || it[1] == "." && (it[2] == "<" || it[3] == "("))
        })
    }

    pub fn is_constant(&self) -> bool {
        let Member { modifiers, result, .. } = &self.member;
        let is_value = result.as_ref().is_some_and(|it| it.is_primitive() || it.simple == "String");
        self.member.is_field()
            && modifiers.is_final
            && (modifiers.is_static || is_value && !self.code.is_empty())
    }
}

/// `List` for `java.util.List<String>`.
pub fn simple_name(name: &str) -> &str {
    split_name(name).1
}

/// The qualifier, which may be empty, and the simple name.
pub fn split_name(name: &str) -> (&str, &str) {
    let name = name.split('<').next().unwrap_or(name).trim();
    name.rsplit_once('.').unwrap_or(("", name))
}
