//! Probes for C, C++ and Java, with edits woven in behind a switch, so that one build serves for all.
//!
//! An edit becomes a second version of the smallest statement or expression that holds it:
//! `{ if (edit == 7) { i--; } else { i++; } }`.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use regex::{Captures, regex};

use super::{Insertions, Sites};
use crate::lang::edits::{Edit, Kind, LOOPS, Node, Source, Syntax, spliced};

/// Whether a statement can be put in braces, after a probe.
pub fn is_site(node: Node<'_>) -> bool {
    let Some(parent) = node.parent() else { return false };
    let is_empty_body = node.text() == ";" && node.role() == "body";
    // A Java pattern may declare a variable for the statements after its own.
    let declares = || {
        let is_pattern =
            |it: Node<'_>| it.raw() == "instanceof_expression" && it.parts().count() > 2;
        node.get("condition").is_some_and(|it| it.descendants().any(is_pattern))
    };
    let must_come_first = node.parts().any(|it| it.raw() == "explicit_constructor_invocation");
    (node.is_statement() || is_empty_body)
        && !parent.is(&[Kind::Switch, Kind::Macro])
        && !["labeled_statement", "switch_rule"].contains(&parent.raw())
        && !(must_come_first || declares())
        && is_run(node)
}

/// Whether it is worked out while the program runs, and not by the compiler.
fn is_run(node: Node<'_>) -> bool {
    let is_constant = |it: Node<'_>| {
        let words = || {
            it.children().filter(|it| !it.is(&[Kind::Block])).take(2).flat_map(Node::descendants)
        };
        let is_fixed = |word: Node<'_>| {
            word.text() == "constexpr"
                || (it.kind() == Kind::Declaration
                    && ["static", "const", "final", "auto", "var"].contains(&word.text()))
        };
        it.is(&[Kind::Function, Kind::Declaration]) && words().any(is_fixed)
    };
    let is_in_code =
        node.syntax() == Syntax::Java || node.inside(&[Kind::Function, Kind::Macro]).is_some();
    is_in_code && !node.ancestors().any(is_constant)
}

/// Whether an expression can give way to a choice between its versions.
fn is_slot(node: Node<'_>) -> bool {
    let Some(parent) = node.parent() else { return false };
    let statement = node.ancestors().find(|it| it.is_statement());
    let is_condition = statement.and_then(Node::condition) == Some(node)
        && statement.is_some_and(|it| it.kind() != Kind::Switch && is_site(it))
        && node.kind() != Kind::Truth;
    let is_step = parent.kind() == Kind::For && node.is(&[Kind::Assign, Kind::Update]);
    let is_value = node.role() == "value"
        && match parent.kind() {
            // Brackets would change what any other body means.
            Kind::Macro => {
                node.is(&[Kind::Brackets, Kind::Call])
                    && node.descendants().any(|it| it.is_variable())
            }
            _ => {
                parent.is_child_of(&[Kind::Declaration])
                    && !node.text().starts_with(['{', '"'])
                    && !node.text().contains("->")
                    && parent.parts().next().is_some_and(|it| it.kind() == Kind::Name)
                    && node.raw() != "argument_list"
            }
        };
    // A long condition is not copied whole for an edit to one of its clauses.
    let is_clause = node.user().is_some_and(|it| ["&&", "||"].contains(&it.operator()))
        && node.is(&[Kind::Binary, Kind::Call])
        && !["&&", "||"].contains(&node.operator())
        && statement.is_some_and(is_site)
        && !statement.is_some_and(|it| it.text().contains("instanceof"));
    (is_condition || is_clause || is_step || is_value) && is_run(node)
}

/// The smallest statement or expression that holds all of `edit`, and can have versions.
fn unit_of<'a>(source: &'a Source, edit: &Edit) -> Option<Node<'a>> {
    let holds = |it: &Node<'_>| it.start() <= edit.reach.start && edit.reach.end <= it.end();
    let inward = std::iter::successors(source.nodes().next(), |it| it.children().find(holds));
    let unit = inward.filter(|it| is_site(*it) || is_slot(*it)).last()?;
    // C takes each label only once.
    let is_label = |it: Node<'_>| it.raw() == "labeled_statement" && source.syntax != Syntax::Java;
    (!unit.descendants().any(is_label)).then_some(unit)
}

/// How many bytes `edit` adds to a copy, or `None` if it needs a build of its own.
pub fn can_switch(source: &Source, edit: &Edit) -> Option<usize> {
    unit_of(source, edit).map(|unit| unit.range().len() + 20)
}

/// One file, with its probes and its edits.
pub struct Switched {
    pub text: String,
    /// The lines of each edit.
    lines: Vec<(usize, Range<usize>)>,
}

/// How a language spells the probe's names.
struct Spelling {
    edit: &'static str,
    at: &'static str,
    mark: &'static str,
    /// This can stand before a loop's body, whatever that is.
    turn: &'static str,
}

const C: Spelling =
    Spelling { edit: "mw_edit", at: "mw_at", mark: "mw_mark", turn: "if(mw_at(0)){}else " };
const JAVA: Spelling = Spelling {
    edit: "markwell.probe.Probe.mwEdit",
    at: "markwell.probe.Probe.mwAt",
    mark: "markwell.probe.Probe.mwMark",
    turn: "if(markwell.probe.Probe.mwAt(0))throw new java.lang.Error();else ",
};

/// What must stand before C or C++ code that has probes at this many sites.
pub(super) fn prelude(source: &Source, sites: usize, insertions: &mut Insertions) {
    if source.syntax.is_c_family() {
        let start = source.text.len() - source.text.trim_start_matches('\u{feff}').len();
        // A course's own build may take warnings for errors.
        let warnings = "pedantic parentheses misleading-indentation unused-value unused-variable unused-parameter \
            unused-but-set-variable format return-type empty-body implicit-fallthrough sign-compare type-limits \
            uninitialized maybe-uninitialized tautological-compare div-by-zero dangling-else int-in-bool-context \
            unused-function shadow conversion bool-compare overflow";
        let quiet =
            warnings.split(' ').map(|it| format!("#pragma GCC diagnostic ignored \"-W{it}\"\n"));
        let text = format!(
            "{}#define MW_SITES {}\n{}",
            String::from_iter(quiet),
            sites + 1,
            include_str!("probe.h")
        );
        insertions.open(start, text, None);
    }
}

impl Switched {
    /// `edits` are those of all files, since their indexes are their switches.
    pub fn of(source: &Source, sources: &[Source], sites: &Sites<'_>, edits: &[&Edit]) -> Self {
        let spelling = if source.syntax == Syntax::Java { &JAVA } else { &C };
        let Spelling { edit: chosen, at, mark, .. } = spelling;
        let mut versions: HashMap<Range<usize>, Vec<(Node<'_>, usize)>> = HashMap::new();
        for (index, edit) in edits.iter().enumerate().filter(|(_, it)| it.file == source.index) {
            if let Some(unit) = unit_of(source, edit) {
                versions.entry(unit.range()).or_default().push((unit, index));
            }
        }
        let mut insertions = Insertions::default();
        prelude(source, sites.0.len(), &mut insertions);
        let mut numbered = sites.numbered(source).peekable();
        let macros = Macros::of(sources);
        for node in source.nodes() {
            if node.kind() == Kind::Macro && macros.has(node) {
                insertions.open(
                    node.start(),
                    format!("{}\n", macros.plain(node.text().trim_end())),
                    None,
                );
            }
            let number = numbered.next_if(|(_, it)| *it == node).map(|(number, _)| number);
            let own =
                versions.get(&node.range()).into_iter().flatten().filter(|(unit, _)| *unit == node);
            let own = Vec::from_iter(own.map(|(_, index)| *index));
            let [head, before, after, open, close] =
                match (number, node.syntax(), node.parent().map(Node::kind)) {
                    (Some(number), ..) if node.prints() => {
                        let [open, close] =
                            [format!("{{{mark}({number});"), format!("{mark}(0);}}}}")];
                        [
                            format!("{{{at}({number});"),
                            "if(#){".into(),
                            "}else ".into(),
                            open,
                            close,
                        ]
                    }
                    (Some(number), ..) => [
                        format!("{{{at}({number});"),
                        "if(#){".into(),
                        "}else ".into(),
                        "{".into(),
                        "}}".into(),
                    ],
                    _ if own.is_empty() => continue,
                    (_, Syntax::Java, Some(Kind::For)) if node.role() != "condition" => {
                        ["markwell.probe.Probe.mwUse(", "#?(", "):", "(", "))"].map(String::from)
                    }
                    (_, Syntax::C | Syntax::Cpp, _)
                        if node.role() != "value" || node.is_tested() =>
                    {
                        let truth = if node.is_tested() || node.kind() == Kind::Brackets {
                            "!!"
                        } else {
                            "(void)"
                        };
                        [
                            "(".into(),
                            format!("#?{truth}("),
                            "):".into(),
                            format!("{truth}("),
                            "))".into(),
                        ]
                    }
                    // One version of a wider type would make the whole choice wrong, and not just itself.
                    _ => {
                        let declared =
                            node.parent().and_then(Node::parent).and_then(|it| it.get("type"));
                        let cast = declared.filter(|it| {
                            ["integral_type", "floating_point_type"].contains(&it.raw())
                        });
                        let cast = cast.filter(|_| {
                            node.role() == "value"
                                && node.parent().is_some_and(|it| it.parts().count() == 2)
                        });
                        let cast = cast.map_or(String::new(), |it| format!("({})", it.text()));
                        ["(".into(), format!("#?{cast}("), "):".into(), "(".into(), "))".into()]
                    }
                };
            // Each version has lines of its own, so that a compiler's error shows which is at fault.
            let newline = if node.inside(&[Kind::Macro]).is_some() { " \\\n" } else { "\n" };
            insertions.open(node.start(), head, None);
            for index in own {
                let before = before.replace('#', &format!("{chosen}=={}", index + 1));
                let version = macros.plain(&version(node, edits[index], spelling));
                insertions.open(
                    node.start(),
                    format!("{newline}{before}{version}{after}{newline}"),
                    Some(index),
                );
            }
            insertions.wrap(node, open, &close);
        }
        let (text, lines) = insertions.into_text(&source.text);
        Self { text, lines }
    }

    /// The edit that has this line of the text.
    pub fn edit_at(&self, line: usize) -> Option<usize> {
        self.lines.iter().find(|(_, lines)| lines.contains(&line)).map(|(edit, _)| *edit)
    }

    /// The few edits that end just before this line. One of them may have made it wrong.
    pub fn edits_before(&self, line: usize) -> impl Iterator<Item = usize> {
        self.lines.iter().rev().filter(move |(_, lines)| lines.end <= line).map(|(edit, _)| *edit)
    }
}

/// The text of `unit` with `edit` made. Its loops count their turns.
fn version(unit: Node<'_>, edit: &Edit, spelling: &Spelling) -> String {
    let bodies = unit.descendants().filter(|it| it.is(LOOPS)).filter_map(|it| it.get("body"));
    let is_kept =
        |at: &usize| edit.splices.iter().all(|(old, _)| *at <= old.start || old.end <= *at);
    let turns =
        bodies.map(Node::start).filter(is_kept).map(|at| (at..at, spelling.turn.to_owned()));
    let mut splices = Vec::from_iter(turns.chain(edit.splices.iter().cloned()));
    splices.sort_by_key(|(old, _)| (old.start, old.end));
    spliced(&unit.source.text, unit.range(), &splices)
}

/// The macros that may get probes and edits. Each also has a plain twin, for the edits' own text to
/// use. Otherwise every version of a line would hold every version of its macros.
struct Macros<'a>(HashSet<&'a str>);

impl<'a> Macros<'a> {
    fn of(sources: &'a [Source]) -> Self {
        let all = sources.iter().flat_map(Source::nodes).filter(|it| it.kind() == Kind::Macro);
        let woven = all.filter(|it| {
            it.descendants().any(|it| is_site(it) || is_slot(it) || it.kind() == Kind::Call)
        });
        Self(woven.filter_map(|it| Some(it.get("name")?.text())).collect())
    }

    fn has(&self, definition: Node<'_>) -> bool {
        definition.get("name").is_some_and(|it| self.0.contains(it.text()))
    }

    /// `code` with the twins in the macros' places.
    fn plain(&self, code: &str) -> String {
        let twin = |word: &Captures<'_>| {
            format!("{}{}", if self.0.contains(&word[0]) { "mw_" } else { "" }, &word[0])
        };
        regex!(r#""(\\.|[^"\\\n])*"|'(\\.|[^'\\\n])*'|\w+"#).replace_all(code, twin).into_owned()
    }
}
