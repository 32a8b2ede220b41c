//! `feedback.zip`: each student's feedback, under the name by which their LMS takes it back.

use std::io::{self, BufWriter, Cursor, Seek, Write};

use tempfile::NamedTempFile;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::layout::FEEDBACK;
use super::manifest::Submitter;
use super::store::Store;
use crate::intake::download::{Attachment, Lms};
use crate::text::has_extension;

/// The zip, while students are being added to it.
pub struct Feedback {
    lms: Lms,
    zip: ZipWriter<BufWriter<NamedTempFile>>,
    /// Those whose feedback has no name that the LMS would take.
    left_out: Vec<String>,
}

impl Feedback {
    pub fn begin(store: &Store, lms: Lms) -> io::Result<Self> {
        Ok(Self { lms, zip: ZipWriter::new(BufWriter::new(store.stage()?)), left_out: Vec::new() })
    }

    /// `text` gives what `page` says, without markup.
    pub fn add(
        &mut self,
        Submitter { entry, stem }: &Submitter<'_>,
        page: &str,
        text: impl FnOnce() -> String,
    ) -> io::Result<()> {
        // Each LMS cuts a name at its underscores, and looks for numbers among the parts.
        let tame = |c: char| if c.is_alphanumeric() || " -.,".contains(c) { c } else { ' ' };
        let name = String::from_iter(entry.name.chars().take(60).map(tame));
        let name =
            Some(name.trim_matches([' ', '.'])).filter(|it| it.contains(char::is_alphabetic));
        let name = name.unwrap_or("student");
        let id = entry.students.first().and_then(|student| student.id.as_deref());
        let path = match (self.lms, id, &entry.attachment) {
            // A number that two entries share would give each the other's feedback too.
            (Lms::Moodle, Some(id), _) if id == entry.key => {
                format!("{name}_{id}_assignsubmission_file/feedback.html")
            }
            // The student gets it under the name of their own file, so it must open as that would.
            (Lms::Canvas, _, Some(Attachment { id: file, name: own })) => {
                let start = match id {
                    Some(id) => format!("{}_{id}_{file}", name.replace(' ', "")),
                    None => format!("{}_{file}", entry.name),
                };
                if !has_extension(own, &["zip"]) {
                    return put(&mut self.zip, &format!("{start}_feedback.txt"), text().as_bytes());
                }
                let mut inner = ZipWriter::new(Cursor::new(Vec::new()));
                put(&mut inner, "feedback.html", page.as_bytes())?;
                return put(
                    &mut self.zip,
                    &format!("{start}_feedback.zip"),
                    inner.finish()?.get_ref(),
                );
            }
            (Lms::Moodle | Lms::Canvas, ..) => {
                self.left_out.push(entry.label());
                return Ok(());
            }
            (Lms::Brightspace, ..) => format!("{stem} - {name} - feedback.html"),
            (Lms::Folders | Lms::Blackboard | Lms::Gradescope, ..) => format!("{stem}.html"),
        };
        put(&mut self.zip, &path, page.as_bytes())
    }

    /// Returns those who are not in it.
    pub fn finish(self, store: &Store) -> io::Result<Vec<String>> {
        let file = self.zip.finish()?.into_inner().map_err(io::IntoInnerError::into_error)?;
        file.as_file().sync_data()?;
        store.put_staged(FEEDBACK, file).map(|()| self.left_out)
    }
}

/// Every run packs the whole class again, so speed counts for more than size.
fn put(zip: &mut ZipWriter<impl Write + Seek>, path: &str, bytes: &[u8]) -> io::Result<()> {
    zip.start_file(path, SimpleFileOptions::default().compression_level(Some(1)))?;
    zip.write_all(bytes)
}
