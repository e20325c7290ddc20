//! A command with all the processes that it starts, none of which outlives its owner.

use std::io;
use std::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::time::Duration;

use super::sandbox::Allowance;

/// A program closes its output a moment before its status can be had.
const STATUS_POLLS: u32 = 20;
const POLL_INTERVAL: Duration = Duration::from_millis(5);
/// Between the end of a bot's input and its death.
pub const TIME_TO_SAVE: Duration = Duration::from_secs(2);

#[derive(Debug)]
pub struct ChildGroup {
    // First, so that the group is killed at one stroke and no shell reports its child's death.
    #[cfg(unix)]
    group: group::Group,
    first: KillOnDrop,
}

#[derive(Debug)]
pub struct Pipes {
    pub stdin: ChildStdin,
    pub stdout: ChildStdout,
    /// Only if the command asked for it.
    pub stderr: Option<ChildStderr>,
}

impl ChildGroup {
    /// With an allowance it is killed when it takes more, and gets no time to save if we die.
    pub fn start(
        mut command: Command,
        #[cfg_attr(not(unix), expect(unused_variables))] allowance: Option<Allowance>,
    ) -> io::Result<(ChildGroup, Pipes)> {
        #[cfg(unix)]
        let mut group = group::Group::around(&mut command, allowance.is_none())?;
        let mut first = KillOnDrop(command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?);
        #[cfg(unix)]
        if let Some(allowance) = allowance {
            group.hold_to(allowance, first.0.id())?;
        }
        let (stdin, stdout) =
            first.0.stdin.take().zip(first.0.stdout.take()).expect("both are piped");
        let pipes = Pipes { stdin, stdout, stderr: first.0.stderr.take() };
        let child = ChildGroup {
            #[cfg(unix)]
            group,
            first,
        };
        Ok((child, pipes))
    }

    pub fn has_ended(&mut self) -> bool {
        !matches!(self.first.0.try_wait(), Ok(None))
    }

    /// How the command ended, if it has.
    pub fn exit_status(&mut self) -> Option<ExitStatus> {
        (0..STATUS_POLLS).find_map(|_| {
            std::thread::sleep(POLL_INTERVAL);
            self.first.0.try_wait().ok()?
        })
    }

    /// What it took too much of, if it was killed for that.
    pub fn excess(&self) -> Option<String> {
        #[cfg(unix)]
        return self.group.excess();
        #[cfg(not(unix))]
        None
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

#[cfg(not(windows))]
pub fn shell(script: &str) -> Command {
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", script]);
    shell
}

#[cfg(windows)]
pub fn shell(script: &str) -> Command {
    use std::os::windows::process::CommandExt;
    // cmd does not undo the usual escaping. With /S it takes off just the outer quotes.
    let mut shell = Command::new("cmd");
    shell.raw_arg(format!("/S /C \"{script}\""));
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

    use super::super::usage::Monitor;
    use super::{Allowance, KillOnDrop, TIME_TO_SAVE, shell};

    /// Its input ends when we do, even by `kill -9`, and it then kills its own group.
    const WATCHDOG: &str = "trap '' HUP INT TERM; read -r _; sleep $0; kill -s KILL 0";

    /// A new process group, led by a watchdog.
    #[derive(Debug)]
    pub struct Group {
        // The group keeps its number until its leader is waited for, so the leader is dropped last.
        monitor: Option<Monitor>,
        leader: KillOnDrop,
    }

    impl Group {
        pub fn around(member: &mut Command, may_save: bool) -> io::Result<Group> {
            let mut watchdog = shell(WATCHDOG);
            watchdog.arg(if may_save { TIME_TO_SAVE.as_secs() } else { 0 }.to_string());
            watchdog.process_group(0).stdin(Stdio::piped());
            let leader = KillOnDrop(watchdog.stdout(Stdio::null()).stderr(Stdio::null()).spawn()?);
            member.process_group(leader.0.id().cast_signed());
            Ok(Group { monitor: None, leader })
        }

        pub fn hold_to(&mut self, allowance: Allowance, member: u32) -> io::Result<()> {
            let group = Pid::from_child(&self.leader.0);
            self.monitor = Some(Monitor::start(member, allowance, move || kill(group))?);
            Ok(())
        }

        pub fn excess(&self) -> Option<String> {
            self.monitor.as_ref()?.excess()
        }
    }

    impl Drop for Group {
        fn drop(&mut self) {
            kill(Pid::from_child(&self.leader.0));
        }
    }

    fn kill(group: Pid) {
        let _ = kill_process_group(group, Signal::KILL);
    }
}
