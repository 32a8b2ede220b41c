//! From the encodings that editors save to UTF-8.

use std::borrow::Cow;

use bstr::ByteSlice;
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{UTF_8, WINDOWS_1252};

/// How a text was saved. UTF-16 is known only by its byte-order mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    Utf8,
    Utf16,
    /// A guess: any bytes at all are valid Windows-1252.
    Windows1252,
}

fn bom(bytes: &[u8]) -> &[u8] {
    &bytes[..encoding_rs::Encoding::for_bom(bytes).map_or(0, |(_, length)| length)]
}

pub fn has_bom(bytes: &[u8]) -> bool {
    !bom(bytes).is_empty()
}

/// An encoding for text that is not Unicode. Nothing in such a file says which one it is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CodePage(&'static encoding_rs::Encoding);

impl CodePage {
    pub const WESTERN: Self = Self(WINDOWS_1252);

    /// The likeliest one for `bytes`.
    pub fn guess(bytes: &[u8]) -> Self {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(bytes, true);
        Self(detector.guess(None, Utf8Detection::Deny))
    }

    /// Those that Windows and old Macs use, and UTF-8 with some stray bytes.
    pub fn common() -> impl Iterator<Item = Self> {
        let names = "windows-1252 utf-8 gbk shift_jis euc-kr big5 windows-1250 windows-1251 \
                     windows-1253 windows-1254 windows-1255 windows-1256 windows-1257 windows-1258 \
                     windows-874 macintosh";
        names.split(' ').filter_map(Self::named)
    }

    pub fn named(name: &str) -> Option<Self> {
        encoding_rs::Encoding::for_label(name.as_bytes()).map(Self)
    }

    pub fn name(self) -> &'static str {
        self.0.name()
    }

    fn read(self, bytes: &[u8]) -> Cow<'_, str> {
        self.0.decode_without_bom_handling(&bytes[bom(bytes).len()..]).0
    }

    pub fn could_be(self, bytes: &[u8]) -> bool {
        self.0 == UTF_8 || !self.0.decode_without_bom_handling(bytes).1
    }
}

/// The text of `bytes`, without a byte-order mark. Line ends stay as they are. What is not Unicode
/// is read as Windows-1252: a guess would misread short files of suites and gradebooks.
pub fn decode(bytes: &[u8]) -> (Cow<'_, str>, Encoding) {
    match UTF_8.decode(bytes) {
        (text, marked, false) if marked == UTF_8 => (text, Encoding::Utf8),
        (text, _, false) => (text, Encoding::Utf16),
        _ => (CodePage::WESTERN.read(bytes), Encoding::Windows1252),
    }
}

/// As [`decode`], with another encoding for what is not Unicode.
pub fn decode_or(bytes: &[u8], page: CodePage) -> Cow<'_, str> {
    if is_unicode(bytes) { decode(bytes).0 } else { page.read(bytes) }
}

pub fn is_unicode(bytes: &[u8]) -> bool {
    !UTF_8.decode(bytes).2
}

/// The opposite of [`decode`]: saves `text` with the same mark and encoding as `original`.
pub fn encode_like(text: &str, original: &[u8]) -> Vec<u8> {
    let mark = bom(original);
    let unit = if mark == b"\xfe\xff" { u16::to_be_bytes } else { u16::to_le_bytes };
    let body = match decode(original).1 {
        Encoding::Utf8 => text.as_bytes().into(),
        Encoding::Utf16 => text.encode_utf16().flat_map(unit).collect(),
        // Every byte comes back as it was, so a wrong guess does no harm.
        Encoding::Windows1252 => WINDOWS_1252.encode(text).0,
    };
    [mark, &body].concat()
}

/// Turns each CRLF into LF.
pub fn unix_line_ends(bytes: &[u8]) -> Cow<'_, [u8]> {
    if !bytes.contains(&b'\r') {
        return Cow::Borrowed(bytes);
    }
    Cow::Owned(bytes.replace("\r\n", "\n"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_of_saving_gives_the_same_text() {
        let saved: [(&[u8], Encoding); 5] = [
            (b"Zo\xc3\xab\n", Encoding::Utf8),
            (b"\xef\xbb\xbfZo\xc3\xab\n", Encoding::Utf8),
            (b"\xff\xfeZ\0o\0\xeb\0\n\0", Encoding::Utf16),
            (b"\xfe\xff\0Z\0o\0\xeb\0\n", Encoding::Utf16),
            (b"Zo\xeb\n", Encoding::Windows1252),
        ];
        for (bytes, encoding) in saved {
            assert_eq!(decode(bytes), ("Zoë\n".into(), encoding));
            assert_eq!(encode_like("Zoë\n", bytes), bytes);
        }
    }

    #[test]
    fn only_a_cr_before_lf_is_a_line_end() {
        assert_eq!(&*unix_line_ends(b"a\r\nb\rc\r"), b"a\nb\rc\r");
    }
}
