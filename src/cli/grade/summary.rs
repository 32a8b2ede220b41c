//! Writes a class's reports, and says what to open, what to upload and who needs attention.

use anstyle::Style;

use crate::class::{
    self, CHANGES, FEEDBACK, GRADES, INDEX, Manifest, PAGES, Published, Shard, Standing, State,
    Store, Tally,
};
use crate::cli::gradebook::Flags;
use crate::cli::output::{self, Status};
use crate::gradebook::{Filled, Grade, Terms};
use crate::intake::download::Lms;
use crate::model::Points;
use crate::report::grouped;
use crate::report::html::Zeros;
use crate::report::text::{BAD, BOLD, NOTICE, PLAIN, Page};
use crate::stop::Stop;
use crate::text::{count, first_few, listed, shell_line};

/// The rest of a list is in the files.
const MOST_LISTED: usize = 10;

pub fn conclude(
    store: &Store,
    manifest: &Manifest,
    mut terms: Terms,
    flags: &Flags,
    tally: Option<Tally>,
) -> Result<Status, Stop> {
    // Markers may have gone on while the programs ran.
    flags.read_marks(&mut terms, &manifest.entries, store.folder())?;
    let published = class::publish(store, manifest, &mut terms, flags.show_hidden)?;
    let Published {
        standings,
        zeros,
        common_failure,
        gradebook,
        not_returned,
        set_aside,
        announced,
    } = &published;
    for path in set_aside {
        let path = path.display();
        output::note(format!("a file that markwell did not write in that form was kept as {path}"));
    }
    gradebook.iter().flat_map(|filled| &filled.warnings).for_each(output::warn);
    if !not_returned.is_empty() && manifest.shard == Shard::WHOLE {
        let (lms, names) = (manifest.kind, first_few(not_returned, MOST_LISTED));
        output::warn(format!(
            "{lms:?} has no file or number by which to take back the feedback of {names}. Hand back their pages from {PAGES}/."
        ));
    }

    let mut page = Page::default();
    let unmarked = standings.iter().filter(|it| it.grade.left_to_mark().is_some()).count();
    let is_before_marking = unmarked > 0 && standings.iter().all(|it| it.grade.score.is_none());
    match is_before_marking {
        true => headline(
            &mut page,
            "Before marking, scored",
            (|it| it.earned, manifest.max_score),
            manifest,
            standings,
        ),
        false => headline(&mut page, "Graded", (|it| it.score, terms.out_of), manifest, standings),
    }
    tally.into_iter().for_each(|tally| work_done(&mut page, tally));
    common_failure.iter().for_each(|warning| page.section(BAD, warning));
    let (incomplete, others): (Vec<_>, Vec<_>) =
        standings.iter().partition(|it| it.state == State::Incomplete);
    let (mut ungraded, mut graded): (Vec<_>, Vec<_>) =
        others.into_iter().partition(|it| it.grade.score.is_none());
    ungraded.retain(|it| !it.attention.is_empty() || it.grade.left_to_mark().is_none());
    graded.retain(|it| it.state == State::Review);
    attention(&mut page, (BAD, "Incomplete, so left empty"), &incomplete, MOST_LISTED);
    attention(&mut page, (BAD, "No grade until a person gives one"), &ungraded, usize::MAX);
    attention(&mut page, (NOTICE, "For a person to look at"), &graded, MOST_LISTED);
    every_zero(&mut page, standings, zeros);
    moves(&mut page, store, standings);
    for (title, names) in gradebook.iter().flat_map(class::unmatched) {
        page.section(NOTICE, format!("{title} ({}):", names.len()));
        page.paragraph("  ", PLAIN, first_few(names, MOST_LISTED));
    }
    page.gap();
    if unmarked > 0 && manifest.shard == Shard::WHOLE {
        let (out, marks) =
            (output::as_argument(store.folder()), flags.marks.as_deref().map(output::as_argument));
        let mut words = vec!["markwell", "mark", &out, "--as", "NAME"];
        words.extend(marks.iter().flat_map(|folder| ["--marks", folder]));
        page.say(
            NOTICE,
            format!(
                "Left to mark, and so without a grade: {}. Repeat this command afterwards.",
                count(unmarked, "submission")
            ),
        );
        page.gap();
        page.line(&[(BOLD, "Mark       "), (PLAIN, &shell_line(&words))]);
    }
    next_steps(&mut page, store, manifest, gradebook.as_ref(), is_before_marking);
    if !incomplete.is_empty() {
        let advice =
            "Mend the cause and repeat `markwell grade`: only the incomplete are run again.";
        page.section(BAD, advice);
    }
    output::print(&page.finish())?;
    announced.save(store)?;
    Ok(if incomplete.is_empty() { Status::Passed } else { Status::GraderFailed })
}

/// `score` picks the figure to sum up, which is `out_of` so many.
fn headline(
    page: &mut Page,
    verb: &str,
    (score, out_of): (fn(&Grade) -> Option<Points>, Points),
    manifest: &Manifest,
    standings: &[Standing],
) {
    let mut scores = Vec::from_iter(standings.iter().filter_map(|it| score(&it.grade)));
    let graded = scores.len();
    let all = count(standings.len(), "submission");
    let who = if graded == standings.len() { all } else { format!("{graded} of {all}") };
    let is_whole = manifest.shard == Shard::WHOLE;
    let shard = if is_whole { String::new() } else { format!(" (shard {})", manifest.shard) };
    scores.sort();
    let spread = match scores[..] {
        [] => String::new(),
        [only] => format!(": {only} / {out_of}"),
        [lowest, .., highest] => {
            let middle = [scores[(scores.len() - 1) / 2], scores[scores.len() / 2]];
            let median = middle.into_iter().sum::<Points>().scaled(1, 2);
            format!(": median {median} / {out_of}, from {lowest} to {highest}")
        }
    };
    page.say(BOLD, format!("{verb} {who}{shard}{spread}."));
}

fn work_done(page: &mut Page, Tally { submissions, cases, .. }: Tally) {
    if submissions == 0 {
        return page.say(PLAIN, "Nothing had to be run again.");
    }
    let (cases, submissions) = (count(cases, "case"), count(submissions, "submission"));
    page.say(PLAIN, format!("Ran {cases} for {submissions}."));
}

/// Lists some students, together where the reason is the same, and at `most` so many of either.
fn attention(page: &mut Page, (style, title): (Style, &str), who: &[&Standing<'_>], most: usize) {
    if !who.is_empty() {
        page.section(style, format!("{title} ({}):", who.len()));
    }
    let groups = grouped(who, |it| &it.attention);
    for group in groups.iter().take(most) {
        let names = Vec::from_iter(group.iter().map(|it| it.entry.label()));
        page.item(format!("{}: {}", first_few(&names, most), group[0].attention.join(" ")));
    }
    if groups.len() > most {
        let more: usize = groups[most..].iter().map(Vec::len).sum();
        page.item(format!("{more} more, in {INDEX}"));
    }
}

fn every_zero(page: &mut Page, standings: &[Standing<'_>], zeros: &[Zeros]) {
    if !zeros.is_empty() {
        let total: usize = zeros.iter().map(|group| group.members.len()).sum();
        page.section(NOTICE, format!("Scored 0 ({total}):"));
    }
    for Zeros { cause, members } in zeros {
        let names = listed(members.iter().map(|at| standings[*at].entry.label()), "and");
        page.item(format!("{names}: {cause}"));
    }
}

fn moves(page: &mut Page, store: &Store, standings: &[Standing<'_>]) {
    let moved: Vec<_> =
        standings.iter().filter_map(|each| Some((each, each.moved_from?))).collect();
    if moved.is_empty() {
        return;
    }
    page.section(NOTICE, format!("{} moved:", count(moved.len(), "grade")));
    for (standing, former) in moved.iter().take(MOST_LISTED) {
        page.item(format!("{}: {former} -> {}", standing.entry.label(), standing.mark()));
    }
    if moved.len() > MOST_LISTED {
        let more = moved.len() - MOST_LISTED;
        page.item(format!("{more} more, in {}", store.path(CHANGES).display()));
    }
}

fn next_steps(
    page: &mut Page,
    store: &Store,
    manifest: &Manifest,
    gradebook: Option<&Filled>,
    is_before_marking: bool,
) {
    // A path stays on one line, so that it can be clicked or copied.
    let mut step = |label: &str, name: &str, remark: &str| {
        page.line(&[(BOLD, label), (PLAIN, &store.path(name).to_string_lossy()), (PLAIN, remark)]);
    };
    if manifest.shard != Shard::WHOLE {
        return step("Merge      ", "", " with the other shards, by `markwell merge`");
    }
    step("Open       ", INDEX, "");
    if !is_before_marking {
        match gradebook {
            Some(Filled { file_name, filled, .. }) => {
                step("Upload     ", file_name, &format!(" ({} filled in)", count(*filled, "grade")))
            }
            None => step("Grades     ", GRADES, " (--gradebook makes a file to upload)"),
        }
        match manifest.kind {
            Lms::Canvas => step("Hand back  ", FEEDBACK, " (Re-Upload Submissions)"),
            Lms::Moodle => {
                step("Hand back  ", FEEDBACK, " (Upload multiple feedback files in a zip)")
            }
            Lms::Brightspace => step("Hand back  ", FEEDBACK, " (Add Feedback Files)"),
            _ => step("Hand back  ", &format!("{PAGES}/"), ""),
        }
    }
}
