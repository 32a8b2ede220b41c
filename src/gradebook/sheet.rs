//! A CSV file as a spreadsheet saved it, and that file again with some cells changed.

use std::fs;
use std::io::Read;
use std::ops::Range;
use std::path::Path;

use csv_core::{ReadFieldResult, Reader};
use serde::{Deserialize, Serialize};

use crate::model::{ByteSize, Delta};
use crate::text::{decode, encode_like};

const MAX_BYTES: u64 = ByteSize::mib(64);
const LINE_ENDS: [char; 2] = ['\r', '\n'];
const DELIMITERS: [u8; 4] = *b",;\t|";
/// How far down a title and notes can push the header.
const MAX_TITLE_ROWS: usize = 20;

pub const UNCLOSED: &str = "a quotation mark is never closed";

/// A file that the staff supply, before it is parsed.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct CsvFile {
    /// The name that errors use for the file.
    pub name: String,
    pub bytes: Vec<u8>,
}

impl CsvFile {
    pub fn read(path: &Path) -> Result<Self, String> {
        let (name, mut bytes) = (path.display().to_string(), Vec::new());
        let read =
            fs::File::open(path).and_then(|it| it.take(MAX_BYTES + 1).read_to_end(&mut bytes));
        if read.map_err(|error| format!("cannot read {name}: {error}"))? as u64 > MAX_BYTES {
            return Err(format!("cannot read {name}: it is larger than {}", ByteSize(MAX_BYTES)));
        }
        Ok(Self { name, bytes })
    }
}

/// A parsed table. It keeps its file, so that it can write that file again.
pub struct Sheet {
    pub name: String,
    pub delimiter: u8,
    pub header: Row,
    /// The rows below the header, without the blank ones.
    pub rows: Vec<Row>,
    text: String,
    original: Vec<u8>,
}

/// One record of a CSV file.
#[derive(Default)]
pub struct Row {
    /// The values, without the blanks around them.
    pub cells: Vec<String>,
    /// Where each cell stands in the text, with its quotation marks.
    spans: Vec<Range<usize>>,
    /// Whether a quotation mark is never closed. Such a row ends with its first line.
    is_unclosed: bool,
}

impl Row {
    pub fn get(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    pub fn is_wider_than(&self, columns: usize) -> bool {
        self.cells.iter().skip(columns).any(|cell| !cell.is_empty())
    }

    pub fn is_unclosed(&self) -> bool {
        self.is_unclosed
    }

    /// `None` if there is no such column, or the cell is empty.
    pub fn filled(&self, column: Option<usize>) -> Option<&str> {
        Some(self.get(column?)).filter(|cell| !cell.is_empty())
    }
}

impl Sheet {
    /// `starts_table` tells whether the first of some rows is the header, which `wanted` describes.
    pub fn read(
        input: &CsvFile,
        wanted: &str,
        starts_table: impl Fn(&[Row]) -> bool,
    ) -> Result<Self, String> {
        let CsvFile { name, bytes } = input;
        if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0") {
            return Err(format!("{name} is a spreadsheet's own file; save it as CSV"));
        }
        let text = decode(bytes).0.into_owned();
        let table = |delimiter: u8| {
            let mut rows = rows(&text, delimiter);
            let is_header = |at: &usize| {
                rows[*at].cells.iter().filter(|cell| !cell.is_empty()).count() > 1
                    && starts_table(&rows[*at..])
            };
            let at = (0..rows.len().min(MAX_TITLE_ROWS)).find(is_header)?;
            let below = rows.split_off(at + 1);
            Some((delimiter, rows.pop()?, below))
        };
        let (delimiter, header, rows) = (DELIMITERS.into_iter().filter_map(table))
            .min_by_key(|(_, header, _)| (header.spans[0].start, usize::MAX - header.cells.len()))
            .ok_or_else(|| format!("{name} has no header row with {wanted}"))?;
        let original = bytes.clone();
        let sheet = Self { name: name.clone(), delimiter, header, rows, text, original };
        if sheet.header.is_unclosed {
            return Err(sheet.at(&sheet.header, UNCLOSED));
        }
        Ok(sheet)
    }

    /// Puts the file's name and the line of `row` before `message`.
    pub fn at(&self, row: &Row, message: impl AsRef<str>) -> String {
        let above = &self.text[..row.spans[0].start];
        let line = above.matches('\n').count().max(above.matches('\r').count()) + 1;
        format!("{}, line {line}: {}", self.name, message.as_ref())
    }

    /// Fails if some row's cells may not be under their headings.
    pub fn check_rows(&self) -> Result<(), String> {
        if let Some(row) = self.rows.iter().find(|row| row.is_unclosed) {
            return Err(self.at(row, UNCLOSED));
        }
        let last = self.header.cells.iter().rposition(|cell| !cell.is_empty()).unwrap_or_default();
        let Some(row) = self.rows.iter().find(|row| row.is_wider_than(last + 1)) else {
            return Ok(());
        };
        let delimiter = char::from(self.delimiter);
        let advice = format!("put quotation marks around a cell that holds {delimiter:?}");
        Err(self.at(row, format!("the row has more cells than the header; {advice}")))
    }

    /// The title and notes, if there are any.
    pub fn above_header(&self) -> &str {
        &self.text[..self.header.spans[0].start]
    }

    /// The file, with each value at its row and column, which are in order. No other byte changes.
    pub fn with(&self, values: &[(usize, usize, String)]) -> Vec<u8> {
        let delimiter = char::from(self.delimiter);
        let (mut text, mut copied) = (String::new(), 0);
        for changes in values.chunk_by(|one, other| one.0 == other.0) {
            let spans = &self.rows[changes[0].0].spans;
            let (end, mut cells) = (spans[spans.len() - 1].end, spans.len());
            for (_, column, value) in changes {
                let cell = spans.get(*column).cloned().unwrap_or(end..end);
                text.push_str(&self.text[copied..cell.start]);
                text.extend((cells..=*column).map(|_| delimiter));
                (copied, cells) = (cell.end, cells.max(column + 1));
                match self.text[cell].starts_with('"') || value.contains([delimiter, '"']) {
                    true => text += &format!("\"{}\"", value.replace('"', "\"\"")),
                    false => text += value,
                }
            }
        }
        encode_like(&(text + &self.text[copied..]), &self.original)
    }
}

fn rows(text: &str, delimiter: u8) -> Vec<Row> {
    let mut reader = csv_core::ReaderBuilder::new().delimiter(delimiter).build();
    let (mut rows, mut buffer, mut at) = (Vec::new(), vec![0; text.len() + 1], 0);
    loop {
        at = text.len() - text[at..].trim_start_matches(LINE_ENDS).len();
        let mut read = |end: usize| row_at(&text[..end], at, &mut reader, &mut buffer);
        let (mut row, mut end) = read(text.len());
        if row.cells.is_empty() {
            return rows;
        }
        // Its cell would take in the rows below.
        if row.is_unclosed {
            end = text[at..].find(LINE_ENDS).map_or(text.len(), |length| at + length);
            row = Row { is_unclosed: true, ..read(end).0 };
        }
        rows.extend(row.cells.iter().any(|cell| !cell.is_empty()).then_some(row));
        at = end;
    }
}

/// The row that starts at `at`, and where it ends. At the end of the text it has no cells.
fn row_at(text: &str, mut at: usize, reader: &mut Reader, buffer: &mut [u8]) -> (Row, usize) {
    reader.reset();
    // Where the current cell starts, and how long its value is.
    let (mut row, mut start, mut length) = (Row::default(), at, 0);
    loop {
        let (result, read, written) =
            reader.read_field(&text.as_bytes()[at..], &mut buffer[length..]);
        (at, length) = (at + read, length + written);
        let ends_row = match result {
            ReadFieldResult::Field { record_end } => record_end,
            ReadFieldResult::InputEmpty => continue,
            ReadFieldResult::OutputFull | ReadFieldResult::End => return (row, at),
        };
        // The reader also takes the byte that ends a cell.
        let source = match ends_row {
            true => text[start..at].trim_end_matches(LINE_ENDS),
            false => &text[start..at - 1],
        };
        let value = String::from_utf8_lossy(&buffer[..length]);
        let is_closed = || source == format!("\"{}\"", value.replace('"', "\"\""));
        row.is_unclosed |= value.contains(LINE_ENDS) && !is_closed();
        row.cells.push(value.trim().to_owned());
        row.spans.push(start..start + source.len());
        (start, length) = (at, 0);
        if ends_row {
            return (row, at);
        }
    }
}

/// Reads a number with either decimal mark. `1,250` gives `None`, since it could mean 1250.
pub fn number(text: &str) -> Option<f64> {
    let text =
        text.trim_start_matches('\'').replace(['−', '–'], "-").replace(char::is_whitespace, "");
    let digits = text.trim_start_matches(['+', '-']);
    let (whole, fraction) = digits.rsplit_once(['.', ',']).unwrap_or((digits, ""));
    let is_grouped = whole.contains(['.', ',']);
    let other_mark = if digits[whole.len()..].starts_with(',') { '.' } else { ',' };
    let is_unclear = match is_grouped {
        true => whole.split(other_mark).skip(1).any(|group| group.len() != 3),
        false => other_mark == '.' && fraction.len() == 3 && !whole.starts_with('0'),
    };
    let plain = format!("{}.{fraction}", whole.replace(other_mark, ""));
    let is_plain = plain.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
    let sign = &text[..text.len() - digits.len()];
    if is_plain && !is_unclear { format!("{sign}{plain}").parse().ok() } else { None }
}

/// Reads a number of points, with its sign.
pub fn delta(text: &str) -> Result<Delta, String> {
    let unreadable = || format!("\"{text}\" is not a number of points; write one such as -2.5");
    number(text).ok_or_else(unreadable)?.try_into()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn numbers_take_either_decimal_mark() {
        for text in ["-2.5", "-2,5", "−2,50", "- 2.5", "'-2.5"] {
            assert_eq!(number(text), Some(-2.5), "{text}");
        }
        for text in ["1,000.00", "1.000,00", "1 000", "+1000"] {
            assert_eq!(number(text), Some(1000.0), "{text}");
        }
        for text in ["", "-", "1,250", "1.2.3", "1,2.5", "nan", "1e3", "5%", "--1", "2 points"] {
            assert_eq!(number(text), None, "{text}");
        }
    }

    proptest! {
        #![proptest_config(crate::seeded::seeded(512))]

        #[test]
        fn filling_a_cell_changes_no_other(body in "[aé\",;\r\n ]{0,40}", column in 0..4usize) {
            let read = |bytes: Vec<u8>| {
                Sheet::read(&CsvFile { name: String::new(), bytes }, "", |rows| rows[0].get(0) == "x")
            };
            let sheet = read(format!("x,y\r\n{body}\n").into_bytes()).unwrap();
            if !sheet.rows.iter().any(Row::is_unclosed) {
                let values: Vec<_> = (0..sheet.rows.len()).map(|row| (row, column, "7,5".into())).collect();
                let filled = read(sheet.with(&values)).unwrap();
                prop_assert_eq!(filled.rows.len(), sheet.rows.len());
                for (before, after) in sheet.rows.iter().zip(&filled.rows) {
                    for at in 0..40 {
                        prop_assert_eq!(after.get(at), if at == column { "7,5" } else { before.get(at) });
                    }
                }
            }
        }
    }
}
