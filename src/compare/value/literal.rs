//! Reads a value from a Python literal, as an instructor or a call's driver writes it.

use regex::bytes::regex;

use super::equality::order;
use super::{Text, Value};

/// The drivers stop at a lesser depth, and call what lies below opaque.
const MOST_DEPTH: usize = 150;

impl Value {
    /// Fails with what it expected, and the text at which it did.
    pub fn read(literal: &[u8]) -> Result<Self, String> {
        let mut reader = Reader { rest: literal, depth: 0 };
        let read = reader.sequence(None).map(unless_tuple);
        read.map_err(|wanted| match reader.rest.trim_ascii() {
            [] => format!("{wanted} is missing at the end"),
            rest => format!("{wanted} should come at {}", crate::compare::quoted(rest)),
        })
    }
}

/// The items of a sequence, and whether it has a comma.
type Sequence = (Vec<Value>, bool);
/// The error is what should have come.
type Read<T> = Result<T, &'static str>;

fn unless_tuple((mut items, has_comma): Sequence) -> Value {
    if items.len() == 1 && !has_comma { items.remove(0) } else { Value::Tuple(items) }
}

fn sorted(mut items: Vec<Value>) -> Vec<Value> {
    items.sort_by(order);
    items
}

fn code_points(bytes: &[u8]) -> impl Iterator<Item = u32> {
    bytes.utf8_chunks().flat_map(|chunk| {
        let invalid = chunk.invalid().iter().map(|byte| 0xdc00 + u32::from(*byte));
        chunk.valid().chars().map(u32::from).chain(invalid)
    })
}

struct Reader<'a> {
    rest: &'a [u8],
    depth: usize,
}

impl<'a> Reader<'a> {
    fn takes(&mut self, mark: &str) -> bool {
        self.rest = self.rest.trim_ascii_start();
        self.rest.strip_prefix(mark.as_bytes()).map(|rest| self.rest = rest).is_some()
    }

    fn take(&mut self, length: usize) -> &'a [u8] {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        taken
    }

    /// The values up to `close`, or to the end of the text. In braces, each may be a dict's entry.
    fn sequence(&mut self, close: Option<&'static str>) -> Read<Sequence> {
        let (mut items, mut has_comma, mut has_entries) = (Vec::new(), false, false);
        let closes = |it: &mut Self| match close {
            Some(close) => it.takes(close),
            None => it.rest.trim_ascii().is_empty(),
        };
        self.depth += 1;
        if self.depth > MOST_DEPTH {
            return Err("a value that is less deeply nested");
        }
        while (close.is_none() && items.is_empty()) || !closes(self) {
            let item = self.value()?;
            has_entries |= items.is_empty()
                && close == Some("}")
                && self.rest.trim_ascii_start().starts_with(b":");
            items.push(match has_entries {
                true if self.takes(":") => Value::Tuple(vec![item, self.value()?]),
                true => return Err("a colon"),
                false => item,
            });
            if self.takes(",") {
                has_comma = true;
            } else if closes(self) {
                break;
            } else {
                return Err(close.map_or("the end", |_| "a comma or a closing bracket"));
            }
        }
        self.depth -= 1;
        Ok(match close {
            Some("}") if has_entries || items.is_empty() => {
                (vec![Value::Dict(sorted(items))], false)
            }
            Some("}") => (vec![Value::Set(sorted(items))], false),
            _ => (items, has_comma),
        })
    }

    fn value(&mut self) -> Read<Value> {
        if self.takes("[") {
            return Ok(Value::List(self.sequence(Some("]"))?.0));
        }
        for (open, close) in [("(", ")"), ("{", "}")] {
            if self.takes(open) {
                return self.sequence(Some(close)).map(unless_tuple);
            }
        }
        if let Some(number) = self.number() {
            return Ok(number);
        }
        let start = self.rest;
        let is_name = |byte: &&u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'.');
        let name = self.take(self.rest.iter().take_while(is_name).count());
        let prefix = name.to_ascii_lowercase();
        Ok(match (name, self.rest.first()) {
            (_, Some(b'\'' | b'"'))
                if matches!(&*prefix, b"" | b"r" | b"u" | b"b" | b"rb" | b"br") =>
            {
                let text = self.text(prefix.contains(&b'r'))?;
                if prefix.contains(&b'b') { Value::Bytes(text) } else { Value::Text(text) }
            }
            (b"None" | b"null", _) => Value::None,
            (b"True" | b"true", _) => Value::Bool(true),
            (b"False" | b"false", _) => Value::Bool(false),
            (b"set" | b"frozenset" | b"float" | b"object" | b"opaque", Some(b'(')) => {
                self.take(1);
                made_by(name, self.sequence(Some(")"))?.0).ok_or("a value")?
            }
            ([_, ..], Some(b'(' | b'[' | b'{')) => {
                self.skip_brackets()?;
                Value::Object(vec![code_points(&start[..start.len() - self.rest.len()]).collect()])
            }
            _ => {
                self.rest = start;
                return Err("a value");
            }
        })
    }

    fn number(&mut self) -> Option<Value> {
        let pattern = regex!(
            r"(?x-u) \A [-+]? (?: 0[xX][0-9a-fA-F_]+ | 0[oO][0-7_]+ | 0[bB][01_]+ | (?i: inf(?:inity)? | nan ) \b
            | (?: \d[\d_]* \.? [\d_]* | \.\d[\d_]* ) (?: [eE][-+]?\d+ )? )"
        );
        let length = pattern.find(self.rest)?.len();
        let written = str::from_utf8(&self.rest[..length]).ok()?.replace('_', "").to_lowercase();
        let unsigned = written.trim_start_matches(['-', '+']);
        let radix =
            [("0x", 16), ("0o", 8), ("0b", 2)].into_iter().find(|it| unsigned.starts_with(it.0));
        let digits = match radix {
            Some((_, radix)) => Some(u128::from_str_radix(&unsigned[2..], radix).ok()?.to_string()),
            None => unsigned.bytes().all(|it| it.is_ascii_digit()).then(|| unsigned.to_owned()),
        };
        let number = match digits.as_ref().map(|it| it.trim_start_matches('0')) {
            Some("") => Value::Integer("0".to_owned()),
            Some(digits) if written.starts_with('-') => Value::Integer(format!("-{digits}")),
            Some(digits) => Value::Integer(digits.to_owned()),
            None => Value::Float(written.parse().ok()?),
        };
        self.take(length);
        Some(number)
    }

    fn text(&mut self, is_raw: bool) -> Read<Text> {
        let is_triple = self.rest.starts_with(&[self.rest[0]; 3]);
        let quote = self.take(if is_triple { 3 } else { 1 });
        let mut text = Vec::new();
        loop {
            let plain = self.rest.iter().position(|byte| *byte == quote[0] || *byte == b'\\');
            let plain = self.take(plain.unwrap_or(self.rest.len()));
            text.extend(code_points(plain));
            match self.rest {
                rest if rest.starts_with(quote) => break,
                [] | [b'\\'] => return Err("a closing quote"),
                [b'\\', b'\\' | b'\'' | b'"', ..] if is_raw => {
                    text.extend(code_points(self.take(2)))
                }
                [b'\\', ..] if !is_raw => text.extend(self.escape()?),
                _ => text.extend(code_points(self.take(1))),
            }
        }
        self.take(quote.len());
        Ok(text)
    }

    /// What a backslash and the characters after it stand for.
    fn escape(&mut self) -> Read<Option<u32>> {
        self.take(1);
        let octal = self.rest.iter().take(3).take_while(|it| (b'0'..=b'7').contains(it)).count();
        let (skipped, length, radix) = match self.rest[0] {
            b'x' => (1, 2, 16),
            b'u' => (1, 4, 16),
            b'U' => (1, 8, 16),
            b'0'..=b'7' => (0, octal, 8),
            mark => {
                // As in Python, a backslash that escapes nothing stands for itself.
                let Some(index) = b"\\'\"abfnrtv\n".iter().position(|it| *it == mark) else {
                    return Ok(Some('\\'.into()));
                };
                self.take(1);
                return Ok(b"\\'\"\x07\x08\x0c\n\r\t\x0b".get(index).map(|it| u32::from(*it)));
            }
        };
        let digits =
            self.rest.get(skipped..skipped + length).and_then(|it| str::from_utf8(it).ok());
        let point = digits.and_then(|digits| u32::from_str_radix(digits, radix).ok());
        let point =
            point.filter(|point| *point <= char::MAX.into()).ok_or("a character's number")?;
        self.take(skipped + length);
        Ok(Some(point))
    }

    /// Passes the arguments in a printed form such as `Point(x=1, y=2)`.
    fn skip_brackets(&mut self) -> Read<()> {
        let mut depth = 0;
        loop {
            match self.rest.first().ok_or("a closing bracket")? {
                b'\'' | b'"' => _ = self.text(true)?,
                mark => {
                    depth += i32::from(b"([{".contains(mark)) - i32::from(b")]}".contains(mark));
                    self.take(1);
                }
            }
            if depth == 0 {
                return Ok(());
            }
        }
    }
}

/// The values that have no literal of their own.
fn made_by(name: &[u8], arguments: Vec<Value>) -> Option<Value> {
    let text =
        |value: &Value| if let Value::Text(text) = value { Some(text.clone()) } else { None };
    let string = |text: &Text| String::from_iter(text.iter().filter_map(|it| char::from_u32(*it)));
    Some(match (name, &arguments[..]) {
        (b"set" | b"frozenset", []) => Value::Set(Vec::new()),
        (b"set" | b"frozenset", [Value::List(all) | Value::Tuple(all) | Value::Set(all)]) => {
            Value::Set(sorted(all.clone()))
        }
        (b"float", [Value::Text(text)]) => Value::Float(string(text).parse().ok()?),
        (b"opaque", [Value::Text(text)]) => Value::Opaque(string(text)),
        (b"object", [_, ..]) => Value::Object(arguments.iter().map(text).collect::<Option<_>>()?),
        _ => return None,
    })
}
