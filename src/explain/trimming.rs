//! Smaller inputs for a program that markwell knows nothing about: fewer lines, fewer words and
//! lower numbers. The reference and the validator decide which of them are still allowed.

use std::ops::Range;

/// Smaller inputs, the boldest first. Each is shorter, or as long with a lower number in it.
pub fn smaller(input: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    let lines = pieces(input, |byte| byte == b'\n');
    let words = words(input);
    // An input often says first how many things follow, so such a count goes down with them.
    let counts: Vec<(Range<usize>, i128)> =
        words.iter().filter_map(|word| Some((word.clone(), number(input, word)?))).collect();
    // Each cut has how many pieces it takes, of how many, and their bytes.
    let mut all_cuts = Vec::from_iter(cuts(&lines).map(|(count, cut)| (count, lines.len(), cut)));
    for line in words.chunk_by(|one, next| !input[one.end..next.start].contains(&b'\n')) {
        let partial = cuts(line).filter(|(count, _)| *count < line.len());
        all_cuts.extend(partial.map(|(count, cut)| (count, line.len(), with_blanks(cut, line))));
    }
    let mut lowered = Vec::new();
    for (word, value) in &counts {
        lowered.extend(lower(*value).map(|lower| (word.clone(), lower)));
    }
    let dropped = all_cuts.into_iter().flat_map(move |(count, of, cut)| {
        let is_count = |(word, value): &&(Range<usize>, i128)| {
            word.end <= cut.start && (count as i128..=of as i128).contains(value)
        };
        let recounted = counts.iter().filter(is_count).take(2).map(|(word, value)| {
            let lower = (value - count as i128).to_string();
            [&input[..word.start], lower.as_bytes(), &input[word.end..cut.start], &input[cut.end..]]
                .concat()
        });
        recounted.chain([replaced(input, &cut, "")]).collect::<Vec<_>>()
    });
    dropped
        .chain(lowered.into_iter().map(|(word, lower)| replaced(input, &word, &lower.to_string())))
}

fn replaced(input: &[u8], part: &Range<usize>, by: &str) -> Vec<u8> {
    [&input[..part.start], by.as_bytes(), &input[part.end..]].concat()
}

/// Each piece ends with its separator.
fn pieces(input: &[u8], is_separator: fn(u8) -> bool) -> Vec<Range<usize>> {
    let mut start = 0;
    let place = |piece: &[u8]| {
        start += piece.len();
        start - piece.len()..start
    };
    input.split_inclusive(|byte| is_separator(*byte)).map(place).collect()
}

fn words(input: &[u8]) -> Vec<Range<usize>> {
    let trimmed =
        |piece: Range<usize>| piece.start..piece.start + input[piece].trim_ascii_end().len();
    let pieces = pieces(input, |byte| byte.is_ascii_whitespace());
    pieces.into_iter().map(trimmed).filter(|word| !word.is_empty()).collect()
}

fn number(input: &[u8], word: &Range<usize>) -> Option<i128> {
    let text = std::str::from_utf8(&input[word.clone()]).ok()?;
    // 007 is more likely a label than a number.
    text.parse::<i64>().ok().filter(|value| value.to_string() == text).map(i128::from)
}

/// Halves, then quarters, down to single pieces: how many each takes, and their bytes.
pub fn cuts(pieces: &[Range<usize>]) -> impl Iterator<Item = (usize, Range<usize>)> {
    let widths = std::iter::successors(Some(pieces.len().div_ceil(2).max(1)), |width| {
        (*width > 1).then(|| width.div_ceil(2))
    });
    widths
        .flat_map(|width| pieces.rchunks(width))
        .map(|chunk| (chunk.len(), chunk[0].start..chunk[chunk.len() - 1].end))
}

/// Takes the blanks after the words too, or those before them at the end of a line.
fn with_blanks(cut: Range<usize>, line: &[Range<usize>]) -> Range<usize> {
    if let Some(next) = line.iter().find(|word| word.start > cut.end) {
        return cut.start..next.start;
    }
    let before = line.iter().rfind(|word| word.end < cut.start);
    before.map_or(cut.start, |word| word.end)..cut.end
}

/// 0, 1, and then ever nearer to the value.
pub fn lower(value: i128) -> impl Iterator<Item = i128> {
    let halves = std::iter::successors(Some(value / 2), |step| Some(step / 2));
    let nearer = halves.take_while(|step| *step != 0).map(move |step| value - step);
    [0, value.signum()].into_iter().chain(nearer).filter(move |lower| *lower != value)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn smallest(input: &str, fails: impl Fn(&str) -> bool) -> String {
        let mut input = input.to_owned();
        loop {
            let next = smaller(input.as_bytes())
                .map(|bytes| String::from_utf8(bytes).unwrap())
                .find(|each| fails(each));
            let Some(next) = next else { return input };
            input = next;
        }
    }

    #[test]
    fn a_count_goes_down_with_what_it_counts() {
        let has_a_large_number = |input: &str| {
            let numbers: Vec<i64> =
                input.split_whitespace().map(|word| word.parse().unwrap()).collect();
            numbers.split_first().is_some_and(|(count, rest)| {
                *count == rest.len() as i64 && rest.iter().any(|each| *each > 100)
            })
        };
        assert_eq!(smallest("5\n3 -7 4096 12 9\n", has_a_large_number), "1\n101\n");
        assert_eq!(smallest("4\n1\n2\n999\n3\n", has_a_large_number), "1\n101\n");
    }

    #[test]
    fn text_loses_the_words_that_do_not_matter() {
        let text = "one\r\ntwo  é 007 three\r\nfour";
        assert_eq!(smallest(text, |input| input.contains("é 0")), "é 007\r\n");
        assert_eq!(smallest("", |_| true), "");
    }
}
