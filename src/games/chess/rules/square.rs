//! The 64 squares, and the lines between them.

/// A square on the board. Row 0 is the top, rank 8; column 0 is the left, file A.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Square {
    pub(super) row: i8,
    pub(super) column: i8,
}

impl Square {
    pub fn new(row: u8, column: u8) -> Option<Self> {
        (row < 8 && column < 8).then_some(Self { row: row as i8, column: column as i8 })
    }

    /// The square with a name such as `e2` or `E2`.
    pub fn named(file: u8, rank: u8) -> Option<Self> {
        Self::new(b'8'.checked_sub(rank)?, file.to_ascii_uppercase().checked_sub(b'A')?)
    }

    /// Its name, such as `E2`.
    pub fn name(self) -> String {
        format!("{}{}", char::from(b'A' + self.column as u8), 8 - self.row)
    }

    pub fn row(self) -> usize {
        self.row as usize
    }

    pub fn column(self) -> usize {
        self.column as usize
    }

    /// Its place in [`Self::all`].
    pub fn index(self) -> usize {
        self.row() * 8 + self.column()
    }

    /// Every square, by row and then column.
    #[inline]
    pub fn all() -> impl Iterator<Item = Self> {
        (0..64).map(|index| Self { row: index / 8, column: index % 8 })
    }

    /// The rows from the top, each from the left.
    pub fn rows() -> impl Iterator<Item = [Self; 8]> {
        (0..8).map(|row| std::array::from_fn(|column| Self { row, column: column as i8 }))
    }

    pub fn is_light(self) -> bool {
        (self.row + self.column) % 2 == 0
    }

    /// `None` if that is off the board.
    pub fn shifted(self, down: i8, right: i8) -> Option<Self> {
        Self::new((self.row + down).try_into().ok()?, (self.column + right).try_into().ok()?)
    }

    /// The same square as the other side sees it, on the same file.
    pub fn mirrored(self) -> Self {
        Self { row: 7 - self.row, ..self }
    }

    pub fn is_on_an_end_row(self) -> bool {
        matches!(self.row, 0 | 7)
    }

    /// How many rows and how many columns apart the two are.
    #[inline]
    pub fn distance(self, other: Self) -> (i8, i8) {
        ((other.row - self.row).abs(), (other.column - self.column).abs())
    }

    /// The squares strictly between two that share a row, a column or a diagonal.
    pub fn between(self, other: Self) -> impl Iterator<Item = Self> {
        let (rows, columns) = self.distance(other);
        (1..rows.max(columns)).map(move |steps| Self {
            row: self.row + steps * (other.row - self.row).signum(),
            column: self.column + steps * (other.column - self.column).signum(),
        })
    }
}
