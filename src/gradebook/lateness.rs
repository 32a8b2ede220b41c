//! How late each submission is, as far as that can be known.

use std::collections::BTreeMap;

use jiff::Timestamp;

use super::extensions::{Calendar, Extensions, NEEDS_ZONE};
use super::grade::Grade;
use super::roster::Roster;
use super::worksheet::{ListedDeadline, Worksheet};
use crate::intake::download::{Entry, HandedIn, Lms};
use crate::intake::time::{self, Written};
use crate::model::Points;
use crate::suite::LatePolicy;
use crate::text::count;

const ASK_FOR_TIME: &str = "Give the time under handed_in in the extensions.";

/// The late policy, with all that is known of each student's deadline and time.
pub struct Lateness {
    policy: LatePolicy,
    calendar: Calendar,
    extensions: Extensions,
    /// The times in a Moodle worksheet, by the keys of their entries.
    listed_times: BTreeMap<String, HandedIn>,
    /// The deadlines in that worksheet. `None` is one that could not be read.
    listed_deadlines: BTreeMap<String, Option<Timestamp>>,
    /// Whether the LMS dates all work, so that a time unknown is one that could not be read.
    expects_times: bool,
}

impl Lateness {
    pub fn new(
        policy: LatePolicy,
        calendar: Calendar,
        extensions: Extensions,
        lms: Lms,
        roster: Option<&Roster>,
        entries: &[Entry],
    ) -> Self {
        let worksheet = roster.and_then(Worksheet::of);
        let expects_times = matches!(lms, Lms::Brightspace | Lms::Gradescope)
            || worksheet.as_ref().is_some_and(|worksheet| worksheet.handed_in.is_some());
        let (listed_times, listed_deadlines) = Default::default();
        let mut lateness =
            Self { policy, calendar, extensions, listed_times, listed_deadlines, expects_times };
        if let Some((roster, worksheet)) = roster.zip(worksheet) {
            lateness.read(roster, &worksheet, entries);
        }
        lateness
    }

    /// Takes each entry's time and deadline from a Moodle worksheet.
    fn read(&mut self, roster: &Roster, worksheet: &Worksheet, entries: &[Entry]) {
        let (usual, zone) = (self.calendar.due, self.calendar.zone.as_ref());
        // Unless the class's deadline is the commonest there, it was set apart from Moodle's, and so
        // Moodle's dates can only put it off.
        let dues =
            roster.sound().filter_map(|student| match worksheet.deadline(roster.row(student)) {
                Some(ListedDeadline::Due(due)) => Some(due.as_deadline(zone)),
                _ => None,
            });
        let mut counts = BTreeMap::new();
        dues.for_each(|due| *counts.entry(due).or_insert(0) += 1);
        let agrees = counts.remove(&usual).is_some_and(|own| counts.values().all(|it| *it < own));
        for (student, entry) in roster.matched().filter(|(student, _)| student.damage.is_none()) {
            let (row, key) = (roster.row(student), &entries[entry].key);
            if let Some(Ok(written)) = row.filled(worksheet.handed_in).map(str::parse::<Written>) {
                self.listed_times.insert(key.clone(), HandedIn::Local(written.clock));
            }
            let Some(usual) = usual else { continue };
            let own = match worksheet.deadline(row) {
                Some(ListedDeadline::Due(due)) if agrees => due.as_deadline(zone),
                Some(ListedDeadline::Due(due) | ListedDeadline::Extension(due)) => {
                    due.as_deadline(zone).map(|due| due.max(usual))
                }
                Some(ListedDeadline::Blank) if agrees => None,
                Some(ListedDeadline::Unreadable) => None,
                Some(ListedDeadline::Blank) | None => Some(usual),
            };
            // A group has the latest deadline of its members.
            let known = self.listed_deadlines.entry(key.clone()).or_insert(own);
            *known = known.zip(own).map(|(known, own)| known.max(own));
        }
    }

    /// The deadline that the staff give the entry, or else the one that the worksheet does.
    fn own_due(&self, entry: &Entry) -> Option<Timestamp> {
        let listed = self.listed_deadlines.get(&entry.key).copied().flatten();
        let given = self.extensions.get(&entry.key).and_then(|own| own.due);
        given.or(listed.filter(|due| Some(*due) != self.calendar.due))
    }

    fn due(&self, entry: &Entry) -> Option<Timestamp> {
        self.own_due(entry).or(self.calendar.due)
    }

    /// The last moment at which the entry is on time.
    pub fn last_moment(&self, entry: &Entry) -> Option<Timestamp> {
        self.due(entry).map(|due| self.policy.end_of_grace(due))
    }

    pub fn has_longer(&self, entry: &Entry) -> bool {
        self.own_due(entry) > self.calendar.due
    }

    /// How late the entry is, if that is known to be at all.
    pub fn late_by(&self, entry: &Entry) -> Option<String> {
        let (due, handed_in) = (self.due(entry)?, self.instant(self.handed_in(entry))?);
        Some(self.policy.charge(due, handed_in, Points::ZERO)?.late_by)
    }

    fn handed_in(&self, entry: &Entry) -> HandedIn {
        let given = self.extensions.get(&entry.key).and_then(|own| own.handed_in).map(HandedIn::At);
        given.unwrap_or(match (entry.handed_in(), self.listed_times.get(&entry.key)) {
            (HandedIn::Unknown, Some(listed)) => *listed,
            (own, _) => own,
        })
    }

    fn instant(&self, time: HandedIn) -> Option<Timestamp> {
        match time {
            HandedIn::At(instant) => Some(instant),
            HandedIn::Local(clock) => self.calendar.zone.as_ref()?.to_timestamp(clock).ok(),
            _ => None,
        }
    }

    /// Says where the policy cannot do what its author will expect.
    pub fn check(&self, entries: &[Entry], warnings: &mut Vec<String>) -> Result<(), String> {
        let with_deadline = entries.iter().filter(|entry| self.due(entry).is_some());
        let times = || with_deadline.clone().map(|entry| self.handed_in(entry));
        if self.calendar.zone.is_none() && times().any(|time| matches!(time, HandedIn::Local(_))) {
            return Err(format!("the times of the submissions are in no time zone; {NEEDS_ZONE}"));
        }
        let undated = times().filter(|time| *time == HandedIn::Unknown).count();
        if undated > 0 && !self.expects_times {
            warnings.push(format!(
                "No time is known for {}, so lateness is not counted there. Times can be given under handed_in in the extensions.",
                count(undated, "submission")
            ));
        }
        let is_put_off = |due: &Option<Timestamp>| *due > self.calendar.due;
        if self.listed_deadlines.len() > 1 && self.listed_deadlines.values().all(is_put_off) {
            let warning =
                "The worksheet gives everyone a later deadline, and it is the one that counts.";
            warnings.push(warning.to_owned());
        }
        let warning = match (self.calendar.due, self.policy.penalty) {
            (None, Some(_)) => "The suite has a late penalty but no deadline; give one with --due.",
            (Some(_), None) if !self.policy.costs_anything() => {
                "Late work loses nothing, since there is no --late-penalty."
            }
            (Some(_), None) => {
                "Late work loses nothing until it is refused, since there is no --late-penalty."
            }
            _ => return Ok(()),
        };
        warnings.push(warning.to_owned());
        Ok(())
    }

    /// `earned` is what the work would get if it were on time.
    pub fn apply(&self, entry: &Entry, earned: Option<Points>, grade: &mut Grade) {
        let own_due = self.own_due(entry);
        if let Some(due) = own_due {
            let time = time::shown(due, self.calendar.zone.as_ref());
            grade.explanations.push(format!("The deadline was moved to {time}."));
        }
        let (handed_in, due) = (self.handed_in(entry), self.due(entry));
        let time_matters = due.is_some() && self.policy.costs_anything();
        if handed_in == HandedIn::Unknown && self.expects_times && time_matters {
            grade.withhold(&format!("Its time could not be read. {ASK_FOR_TIME}"));
        }
        if handed_in == HandedIn::MarkedLate && time_matters {
            grade.withhold(&format!("It is marked late, but not by how much. {ASK_FOR_TIME}"));
        } else if handed_in == HandedIn::MarkedLate {
            grade.attention.push("It is marked late; nothing was taken off.".to_owned());
        }
        let charge = |time: HandedIn| {
            self.policy.charge(due?, self.instant(time)?, earned.unwrap_or_default())
        };
        let Some(late) = charge(handed_in) else { return };
        let earlier = entry.attempts.iter().rev().skip(1);
        let was_in_time = earlier
            .filter(|time| self.instant(**time).is_some())
            .any(|time| charge(*time).is_none_or(|charge| !charge.is_refused));
        grade.late_by = Some(late.late_by.clone());
        if earned.is_none() {
            return;
        }
        let is_unknown = own_due.is_none() && self.listed_deadlines.get(&entry.key) == Some(&None);
        if is_unknown && self.policy.costs_anything() {
            let reason =
                "It is late, but has an extension or override in Moodle that could not be read.";
            return grade.withhold(&format!("{reason} Give its deadline in the extensions."));
        }
        if late.is_refused && was_in_time {
            let advice = "Check that one, and give its score in the adjustments.";
            let reason = "The last attempt is too late to count, but an earlier one is not.";
            return grade.withhold(&format!("{reason} {advice}"));
        }
        if late.is_refused {
            grade.attention.push(format!("It was refused, being {} late.", late.late_by));
        }
        grade.score = grade.score.map(|score| score.saturating_sub(late.lost));
        grade.late_penalty = late.lost;
        grade.explanations.push(late.sentence);
    }
}
