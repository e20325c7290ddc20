//! A file that a command will write when its work is done.

use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use tempfile::{Builder, NamedTempFile};

use crate::failure::bad_input;

/// Checked before the work starts, so that a wrong path cannot waste it, and replaced in one step.
#[derive(Debug)]
pub struct TargetFile(PathBuf);

impl TargetFile {
    pub fn check(path: Option<&Path>) -> anyhow::Result<Option<TargetFile>> {
        let Some(path) = path else { return Ok(None) };
        // A link keeps pointing where it did.
        let target = TargetFile(path.canonicalize().unwrap_or_else(|_| path.to_owned()));
        if path.is_dir() {
            return Err(bad_input(format!("{} is a folder; name a file", path.display())));
        }
        if !target.is_device() {
            target.draft().map_err(|error| {
                let cause = match error.kind() {
                    ErrorKind::NotFound => "its folder does not exist".to_owned(),
                    kind => kind.to_string(),
                };
                bad_input(format!("cannot write {}: {cause}", path.display()))
            })?;
        }
        Ok(Some(target))
    }

    pub fn write(&self, contents: impl AsRef<[u8]>) -> anyhow::Result<()> {
        let written = if self.is_device() {
            std::fs::write(&self.0, contents)
        } else {
            self.draft().and_then(|mut draft| {
                draft.write_all(contents.as_ref())?;
                draft.as_file().sync_all()?;
                draft.persist(&self.0).map(drop).map_err(|failed| failed.error)
            })
        };
        written.with_context(|| format!("cannot write {}", self.0.display()))
    }

    /// Such as `/dev/stdout` or a named pipe, which must be written to and not replaced.
    fn is_device(&self) -> bool {
        self.0.metadata().is_ok_and(|found| !found.is_file())
    }

    fn draft(&self) -> std::io::Result<NamedTempFile> {
        let folder = self.0.parent().unwrap_or(Path::new("."));
        Builder::new().make_in(folder, |path| std::fs::File::create_new(path))
    }
}
