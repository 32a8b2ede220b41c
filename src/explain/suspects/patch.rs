//! Up to three edits, all stated in the student's own text.

use std::ops::Range;

use crate::lang::edits::{Edit, Splice, spliced};
use crate::model::File;
use crate::record::{Change, Evidence, Suspect};
use crate::text::visible_lines;

/// Some edits that do not overlap, in the order in which they were found.
#[derive(Clone, Default)]
pub struct Patch(pub Vec<Edit>);

impl Patch {
    fn splices(&self, file: usize) -> Vec<Splice> {
        let own = self.0.iter().filter(|it| it.file == file);
        let mut splices = Vec::from_iter(own.flat_map(|it| it.splices.clone()));
        splices.sort_by_key(|(old, _)| (old.start, old.end));
        splices
    }

    /// The student's `files`, with the edits made.
    pub fn applied(&self, files: &[File]) -> Vec<File> {
        let edited = |(index, file): (usize, &File)| match &self.splices(index)[..] {
            [] => file.clone(),
            splices => File {
                bytes: spliced(&file.text(), 0..file.bytes.len(), splices).into(),
                ..file.clone()
            },
        };
        files.iter().enumerate().map(edited).collect()
    }

    /// This patch and `edit`, which is stated in the patched text. Gives `None` if that changes what
    /// the patch has put in.
    pub fn with(&self, edit: &Edit) -> Option<Self> {
        let earlier = self.splices(edit.file);
        let original = |range: &Range<usize>| {
            let (mut shift, mut growth) = (0, 0);
            for (old, new) in &earlier {
                let start = old.start.checked_add_signed(growth)?;
                growth += new.len() as isize - old.len() as isize;
                if start + new.len() <= range.start {
                    shift = growth;
                } else if start < range.end {
                    return None;
                }
            }
            Some(range.start.checked_add_signed(-shift)?..range.end.checked_add_signed(-shift)?)
        };
        let splices = edit.splices.iter().map(|(old, new)| Some((original(old)?, new.clone())));
        let splices: Vec<Splice> = splices.collect::<Option<_>>()?;
        let at = original(&edit.at).unwrap_or_else(|| splices[0].0.clone());
        let reach = splices[0].0.start..splices[splices.len() - 1].0.end;
        Some(Self([&self.0[..], &[Edit { splices, at, reach, ..edit.clone() }]].concat()))
    }

    /// How many characters other than blanks must be typed or deleted. A move counts as both.
    pub fn characters(&self, files: &[File]) -> usize {
        let distance = |edit: &Edit, (old, new): &Splice| {
            let [old, new] = [&files[edit.file].text()[old.clone()], new]
                .map(|it| it.split_whitespace().collect::<String>());
            strsim::levenshtein(&old, &new)
        };
        self.0
            .iter()
            .map(|edit| edit.splices.iter().map(|it| distance(edit, it)).sum::<usize>().max(1))
            .sum()
    }

    pub fn suspects(&self, files: &[File]) -> Vec<Suspect> {
        let suspect = |edit: &Edit| {
            let evidence = Evidence::Edit(Some(change(&files[edit.file].text(), edit)));
            Suspect::within(files, &files[edit.file], edit.at.clone(), edit.kind, evidence)
        };
        self.0.iter().map(suspect).collect()
    }
}

/// The lines that `edit` touches, before and after.
fn change(text: &str, edit: &Edit) -> Change {
    const MOST_LINES: usize = 30;
    let start = text[..edit.reach.start].rfind('\n').map_or(0, |at| at + 1);
    let end = text[edit.reach.end..].find('\n').map_or(text.len(), |at| edit.reach.end + at);
    let mut both =
        [text[start..end].to_owned(), spliced(text, start..end, &edit.splices)].map(|it| {
            let lines = visible_lines(it.as_bytes()).filter(|it| !it.trim().is_empty());
            Vec::from_iter(lines.map(|it| it.trim_end().to_owned()))
        });
    // An added line is shown under the one line that it follows.
    while both.iter().all(|it| it.len() > 1) && both[0][0] == both[1][0] {
        both.iter_mut().for_each(|it| _ = it.remove(0));
    }
    let indent =
        both.iter().flatten().map(|it| it.len() - it.trim_start().len()).min().unwrap_or(0);
    let [before, after] =
        both.map(|lines| lines.iter().take(MOST_LINES).map(|it| it[indent..].to_owned()).collect());
    Change { before, after }
}
