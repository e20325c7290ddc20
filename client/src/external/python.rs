//! Runs a Python file through the kit, which this program carries so that nobody needs `pip`.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

use tempfile::TempDir;

use super::ProgramError;

macro_rules! kit {
    ($($module:literal),*) => {
        [$((
            concat!($module, ".py"),
            include_str!(concat!("../../python/cupmachine_bot/", $module, ".py")),
        )),*]
    };
}

/// The part of the kit that needs no server.
const KIT: [(&str, &str); 12] = kit![
    "__init__",
    "answer",
    "command",
    "failure",
    "games",
    "lab",
    "lab_files",
    "lines",
    "loading",
    "search",
    "sowing",
    "state"
];
/// Importing the kit also compiles it, once for all the bots.
const DESCRIBE: &str = "import json, sys; assert sys.version_info >= (3, 10); \
    import cupmachine_bot.command; \
    print(json.dumps([sys.executable, sys.prefix, sys.base_prefix, *filter(None, sys.path)]))";

/// Unlike `-m`, this keeps a bot called `random.py` from hiding the module that the kit imports.
pub(super) const RUN_KIT: &str = "import sys; sys.path = list(filter(None, sys.path)); \
    from cupmachine_bot.command import main; main()";

/// An interpreter, and the kit unpacked for it.
#[derive(Debug)]
pub struct Python {
    executable: PathBuf,
    /// What it reads: its own files, and wherever it imports from.
    folders: Vec<PathBuf>,
    kit: TempDir,
}

impl Python {
    /// Finds the interpreter, and unpacks the kit under `work` until this is dropped.
    pub fn find(work: &Path) -> Result<Python, ProgramError> {
        let unpack = || -> io::Result<TempDir> {
            let kit = TempDir::with_prefix_in("cupmachine-kit", std::path::absolute(work)?)?;
            let package = kit.path().join("cupmachine_bot");
            fs::create_dir(&package)?;
            KIT.iter().try_for_each(|(name, source)| fs::write(package.join(name), source))?;
            Ok(kit)
        };
        let kit = unpack().map_err(|cause| {
            ProgramError(format!("cannot unpack the Python kit in {}: {cause}", work.display()))
        })?;
        let describe = |name: &&str| {
            let mut command = with_kit(Command::new(name), kit.path());
            let output = command.current_dir(kit.path()).args(["-c", DESCRIBE]).output().ok()?;
            let paths: Vec<PathBuf> = serde_json::from_slice(&output.stdout).ok()?;
            paths.split_first().map(|(executable, folders)| (executable.clone(), folders.to_vec()))
        };
        let (executable, folders) =
            ["python3", "python"].iter().find_map(describe).ok_or_else(|| {
                ProgramError(
                    "a Python bot needs Python 3.10 or later on the PATH; install it".to_owned(),
                )
            })?;
        Ok(Python { executable, folders, kit })
    }

    pub(super) fn folders(&self) -> &[PathBuf] {
        &self.folders
    }

    pub(super) fn command(&self) -> Command {
        let mut command = with_kit(Command::new(&self.executable), self.kit.path());
        // The order of a set of texts would otherwise differ from run to run.
        command.env("PYTHONHASHSEED", "0");
        command
    }
}

fn with_kit(mut command: Command, kit: &Path) -> Command {
    let own = env::var_os("PYTHONPATH").unwrap_or_default();
    let own = env::split_paths(&own).filter_map(|path| std::path::absolute(path).ok());
    let paths = env::join_paths([kit.to_owned()].into_iter().chain(own));
    command.env("PYTHONPATH", paths.unwrap_or_else(|_| kit.into()));
    command
}
