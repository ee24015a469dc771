//! Which file a path means, however it is spelled.

use same_file::Handle;
use std::ffi::OsStr;
use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

/// As many symbolic links as Linux follows.
const MOST_LINKS: usize = 40;

/// A regular file that exists. All its names and links have the same identity.
#[derive(PartialEq, Eq)]
pub struct Identity(Handle);

impl Identity {
    pub fn of_path(path: &Path) -> Option<Self> {
        // This drops a slash at the end.
        let path = path.components().as_path();
        // Opening a named pipe would wait for its other end.
        if !path.is_file() {
            return None;
        }
        Handle::from_path(path).ok().map(Self)
    }

    pub fn of_stdin() -> Option<Self> {
        Self::of_handle(Handle::stdin().ok()?)
    }

    pub fn of_stdout() -> Option<Self> {
        Self::of_handle(Handle::stdout().ok()?)
    }

    fn of_handle(handle: Handle) -> Option<Self> {
        let is_file = handle.as_file().metadata().ok()?.is_file();
        is_file.then_some(Self(handle))
    }

    /// Whether the `path` leads to this file.
    pub fn is_at(&self, path: &Path) -> bool {
        Self::of_path(path).is_some_and(|other| other == *self)
    }
}

/// A place where an output can be written. The file need not exist.
pub struct Location {
    /// Absolute and free of symbolic links, so that the file behind a link is replaced and not the
    /// link.
    pub path: PathBuf,
    /// Of what is there now.
    pub existing: Option<Metadata>,
}

impl Location {
    /// Fails for a folder, a file that the user may not change, and a path that leads nowhere.
    pub fn of_path(given: &Path) -> io::Result<Self> {
        let path = resolve(given)?;
        let existing = match fs::metadata(given) {
            Ok(existing) if existing.is_dir() => return Err(names_a_folder()),
            Ok(existing) => Some(existing),
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            Err(error) => return Err(error),
        };
        let location = Self { path, existing };
        // Replacing a file needs no permission of the file's own, so that is checked here.
        if let Some(existing) = &location.existing
            && !location.is_stream()
        {
            if existing.permissions().readonly() {
                return Err(io::Error::other("it is read-only"));
            }
            File::options().write(true).open(&location.path)?;
        }
        Ok(location)
    }

    /// Whether it cannot be replaced: a device, a pipe, or a file that the shell has opened.
    pub fn is_stream(&self) -> bool {
        let is_device = self.existing.as_ref().is_some_and(|it| !it.is_file());
        is_device || holds_descriptors(folder_of(&self.path))
    }
}

pub fn folder_of(path: &Path) -> &Path {
    let parent = path.parent().filter(|parent| *parent != Path::new(""));
    parent.unwrap_or(Path::new("."))
}

/// Follows symbolic links, also to a file that does not exist, but not through an open descriptor.
fn resolve(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..=MOST_LINKS {
        let name = file_name(&path).ok_or_else(names_a_folder)?;
        let folder = folder_of(&path).canonicalize()?;
        let resolved = folder.join(name);
        match fs::read_link(&resolved) {
            Ok(target) if !holds_descriptors(&folder) => path = folder.join(target),
            _ => return Ok(resolved),
        }
    }
    Err(io::Error::other("its symbolic links form a loop"))
}

/// The last part of a `path`, unless a slash after it says that it is a folder.
fn file_name(path: &Path) -> Option<&OsStr> {
    let name = path.file_name()?;
    let spelled = path.as_os_str().as_encoded_bytes();
    spelled.ends_with(name.as_encoded_bytes()).then_some(name)
}

/// Whether the entries of this resolved `folder` stand for files that are open already.
fn holds_descriptors(folder: &Path) -> bool {
    folder == Path::new("/dev/fd") || (folder.starts_with("/proc") && folder.ends_with("fd"))
}

fn names_a_folder() -> io::Error {
    io::Error::new(ErrorKind::IsADirectory, "this is the name of a folder")
}
