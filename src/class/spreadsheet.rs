//! The CSV files. People edit these in place, so one that has been edited is never written over.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::error::cannot;
use super::fingerprint::Fingerprint;
use super::layout::{CHANGES, GRADES};
use super::standing::Standing;
use super::store::Store;
use crate::gradebook::cell;
use crate::model::Points;
use crate::stop::Stop;

const WRITTEN: &str = "written.json";

fn table<const N: usize>(header: &str, rows: impl Iterator<Item = [String; N]>) -> Vec<u8> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    // Rows of one length, written to memory, cannot fail.
    let _ = writer.write_record(header.split(','));
    rows.for_each(|row| drop(writer.write_record(row)));
    writer.into_inner().unwrap_or_default()
}

fn or_empty(points: Option<Points>) -> String {
    points.map(|points| points.to_string()).unwrap_or_default()
}

fn text(text: &str) -> String {
    cell(text).into_owned()
}

pub fn grades(standings: &[Standing<'_>]) -> Vec<u8> {
    let header = "student,name,score,max_score,status,earned,late_penalty,adjustment,handed_in,attention,page";
    let rows = standings.iter().flat_map(|standing| {
        let Standing { entry, grade, state, attention, page, .. } = standing;
        standing.members().map(move |(student, name)| {
            [
                text(&student),
                text(&name),
                or_empty(grade.score),
                grade.max_score.to_string(),
                state.to_string(),
                or_empty(grade.earned),
                grade.late_penalty.to_string(),
                grade.adjustment.to_string(),
                entry.handed_in().to_string(),
                text(&attention.join(" ")),
                page.clone(),
            ]
        })
    });
    table(header, rows)
}

pub fn changes(standings: &[Standing<'_>]) -> Vec<u8> {
    let moved = standings.iter().filter_map(|standing| Some((standing, standing.moved_from?)));
    let rows = moved.flat_map(|(standing, former)| {
        standing.members().map(move |(student, name)| {
            let [old, new] = [former, standing.mark()];
            let [old_most, most] = [old.max_score, new.max_score].map(|it| it.to_string());
            [text(&student), text(&name), or_empty(old.score), old_most, or_empty(new.score), most]
        })
    });
    table("student,name,old_score,old_max_score,score,max_score", rows)
}

/// Writes `files`, and returns the new names of those that somebody else had changed.
pub fn write(store: &Store, files: &[(&str, &[u8])]) -> Result<Vec<PathBuf>, Stop> {
    // For each name, what markwell may have left there: a run can end between two writes.
    let mut written: BTreeMap<String, Vec<Fingerprint>> = store.load(WRITTEN)?.unwrap_or_default();
    let on_disk = |name: &str| Some(Fingerprint::of_bytes(&fs::read(store.path(name)).ok()?));
    // A gradebook that this run does not fill could hold the grades of before.
    for (name, own) in &written {
        let is_current =
            [GRADES, CHANGES].contains(&name.as_str()) || files.iter().any(|file| file.0 == name);
        let is_unedited = || on_disk(name).is_some_and(|found| own.contains(&found));
        if !is_current && !name.contains('/') && is_unedited() {
            store.remove(Path::new(name));
        }
    }
    let mut set_aside = Vec::new();
    for (name, bytes) in files {
        let (path, new, mut old) = (store.path(name), Fingerprint::of_bytes(bytes), on_disk(name));
        if old.as_ref() == Some(&new) && written.get(*name).is_some_and(|own| own.contains(&new)) {
            continue;
        }
        let own = written.entry((*name).to_owned()).or_default();
        if old.take_if(|old| *old != new && !own.contains(old)).is_some() {
            set_aside.push(move_aside(&path).map_err(cannot("rename", &path))?);
        }
        *own = old.into_iter().chain([new]).collect();
        store.save(WRITTEN, &written)?;
        // These are what is uploaded, so they must be on the disk before the run says that they are.
        let write = || {
            let mut staged = store.stage()?;
            staged.as_file_mut().write_all(bytes)?;
            staged.as_file().sync_data()?;
            store.put_staged(name, staged)
        };
        write().map_err(cannot("write", &path))?;
    }
    Ok(set_aside)
}

fn move_aside(path: &Path) -> io::Result<PathBuf> {
    let mut names = (1_u64..).map(|number| path.with_extension(format!("edited-{number}.csv")));
    let free = names.find(|name| name.symlink_metadata().is_err()).unwrap_or_default();
    fs::rename(path, &free).map(|()| free)
}
