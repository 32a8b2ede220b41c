//! Makes a copy of C or C++ code in which a local variable knows whether it has been given a value.

use super::{Insertions, braces};
use crate::lang::edits::{Kind, Names, Node, Source};

/// The reads of variables that may have no value yet, and the files that watch them.
pub struct Reads<'a> {
    reads: Vec<Node<'a>>,
    /// The index and the new text of each file that has such a read.
    pub texts: Vec<(usize, String)>,
}

/// What a mention of a variable does, with the expression that does it.
enum Use<'a> {
    Read(Node<'a>),
    Assigned(Node<'a>),
    /// It is handed to code that may set it.
    Lent(Node<'a>),
}

fn use_of<'a>(name: Node<'a>, names: &Names<'a>) -> Option<Use<'a>> {
    let user = name.user()?;
    let is_target = user.parts().next().is_some_and(|it| it.bare() == name);
    let is_cpp = name.syntax() == super::Syntax::Cpp;
    // A macro or a reference may do anything with it.
    let call =
        name.inside(&[Kind::Call]).filter(|it| it.arguments().iter().any(|it| it.bare() == name));
    let is_macro = |it: Node<'_>| {
        names.function(it.called()).is_some_and(|it| it.node.kind() == Kind::Macro)
            || !it.called().contains(char::is_lowercase)
            || it.called().starts_with("va_")
    };
    Some(match (user.kind(), user.operator()) {
        _ if name.ancestors().any(|it| it.raw() == "sizeof_expression") => return None,
        (Kind::Assign, "=") if is_target => Use::Assigned(user),
        (Kind::Assign, _) if is_target => Use::Read(user),
        (Kind::Update, _) => Use::Read(user),
        (Kind::Unary, "&") => Use::Lent(user),
        (Kind::Binary, ">>") if is_cpp && !is_target => Use::Lent(user),
        _ if call
            .is_some_and(|it| is_macro(it) || (is_cpp && !it.called().ends_with("printf"))) =>
        {
            Use::Lent(call?)
        }
        _ if user.raw() == "cast_expression" && user.get("type")?.text() == "void" => return None,
        _ if is_cpp && !takes_a_value(user, name) => Use::Lent(name),
        _ => Use::Read(name),
    })
}

/// Whether `user` surely takes only the value of `name`. In C++ much else can bind a reference to it.
fn takes_a_value(user: Node<'_>, name: Node<'_>) -> bool {
    let is_copied = user.raw() == "init_declarator"
        && user.parts().next().is_some_and(|it| it.kind() == Kind::Name);
    is_copied
        || name.is_tested()
        || name.passed_to().is_some_and(|it| it.called().ends_with("printf"))
        || user.is(&[Kind::Binary, Kind::Unary, Kind::Assign, Kind::Index, Kind::Return])
        || ["subscript_argument_list", "array_declarator"].contains(&user.raw())
}

/// Whether `write` has surely run whenever `read` does.
fn comes_before(write: Node<'_>, read: Node<'_>) -> bool {
    let is_a_branch = |it: &Node<'_>| {
        let is_later_operand = it.is_child_of(&[Kind::Ternary])
            || it.parent().is_some_and(|it| ["&&", "||"].contains(&it.operator()));
        it.is(&[Kind::Block, Kind::Case, Kind::Else])
            || ["body", "update"].contains(&it.role())
            || (is_later_operand && it.previous().is_some())
    };
    let branch = std::iter::once(write).chain(write.ancestors()).find(is_a_branch);
    write.end() <= read.start() && branch.is_some_and(|it| it.contains(read))
}

impl<'a> Reads<'a> {
    pub fn of(sources: &'a [Source]) -> Self {
        let names = Names::of(sources);
        let (mut reads, mut wraps) = (Vec::new(), Vec::new());
        let is_plain = |kind: &str| kind.ends_with('*') || ["char", "bool"].contains(&kind);
        for (number, variable) in names.variables.iter().enumerate() {
            let (name, declaration) = (variable.name, variable.name.inside(&[Kind::Declaration]));
            let Some((scope, declaration)) = variable.scope.zip(declaration) else { continue };
            let declarator =
                std::iter::once(name).chain(name.ancestors()).take_while(|it| *it != declaration);
            let layers = Vec::from_iter(declarator);
            let is_in_a_macro = |it: Node<'a>| {
                it.is_variable()
                    && it.inside(&[Kind::Macro]).is_some()
                    && names.resolve(it).is_none_or(|it| !it.is_parameter)
            };
            let is_watched = name.syntax().is_c_family()
                && variable.is_local()
                && (variable.is_integer() || variable.is_decimal() || is_plain(&variable.kind))
                && layers[1..].iter().all(|it| it.raw() == "pointer_declarator")
                && !declaration.children().any(|it| it.raw() == "storage_class_specifier")
                && !declaration.is_child_of(&[Kind::Case])
                && !scope
                    .descendants()
                    .any(|it| ["goto_statement", "lambda_expression"].contains(&it.raw()))
                && !names.mentions(name.text()).iter().copied().any(is_in_a_macro);
            if !is_watched {
                continue;
            }
            let is_own = |it: &Node<'a>| {
                it.text() == name.text()
                    && it.is_variable()
                    && names.resolve(*it).is_some_and(|it| it.name == name)
            };
            let uses = Vec::from_iter(
                scope.descendants().filter(is_own).filter_map(|it| Some((it, use_of(it, &names)?))),
            );
            let is_safe = |read: Node<'_>| {
                uses.iter().any(|(_, it)| matches!(it, Use::Assigned(write) | Use::Lent(write) if comes_before(*write, read)))
            };
            let (flag, before) = (format!("mw_set_{number}"), reads.len());
            let mut own = vec![(layers[layers.len() - 1], String::new(), format!(", *{flag} = 0"))];
            let set = format!("{flag} = (__typeof__({flag}))1");
            for (mention, usage) in &uses {
                own.push(match *usage {
                    Use::Read(_) if is_safe(*mention) => continue,
                    Use::Read(node) => {
                        reads.push(*mention);
                        (
                            node,
                            format!("((void)({flag} || mw_unset({})), ", reads.len()),
                            ")".to_owned(),
                        )
                    }
                    Use::Assigned(node) => {
                        (node, "(".to_owned(), format!(", {set}, {})", name.text()))
                    }
                    Use::Lent(node) => (node, format!("({set}, "), ")".to_owned()),
                });
            }
            wraps.extend(own.into_iter().filter(|_| reads.len() > before));
        }
        wraps.sort_by_key(|(node, ..)| (node.start(), std::cmp::Reverse(node.end())));
        let watched = |source: &Source| {
            let mut insertions = Insertions::default();
            braces::prelude(source, reads.len(), &mut insertions);
            for (node, before, after) in
                wraps.iter().filter(|(it, ..)| it.source.index == source.index)
            {
                insertions.wrap(*node, before.clone(), after);
            }
            (source.index, insertions.into_text(&source.text).0)
        };
        let concerned =
            sources.iter().filter(|source| reads.iter().any(|it| it.source.index == source.index));
        Self { texts: concerned.map(watched).collect(), reads }
    }

    /// The read that a log gives this number.
    pub fn get(&self, number: usize) -> Option<Node<'a>> {
        self.reads.get(number.checked_sub(1)?).copied()
    }
}
