//! Puts several files in their places, all or none.
//!
//! Each is written as a draft without a name, so a process that is killed leaves nothing behind.
//! When all are on disk they get temporary names, and then take their places one by one. The files
//! that they replace are kept until the last is in place, so that a failure can be undone.

use super::location::{Identity, Location, folder_of};
use crate::message::{Error, Result};
use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Seek};
use std::path::{Path, PathBuf};
use tempfile::{Builder, TempPath};

/// The new content of a file. Dropping it leaves the file as it was.
pub struct Draft {
    pub file: File,
    /// The name in messages.
    pub name: String,
    location: Location,
}

/// A file that is in its place, and the one that was there before, if there was any.
struct Replacement {
    path: PathBuf,
    old: Option<TempPath>,
}

pub fn commit_all(drafts: Vec<Draft>) -> Result<()> {
    // This is the slow step, so it comes before any draft has a name.
    for draft in &drafts {
        draft.file.sync_all().map_err(|error| draft.blame(error))?;
    }
    let mut named = Vec::new();
    for draft in &drafts {
        named.push(draft.give_name().map_err(|error| draft.blame(error))?);
    }
    let mut done = Vec::new();
    for (at, (draft, new)) in drafts.iter().zip(named).enumerate() {
        let is_last = at + 1 == drafts.len();
        if let Err(error) = place(new, &draft.location.path, is_last, &mut done) {
            return Err(undo(done, draft.blame(error)));
        }
    }
    Ok(())
}

impl Draft {
    pub fn new(name: String, location: Location) -> io::Result<Self> {
        Ok(Self {
            file: tempfile::tempfile_in(folder_of(&location.path))?,
            name,
            location,
        })
    }

    fn blame(&self, error: io::Error) -> Error {
        Error::of_output_file(&self.name, error)
    }

    /// Gives the content a temporary name beside its place. Where the system cannot name an open
    /// file, that takes a copy.
    fn give_name(&self) -> io::Result<TempPath> {
        let folder = folder_of(&self.location.path);
        let linked = temporary().make_in(folder, |path| system::link(&self.file, path));
        let Ok(linked) = linked else {
            return self.copy_into(folder);
        };
        self.inherit_and_sync(&self.file)?;
        Ok(linked.into_temp_path())
    }

    fn copy_into(&self, folder: &Path) -> io::Result<TempPath> {
        let mut copy = temporary().make_in(folder, |path| File::create_new(path))?;
        self.inherit_and_sync(copy.as_file())?;
        let mut content = &self.file;
        content.rewind()?;
        io::copy(&mut content, copy.as_file_mut())?;
        copy.as_file().sync_all()?;
        Ok(copy.into_temp_path())
    }

    /// Gives a `file` the mode and the owner of the one that it will replace.
    fn inherit_and_sync(&self, file: &File) -> io::Result<()> {
        if let Some(old) = &self.location.existing {
            file.set_permissions(old.permissions())?;
            keep_owner(file, old);
        }
        // Btrfs skips the syncing of a file while it has no name.
        file.sync_all()
    }
}

/// The names are short, since the final one may be as long as the system allows.
fn temporary() -> Builder<'static, 'static> {
    let mut builder = Builder::new();
    builder.prefix(".rootward-");
    builder
}

/// Moves the `new` file to its `path`, and notes in `done` how to undo what was done.
fn place(new: TempPath, path: &Path, is_last: bool, done: &mut Vec<Replacement>) -> io::Result<()> {
    // Two new names can prove to be one, as where the file system ignores case.
    if let Some(file) = Identity::of_path(path)
        && done.iter().any(|earlier| file.is_at(&earlier.path))
    {
        return Err(io::Error::other("two outputs are this one file"));
    }
    let mut note = |old| {
        let path = path.to_owned();
        done.push(Replacement { path, old });
    };
    if is_last || !path.is_file() {
        new.persist(path)?;
        note(None);
    } else if system::exchange(&new, path).is_ok() {
        note(Some(new));
    } else {
        // A hard link would spare the moment without a file, but in a sticky folder a link to
        // someone else's file can be made and not removed.
        let aside = temporary().tempfile_in(folder_of(path))?.into_temp_path();
        fs::rename(path, &aside)?;
        note(Some(aside));
        new.persist(path)?;
    }
    Ok(())
}

/// Brings back what was there before, and adds to the `error` whatever cannot be brought back.
fn undo(done: Vec<Replacement>, mut error: Error) -> Error {
    for Replacement { path, old } in done.into_iter().rev() {
        let name = path.display();
        match old.map(|old| old.persist(&path)) {
            Some(Ok(())) => {}
            Some(Err(mut failure)) => {
                failure.path.disable_cleanup(true);
                let aside = failure.path.display();
                error = error.and(&format!("; the earlier {name} is now {aside}"));
            }
            None => match fs::remove_file(&path) {
                Err(failure) if failure.kind() != ErrorKind::NotFound => {
                    error = error.and(&format!("; {name} was written all the same"));
                }
                _ => {}
            },
        }
    }
    error
}

/// Only root may give a file away, so the group is set by itself, and a refusal is no fault.
#[cfg(unix)]
fn keep_owner(file: &File, old: &Metadata) {
    use std::os::unix::fs::{MetadataExt, fchown};

    let _ = fchown(file, None, Some(old.gid()));
    let _ = fchown(file, Some(old.uid()), None);
}

#[cfg(not(unix))]
fn keep_owner(_: &File, _: &Metadata) {}

#[cfg(target_os = "linux")]
mod system {
    use rustix::fs::{AtFlags, CWD, RenameFlags, linkat, renameat_with};
    use std::fs::File;
    use std::io::Result;
    use std::os::fd::AsRawFd;
    use std::path::Path;

    pub fn link(file: &File, path: &Path) -> Result<()> {
        let open = format!("/proc/self/fd/{}", file.as_raw_fd());
        Ok(linkat(CWD, open, CWD, path, AtFlags::SYMLINK_FOLLOW)?)
    }

    pub fn exchange(one: &Path, other: &Path) -> Result<()> {
        Ok(renameat_with(CWD, one, CWD, other, RenameFlags::EXCHANGE)?)
    }
}

#[cfg(not(target_os = "linux"))]
mod system {
    use std::fs::File;
    use std::io::{ErrorKind, Result};
    use std::path::Path;

    pub fn link(_: &File, _: &Path) -> Result<()> {
        Err(ErrorKind::Unsupported.into())
    }

    pub fn exchange(_: &Path, _: &Path) -> Result<()> {
        Err(ErrorKind::Unsupported.into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::io::Write;

    fn draft(path: &Path, content: &str) -> Draft {
        let location = Location::of_path(path).unwrap();
        let mut draft = Draft::new(path.display().to_string(), location).unwrap();
        draft.file.write_all(content.as_bytes()).unwrap();
        draft
    }

    #[test]
    fn a_copy_is_like_the_draft_under_its_own_name() {
        let folder = tempfile::tempdir().unwrap();
        let draft = draft(&folder.path().join("plan"), "new");
        let copy = draft.copy_into(folder.path()).unwrap();
        let named = draft.give_name().unwrap();
        assert_eq!(fs::read_to_string(&copy).unwrap(), "new");
        assert_eq!(fs::read_to_string(&named).unwrap(), "new");
        let mode = |path: &Path| path.metadata().unwrap().permissions();
        assert_eq!(mode(&copy), mode(&named));
    }

    #[test]
    fn two_drafts_that_prove_to_be_one_file_leave_none() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("plan");
        let error = commit_all(vec![draft(&path, "one"), draft(&path, "two")]).unwrap_err();
        assert!(error.to_string().contains("two outputs"), "{error}");
        assert_eq!(folder.path().read_dir().unwrap().count(), 0);
    }
}
