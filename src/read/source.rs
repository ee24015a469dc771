//! The bytes of an input: from a file or a pipe, unpacked, out of UTF-16, and past any byte-order mark.

use super::{Error, Log, Place, Result};
use encoding_rs::{Decoder, DecoderResult, Encoding, UTF_8, UTF_16BE, UTF_16LE};
use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::Path;

/// How much of the start is kept for telling formats apart.
const HEAD: u64 = 64 << 10;
/// Any packed input may unpack to this much; beyond it, to this many times its packed size.
const FREE_UNPACKED: u64 = 256 << 20;
const MAX_RATIO: u64 = 200;

type Stream = Box<dyn Read + Send>;

pub struct Source {
    head: Cursor<Vec<u8>>,
    rest: Stream,
    /// The file's extension in lower case, less that of any packing.
    pub extension: String,
    pub log: Log,
}

impl Source {
    /// Opens the file at `path`, or standard input.
    pub fn open(path: Option<&Path>, log: &Log) -> Result<Self> {
        let Some(path) = path else {
            return Self::new(Box::new(io::stdin()), "", log);
        };
        let file = File::open(path)?;
        log.expect(file.metadata()?.len());
        Self::new(
            Box::new(file),
            &path.file_name().unwrap_or_default().to_string_lossy(),
            log,
        )
    }

    pub fn new(stream: Stream, file_name: &str, log: &Log) -> Result<Self> {
        let file_name = file_name.to_lowercase();
        let parts = file_name
            .split('.')
            .skip(1)
            .filter(|part| !["gz", "bgz", "xz", "zst", "zstd"].contains(part));
        let extension = parts.last().unwrap_or_default().to_owned();
        let stream = Box::new(Counted {
            stream,
            log: log.clone(),
        });
        let mut source = Self::with_head(stream, extension, log.clone())?;
        match source.head() {
            [0x1f, 0x8b, ..] => {
                source = source.unpack("gzip", |packed| {
                    Ok(flate2::read::MultiGzDecoder::new(packed))
                })?
            }
            [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => {
                source = source.unpack("zstd", zstd::Decoder::new)?
            }
            [0xfd, b'7', b'z', b'X', b'Z', 0, ..] => {
                source = source.unpack("xz", |packed| {
                    Ok(lzma_rust2::XzReader::new(BufReader::new(packed), true))
                })?;
            }
            _ => {}
        }
        let (encoding, mark) = encoding_of(source.head());
        source.head.set_position(mark as u64);
        if encoding == UTF_8 {
            return Ok(source);
        }
        let decoder = encoding.new_decoder_without_bom_handling();
        source.wrap(|wide| {
            Ok(Utf16 {
                wide: BufReader::new(wide),
                decoder,
                decoded: Cursor::default(),
                ended: false,
            })
        })
    }

    fn with_head(mut rest: Stream, extension: String, log: Log) -> Result<Self> {
        let mut head = Vec::with_capacity(HEAD as usize);
        if rest.by_ref().take(HEAD).read_to_end(&mut head)? < HEAD as usize {
            rest = Box::new(io::empty()); // A terminal would wait for a second end of input.
        }
        Ok(Self {
            head: Cursor::new(head),
            rest,
            extension,
            log,
        })
    }

    fn wrap<R: Read + Send + 'static>(
        self,
        wrapper: impl FnOnce(Self) -> io::Result<R>,
    ) -> Result<Self> {
        let (extension, log) = (self.extension.clone(), self.log.clone());
        Self::with_head(Box::new(wrapper(self)?), extension, log)
    }

    fn unpack<R: Read + Send + 'static>(
        self,
        format: &'static str,
        decoder: impl FnOnce(Counted<Self>) -> io::Result<R>,
    ) -> Result<Self> {
        let packed = Log::default();
        self.wrap(|stream| {
            Ok(Unpacked::new(
                decoder(Counted {
                    stream,
                    log: packed.clone(),
                })?,
                format,
                packed,
            ))
        })
    }

    /// The first bytes, for as long as nothing has been read.
    pub fn head(&self) -> &[u8] {
        &self.head.get_ref()[self.head.position() as usize..]
    }

    /// Whether the head is all that there is.
    pub fn is_short(&self) -> bool {
        self.head.get_ref().len() < HEAD as usize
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
        let start = &self.head()[..self.head().len().min(1024)];
        let controls = start
            .iter()
            .filter(|byte| matches!(byte, 1..=8 | 14..=25))
            .count();
        match start {
            [0xd0, 0xcf, 0x11, 0xe0, ..] => Err(Error::new(
                "this is an old or encrypted Excel file; save it as xlsx or CSV",
            )),
            [b'B', b'Z', b'h', b'1'..=b'9', b'1', ..] => Err(Error::new(
                "bzip2 is not supported; unpack it and pipe it in",
            )),
            _ if controls > 2 + start.len() / 32 || start.starts_with(&[0; 3]) => Err(Place::START
                .error("this is not text in UTF-8, UTF-16 or Windows-1252; export it as UTF-8")),
            _ => Ok(()),
        }
    }
}

impl Read for Source {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.head().is_empty() {
            self.rest.read(buffer)
        } else {
            self.head.read(buffer)
        }
    }
}

/// The encoding and the length of its mark. UTF-16 with no mark shows by a zero in every other byte.
pub fn encoding_of(head: &[u8]) -> (&'static Encoding, usize) {
    let (pairs, _) = head[..head.len().min(256)].as_chunks::<2>();
    let mostly = |zero: usize| {
        pairs
            .iter()
            .filter(|pair| pair[zero] == 0 && pair[1 - zero] != 0)
            .count()
            * 3
            > pairs.len() * 2
    };
    Encoding::for_bom(head).unwrap_or_else(|| {
        (
            if mostly(1) {
                UTF_16LE
            } else if mostly(0) {
                UTF_16BE
            } else {
                UTF_8
            },
            0,
        )
    })
}

struct Counted<R> {
    stream: R,
    log: Log,
}

impl<R: Read> Read for Counted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.stream
            .read(buffer)
            .inspect(|&count| self.log.advance(count))
    }
}

/// A decoder whose errors name the packing, and which stops at the limit of unpacked size.
pub struct Unpacked<R> {
    decoder: R,
    format: &'static str,
    /// Its progress is the number of packed bytes read.
    packed: Log,
    unpacked: u64,
}

impl<R> Unpacked<R> {
    pub fn new(decoder: R, format: &'static str, packed: Log) -> Self {
        Self {
            decoder,
            format,
            packed,
            unpacked: 0,
        }
    }
}

impl<R: Read> Read for Unpacked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let format = self.format;
        let damaged = |error| {
            io::Error::other(format!(
                "the {format} data is damaged or cut short ({error}); copy it again"
            ))
        };
        let count = self.decoder.read(buffer).map_err(damaged)?;
        self.unpacked += count as u64;
        if self.unpacked > FREE_UNPACKED.max(MAX_RATIO * self.packed.progress().0) {
            return Err(io::Error::other(format!(
                "it unpacks past the limit, which is {} MiB or {MAX_RATIO} times the packed size; if it is genuine, \
                 unpack it yourself",
                FREE_UNPACKED >> 20
            )));
        }
        Ok(count)
    }
}

struct Utf16 {
    wide: BufReader<Source>,
    decoder: Decoder,
    decoded: Cursor<Vec<u8>>,
    ended: bool,
}

impl Read for Utf16 {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while !self.ended && self.decoded.fill_buf()?.is_empty() {
            let wide = self.wide.fill_buf()?;
            self.ended = wide.is_empty();
            let mut narrow = vec![0; 2 * wide.len() + 8];
            let (result, read, written) =
                self.decoder
                    .decode_to_utf8_without_replacement(wide, &mut narrow, self.ended);
            if matches!(result, DecoderResult::Malformed(..)) {
                return Err(io::Error::other(
                    "the UTF-16 text is damaged or cut short; export it again, as UTF-8",
                ));
            }
            self.wide.consume(read);
            narrow.truncate(written);
            self.decoded = Cursor::new(narrow);
        }
        self.decoded.read(buffer)
    }
}

#[cfg(any(test, fuzzing))]
impl Source {
    pub fn of(bytes: impl Into<Vec<u8>>) -> Result<Self> {
        Self::new(Box::new(Cursor::new(bytes.into())), "", &Log::default())
    }
}
