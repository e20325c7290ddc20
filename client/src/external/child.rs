//! A shell command with all the processes that it starts, none of which outlives its owner.

use std::io;
use std::process::{Child, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::time::Duration;

/// A program closes its output a moment before its status can be had.
const STATUS_POLLS: u32 = 20;
const POLL_INTERVAL: Duration = Duration::from_millis(5);

#[derive(Debug)]
pub struct ChildGroup {
    // First, so that the group is killed at one stroke and no shell reports its child's death.
    #[cfg(unix)]
    _group: group::Group,
    shell: KillOnDrop,
}

impl ChildGroup {
    pub fn start(command: &str) -> io::Result<(ChildGroup, ChildStdin, ChildStdout)> {
        let mut shell = shell(command);
        #[cfg(unix)]
        let _group = group::Group::around(&mut shell)?;
        let mut shell = KillOnDrop(shell.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?);
        let (stdin, stdout) =
            shell.0.stdin.take().zip(shell.0.stdout.take()).expect("both are piped");
        let child = ChildGroup {
            #[cfg(unix)]
            _group,
            shell,
        };
        Ok((child, stdin, stdout))
    }

    /// How the command ended, if it has.
    pub fn exit_status(&mut self) -> Option<ExitStatus> {
        (0..STATUS_POLLS).find_map(|_| {
            std::thread::sleep(POLL_INTERVAL);
            self.shell.0.try_wait().ok()?
        })
    }
}

/// The command's first word, if that is a plain name which the shell cannot run.
pub fn missing_program(command: &str) -> Option<&str> {
    const LOOK_UP: &str =
        r#"case $0 in */*) test -f "$0" && test -x "$0" ;; *) command -v -- "$0" ;; esac"#;
    let is_plain = |word: &&str| word.chars().all(|c| c.is_alphanumeric() || "./-_".contains(c));
    let program = command.split_whitespace().next().filter(is_plain).filter(|_| cfg!(unix))?;
    let found = shell(LOOK_UP).arg(program).output().ok()?.status.success();
    (!found).then_some(program)
}

fn shell(script: &str) -> Command {
    let (program, flag) = if cfg!(windows) { ("cmd", "/C") } else { ("/bin/sh", "-c") };
    let mut shell = Command::new(program);
    shell.args([flag, script]);
    shell
}

#[derive(Debug)]
struct KillOnDrop(Child);

impl Drop for KillOnDrop {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

#[cfg(unix)]
mod group {
    use std::io;
    use std::os::unix::process::CommandExt;
    use std::process::{Command, Stdio};

    use rustix::process::{Pid, Signal, kill_process_group};

    use super::{KillOnDrop, shell};

    /// Its input ends when we do, even by `kill -9`, and it then kills its own group.
    const WATCHDOG: &str = "trap '' HUP INT TERM; read -r _; kill -s KILL 0";

    /// A new process group, led by a watchdog.
    #[derive(Debug)]
    pub struct Group(KillOnDrop);

    impl Group {
        pub fn around(member: &mut Command) -> io::Result<Group> {
            let mut watchdog = shell(WATCHDOG);
            watchdog.process_group(0).stdin(Stdio::piped()).stdout(Stdio::null());
            let leader = KillOnDrop(watchdog.spawn()?);
            member.process_group(leader.0.id().cast_signed());
            Ok(Group(leader))
        }
    }

    impl Drop for Group {
        fn drop(&mut self) {
            // The leader has not been waited for yet, so the number is still this group's.
            let _ = kill_process_group(Pid::from_child(&self.0.0), Signal::KILL);
        }
    }
}
