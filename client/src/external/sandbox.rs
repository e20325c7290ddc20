//! Runs other people's bots: each process in a fresh copy of its files, under limits, and with
//! bubblewrap also without the network and without the user's files.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{Mutex, PoisonError};
use std::{env, fs, io};

use tempfile::TempDir;

use super::child::{ChildGroup, Pipes, shell};
use super::python::Python;

/// What programs need in order to run.
const SYSTEM: [&str; 9] =
    ["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/etc", "/opt", "/nix/store"];
const KEPT_VARIABLES: [&str; 4] = ["PATH", "JAVA_HOME", "LD_LIBRARY_PATH", "SYSTEMROOT"];
/// No core dumps, and files of at most 64 MiB. Shells differ in their flag for processes, a limit
/// that is only there to hold a fork bomb until the monitor sees it.
const LIMITS: &str = r#"{ ulimit -c 0; ulimit -f 131072; ulimit -d "$0"; } 2>/dev/null; exec "$@""#;
const LIMIT_ON_THREADS: &str = "{ ulimit -u 1024 || ulimit -p 1024; } 2>/dev/null;";
/// bubblewrap's own processes.
const WRAPPERS: u32 = 2;

/// What one bot may take, over all its processes.
#[derive(Clone, Copy, Debug)]
pub struct Allowance {
    pub(super) memory_mib: u32,
    pub(super) processes: u32,
    pub(super) wrappers: u32,
}

/// The conditions under which bots run.
#[derive(Debug)]
pub struct Sandbox {
    allowance: Allowance,
    work: PathBuf,
    /// bubblewrap's arguments for what a bot may read, or why there is no bubblewrap.
    mounts: Result<Vec<OsString>, String>,
    /// A program cannot start while another thread's new child still has its copy open.
    starting: Mutex<()>,
}

/// The files of a bot, each with its path in the copy.
pub type Files = Vec<(PathBuf, PathBuf)>;

impl Sandbox {
    /// Copies go under `work`. The folders in `secret` stay hidden even among the system's.
    pub fn new(
        memory_mib: u32,
        processes: u32,
        work: &Path,
        secret: &[&Path],
        python: Option<&Python>,
    ) -> io::Result<Sandbox> {
        let mounts = mounts(secret, python.map_or(&[], Python::folders));
        let mut sandbox = Sandbox {
            allowance: Allowance { memory_mib, processes, wrappers: WRAPPERS },
            work: work.canonicalize()?,
            mounts: Ok(mounts),
            starting: Mutex::new(()),
        };
        if let Err(why) = sandbox.try_bubblewrap() {
            (sandbox.mounts, sandbox.allowance.wrappers) = (Err(why), 0);
        }
        Ok(sandbox)
    }

    /// Why bots can reach the network and the user's files, if they can.
    pub fn why_unconfined(&self) -> Option<&str> {
        self.mounts.as_ref().err().map(String::as_str)
    }

    fn try_bubblewrap(&self) -> Result<(), String> {
        let tried = || {
            let copy = self.copy(&Files::new())?;
            self.bubblewrap(copy.path(), &[OsString::from("true")]).output()
        };
        match tried() {
            Ok(output) if output.status.success() => Ok(()),
            Ok(output) => Err(format!(
                "bubblewrap does not work here ({})",
                String::from_utf8_lossy(&output.stderr).trim()
            )),
            Err(_) => Err("bubblewrap is not installed".to_owned()),
        }
    }

    /// Starts the program of `bare` in a new copy of `files`, which must outlive it.
    pub(super) fn start(
        &self,
        bare: &Command,
        files: &Files,
    ) -> io::Result<(ChildGroup, Pipes, TempDir)> {
        let _alone = self.starting.lock().unwrap_or_else(PoisonError::into_inner);
        let copy = self.copy(files)?;
        let words: Vec<OsString> =
            [bare.get_program()].into_iter().chain(bare.get_args()).map(Into::into).collect();
        let (mut command, scratch) = match self.mounts {
            Ok(_) => (self.bubblewrap(copy.path(), &words), PathBuf::from("/tmp")),
            Err(_) => (self.limited(&words), copy.path().join("tmp")),
        };
        let kept = KEPT_VARIABLES.iter().filter_map(|name| Some((name, env::var_os(name)?)));
        command.env_clear().envs(kept).env("HOME", &scratch).env("TMPDIR", &scratch);
        command.env("LANG", "C.UTF-8").env("OMP_NUM_THREADS", "1");
        command.envs(bare.get_envs().filter_map(|(name, value)| Some((name, value?))));
        command.current_dir(copy.path().join("bot")).stderr(Stdio::piped());
        let (child, pipes) = ChildGroup::start(command, Some(self.allowance))?;
        Ok((child, pipes, copy))
    }

    fn copy(&self, files: &Files) -> io::Result<TempDir> {
        let copy = TempDir::new_in(&self.work)?;
        let home = copy.path().join("bot");
        fs::create_dir(&home)?;
        fs::create_dir(copy.path().join("tmp"))?;
        for (original, name) in files {
            let target = home.join(name);
            fs::create_dir_all(target.parent().unwrap_or(&home))?;
            fs::write(&target, runnable(fs::read(original)?))?;
            // A download from a course's site has lost the right to be run.
            #[cfg(unix)]
            fs::set_permissions(target, std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
        }
        Ok(copy)
    }

    fn limited(&self, words: &[OsString]) -> Command {
        let (mut command, arguments) = if cfg!(unix) {
            let mut limited = shell(LIMITS);
            limited.arg(self.memory_kib());
            (limited, words)
        } else {
            (Command::new(&words[0]), &words[1..])
        };
        command.args(arguments);
        command
    }

    fn bubblewrap(&self, copy: &Path, words: &[OsString]) -> Command {
        let mut command = Command::new("bwrap");
        command.args(["--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL"]);
        command.args(["--proc", "/proc", "--dev", "/dev"]);
        for folder in ["bot", "tmp"] {
            command.arg("--bind").arg(copy.join(folder)).arg(format!("/{folder}"));
        }
        command.args(self.mounts.iter().flatten()).args(["--remount-ro", "/", "--chdir", "/bot"]);
        command.args(["/bin/sh", "-c", &format!("{LIMIT_ON_THREADS} {LIMITS}")]);
        command.arg(self.memory_kib()).args(words);
        command
    }

    fn memory_kib(&self) -> String {
        (u64::from(self.allowance.memory_mib) << 10).to_string()
    }
}

/// A script saved on Windows names an interpreter that ends in a carriage return, and would not start.
fn runnable(contents: Vec<u8>) -> Vec<u8> {
    match str::from_utf8(&contents) {
        Ok(script) if script.starts_with("#!") => script.replace("\r\n", "\n").into_bytes(),
        _ => contents,
    }
}

fn mounts(secret: &[&Path], python: &[PathBuf]) -> Vec<OsString> {
    let secret: Vec<PathBuf> = secret.iter().filter_map(|path| path.canonicalize().ok()).collect();
    let mut shown: Vec<&Path> = SYSTEM.iter().map(Path::new).collect();
    for folder in python.iter().filter(|folder| !secret.contains(folder)) {
        if !shown.iter().any(|outer| folder.starts_with(outer)) {
            shown.push(folder);
        }
    }
    let mut words = Vec::new();
    for &folder in &shown {
        words.extend(["--ro-bind-try".into(), folder.into(), folder.into()]);
    }
    for folder in secret.iter().filter(|path| shown.iter().any(|outer| path.starts_with(outer))) {
        words.extend(["--tmpfs".into(), folder.into()]);
        for inner in python.iter().filter(|inner| inner.starts_with(folder) && *inner != folder) {
            words.extend(["--ro-bind-try".into(), inner.into(), inner.into()]);
        }
    }
    words
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn only_a_script_loses_its_carriage_returns() {
        assert_eq!(runnable(b"#!/bin/sh\r\nread\r\n".to_vec()), b"#!/bin/sh\nread\n");
        assert_eq!(runnable(b"1,2\r\n".to_vec()), b"1,2\r\n");
    }

    #[test]
    fn a_secret_folder_is_covered_where_a_shown_one_holds_it() {
        let outer = tempfile::tempdir().unwrap();
        let outer = outer.path().canonicalize().unwrap();
        let (secret, kit) = (outer.join("out"), outer.join("out/kit"));
        fs::create_dir(&secret).unwrap();
        let words = mounts(&[&secret], &[outer, kit.clone()]);
        let expected: [OsString; 5] =
            ["--tmpfs".into(), secret.into(), "--ro-bind-try".into(), (&kit).into(), kit.into()];
        assert!(words.ends_with(&expected), "{words:?}");
    }
}
