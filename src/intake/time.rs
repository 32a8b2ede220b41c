//! Dates and times as people, spreadsheets and LMSs write them.

use std::str::FromStr;

use jiff::Timestamp;
use jiff::civil::{Date, DateTime};
use jiff::tz::{Offset, TimeZone};
use regex::{Regex, regex};
use unicode_normalization::UnicodeNormalization;

/// The months in English, German, French, Spanish, Portuguese, Italian, Dutch, Swedish, Danish and
/// Norwegian, where the start of a name is enough.
const MONTHS: [&str; 12] = [
    "january januari januar jänner janvier enero janeiro gennaio",
    "february februari février fevrier febrero fevereiro febbraio",
    "march märz mrz mars marzo março maart mrt marts",
    "april avril abril aprile",
    "may mai mayo maio maggio mei maj",
    "june juni juin junio junho giugno",
    "july juli juillet julio julho luglio",
    "augustus augusti août aout agosto",
    "september septembre septiembre setiembre setembro settembre",
    "october oktober octobre octubre outubro ottobre",
    "november novembre noviembre novembro",
    "december dezember décembre decembre diciembre dezembro dicembre desember",
];

/// The months as a date has them in Polish, Czech, Finnish, Turkish and Russian. Polish November is
/// left out, since it is Croatian October.
const WHOLE_MONTHS: [&str; 12] = [
    "stycznia ledna tammikuuta ocak января",
    "lutego února helmikuuta şubat февраля",
    "marca března maaliskuuta mart марта",
    "kwietnia dubna huhtikuuta nisan апреля",
    "maja května toukokuuta mayıs мая",
    "czerwca června kesäkuuta haziran июня",
    "lipca července heinäkuuta temmuz июля",
    "sierpnia srpna elokuuta ağustos августа",
    "września září syyskuuta eylül сентября",
    "października října lokakuuta ekim октября",
    "listopadu marraskuuta kasım ноября",
    "grudnia prosince joulukuuta aralık декабря",
];

/// A date, then perhaps a time of day, then perhaps an offset. A file's name has nothing, or some
/// other sign, in the place of the colon.
fn parts() -> &'static Regex {
    regex!(
        r"(?x)^
        (?<date> [0-9]{1,4} [-/.] [0-9]{1,2} [-/.] [0-9]{1,4} | [^:]*? [0-9]{4} (?: \ г\. | \ r\. | \. )? )
        (?: (?: t | ,?\ (?:at\ )? )
            (?<hour> [0-9]{1,2} )
            (?: (?: [:._h\u{2236}\u{a789}\u{f03a}] | \ h\  )? (?<minute> [0-9]{2} ) (?: : (?<second> [0-9]{2} ) (?: [.,][0-9]+ )? )? )?
            (?: \ ? (?<half> [ap] ) \.?\ ?m\.? )?
            (?: \ ? (?<offset> z | utc | gmt | [-+][0-9]{2} (?: :?[0-9]{2} )? ) )?
        )?$"
    )
}

/// `time` as a student is told it, with its zone. That is UTC unless the course has one.
pub fn shown(time: Timestamp, zone: Option<&TimeZone>) -> String {
    let zone = zone.cloned().unwrap_or(TimeZone::UTC);
    let clock = zone.to_datetime(time).strftime("%Y-%m-%d %H:%M");
    format!("{clock} ({})", zone.iana_name().unwrap_or("UTC"))
}

/// A date and time as someone wrote it, to the second. It may lack a time zone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Written {
    pub clock: DateTime,
    pub offset: Option<Offset>,
    has_seconds: bool,
}

impl FromStr for Written {
    type Err = String;

    /// A date alone means the end of that day.
    fn from_str(text: &str) -> Result<Self, String> {
        let tidy = text.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase();
        let tidy: String = tidy.nfc().collect();
        let advice = "write it as 2026-03-04 23:59";
        let unreadable = || format!("{text:?} is not a date and time; {advice}");
        let parts = parts().captures(&tidy).ok_or_else(unreadable)?;
        let date = match dates(&parts["date"])[..] {
            [only] => only,
            [] => return Err(unreadable()),
            _ => return Err(format!("in {text:?}, the day could be the month; {advice}")),
        };
        let number = |name: &str| parts.name(name).and_then(|found| found.as_str().parse().ok());
        let half = parts.name("half").map(|found| found.as_str());
        let (hour, minute): (i8, i8) = match (number("hour"), number("minute"), half) {
            (None, ..) | (Some(24), Some(0), None) => (23, 59),
            (Some(hour), Some(minute), None) => (hour, minute),
            (Some(hour @ 1..=12), minute, Some(half)) => {
                (hour % 12 + if half == "p" { 12 } else { 0 }, minute.unwrap_or(0))
            }
            _ => return Err(unreadable()),
        };
        let second = if number("hour") == Some(24) { None } else { number("second") };
        let clock = jiff::civil::Time::new(hour, minute, second.unwrap_or(0), 0)
            .map_err(|_| unreadable())?;
        let offset =
            parts.name("offset").map(|found| offset(found.as_str()).ok_or_else(unreadable));
        let (clock, offset) = (date.to_datetime(clock), offset.transpose()?);
        Ok(Self { clock, offset, has_seconds: second.is_some() })
    }
}

impl Written {
    /// Gives `None` without an offset or a zone. An hour that a night has twice is taken as the first.
    pub fn as_arrival(self, zone: Option<&TimeZone>) -> Option<Timestamp> {
        match self.offset {
            Some(offset) => offset.to_timestamp(self.clock).ok(),
            None => zone?.to_timestamp(self.clock).ok(),
        }
    }

    /// Reads it as a student would: `23:59` lasts until midnight, and a repeated hour is the second.
    pub fn as_deadline(self, zone: Option<&TimeZone>) -> Option<Timestamp> {
        let ends_the_day = (self.clock.hour(), self.clock.minute()) == (23, 59);
        let clock = match ends_the_day && !self.has_seconds {
            true => self.clock.date().at(23, 59, 59, 0),
            false => self.clock,
        };
        match self.offset {
            Some(offset) => offset.to_timestamp(clock).ok(),
            None => zone?.to_ambiguous_timestamp(clock).later().ok(),
        }
    }
}

pub fn zone(name: &str) -> Result<TimeZone, String> {
    TimeZone::get(name).ok().filter(|zone| zone.iana_name().is_some()).ok_or_else(|| {
        format!("{name:?} is not a time zone; name one such as Europe/London or America/Toronto")
    })
}

/// Every date that `text` can mean.
fn dates(text: &str) -> Vec<Date> {
    let digits: Vec<&str> =
        text.split(|c: char| !c.is_ascii_digit()).filter(|part| !part.is_empty()).collect();
    let numbers: Vec<i16> = digits.iter().filter_map(|part| part.parse().ok()).collect();
    // The last word that fits, since `mar.` is also a weekday.
    let month = text.rsplit(|c: char| !c.is_alphabetic()).find_map(month);
    let readings = match (month, &numbers[..]) {
        (Some(month), &[day, year]) => vec![(year, month as i16 + 1, day)],
        (None, &[year, month, day]) if digits[0].len() == 4 => vec![(year, month, day)],
        (None, &[day, month, year]) if text.contains('.') => vec![(year, month, day)],
        (None, &[one, other, year]) => vec![(year, one, other), (year, other, one)],
        _ => Vec::new(),
    };
    let date = |(year, month, day): (i16, i16, i16)| {
        let year = if year < 100 { year + 2000 } else { year };
        Date::new(year, month.try_into().ok()?, day.try_into().ok()?).ok()
    };
    let is_recent = |date: &Date| date.year() >= 1970;
    let mut dates: Vec<Date> = readings.into_iter().filter_map(date).filter(is_recent).collect();
    dates.dedup();
    dates
}

/// The month that a word names, from 0. A word that only begins like one, such as a weekday, is none.
fn month(word: &str) -> Option<usize> {
    let is_start = |name: &str| word.chars().count() >= 3 && name.starts_with(word);
    let fits = |at: &usize| {
        MONTHS[*at].split(' ').any(is_start)
            || WHOLE_MONTHS[*at].split(' ').any(|name| name == word)
    };
    let mut months = (0..12).filter(fits);
    months.next().filter(|_| months.next().is_none())
}

fn offset(text: &str) -> Option<Offset> {
    let Some(digits) = text.strip_prefix(['+', '-']) else { return Some(Offset::UTC) };
    let (hours, minutes) = digits.split_at(2);
    let minutes = minutes.trim_start_matches(':').parse().unwrap_or(0);
    let seconds = (hours.parse::<i32>().ok()? * 60 + minutes) * 60;
    Offset::from_seconds(if text.starts_with('-') { -seconds } else { seconds }).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn deadline(text: &str, zone_name: &str) -> String {
        let written: Written = text.parse().unwrap();
        written.as_deadline(Some(&zone(zone_name).unwrap())).unwrap().to_string()
    }

    #[test]
    fn every_way_of_writing_gives_the_same_time() {
        for text in [
            "2026-03-14 21:26",
            "2026-03-14T21:26:00",
            "2026/3/14 9:26 PM",
            "3/14/2026 21:26",
            "14/03/26 21:26",
            "14.03.2026 21:26",
            "Mar 14, 2026 926 PM",
            "14 March 2026 2126",
            "Mar 14, 2026 9_26 PM",
            "14 mars 2026 21 h 26",
            "14. Ma\u{308}rz 2026 2126",
            "sobota, 14 marca 2026, 21:26",
            "суббота, 14 марта 2026 г., 21:26",
            "Saturday, 14 March 2026, 9:26\u{202f}pm",
            "Samstag, 14. März 2026, 21:26",
            "sábado, 14 de marzo de 2026, 21:26",
            "2026-03-14 13:26:00.123456000 -08:00",
            "2026-03-15T02:56+0530",
            "2026-03-14 21:26:00 Z",
        ] {
            assert_eq!(deadline(text, "UTC"), "2026-03-14T21:26:00Z", "{text}");
        }
        assert_eq!(deadline("mardi 7 avril 2026, 12:05 AM", "UTC"), "2026-04-07T00:05:00Z");
    }

    #[test]
    fn what_could_mean_two_things_is_refused() {
        assert!("3/4/2026 23:59".parse::<Written>().unwrap_err().contains("could be the month"));
        for text in ["", "soon", "2026-02-30", "2026-03-04 25:00", "2026-03-04 5", "46085", "-"] {
            assert!(text.parse::<Written>().is_err(), "{text}");
        }
        assert!("2026-03-04 17:00 EST".parse::<Written>().is_err());
    }

    #[test]
    fn no_word_is_taken_for_a_month_that_it_only_begins_like() {
        assert_eq!(deadline("maanantai, 2. marraskuuta 2026, 9.00", "UTC"), "2026-11-02T09:00:00Z");
        for text in ["marți, 2 iunie 2026, 09:00", "2 jui 2026", "2. listopada 2026."] {
            assert!(text.parse::<Written>().is_err(), "{text}");
        }
    }

    #[test]
    fn a_day_lasts_until_midnight() {
        for text in ["2026-07-01", "2026-07-01 23:59", "2026-07-01 24:00", "1 July 2026"] {
            assert_eq!(deadline(text, "America/Toronto"), "2026-07-02T03:59:59Z", "{text}");
        }
        assert_eq!(deadline("2026-07-01 23:59:00", "UTC"), "2026-07-01T23:59:00Z");
    }

    #[test]
    fn a_repeated_hour_favours_the_student() {
        let written: Written = "2026-10-25 01:30".parse().unwrap();
        let london = zone("Europe/London").unwrap();
        assert_eq!(written.as_arrival(Some(&london)).unwrap().to_string(), "2026-10-25T00:30:00Z");
        assert_eq!(deadline("2026-10-25 01:30", "Europe/London"), "2026-10-25T01:30:00Z");
    }
}
