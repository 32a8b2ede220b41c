//! The marking page: a frame, and the parts that its script puts into that.

use askama::Template;

use super::document::{self, Assets, revealed, shortened};
use super::listing::{Listing, Shown};
use super::overview::{Group, Summary};
use super::student::details::Details;
use super::student::sentence::Sentence;
use super::student::suspects::Suspects;
use crate::gradebook::Grade;
use crate::gradebook::marks::{Judged, Remark};
use crate::model::{Criterion, File, Item, Points};
use crate::record::{Record, SourceLine};
use crate::report::alike::{self, Alike};
use crate::report::view::View;
use crate::report::words;
use crate::text::count;

const ASSETS: Assets = Assets {
    style: concat!(
        include_str!("assets/student.css"),
        include_str!("assets/listing.css"),
        include_str!("assets/suspicion.css"),
        include_str!("assets/marking/marking.css")
    ),
    script: Some(concat!(
        include_str!("assets/marking/desk.js"),
        include_str!("assets/marking/editor.js"),
        include_str!("assets/marking/keys.js")
    )),
    is_served: true,
};
/// Further kinds of failure keep only their sentence, so that the next student opens at once.
const FAILURES_IN_FULL: usize = 25;
const FINDINGS_PER_RULE: usize = 20;

#[derive(Template)]
#[template(path = "marking/frame.html")]
struct Frame<'a> {
    suite: &'a str,
    marker: &'a str,
}

pub fn page(suite: &str, marker: &str) -> String {
    document::render(&format!("{suite}: marking"), &Frame { suite, marker }, &ASSETS)
}

/// All that a marker sees of one student, and of their own progress.
pub struct Submission<'a> {
    pub name: &'a str,
    pub key: Option<&'a str>,
    pub view: &'a View,
    pub files: &'a [File],
    pub rubric: &'a [Criterion],
    pub grade: &'a Grade,
    /// Every marker's rows.
    pub remarks: &'a [Remark],
    pub is_own: &'a dyn Fn(&Remark) -> bool,
    pub attention: Vec<&'a String>,
    /// Why some marks files cannot be used.
    pub errors: &'a [String],
    pub causes: Vec<&'a Group>,
    /// How many students are the marker's, how many of those are unmarked, and how many need a look.
    pub share: usize,
    pub unmarked: usize,
    pub to_look_at: usize,
}

#[derive(Template)]
#[template(path = "marking/submission.html")]
struct Parts<'a> {
    of: &'a Submission<'a>,
    record: &'a Record,
    shown: &'a [Shown<'a>],
    listing: Listing<'a>,
    suspects: Suspects<'a>,
    failures: Vec<Alike<'a>>,
}

pub fn submission(of: &Submission<'_>) -> String {
    let (record, mut own) = (of.view.record(), 0..);
    let show = |remark| {
        let own = (of.is_own)(remark).then(|| own.next()).flatten();
        Shown { remark, by: own.is_none().then_some(&remark.marker), own, is_apart: true }
    };
    let shown = &Vec::from_iter(of.remarks.iter().map(show));
    let places = Vec::from_iter(record.suspects.iter().map(|it| &it.place));
    let (listing, suspects) = (Listing::of(of.files, shown, &places), Suspects::of(record, &[]));
    let failures = alike::failures(of.view, |_| true);
    revealed(&Parts { of, record, shown, listing, suspects, failures }.to_string())
}

impl<'a> Parts<'a> {
    fn criteria(&self) -> impl Iterator<Item = (&'a Criterion, &'a Judged)> {
        self.of.rubric.iter().zip(&self.of.grade.marking.criteria)
    }

    /// Its place among all the items, from 0.
    fn number(&self, item: &Item) -> usize {
        self.of
            .rubric
            .iter()
            .flat_map(|it| &it.items)
            .take_while(|it| !std::ptr::eq(*it, item))
            .count()
    }

    fn under(&self, criterion: &Criterion) -> impl Iterator<Item = &'a Shown<'a>> {
        self.shown.iter().filter(|it| it.remark.mark.criterion == criterion.name)
    }

    /// The marker's own rows with this item.
    fn applied(&self, criterion: &Criterion, item: &Item) -> Vec<&'a Remark> {
        let own = self.under(criterion).filter(|it| it.own.is_some()).map(|it| it.remark);
        own.filter(|it| it.mark.item == item.id).collect()
    }

    /// The rows of which the pressed items do not say everything.
    fn further(&self, criterion: &Criterion) -> Vec<&'a Shown<'a>> {
        let is_bare = |it: &Shown<'_>| {
            it.own.is_some() && !it.remark.mark.item.is_empty() && it.remark.mark.comment.is_empty()
        };
        self.under(criterion).filter(|it| !is_bare(it)).collect()
    }

    fn has_judged(&self, criterion: &Criterion) -> bool {
        self.under(criterion).any(|it| it.own.is_some())
    }

    fn comments(&self) -> Vec<&'a Shown<'a>> {
        let is_free = |it: &&Shown<'_>| {
            self.of.rubric.iter().all(|each| each.name != it.remark.mark.criterion)
        };
        self.shown.iter().filter(is_free).collect()
    }
}

/// One of the students who share a cause.
pub struct Member<'a> {
    pub name: String,
    pub earned: Option<Points>,
    pub summary: &'a Summary,
    /// Where they break the rule, if that is the cause.
    pub finding: Option<&'a SourceLine>,
    pub remarks: Vec<Remark>,
}

#[derive(Template)]
#[template(path = "marking/members.html")]
struct Members<'a> {
    members: &'a [Member<'a>],
}

pub fn members(members: &[Member<'_>]) -> String {
    revealed(&Members { members }.to_string())
}
