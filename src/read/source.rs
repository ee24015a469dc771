//! The bytes of an input: from a file or a stream, unpacked, decoded, and past any byte-order mark.

use super::encoding::{decoded, encoding_of};
use super::log::Log;
use super::packing::{self, Packing};
use super::stream::{Stream, watched};
use crate::machine::control;
use crate::message::{Error, Place, Result, Warning, setting};
use encoding_rs::{Encoding, UTF_8};
use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;

/// How much of the start is kept for telling formats apart.
const HEAD: usize = 64 << 10;

pub struct Source {
    head: Cursor<Vec<u8>>,
    rest: Stream,
    /// The file's extension in lower case, less that of any packing.
    pub extension: String,
    pub log: Log,
    /// Whether a byte-order mark was dropped, or the text was turned into UTF-8.
    pub is_recoded: bool,
}

impl Source {
    /// Opens the file at `path`. A byte-order mark wins over the `encoding`, as it does on the web.
    pub fn open(path: &Path, encoding: Option<&'static Encoding>, log: &Log) -> Result<Self> {
        let file = File::open(path)?;
        control::expect(file.metadata()?.len());
        let file_name = path.file_name().unwrap_or_default().to_string_lossy();
        Self::new(Box::new(file), &file_name, encoding, log)
    }

    /// Reads a `stream`, whose `file_name` may hint at its format.
    pub fn new(
        stream: Stream,
        file_name: &str,
        encoding: Option<&'static Encoding>,
        log: &Log,
    ) -> Result<Self> {
        let counted = watched(stream, |block| {
            control::advance(block.len());
            Ok(())
        });
        let mut source = Self::with_head(Box::new(counted), extension_of(file_name), log.clone())?;
        if let Some(packing) = Packing::of(source.head()) {
            source = source.wrap(|packed| packing.unpack(packed))?;
        }
        source.decode(encoding)
    }

    fn with_head(mut rest: Stream, extension: String, log: Log) -> Result<Self> {
        let mut head = Vec::with_capacity(HEAD);
        if rest.by_ref().take(HEAD as u64).read_to_end(&mut head)? < HEAD {
            // A terminal would wait for a second end of input.
            rest = Box::new(io::empty());
        }
        Ok(Self {
            head: Cursor::new(head),
            rest,
            extension,
            log,
            is_recoded: false,
        })
    }

    /// The source of what `wrapper` makes of these bytes.
    fn wrap(self, wrapper: impl FnOnce(Stream) -> io::Result<Stream>) -> Result<Self> {
        let extension = self.extension.clone();
        let log = self.log.clone();
        Self::with_head(wrapper(Box::new(self))?, extension, log)
    }

    fn decode(mut self, asked: Option<&'static Encoding>) -> Result<Self> {
        if asked.is_some() && self.is_zip() {
            let text = format!("{} has no effect on a workbook", setting("encoding"));
            self.log.warn(Warning::new(text));
            return Ok(self);
        }
        let (shown, mark_length) = encoding_of(self.head());
        self.head.set_position(mark_length as u64);
        self.is_recoded = mark_length > 0;
        let encoding = match asked {
            // The usual case: the bytes go straight to the reader's own buffer.
            None if shown == UTF_8 => return Ok(self),
            Some(asked) if mark_length == 0 => asked,
            _ => shown,
        };
        let mut recoded = self.wrap(|stream| Ok(decoded(stream, encoding)))?;
        recoded.is_recoded = mark_length > 0 || shown != UTF_8;
        Ok(recoded)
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
            head if is_binary(head) => Err(Place::START
                .error("this is not text in UTF-8, UTF-16 or Windows-1252; export it as UTF-8")),
            _ => Ok(()),
        }
    }

    /// The source of some bytes in memory.
    #[cfg(any(test, fuzzing))]
    pub fn of(bytes: impl Into<Vec<u8>>) -> Result<Self> {
        Self::new(
            Box::new(Cursor::new(bytes.into())),
            "",
            None,
            &Log::default(),
        )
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

/// The last extension that is not a packing's: `csv` for `Staff.CSV.gz`.
fn extension_of(file_name: &str) -> String {
    let file_name = file_name.to_lowercase();
    let extensions = file_name.split('.').skip(1);
    let last = extensions
        .filter(|part| !packing::EXTENSIONS.contains(part))
        .last();
    last.unwrap_or_default().into()
}

/// Whether the bytes start with zeros, or with more control characters than stray into text.
fn is_binary(head: &[u8]) -> bool {
    let start = &head[..head.len().min(1024)];
    let controls = start
        .iter()
        .filter(|byte| matches!(byte, 1..=8 | 14..=25))
        .count();
    controls > 2 + start.len() / 32 || start.starts_with(&[0; 3])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::machine::control::{Control, Monitor};
    use encoding_rs::{SHIFT_JIS, WINDOWS_1251};

    fn read(bytes: &[u8], encoding: Option<&'static Encoding>) -> Result<String> {
        let stream = Box::new(Cursor::new(bytes.to_vec()));
        let source = Source::new(stream, "", encoding, &Log::default())?;
        Ok(io::read_to_string(source)?)
    }

    fn little_endian(text: &str) -> Vec<u8> {
        text.encode_utf16().flat_map(u16::to_le_bytes).collect()
    }

    #[test]
    fn utf16_is_read_in_either_order_with_or_without_a_mark() {
        let text = "id,parent\n𝄞,Zo\u{fffd}\n".repeat(9000);
        for mark in ["", "\u{feff}"] {
            let marked = format!("{mark}{text}");
            let big_endian: Vec<u8> = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
            assert_eq!(read(&little_endian(&marked), None).unwrap(), text);
            assert_eq!(read(&big_endian, None).unwrap(), text);
        }
    }

    #[test]
    fn damaged_utf16_is_refused() {
        let odd_byte = &b"a"[..];
        let half_a_pair = b"\x34\xd8";
        let lone_half_inside = b"\x1e\xdda\0";
        for length in [10, HEAD - 5, HEAD - 4, 3 * HEAD] {
            let start = little_endian(&format!("\u{feff}\u{fffd}{}", "x".repeat(length)));
            for end in [odd_byte, half_a_pair, lone_half_inside] {
                let error = read(&[&start, end].concat(), None).unwrap_err();
                assert!(
                    error.to_string().contains("damaged or cut short"),
                    "{error}"
                );
            }
        }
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
