//! How late each submission is, as far as that can be known.

use std::collections::{BTreeMap, BTreeSet};

use jiff::Timestamp;
use jiff::tz::TimeZone;

use super::Grade;
use super::extensions::{Calendar, Extensions, NEEDS_ZONE};
use super::roster::Roster;
use crate::intake::download::{Entry, HandedIn};
use crate::intake::time::Written;
use crate::suite::LatePolicy;
use crate::text::count;

const ASK_FOR_TIME: &str = "Give the time under handed_in in the extensions.";

pub struct Lateness {
    policy: LatePolicy,
    calendar: Calendar,
    extensions: Extensions,
    /// The times in a Moodle worksheet, by the keys of their entries.
    listed_times: BTreeMap<String, HandedIn>,
    /// Those to whom that worksheet gives an extension.
    extended_in_lms: BTreeSet<String>,
    /// Whether the LMS dates all work, so that a time unknown is one that could not be read.
    pub expects_times: bool,
}

impl Lateness {
    pub fn new(policy: LatePolicy, calendar: Calendar, extensions: Extensions) -> Self {
        let (listed_times, extended_in_lms) = Default::default();
        Self { policy, calendar, extensions, listed_times, extended_in_lms, expects_times: false }
    }

    pub fn learn_from(&mut self, roster: &Roster, entries: &[Entry]) {
        let (times, status) = (roster.time_column(), roster.status_column());
        for member in roster.members.iter().filter(|member| member.is_matched) {
            let (row, key) = (roster.row(member), &entries[member.entries[0]].key);
            if let Some(Ok(written)) = row.filled(times).map(str::parse::<Written>) {
                self.listed_times.insert(key.clone(), HandedIn::Local(written.clock));
            }
            if row.filled(status).is_some_and(|status| status.to_lowercase().contains("extension"))
            {
                self.extended_in_lms.insert(key.clone());
            }
        }
    }

    fn due(&self, entry: &Entry) -> Option<Timestamp> {
        self.extensions.get(&entry.key).and_then(|own| own.due).or(self.calendar.due)
    }

    fn handed_in(&self, entry: &Entry) -> HandedIn {
        let given = self.extensions.get(&entry.key).and_then(|own| own.handed_in).map(HandedIn::At);
        let listed =
            self.listed_times.get(&entry.key).filter(|_| entry.handed_in() == HandedIn::Unknown);
        given.or(listed.copied()).unwrap_or(entry.handed_in())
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
        let times = || {
            entries
                .iter()
                .filter(|entry| self.due(entry).is_some())
                .map(|entry| self.handed_in(entry))
        };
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
        warnings.extend(match (self.calendar.due, self.policy.penalty) {
            (None, Some(_)) => Some(
                "The suite has a late penalty but no deadline; give one with --due.".to_owned(),
            ),
            (Some(_), None) if !self.policy.costs_anything() => {
                Some("Late work loses nothing, since there is no --late-penalty.".to_owned())
            }
            (Some(_), None) => Some(
                "Late work loses nothing until it is refused, since there is no --late-penalty."
                    .to_owned(),
            ),
            _ => None,
        });
        Ok(())
    }

    pub fn apply(&self, entry: &Entry, grade: &mut Grade) {
        let own_due = self.extensions.get(&entry.key).and_then(|own| own.due);
        if let Some(due) = own_due {
            let zone = self.calendar.zone.clone().unwrap_or(TimeZone::UTC);
            let (clock, name) = (zone.to_datetime(due), zone.iana_name().unwrap_or("UTC"));
            let (date, hour, minute) = (clock.date(), clock.hour(), clock.minute());
            grade
                .explanations
                .push(format!("The deadline was moved to {date} {hour:02}:{minute:02} ({name})."));
        }
        let (handed_in, due) = (self.handed_in(entry), self.due(entry));
        let time_matters = due.is_some() && self.policy.costs_anything();
        if handed_in == HandedIn::Unknown && self.expects_times && time_matters {
            grade.withhold(format!("Its time could not be read. {ASK_FOR_TIME}"));
        }
        if handed_in == HandedIn::MarkedLate {
            match time_matters {
                true => grade
                    .withhold(format!("It is marked late, but not by how much. {ASK_FOR_TIME}")),
                false => {
                    grade.attention.push("It is marked late; nothing was taken off.".to_owned())
                }
            }
        }
        let charge = |time: HandedIn| {
            self.policy.charge(due?, self.instant(time)?, grade.earned.unwrap_or_default())
        };
        let Some(late) = charge(handed_in) else { return };
        let earlier = entry.attempts.iter().rev().skip(1);
        let was_in_time = earlier
            .filter(|time| self.instant(**time).is_some())
            .any(|time| charge(*time).is_none_or(|charge| !charge.is_refused));
        grade.late_by = Some(late.late_by.clone());
        if grade.earned.is_none() {
            return;
        }
        if own_due.is_none()
            && self.extended_in_lms.contains(&entry.key)
            && self.policy.costs_anything()
        {
            return grade.withhold(
                "It is late, but has an extension in Moodle. Add that to the extensions."
                    .to_owned(),
            );
        }
        if late.is_refused && was_in_time {
            let advice = "Check that one, and give its score in the adjustments.";
            return grade.withhold(format!(
                "The last attempt is too late to count, but an earlier one is not. {advice}"
            ));
        }
        if late.is_refused {
            grade.attention.push(format!("It was refused, being {} late.", late.late_by));
        }
        grade.score = grade.score.map(|score| score.saturating_sub(late.lost));
        grade.late_penalty = late.lost;
        grade.explanations.push(late.sentence);
    }
}
