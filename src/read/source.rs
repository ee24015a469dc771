//! The bytes of an input: from a file or a stream, unpacked, decoded, and past any byte-order mark.

use super::allowance::Allowance;
use super::compression::{self, Compression};
use super::stream::{Counted, Stream};
use super::xml;
use crate::machine::control;
use crate::message::{Error, Place, Result};
use crate::options::ENCODING;
use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;
use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;

/// How much of the start is kept for telling formats apart.
const HEAD: usize = 64 << 10;

pub struct Source {
    head: Cursor<Vec<u8>>,
    rest: Stream,
    /// The file's extension in lower case, less that of any compression.
    pub extension: String,
    /// Whether it started with a byte-order mark.
    pub has_bom: bool,
    /// Whether an option can name its encoding. A list or a plan must be in UTF-8, as the ones that
    /// we write are.
    pub takes_encoding: bool,
    pub allowance: Allowance,
}

impl Source {
    /// Opens the file at `path`. A byte-order mark wins over the `encoding`, as it does on the web.
    pub fn open(path: &Path, encoding: Option<&'static Encoding>) -> Result<Self> {
        let file = File::open(path)?;
        control::expect(file.metadata()?.len());
        let file_name = path.file_name().unwrap_or_default().to_string_lossy();
        Self::new(Box::new(file), &file_name, encoding)
    }

    /// Reads a `stream`, whose `file_name` may hint at its format.
    pub fn new(
        stream: Stream,
        file_name: &str,
        encoding: Option<&'static Encoding>,
    ) -> Result<Self> {
        let allowance = Allowance::default();
        let growing = allowance.clone();
        let on_read = move |count| {
            control::advance(count);
            growing.add(count);
        };
        let counted = Box::new(Counted { stream, on_read });
        let mut source = Self::with_head(counted, extension_of(file_name), allowance.clone())?;
        if let Some(compression) = Compression::of(source.head()) {
            source = source.wrap(|packed| compression.decompress(packed, allowance))?;
        }
        source.decode(encoding)
    }

    fn with_head(mut rest: Stream, extension: String, allowance: Allowance) -> Result<Self> {
        let mut head = Vec::with_capacity(HEAD);
        if rest.by_ref().take(HEAD as u64).read_to_end(&mut head)? < HEAD {
            // A terminal would wait for a second end of input.
            rest = Box::new(io::empty());
        }
        Ok(Self {
            head: Cursor::new(head),
            rest,
            extension,
            has_bom: false,
            takes_encoding: true,
            allowance,
        })
    }

    /// The source of what `wrapper` makes of these bytes.
    fn wrap(self, wrapper: impl FnOnce(Stream) -> io::Result<Stream>) -> Result<Self> {
        let extension = self.extension.clone();
        let allowance = self.allowance.clone();
        Self::with_head(wrapper(Box::new(self))?, extension, allowance)
    }

    fn decode(self, asked: Option<&'static Encoding>) -> Result<Self> {
        if self.is_zip() {
            return Ok(self);
        }
        let has_bom = Encoding::for_bom(self.head()).is_some();
        let named = asked.or_else(|| xml::declared_encoding(self.head()));
        let mut decoder = DecodeReaderBytesBuilder::new();
        // UTF-8 passes untouched, so that a reader can name the line of a byte that is none.
        decoder
            .encoding(named.filter(|&named| named != UTF_8 && !has_bom))
            .utf8_passthru(true)
            .strip_bom(true);
        let text = self.wrap(|bytes| Ok(Box::new(decoder.build(bytes))))?;
        Ok(Self { has_bom, ..text })
    }

    /// The error for bytes at this `place` that are no UTF-8, and are `likely` in another encoding.
    pub fn not_utf8(&self, place: Place, likely: &str) -> Error {
        let mut text = String::from("this is not text in UTF-8; save it as UTF-8");
        if self.takes_encoding {
            let option = ENCODING.to(likely);
            text += &format!(", or name its encoding, such as {option}");
        }
        place.error(text)
    }

    /// The source of a `text` that has been read already, from a file with this `extension`.
    pub fn of_text(text: &str, extension: String) -> Result<Self> {
        let allowance = Allowance::default();
        allowance.add(text.len());
        Self::with_head(Box::new(Cursor::new(text.to_owned())), extension, allowance)
    }

    /// The first bytes, for as long as nothing has been read.
    pub fn head(&self) -> &[u8] {
        &self.head.get_ref()[self.head.position() as usize..]
    }

    /// Whether the head is all that there is.
    pub fn is_short(&self) -> bool {
        self.head.get_ref().len() < HEAD
    }

    /// Whether it is a zip archive, as a workbook is.
    pub fn is_zip(&self) -> bool {
        self.head().trim_ascii_start().starts_with(b"PK\x03\x04")
    }

    pub fn require_content(&self) -> Result<()> {
        if self.is_short() && self.head().trim_ascii().is_empty() {
            return Err(Place::START
                .error("the input is empty; check the export, or the command that feeds it"));
        }
        Ok(())
    }

    /// Refuses what is plainly not text, before a reader makes nonsense of it.
    pub fn require_text(&self) -> Result<()> {
        match self.head() {
            [0xd0, 0xcf, 0x11, 0xe0, ..] => Err(Error::new(
                "this is an old or encrypted Excel file; save it as xlsx or CSV",
            )),
            [b'B', b'Z', b'h', b'1'..=b'9', b'1', ..] => Err(Error::new(
                "bzip2 is not supported; unpack it and pipe it in",
            )),
            head if is_binary(head) => Err(self.not_utf8(Place::line(1u8), "utf-16le")),
            _ => Ok(()),
        }
    }

    /// The source of some bytes in memory.
    #[cfg(any(test, fuzzing))]
    pub fn of(bytes: impl Into<Vec<u8>>) -> Result<Self> {
        Self::new(Box::new(Cursor::new(bytes.into())), "", None)
    }
}

impl Read for Source {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        Error::if_cancelled().map_err(io::Error::other)?;
        if self.head().is_empty() {
            self.rest.read(buffer)
        } else {
            self.head.read(buffer)
        }
    }
}

/// The last extension that is not one of compression: `csv` for `Staff.CSV.gz`.
fn extension_of(file_name: &str) -> String {
    let file_name = file_name.to_lowercase();
    let extensions = file_name.split('.').skip(1);
    let last = extensions
        .filter(|part| !compression::EXTENSIONS.contains(part))
        .last();
    last.unwrap_or_default().into()
}

/// Whether the bytes start with too many control characters to be text. Zeros at the end of a file
/// are padding.
fn is_binary(head: &[u8]) -> bool {
    let end = head.iter().rposition(|&byte| byte != 0);
    let start = &head[..end.map_or(head.len(), |end| end + 1).min(1024)];
    let controls = start.iter().filter(|byte| matches!(byte, 0..=8 | 14..=25));
    controls.count() > 2 + start.len() / 32
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::machine::control::{Control, Monitor};
    use encoding_rs::{SHIFT_JIS, WINDOWS_1251};

    fn read(bytes: &[u8], encoding: Option<&'static Encoding>) -> Result<String> {
        let stream = Box::new(Cursor::new(bytes.to_vec()));
        let source = Source::new(stream, "", encoding)?;
        Ok(io::read_to_string(source)?)
    }

    #[test]
    fn utf16_is_read_by_its_mark_in_either_order() {
        let text = "id,parent\n𝄞,Zo\u{fffd}\n".repeat(9000);
        let marked = format!("\u{feff}{text}");
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            let bytes: Vec<u8> = marked.encode_utf16().flat_map(order).collect();
            assert_eq!(read(&bytes, None).unwrap(), text);
        }
    }

    #[test]
    fn xml_declares_its_own_encoding() {
        let xml = b"<?xml version='1.0' encoding='ISO-8859-2'?><a>\xa3</a>";
        assert!(read(xml, None).unwrap().ends_with("<a>Ł</a>"));
    }

    #[test]
    fn an_encoding_that_is_asked_for_is_held_to_unless_there_is_a_mark() {
        assert_eq!(
            read(b"\xc8\xe2\xe0\xed", Some(WINDOWS_1251)).unwrap(),
            "Иван"
        );
        assert_eq!(read(b"\x93\x8c\x8b\x9e", Some(SHIFT_JIS)).unwrap(), "東京");
        assert_eq!(
            read("\u{feff}Zoë".as_bytes(), Some(SHIFT_JIS)).unwrap(),
            "Zoë"
        );
        assert!(read(b"Zo\xeb", Some(UTF_8)).is_err());
    }

    #[test]
    fn a_read_fails_once_the_call_is_cancelled() {
        let monitor = Monitor::new();
        let control = Control {
            monitor: Some(monitor.clone()),
            ..Control::default()
        };
        control.apply(|| {
            let mut source = Source::of("ab").unwrap();
            assert_eq!(source.read(&mut [0]).unwrap(), 1);
            monitor.cancel();
            assert!(source.read(&mut [0]).is_err());
        });
    }
}
