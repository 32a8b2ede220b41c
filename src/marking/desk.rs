//! What one marker's page can ask, and the answers.

use std::cmp::Reverse;

use serde::Deserialize;
use serde_json::{Value, json};

use super::class::{Class, Student};
use crate::class::Shard;
use crate::gradebook::marks::{Edit, Mark, REVIEW, Remark, SCORE};
use crate::report::html::marking::{self, Member, Submission};
use crate::report::{View, grouped};
use crate::stop::Stop;
use crate::text::folded;

/// How many earlier comments are offered again.
const MOST_OFFERED: usize = 300;

/// The part of the marking that falls to one marker. They can still open and mark anything.
pub struct Share {
    pub students: Shard,
    /// If there are none, it is all of them.
    pub criteria: Vec<String>,
}

/// One marker, at work on a class.
pub struct Desk {
    pub class: Class,
    pub marker: String,
    pub share: Share,
}

/// A request of the page. Students go by their ids.
#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "lowercase")]
pub enum Ask {
    Student {
        from: Option<String>,
        go: Go,
        blind: bool,
    },
    Roster {
        blind: bool,
    },
    /// The students who share the cause of this number, or else the first cause of `student`.
    Cause {
        number: Option<usize>,
        student: String,
        blind: bool,
    },
    Edit {
        edits: Vec<Edit>,
    },
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Go {
    Here,
    Previous,
    Next,
    Unmarked,
}

impl Desk {
    pub fn page(&self) -> String {
        marking::page(&self.class.overview.suite, &self.marker)
    }

    pub fn answer(&mut self, ask: Ask) -> Result<Value, Stop> {
        self.class.refresh()?;
        match ask {
            Ask::Student { from, go, blind } => {
                let from = from.and_then(|id| self.place_of(&id).ok());
                let found = self.destination(from, go, blind);
                self.student(found.or(from).unwrap_or(0), found.is_some(), blind)
            }
            Ask::Roster { blind } => {
                Ok(self.order(blind).into_iter().map(|at| self.row(at, blind)).collect())
            }
            Ask::Cause { number, student, blind } => {
                Ok(self.cause(number, self.place_of(&student)?, blind))
            }
            Ask::Edit { mut edits } => {
                let ids = Vec::from_iter(edits.iter().map(|edit| edit.student.clone()));
                for edit in &mut edits {
                    edit.student
                        .clone_from(&self.class.students[self.place_of(&edit.student)?].entry.key);
                }
                let mut undo = self.class.edit(&self.marker, &edits)?;
                undo.iter_mut().zip(ids).for_each(|(edit, id)| edit.student = id);
                undo.retain(|edit| !edit.add.is_empty() || !edit.remove.is_empty());
                Ok(json!(undo))
            }
        }
    }

    fn place_of(&self, id: &str) -> Result<usize, Stop> {
        let place = self.class.students.iter().position(|student| student.id == id);
        place.ok_or_else(|| Stop::Usage("that student is no longer in the class".to_owned()))
    }

    fn order(&self, is_blind: bool) -> Vec<usize> {
        self.in_order(0..self.class.students.len(), is_blind)
    }

    /// The order of the alphabet would give hidden names away.
    fn in_order(&self, places: impl Iterator<Item = usize>, is_blind: bool) -> Vec<usize> {
        let mut order = Vec::from_iter(places);
        order.sort_by_key(|at| (is_blind.then(|| &self.class.students[*at].id), *at));
        order
    }

    /// The criteria that are this marker's to judge, and that nobody has.
    fn unmarked<'a>(&'a self, student: &'a Student) -> impl Iterator<Item = &'a String> {
        let (own, grade) = (&self.share.criteria, &student.grade);
        grade
            .marking
            .unmarked
            .iter()
            .filter(|it| !grade.is_set_by_hand && (own.is_empty() || own.contains(it)))
    }

    fn is_unmarked(&self, at: usize) -> bool {
        self.unmarked(&self.class.students[at]).next().is_some()
    }

    fn needs_a_look(&self, at: usize) -> bool {
        self.class.students[at].attention().next().is_some()
    }

    /// It goes round the marker's share. Once all of that is marked, what needs a look comes next.
    fn destination(&self, from: Option<usize>, go: Go, is_blind: bool) -> Option<usize> {
        let mut round = self.order(is_blind);
        let after = round.iter().position(|at| Some(*at) == from).map_or(0, |place| place + 1);
        round.rotate_left(after);
        round.retain(|at| self.share.students.holds(*at) && Some(*at) != from);
        let first =
            |is_it: fn(&Self, usize) -> bool| round.iter().copied().find(|at| is_it(self, *at));
        let waiting = || first(Self::is_unmarked).or_else(|| first(Self::needs_a_look));
        match go {
            _ if from.is_none() => waiting().or(round.first().copied()),
            Go::Here => from,
            Go::Previous => round.last().copied(),
            Go::Next => round.first().copied(),
            Go::Unmarked => waiting(),
        }
    }

    fn name(&self, student: &Student, is_blind: bool) -> String {
        match is_blind {
            true => format!("Student {:.5}", student.id),
            false => self.class.terms.full_name(&student.entry).to_owned(),
        }
    }

    fn is_own(&self, remark: &Remark) -> bool {
        folded(&remark.marker) == folded(&self.marker)
    }

    fn row(&self, at: usize, is_blind: bool) -> Value {
        let student = &self.class.students[at];
        let state = match () {
            () if self.needs_a_look(at) => "needs a look",
            () if student.grade.left_to_mark().is_some() => "unmarked",
            () => "done",
        };
        let key = (!is_blind).then(|| student.entry.label());
        let (name, own) = (self.name(student, is_blind), self.share.students.holds(at));
        json!({ "id": student.id, "name": name, "key": key, "grade": student.grade.score, "state": state, "own": own })
    }

    fn student(&self, at: usize, is_found: bool, is_blind: bool) -> Result<Value, Stop> {
        let Class { students, terms, causes, errors, .. } = &self.class;
        let student =
            students.get(at).ok_or_else(|| Stop::Usage("this shard has no students".into()))?;
        let (graded, files) = self.class.read(student)?;
        let versions = terms.versions(&student.entry, &graded.work());
        let remarks = terms.marks.remarks(&student.entry.key, &versions);
        let own = Vec::from_iter(remarks.iter().filter(|it| self.is_own(it)).map(|it| &it.mark));
        let share = || (0..students.len()).filter(|at| self.share.students.holds(*at));
        let html = marking::submission(&Submission {
            name: &self.name(student, is_blind),
            key: Some(student.entry.key.as_str()).filter(|_| !is_blind),
            view: &View::for_staff(graded.record, Vec::new()),
            files: &files,
            rubric: &terms.marks.rubric,
            grade: &student.grade,
            remarks: &remarks,
            is_own: &|remark| self.is_own(remark),
            attention: student.attention().collect(),
            errors,
            causes: causes.iter().filter(|cause| cause.members.contains(&at)).collect(),
            share: share().count(),
            unmarked: share().filter(|at| self.is_unmarked(*at)).count(),
            to_look_at: share().filter(|at| self.needs_a_look(*at)).count(),
        });
        Ok(json!({
            "id": student.id,
            "found": is_found,
            "html": html,
            "name": self.name(student, is_blind),
            "code": versions.code,
            "reviewed": versions.reviewed,
            "files": Vec::from_iter(files.iter().map(|file| &file.path)),
            "rubric": terms.marks.rubric,
            "own": own,
            "unmarked": Vec::from_iter(self.unmarked(student)),
            "secrets": if is_blind { self.secrets(student) } else { Vec::new() },
            "offered": self.offered(),
        }))
    }

    /// The words by which a student's own files could give them away.
    fn secrets(&self, Student { entry, .. }: &Student) -> Vec<String> {
        let known = entry.students.iter().flat_map(|it| [&it.name, &it.id, &it.login, &it.email]);
        let all = known.flatten().map(String::as_str).chain([self.class.terms.full_name(entry)]);
        let words = all.flat_map(|text| text.split(|c: char| !c.is_alphanumeric()));
        let is_telling =
            |word: &&str| word.chars().count() > if word.parse::<u64>().is_ok() { 3 } else { 1 };
        words.filter(is_telling).map(str::to_owned).collect()
    }

    /// Every marker's comments, the commonest first, each with what it was worth.
    fn offered(&self) -> Vec<Value> {
        let marks = self
            .class
            .terms
            .marks
            .files
            .iter()
            .flat_map(|file| file.students().flat_map(|it| file.marks(it)));
        let comments =
            marks.filter(|it| !it.comment.is_empty() && ![SCORE, REVIEW].contains(&&*it.criterion));
        let mut alike = grouped(comments, |it| (&it.comment, &it.criterion, &it.item, it.points));
        alike.sort_by_key(|marks| Reverse(marks.len()));
        let offer = |marks: &Vec<&Mark>| {
            let Mark { criterion, item, points, comment, .. } = marks[0];
            json!({ "criterion": criterion, "item": item, "points": points, "comment": comment })
        };
        alike.iter().take(MOST_OFFERED).map(offer).collect()
    }

    fn cause(&self, number: Option<usize>, current: usize, is_blind: bool) -> Value {
        let Class { students, terms, causes, overview, .. } = &self.class;
        let number =
            number.or(causes.iter().position(|it| it.members.contains(&current))).unwrap_or(0);
        let headings = Vec::from_iter(
            causes.iter().map(|it| format!("{} × {}", it.members.len(), it.heading)),
        );
        let (mut members, mut targets) = (Vec::new(), Vec::new());
        let places = causes.get(number).into_iter().flat_map(|it| it.members.iter().copied());
        for at in self.in_order(places, is_blind) {
            let (student, rule) = (&students[at], &causes[number].rule);
            let place = student.lines.iter().find(|(of, _)| of == rule).map(|(_, place)| place);
            let line =
                place.and_then(|place| self.class.line_of(student, place)).filter(|it| *it > 0);
            let file = line.and(place).map_or("", |place| &place.file);
            let secrets = if is_blind { self.secrets(student) } else { Vec::new() };
            targets.push(json!({ "id": student.id, "code": student.work.code, "file": file, "line": line, "secrets": secrets }));
            members.push(Member {
                name: self.name(student, is_blind),
                earned: student.work.earned,
                summary: &overview.rows[at].summary,
                finding: place.filter(|_| rule.is_some()),
                remarks: terms
                    .marks
                    .remarks(&student.entry.key, &terms.versions(&student.entry, &student.work)),
            });
        }
        json!({ "number": number, "causes": headings, "html": marking::members(&members), "targets": targets })
    }
}
