use std::io::{Read, Write};
use std::process::{Child, Command};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};

use pty_process::Size;
use pty_process::blocking::{self, Pty};
use rustix::termios::{LocalModes, tcgetattr};

use super::eventually;

/// A command at a pseudo-terminal of 80 by 24, and what that shows. It is killed when dropped.
pub struct Terminal {
    pub child: Child,
    pty: Arc<Pty>,
    modes_before: LocalModes,
    /// The screen, and every byte that made it.
    output: Arc<Mutex<(vt100::Parser, Vec<u8>)>>,
    reader: Option<JoinHandle<()>>,
}

impl Terminal {
    pub fn spawn(command: &Command) -> Terminal {
        let (pty, pts) = blocking::open().unwrap();
        pty.resize(Size::new(24, 80)).unwrap();
        let modes_before = tcgetattr(&pty).unwrap().local_modes;
        let mut inside = blocking::Command::new(command.get_program())
            .args(command.get_args())
            .envs([("TERM", "xterm"), ("LC_ALL", "C.UTF-8"), ("NO_COLOR", "")]);
        for (name, value) in command.get_envs() {
            inside = match value {
                Some(value) => inside.env(name, value),
                None => inside.env_remove(name),
            };
        }
        let child = inside.spawn(pts).unwrap();
        let (pty, output) =
            (Arc::new(pty), Arc::new(Mutex::new((vt100::Parser::new(24, 80, 0), Vec::new()))));
        let (source, sink) = (pty.clone(), output.clone());
        let reader = thread::spawn(move || {
            let mut chunk = [0; 8192];
            while let Ok(length @ 1..) = (&*source).read(&mut chunk) {
                let (parser, bytes) = &mut *sink.lock().unwrap();
                parser.process(&chunk[..length]);
                bytes.extend(&chunk[..length]);
            }
        });
        Terminal { child, pty, modes_before, output, reader: Some(reader) }
    }

    pub fn type_in(&self, keys: &str) {
        (&*self.pty).write_all(keys.as_bytes()).unwrap();
    }

    pub fn screen(&self) -> vt100::Screen {
        self.output.lock().unwrap().0.screen().clone()
    }

    pub fn raw(&self) -> String {
        String::from_utf8_lossy(&self.output.lock().unwrap().1).into_owned()
    }

    /// Waits until the screen shows one of `texts`, and gives that one.
    #[track_caller]
    pub fn wait_for_any<'a>(&self, texts: &[&'a str]) -> &'a str {
        eventually(
            || format!("{texts:?} in:\n{}", self.screen().contents()),
            || {
                let shown = self.screen().contents();
                texts.iter().copied().find(|text| shown.contains(text))
            },
        )
    }

    #[track_caller]
    pub fn wait_for(&self, text: &str) {
        self.wait_for_any(&[text]);
    }

    /// Clicks on a text, once it shows.
    #[track_caller]
    pub fn click(&self, text: &str) {
        let place = || {
            let screen = self.screen();
            (1..)
                .zip(screen.rows(0, u16::MAX))
                .find_map(|(y, row)| Some((row[..row.find(text)?].chars().count() + 1, y)))
        };
        let (x, y) = eventually(|| format!("{text:?} in:\n{}", self.screen().contents()), place);
        self.type_in(&format!("\x1b[<0;{x};{y}M\x1b[<0;{x};{y}m"));
    }

    pub fn resize(&self, columns: u16, rows: u16) {
        self.output.lock().unwrap().0.screen_mut().set_size(rows, columns);
        self.pty.resize(Size::new(rows, columns)).unwrap();
    }

    /// Waits for the command to end, checks that it left the terminal as it was, and gives its status.
    #[track_caller]
    pub fn finish(&mut self) -> Option<i32> {
        let output = self.output.clone();
        let status = eventually(
            || output.lock().unwrap().0.screen().contents(),
            || self.child.try_wait().unwrap(),
        );
        self.reader.take().unwrap().join().unwrap();
        let screen = self.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        assert_eq!(tcgetattr(&*self.pty).unwrap().local_modes, self.modes_before);
        status.code()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
