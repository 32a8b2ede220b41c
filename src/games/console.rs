//! All that a game can see and do, and a way to play one in memory.

use std::cell::RefCell;
use std::io::{self, BufRead, Read, Write};

use derive_more::{Display, From};

use crate::model::{ByteSize, File, RelPath};

/// All that a game can read and write.
pub struct Console<'a> {
    pub args: &'a [String],
    pub input: &'a mut dyn BufRead,
    /// Buffered: flush it before waiting for input.
    pub output: &'a mut dyn Write,
    pub folder: &'a mut dyn Folder,
}

impl Console<'_> {
    /// Fails if the game was given any argument.
    pub fn refuse_args(&self) -> Result<(), PlayError> {
        match self.args.first() {
            Some(argument) => Err(PlayError::OutsideContract(format!(
                "this game takes no arguments, such as `{argument}`"
            ))),
            None => Ok(()),
        }
    }

    /// Flushes the output, then reads a line without its end. `None` at the end of the input.
    pub fn read_line(&mut self) -> Result<Option<String>, PlayError> {
        const LONGEST_LINE: u64 = 4096;
        self.output.flush()?;
        let mut line = Vec::new();
        match (&mut *self.input).take(LONGEST_LINE).read_until(b'\n', &mut line)? as u64 {
            0 => Ok(None),
            LONGEST_LINE => Err(PlayError::OutsideContract(format!(
                "a line of the input has {LONGEST_LINE} bytes or more"
            ))),
            _ => Ok(Some(String::from_utf8_lossy(&line).trim_end_matches(['\n', '\r']).to_owned())),
        }
    }
}

/// The game's current folder.
pub trait Folder {
    /// Reads a file. `None` if there is no such file.
    fn read(&self, name: &'static str) -> io::Result<Option<Vec<u8>>>;
    /// Makes or replaces a file.
    fn write(&mut self, name: &'static str, bytes: &[u8]) -> io::Result<()>;
}

impl Folder for Vec<File> {
    fn read(&self, name: &'static str) -> io::Result<Option<Vec<u8>>> {
        Ok(self.iter().rfind(|file| file.path.as_str() == name).map(|file| file.bytes.clone()))
    }

    fn write(&mut self, name: &'static str, bytes: &[u8]) -> io::Result<()> {
        self.retain(|file| file.path.as_str() != name);
        self.push(File::new(RelPath::literal(name), bytes));
        Ok(())
    }
}

/// Why a game stopped before its end.
#[derive(Debug, Display, From)]
pub enum PlayError {
    /// The handout does not say what such input should print.
    OutsideContract(String),
    #[from]
    Io(io::Error),
}

/// A game played in memory.
#[derive(Debug)]
pub struct Transcript {
    pub output: Vec<u8>,
    /// How much had been printed as each line was asked for, and as the end of the input was met.
    pub marks: Vec<usize>,
}

impl Transcript {
    /// Plays a game on this input. It fails if the game prints more than `output_limit` bytes.
    pub fn record(
        play: impl FnOnce(&mut Console<'_>) -> Result<(), PlayError>,
        args: &[String],
        input: &[u8],
        folder: &mut Vec<File>,
        output_limit: u64,
    ) -> Result<Self, PlayError> {
        let printed = RefCell::new(Vec::new());
        let marks = Vec::new();
        let mut lines =
            Lines { rest: input, line: &[], printed: &printed, marks, has_ended: false };
        play(&mut Console {
            args,
            input: &mut lines,
            output: &mut Capped { printed: &printed, limit: output_limit },
            folder,
        })?;
        Ok(Self { marks: lines.marks, output: printed.take() })
    }
}

/// An input that notes how much had been printed whenever a line is asked for.
struct Lines<'a> {
    rest: &'a [u8],
    line: &'a [u8],
    printed: &'a RefCell<Vec<u8>>,
    marks: Vec<usize>,
    has_ended: bool,
}

impl BufRead for Lines<'_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.line.is_empty() && !self.has_ended {
            self.has_ended = self.rest.is_empty();
            self.marks.push(self.printed.borrow().len());
            let end = self.rest.iter().position(|byte| *byte == b'\n');
            let length = end.map_or(self.rest.len(), |at| at + 1);
            (self.line, self.rest) = self.rest.split_at(length);
        }
        Ok(self.line)
    }

    fn consume(&mut self, amount: usize) {
        self.line = &self.line[amount..];
    }
}

impl Read for Lines<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.fill_buf()?;
        self.line.read(buffer)
    }
}

/// An output with a limit on its size.
struct Capped<'a> {
    printed: &'a RefCell<Vec<u8>>,
    limit: u64,
}

impl Write for Capped<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut printed = self.printed.borrow_mut();
        if (printed.len() + bytes.len()) as u64 > self.limit {
            let limit = ByteSize(self.limit);
            return Err(io::Error::other(format!(
                "the output is larger than the limit of {limit}"
            )));
        }
        printed.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
