//! What no real submission is known to cause.

use std::fs;
use std::path::Path;

use super::{Batch, Progress, Shard, Store};
use crate::lang::{Hooks, LANGUAGES, Language};
use crate::model::{File, Points};
use crate::sandbox::Site;
use crate::toolchain::Host;
use crate::{intake, suite};

/// A language that takes Python's files, and has a bug.
const FAULTY: Language = Language { extensions: &["py"], hooks: &Faulty, ..Language::PLAIN };

struct Faulty;

impl Hooks for Faulty {
    fn can_start(&self, _source: &File) -> bool {
        panic!("a bug that only one submission meets")
    }
}

impl Progress for () {
    fn begin(&self, _total: usize) {}
    fn step(&self) {}
}

#[test]
fn a_panic_leaves_one_grade_incomplete_and_the_class_goes_on() {
    let root = tempfile::tempdir().unwrap();
    let at = |name: &str| root.path().join(name);
    for name in ["suite/suite.toml", "class/ann/a.c", "class/ann/a.py", "class/ben/note.txt"] {
        fs::create_dir_all(at(name).parent().unwrap()).unwrap();
        fs::write(at(name), "[[case]]\nname = \"a\"\nstdout = \"\"\n").unwrap();
    }
    let mut suite = suite::load(&at("suite")).unwrap();
    suite.tooling.languages = vec![LANGUAGES[0], &FAULTY];
    let batch = Batch {
        suite: &suite,
        class: &intake::download::open(&at("class"), &[]).unwrap(),
        shard: Shard::WHOLE,
        site: &Site::new(Host::default(), None),
        markwell: Path::new("/dev/null"),
        jobs: 1,
        diagnosis: None,
        progress: &(),
    };
    let store = Store::claim(&at("out"), &|_| ()).unwrap();
    for graded in [2, 1] {
        let (manifest, tally) = batch.run(&store).unwrap();
        let score = |submitter| store.required_result(&submitter).unwrap().record.score();
        let scores = Vec::from_iter(manifest.submitters().into_iter().map(score));
        assert_eq!(scores, [None, Some(Points::ZERO)]);
        assert_eq!(tally.submissions, graded);
    }
}
