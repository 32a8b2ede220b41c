//! Probes for Python. Nothing is compiled, so each run simply brings the text that it is to run.

use super::{Insertions, Sites};
use crate::lang::edits::{Kind, LOOPS, Node, Source};
use crate::model::{File, RelPath};

pub fn is_site(node: Node<'_>) -> bool {
    node.is_statement() && node.kind() != Kind::Block && !node.is_prose()
}

/// The text with its probes. With no `sites`, it has only those that count a loop's turns or a
/// function's calls.
pub fn probed(source: &Source, sites: Option<&Sites<'_>>) -> String {
    let repeats = |it: &Node<'_>| {
        let body = it.parent().filter(|_| it.previous().is_none_or(|it| !is_site(it)));
        is_site(*it)
            && (it.kind() == Kind::While
                || body
                    .is_some_and(|it| it.is_child_of(LOOPS) || it.is_child_of(&[Kind::Function])))
    };
    let all: Vec<(usize, Node<'_>)> = match sites {
        Some(sites) => sites.numbered(source).collect(),
        None => source.nodes().filter(repeats).map(|it| (0, it)).collect(),
    };
    let mut insertions = Insertions::default();
    for (number, node) in all {
        match node.get("condition").or(node.get("right")) {
            Some(head) => insertions.wrap(head, format!(" _mw_at({number}) and ("), ")"),
            None if node.prints() && number > 0 => insertions.wrap(
                node,
                format!("_mw_at({number}); _mw_mark({number}); "),
                "; _mw_mark(0)",
            ),
            None => insertions.wrap(node, format!("_mw_at({number}); "), ""),
        }
    }
    insertions.into_text(&source.text).0
}

fn variant_name(index: usize) -> String {
    format!(".markwell-text-{index}")
}

/// What takes the place of the student's file with this index.
pub fn stand_in(index: usize, file: &File) -> File {
    // The fork server loads the modules that it finds imported.
    let text = file.text();
    let is_import = |it: &&str| it.starts_with("import ") || it.starts_with("from ");
    let imports =
        Vec::from_iter(text.lines().filter(is_import).map(|it| it.replace(['"', '\\'], "")));
    let (probe, name) = (include_str!("probe.py"), variant_name(index));
    let text =
        format!("{probe}exec(_mw_start(\"{name}\"))\n\"\"\"\n{}\n\"\"\"\n", imports.join("\n"));
    File { bytes: text.into(), ..file.clone() }
}

/// The file that brings a run the `text` for the student's file with this index.
pub fn variant(index: usize, text: String) -> Option<File> {
    Some(File::new(RelPath::new(&variant_name(index)).ok()?, text))
}
