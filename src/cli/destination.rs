//! Where results go. A file is replaced whole, or not at all.

use super::console::Console;
use super::failure::Failure;
use atomic_write_file::AtomicWriteFile;
use std::fs::{self, File};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

pub enum Destination<'a> {
    Standard,
    /// Standard output on a terminal, which the progress bar must give up first.
    Terminal(&'a Console),
    /// A device or a pipe, which cannot be replaced.
    Stream(File),
    File(AtomicWriteFile),
}

impl<'a> Destination<'a> {
    pub fn open(path: Option<&Path>, console: &'a Console) -> Result<Self, Failure> {
        let Some(path) = path.filter(|&path| path != Path::new("/dev/stdout")) else {
            return Ok(if io::stdout().is_terminal() {
                Self::Terminal(console)
            } else {
                Self::Standard
            });
        };
        let is_descriptor = ["/dev/stderr", "/dev/fd", "/proc/self/fd"]
            .iter()
            .any(|prefix| path.starts_with(prefix));
        let opened =
            if is_descriptor || fs::metadata(path).is_ok_and(|existing| !existing.is_file()) {
                File::options().append(true).open(path).map(Self::Stream)
            } else if fs::metadata(path).is_ok_and(|existing| existing.permissions().readonly()) {
                Err(io::Error::other("it is read-only"))
            } else {
                AtomicWriteFile::open(link_target(path)).map(Self::File)
            };
        opened.map_err(|error| {
            Failure::bad(format!(
                "{}: cannot be written: {error}; choose another place",
                path.display()
            ))
        })
    }

    /// Makes the output final. A file that is dropped instead is left as it was.
    pub fn commit(mut self) -> io::Result<()> {
        self.flush()?;
        if let Self::File(file) = self {
            file.commit()
        } else {
            Ok(())
        }
    }
}

/// Follows symbolic links, so that the file behind one is replaced and not the link. The file need not exist.
fn link_target(path: &Path) -> PathBuf {
    let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), follow)
        .take(40)
        .last()
        .expect("the path itself comes first")
}

impl Write for Destination<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::Standard => io::stdout().write(bytes),
            Self::Terminal(console) => {
                console.end_progress();
                io::stdout().write(bytes)
            }
            Self::Stream(file) => file.write(bytes),
            Self::File(file) => file.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush()
    }
}
