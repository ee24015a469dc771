//! Where bytes go. A file is replaced whole, or not at all.

use atomic_write_file::AtomicWriteFile;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

/// As many symbolic links as Linux follows.
const MOST_LINKS: usize = 40;

pub enum Destination<'a> {
    /// The caller's writer, or a device or a pipe, which cannot be replaced.
    Stream(Box<dyn Write + Send + 'a>),
    File(AtomicWriteFile),
    /// A pipe whose reader has stopped. That is no fault, and what is left to write is dropped.
    Closed,
}

impl Destination<'_> {
    pub fn open(path: &Path) -> io::Result<Self> {
        let existing = fs::metadata(path).ok();
        if is_descriptor(path)
            || existing
                .as_ref()
                .is_some_and(|existing| !existing.is_file())
        {
            let device = File::options().append(true).open(path)?;
            return Ok(Self::Stream(Box::new(device)));
        }
        // Replacing a file needs no permission of the file's own, so that is checked here.
        if existing.is_some_and(|existing| existing.permissions().readonly()) {
            return Err(io::Error::other("it is read-only"));
        }
        AtomicWriteFile::open(link_target(path)).map(Self::File)
    }

    /// Makes the output final. A file that is dropped instead is left as it was.
    pub fn commit(self) -> io::Result<()> {
        match self {
            Self::File(file) => file.commit(),
            _ => Ok(()),
        }
    }

    /// Turns a broken pipe into a closed one, on which the call gave `instead`.
    fn unless_closed<T>(&mut self, result: io::Result<T>, instead: T) -> io::Result<T> {
        match result {
            Err(error) if error.kind() == ErrorKind::BrokenPipe => {
                *self = Self::Closed;
                Ok(instead)
            }
            result => result,
        }
    }
}

/// Whether the path stands for something that is open already, perhaps a file that the shell
/// appends to.
fn is_descriptor(path: &Path) -> bool {
    ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc/self/fd"]
        .iter()
        .any(|prefix| path.starts_with(prefix))
}

/// Follows symbolic links, so that the file behind one is replaced and not the link. The file need
/// not exist.
fn link_target(path: &Path) -> PathBuf {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let Ok(target) = fs::read_link(&path) else {
            break;
        };
        path.pop();
        path.push(target);
    }
    path
}

impl Write for Destination<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let result = match self {
            Self::Stream(stream) => stream.write(bytes),
            Self::File(file) => file.write(bytes),
            Self::Closed => Ok(bytes.len()),
        };
        self.unless_closed(result, bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        let result = match self {
            Self::Stream(stream) => stream.flush(),
            Self::File(file) => file.flush(),
            Self::Closed => Ok(()),
        };
        self.unless_closed(result, ())
    }
}
