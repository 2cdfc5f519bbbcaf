//! Where results go: standard output, or a file that is replaced only once its successor is complete.

use std::fs::{File, Metadata};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::{Error, ErrorKind};

pub(super) enum Destination {
    Standard,
    /// A device or a pipe, which can't be replaced.
    Direct(File),
    Replacing {
        draft: NamedTempFile,
        target: PathBuf,
    },
}

impl Destination {
    /// Refuses to write over any of `inputs`.
    pub(super) fn open(path: Option<&Path>, inputs: &[PathBuf]) -> Result<Self, Error> {
        let path = path.filter(|&path| path != Path::new("-"));
        if inputs.iter().any(|input| is_same_file(input, path.unwrap_or(Path::new("/dev/stdout")))) {
            return Err(Error::input("the output is also an input; write to another file"));
        }
        let Some(path) = path else { return Ok(Self::Standard) };
        Self::file(path)
            .map_err(|cause| Error::new(ErrorKind::Io, format!("{} cannot be written: {cause}", path.display())))
    }

    fn file(path: &Path) -> io::Result<Self> {
        let existing = path.metadata().ok();
        if existing.as_ref().is_some_and(|existing| !existing.is_file()) || path.starts_with("/dev/stdout") {
            return File::options().append(true).open(path).map(Self::Direct);
        }
        if existing.as_ref().is_some_and(|existing| existing.permissions().readonly()) {
            return Err(io::ErrorKind::PermissionDenied.into());
        }
        // A link is followed, so that it is the file behind it that gets replaced.
        let target = behind_links(path)?;
        let folder = target.parent().ok_or(io::ErrorKind::InvalidInput)?;
        let create = |path: &Path| File::create_new(path);
        let draft = tempfile::Builder::new().prefix("gridwright-").suffix(".partial").make_in(folder, create)?;
        if let Some(existing) = existing {
            draft.as_file().set_permissions(existing.permissions())?;
        }
        Ok(Self::Replacing { draft, target })
    }

    pub(super) fn is_terminal(&self) -> bool {
        matches!(self, Self::Standard) && io::stdout().is_terminal()
    }

    pub(super) fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        match self {
            Self::Standard => {
                let mut stdout = io::stdout().lock();
                stdout.write_all(bytes).and_then(|()| stdout.flush())
            }
            Self::Direct(file) => file.write_all(bytes),
            Self::Replacing { draft, .. } => draft.as_file().write_all(bytes),
        }
    }

    /// Puts the finished file in place. Dropping the destination instead leaves the old file as it was.
    pub(super) fn commit(self) -> io::Result<()> {
        if let Self::Replacing { draft, target } = self {
            draft.as_file().sync_all()?;
            draft.persist(target)?;
        }
        Ok(())
    }

    /// Leaves the old file as it was, and returns the path of what there is of the new one.
    pub(super) fn keep_draft(self) -> Option<PathBuf> {
        let Self::Replacing { draft, .. } = self else { return None };
        draft.keep().ok().map(|(_, path)| path)
    }
}

/// The file that a path leads to, which need not be there yet.
fn behind_links(path: &Path) -> io::Result<PathBuf> {
    const MOST_LINKS: usize = 40;
    let mut path = std::path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        let Ok(target) = path.read_link() else { return Ok(path) };
        path = path.with_file_name("").join(target);
    }
    Err(io::Error::other("its links go round in a circle"))
}

fn is_same_file(first: &Path, second: &Path) -> bool {
    let regular = |path: &Path| path.metadata().ok().filter(Metadata::is_file);
    let Some(second_metadata) = regular(second) else { return false };
    regular(first).is_some_and(|metadata| identity(first, &metadata) == identity(second, &second_metadata))
}

#[cfg(unix)]
fn identity(_: &Path, metadata: &Metadata) -> (u64, u64) {
    use std::os::unix::fs::MetadataExt;
    (metadata.dev(), metadata.ino())
}

#[cfg(not(unix))]
fn identity(path: &Path, _: &Metadata) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}
