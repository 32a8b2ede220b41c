//! Draws a figure: its boards as tables, with what differs marked, and the rest as text.

use std::ops::Range;

use askama::Template;
use askama::filters::HtmlSafe;

use super::board::{self, Table, told_apart};
use super::sentence::Sentence;
use crate::model::figure::{Block, Figure, Layout, Mark, Panel};
use crate::report::text::figure::side_by_side;
use crate::text::visible;

/// A figure on the page.
#[derive(Template)]
#[template(path = "figure.html")]
pub struct Drawing<'a> {
    blocks: &'a [Block],
}

impl HtmlSafe for Drawing<'_> {}

impl<'a> Drawing<'a> {
    pub fn of(figure: &'a Figure) -> Self {
        Self { blocks: &figure.blocks }
    }
}

/// A panel on the page.
struct Column {
    title: String,
    above: Vec<Message>,
    table: Option<Table>,
    below: Vec<Message>,
}

/// A line of text beside a board.
#[derive(Clone, Default)]
struct Message {
    text: String,
    mark: Option<Mark>,
    /// The bytes of `text` that differ.
    changed: Range<usize>,
}

fn safe(lines: &[String]) -> Vec<String> {
    lines.iter().map(visible).collect()
}

/// `None` if the panels are better shown as text.
fn columns(panels: &[Panel], layout: &Layout) -> Option<Vec<Column>> {
    let mut columns: Vec<Column> = Vec::new();
    for panel in panels {
        columns.push(Column::of(panel, columns.last()));
    }
    // The boards start at one height, whatever stands above them.
    let top =
        columns.iter().filter(|each| each.table.is_some()).map(|each| each.above.len()).max()?;
    for column in columns.iter_mut().filter(|column| column.above.len() < top) {
        column.above.resize(top, Message::default());
    }
    if layout.compares
        && let ([.., expected, yours], [.., right, wrong]) = (&mut columns[..], panels)
    {
        expected.mark_differences(yours);
        // They may differ only in spacing or labels, which drawn boards would hide.
        if !right.looks_like(wrong) && !expected.is_marked() && !yours.is_marked() {
            return None;
        }
    }
    Some(columns)
}

/// The largest board in what a program printed, and which of the lines it takes.
fn find_board(
    lines: &[String],
    least: usize,
    neighbour: Option<&Column>,
) -> Option<(Table, Range<usize>)> {
    let mut spans = (least..=lines.len())
        .rev()
        .flat_map(|rows| (0..=lines.len() - rows).map(move |start| start..start + rows));
    let evident =
        spans.find_map(|span| Some((Table::recognise(&lines[span.clone()], least)?, span)));
    // A wrong board may be too ragged to be evident, but it stands where its neighbour's does.
    let alike = neighbour.and_then(|neighbour| {
        let table = neighbour.table.as_ref()?;
        let span = neighbour.above.len()..lines.len().checked_sub(neighbour.below.len())?;
        let own = lines.get(span.clone())?;
        if table.is_dense && own.iter().any(|line| line.is_empty() || line.contains(' ')) {
            return None;
        }
        Some((table.read_alike(own)?, span))
    });
    alike.into_iter().chain(evident).max_by_key(|(_, span)| span.len())
}

impl Column {
    fn of(panel: &Panel, neighbour: Option<&Self>) -> Self {
        let (mut above, mut below) = (safe(&panel.above), safe(&panel.below));
        let mut table = panel.board.clone().map(|board| Table { board, ..Table::default() });
        if table.is_none() {
            above.append(&mut below);
            while above.pop_if(|line| line.is_empty()).is_some() {}
            // Text without a title is a quotation, so it takes more to pass for a board.
            let least = if panel.title.is_empty() { 3 } else { 2 };
            if let Some((found, span)) = find_board(&above, least, neighbour) {
                (table, below) = (Some(found), above.split_off(span.end));
                above.truncate(span.start);
            }
        }
        let [above, below] = [above, below].map(|lines| {
            lines.into_iter().map(|text| Message { text, ..Message::default() }).collect()
        });
        Self { title: panel.title.clone(), above, table, below }
    }

    fn mark_differences(&mut self, yours: &mut Self) {
        if let Some((expected, yours)) = self.table.as_mut().zip(yours.table.as_mut()) {
            expected.mark_differences(yours, |_| true);
        }
        for (right, wrong) in
            [(&mut self.above, &mut yours.above), (&mut self.below, &mut yours.below)]
        {
            let most = right.len().max(wrong.len());
            right.resize(most, Message::default());
            wrong.resize(most, Message::default());
            for (right, wrong) in right.iter_mut().zip(wrong).filter(|(a, b)| a.text != b.text) {
                (*right, *wrong) =
                    (right.against(wrong, Mark::Expected), wrong.against(right, Mark::Wrong));
            }
        }
    }

    fn is_marked(&self) -> bool {
        self.above.iter().chain(&self.below).any(|message| message.mark.is_some())
            || self.table.as_ref().is_some_and(|table| !table.board.marks.is_empty())
    }
}

impl Message {
    /// Marked between the start and the end that it shares with `other`.
    fn against(&self, other: &Self, mark: Mark) -> Self {
        fn shared(pairs: impl Iterator<Item = (char, char)>) -> usize {
            pairs.take_while(|(one, other)| one == other).map(|(one, _)| one.len_utf8()).sum()
        }
        let start = shared(self.text.chars().zip(other.text.chars()));
        let [own, others] = [self, other].map(|message| &message.text[start..]);
        let end = shared(own.chars().rev().zip(others.chars().rev()));
        let (middle, after) = own.split_at(own.len() - end);
        let middle = match other.text.as_str() {
            "" => middle.to_owned(),
            _ => told_apart(middle, &others[..others.len() - end]),
        };
        let text = format!("{}{middle}{after}", &self.text[..start]);
        Self { text, mark: Some(mark), changed: start..start + middle.len() }
    }

    /// What stands before the change, the change, and what stands after it.
    fn pieces(&self) -> (&str, &str, &str) {
        let Self { text, changed, .. } = self;
        (&text[..changed.start], &text[changed.clone()], &text[changed.end..])
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::model::figure::{Board, Row};

    /// Printed panels, the last two compared, each with `/` between its lines. They come back in
    /// the same form with `*` after whatever is marked, or not at all if they stay text.
    fn drawn(printed: &[&str]) -> Vec<String> {
        let title = if printed.len() > 1 { "title" } else { "" };
        let panel =
            |text: &&str| Panel::of_lines(text.split('/').map(Into::into).collect()).titled(title);
        let panels: Vec<Panel> = printed.iter().map(panel).collect();
        let columns = columns(&panels, &Layout { compares: true, ..Layout::default() });
        columns.iter().flatten().map(describe).collect()
    }

    fn describe(column: &Column) -> String {
        let starred = |text: &str, mark: Option<Mark>| text.to_owned() + mark.map_or("", |_| "*");
        let message = |message: &Message| starred(&message.text, message.mark);
        let board = column.table.clone().unwrap_or_default().board;
        let rows = board.rows.iter().enumerate().map(|(y, row)| {
            row.cells.iter().enumerate().map(|(x, cell)| starred(cell, board.mark(y, x))).collect()
        });
        let lines = column.above.iter().map(message).chain(rows);
        lines.chain(column.below.iter().map(message)).collect::<Vec<_>>().join("/")
    }

    #[test]
    fn a_message_that_pushes_one_board_down_does_not_make_every_square_differ() {
        let shown = drawn(&["Box blocked!/WWWWW/WOBWW/WWWWW", "WWWWW/W-OBW/WWWWW"]);
        assert_eq!(shown, ["Box blocked!*/WWWWW/WO*B*W*W/WWWWW", "*/WWWWW/W-*O*B*W/WWWWW"]);
    }

    #[test]
    fn what_looks_alike_is_told_apart() {
        let shown = drawn(&["no way/#.o#/#..#", "no  way/#.\u{43e}#/#..#"]);
        assert_eq!(shown, ["no way*/#.o*#/#..#", r"no ·way*/#.\u{043e}*#/#..#"]);
    }

    #[test]
    fn boards_that_differ_only_in_spacing_stay_text() {
        assert_eq!(drawn(&["# . #/. # .", "#  .  #/.  #  ."]), [""; 0]);
    }

    #[test]
    fn only_the_squares_that_differ_from_the_expected_board_are_marked() {
        let shown = drawn(&["WWWWW/WOB-W/WWWWW", "WWWWW/W-OBW/WWWWW", "WWWWW/W-O-W/WWWW"]);
        assert_eq!(shown, ["WWWWW/WOB-W/WWWWW", "WWWWW/W-OB*W/WWWWW*", "WWWWW/W-O-*W/WWWW"]);
    }

    #[test]
    fn captions_marks_and_legends_are_drawn_as_such() {
        let rows = vec![Row::new(0, ["..", "bK"])];
        let marks = vec![((0, 0), Mark::Extra), ((0, 1), Mark::Noted)];
        let board = Board { rows, marks, ..Board::default() };
        let blocks = &[
            Block::Caption("After one move:".into()),
            Block::Panels(vec![board.into()], Layout::default()),
            Block::Legend(Mark::Extra, "extra".into()),
        ];
        let page = Drawing { blocks }.to_string();
        for part in [
            "\"caption\">After",
            "sign=\"!\">..<",
            "noted\" title=\"marked\">bK<",
            ">!</span>extra",
        ] {
            assert!(page.contains(part), "{page}");
        }
    }

    #[test]
    fn rulers_and_row_labels_are_not_squares() {
        assert_eq!(drawn(&["1  P  .  ./0  .  CO ./   0  1  2"]), ["P../.CO."]);
        assert_eq!(drawn(&["x =    0 1 2/y = 19 . # ./y = 3  # # ."]), [".#./##."]);
    }

    #[test]
    fn text_that_merely_lines_up_is_no_board() {
        for text in [
            "illegal/illegal/illegal",
            "1 + 2 = 3/2 + 2 = 4/3 + 2 = 5",
            "3.141/2.718/1.414",
            "1 2 3/4 5 6/7 8 9",
            "before    (0,2)/expected  (-1,2)/yours     (0,2)",
            "apple/lemon/mango",
        ] {
            assert_eq!(drawn(&[text]), [""; 0], "{text}");
        }
    }

    proptest! {
        #![proptest_config(crate::seeded::seeded(256))]

        #[test]
        fn no_square_of_a_drawing_is_lost(
            printed in prop::collection::vec("([#. ]{5}[#.é棋 ]{0,2}/){0,6}", 1..3),
        ) {
            let shown = drawn(&Vec::from_iter(printed.iter().map(String::as_str)));
            for symbol in ['#', '.', 'é', '棋'] {
                let times = |texts: &[String]| texts.concat().matches(symbol).count();
                prop_assert!(shown.is_empty() || times(&shown) == times(&printed));
            }
        }
    }
}
