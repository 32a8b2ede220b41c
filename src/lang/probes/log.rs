//! Reads what a run of a throw-away copy reported.

use std::collections::BTreeSet;

use regex::bytes::regex;

/// What one run logged.
#[derive(Clone, Default)]
pub struct Log {
    /// The sites that it reached, from lines that begin with `c`.
    pub reached: BTreeSet<usize>,
    /// The last power of two that its steps came to, from `s`, or 0 after only a few.
    pub steps: u64,
    /// How often it reached each site between that power and the one before, from `w`.
    pub counts: Vec<(usize, u64)>,
    /// Whether it used up its steps, from `x`.
    pub was_stopped: bool,
    /// The first read of a variable that had no value, from `u`.
    pub unset: Option<usize>,
}

impl Log {
    pub fn read(text: &str) -> Self {
        let (mut log, mut counts) = (Self::default(), Vec::new());
        for line in text.lines() {
            let mut words = line.split(' ');
            let letter = words.next();
            let [one, other] = [(); 2].map(|()| words.next().and_then(|it| it.parse::<u64>().ok()));
            let Some((one, other)) = one.zip(other) else { continue };
            match letter {
                Some("c") => _ = log.reached.insert(one as usize),
                Some("w") => counts.push((one as usize, other)),
                Some("s") => {
                    (log.steps, log.counts) = (log.steps.max(one), std::mem::take(&mut counts))
                }
                Some("x") => log.was_stopped = true,
                Some("u") => _ = log.unset.get_or_insert(one as usize),
                _ => {}
            }
        }
        log
    }
}

/// The site that printed each byte of an output that has marks, and the output without them.
pub fn printer_of(marked: &[u8]) -> (Vec<Option<usize>>, Vec<u8>) {
    let (mut printers, mut output, mut open, mut at) = (Vec::new(), Vec::new(), Vec::new(), 0);
    for mark in regex!(r"\x01([0-9]{1,9})\x02").captures_iter(marked) {
        output.extend(&marked[at..mark.get_match().start()]);
        printers.resize(output.len(), open.last().copied());
        match String::from_utf8_lossy(&mark[1]).parse() {
            Ok(0) | Err(_) => _ = open.pop(),
            Ok(site) => open.push(site),
        }
        at = mark.get_match().end();
    }
    output.extend(&marked[at..]);
    printers.resize(output.len(), open.last().copied());
    (printers, output)
}
