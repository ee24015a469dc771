//! Decompresses gzip, zstd and xz, up to a limit that keeps a small file from filling the memory.

use super::allowance::Allowance;
use super::stream::Stream;
use flate2::bufread::GzDecoder;
use lzma_rust2::XzReader;
use std::io::{self, BufRead, BufReader, Read};

/// The extensions that say how a file is compressed, and nothing of what it holds.
pub const EXTENSIONS: [&str; 5] = ["gz", "bgz", "xz", "zst", "zstd"];

/// The longest window that `zstd --long` writes. Only the part that is used takes memory.
const MAX_WINDOW_BITS: u32 = if usize::BITS < 64 { 30 } else { 31 };

#[derive(Clone, Copy)]
pub enum Compression {
    Gzip,
    Zstd,
    Xz,
}

impl Compression {
    /// The compression of an input that starts with `head`, if it has one.
    pub fn of(head: &[u8]) -> Option<Self> {
        match head {
            [0x1f, 0x8b, ..] => Some(Self::Gzip),
            [0x28, 0xb5, 0x2f, 0xfd, ..] => Some(Self::Zstd),
            // A frame to be skipped, with which pzstd starts its files.
            [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => Some(Self::Zstd),
            [0xfd, b'7', b'z', b'X', b'Z', 0, ..] => Some(Self::Xz),
            _ => None,
        }
    }

    pub fn decompress(self, stream: Stream, allowance: Allowance) -> io::Result<Stream> {
        let packed = BufReader::with_capacity(64 << 10, stream);
        let (format, decoder): (_, Stream) = match self {
            Self::Gzip => ("gzip", Box::new(GzipMembers(Some(GzDecoder::new(packed))))),
            Self::Zstd => {
                let mut decoder = zstd::Decoder::with_buffer(packed)?;
                decoder.window_log_max(MAX_WINDOW_BITS)?;
                ("zstd", Box::new(decoder))
            }
            Self::Xz => ("xz", Box::new(XzReader::new(packed, true))),
        };
        Ok(Box::new(Decompressed {
            decoder,
            format,
            allowance,
            unpacked_size: 0,
        }))
    }
}

/// The members of a gzip file, in turn; `None` after the last. Tapes and block devices pad a member
/// with zeros, which `flate2`'s own reader of several takes for damage.
struct GzipMembers<R>(Option<GzDecoder<R>>);

impl<R: BufRead> Read for GzipMembers<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.0 {
            let count = member.read(buffer)?;
            if count > 0 || buffer.is_empty() {
                return Ok(count);
            }
            let has_more = skip_zeros(member.get_mut())?;
            let ended = self.0.take().filter(|_| has_more);
            self.0 = ended.map(|member| GzDecoder::new(member.into_inner()));
        }
        Ok(0)
    }
}

/// Returns whether anything follows the zeros.
fn skip_zeros(packed: &mut impl BufRead) -> io::Result<bool> {
    loop {
        let block = packed.fill_buf()?;
        let zeros = block.iter().take_while(|&&byte| byte == 0).count();
        if zeros == 0 {
            return Ok(!block.is_empty());
        }
        packed.consume(zeros);
    }
}

/// A decoder whose errors name the format, and which stops at the limit of unpacked size.
struct Decompressed {
    decoder: Stream,
    format: &'static str,
    allowance: Allowance,
    unpacked_size: u64,
}

impl Read for Decompressed {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.decoder.read(buffer).map_err(|error| {
            io::Error::other(format!(
                "the {} data is damaged or cut short ({error}); copy it again",
                self.format
            ))
        })?;
        self.unpacked_size += count as u64;
        self.allowance.require_unpacked(self.unpacked_size)?;
        Ok(count)
    }
}
