//! The freeplay mode of the Kalah Game Protocol, in which the bot connects to us.

use std::io::{self, ErrorKind, Write};
use std::net::{Ipv4Addr, Shutdown, TcpListener, TcpStream};
use std::process::Command;
use std::thread;
use std::time::{Duration, Instant};

use cupmachine_engine::agents::Forfeit;
use cupmachine_engine::{AnyGame, AnyPosition, Game, Random};

use super::bot::Answer;
use super::child::ChildGroup;
use super::exec::first_word;
use super::process::Process;
use super::time::USUAL_TIME;

const TIME_TO_CONNECT: Duration = Duration::from_secs(15);
const TIME_TO_START_BY_HAND: Duration = Duration::from_secs(120);
const POLL_INTERVAL: Duration = Duration::from_millis(10);

/// Listens on loopback, starts the bot if there is a command, and waits until it asks to play.
pub fn connect(port: u16, command: Option<Command>) -> Result<Process, Forfeit> {
    let mut process = accept(port, command).map_err(|cause| Forfeit::Failed(cause.to_string()))?;
    process.begin_turn(USUAL_TIME);
    send(&mut process, "kgp 1 0 1");
    loop {
        match Message::parse(&process.receive()?) {
            Message { name: "mode", arguments, .. } if unquoted(arguments) == "freeplay" => {
                return Ok(process);
            }
            Message { name: "mode", arguments, .. } => {
                send(&mut process, "error \"Unsupported activity\"\r\ngoodbye");
                let why = format!("asked for the mode {arguments:.40}; only freeplay is offered");
                return Err(Forfeit::Failed(why));
            }
            _ => {}
        }
    }
}

fn accept(port: u16, command: Option<Command>) -> io::Result<Process> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(|cause| {
        io::Error::other(format!("cannot be given the port {port} ({cause}); choose another"))
    })?;
    listener.set_nonblocking(true)?;
    let (address, began) = (listener.local_addr()?, Instant::now());
    let (mut child, patience) = match command {
        Some(mut command) => {
            command.env("KGP_HOST", "127.0.0.1").env("KGP_PORT", address.port().to_string());
            let (child, mut pipes) = ChildGroup::start(command, None)?;
            thread::Builder::new().spawn(move || io::copy(&mut pipes.stdout, &mut io::stderr()))?;
            (Some(child), TIME_TO_CONNECT)
        }
        None => {
            writeln!(io::stderr(), "Waiting for a KGP bot to connect to {address}...")?;
            (None, TIME_TO_START_BY_HAND)
        }
    };
    while began.elapsed() < patience && !child.as_mut().is_some_and(ChildGroup::has_ended) {
        match listener.accept() {
            Ok((stream, _)) => {
                stream.set_nonblocking(false)?;
                stream.set_nodelay(true)?;
                return Process::new(child, Writer(stream.try_clone()?), stream);
            }
            Err(cause) if cause.kind() == ErrorKind::WouldBlock => thread::sleep(POLL_INTERVAL),
            Err(cause) => return Err(cause),
        }
    }
    Err(io::Error::other(format!(
        "did not connect to {address}; it must use plain TCP, and KGP_HOST and KGP_PORT if they are set"
    )))
}

/// Ends the connection when it is dropped, though the reader still holds it.
struct Writer(TcpStream);

impl Write for Writer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        let _ = self.0.shutdown(Shutdown::Write);
    }
}

/// The last move that the bot names before it yields or its time is up. The protocol demands a
/// random one if it names none.
pub fn ask(
    process: &mut Process,
    game: &AnyGame,
    position: &AnyPosition,
    time: Duration,
    random: &mut Random,
) -> Result<Answer, Forfeit> {
    // Two ids a turn, and even ones, since clients number their own commands with the odd.
    let id = 4 * process.begin_turn(time);
    send(process, &format!("set time:mode \"relative\"\r\nset time:clock {}", time.as_secs()));
    send(process, &format!("{id} state {}", board(game, position)));
    let (mut chosen, mut remark, mut has_yielded) = (None, None, false);
    while !has_yielded
        && let Some(left) = time.checked_sub(process.time_used())
        && let Some(line) = process.receive_within(left)?
    {
        let Message { reference, name, arguments } = Message::parse(&line);
        match (name, first_word(arguments)) {
            ("set", (option, text)) if unquoted(option) == "info:comment" => {
                remark = Some(unquoted(text))
            }
            ("ping", _) => send(process, "pong"),
            _ if reference.is_some_and(|reference| reference.parse() != Ok(id)) => {}
            ("move", _) => chosen = Some(arguments.trim_start_matches('+').to_owned()),
            ("yield", _) => has_yielded = true,
            _ => {}
        }
    }
    // A yield is as good as a stop. At one that follows at once, the course's Python library can
    // kill its search while that still holds a lock, and never speak again.
    if !has_yielded {
        send(process, &format!("{}@{id} stop", id + 2));
    }
    let by_chance = || random.pick(game.moves(position)).map(|any| game.move_text(any));
    Ok(Answer {
        chosen: chosen.or_else(by_chance).unwrap_or_default(),
        remark,
        ..Answer::default()
    })
}

pub fn say_goodbye(process: &mut Process) {
    send(process, "goodbye");
}

fn send(process: &mut Process, command: &str) {
    process.send(format!("{command}\r"));
}

/// `<pits,store,store,pits...>`, with the mover's first.
fn board(game: &AnyGame, position: &AnyPosition) -> String {
    let (AnyGame::Kalah(kalah), AnyPosition::Kalah(pits)) = (game, position) else {
        unreachable!("a kgp: agent is made only for Kalah")
    };
    let seats = [game.mover(position), game.mover(position).other()];
    let rows =
        seats.into_iter().flat_map(|seat| (0..kalah.pits()).map(move |pit| pits.seeds(seat, pit)));
    let numbers = [kalah.pits()].into_iter().chain(seats.map(|seat| pits.store(seat))).chain(rows);
    format!("<{}>", numbers.map(|number| number.to_string()).collect::<Vec<_>>().join(","))
}

/// `[ID][@REFERENCE] NAME ARGUMENTS`.
struct Message<'a> {
    reference: Option<&'a str>,
    name: &'a str,
    arguments: &'a str,
}

impl Message<'_> {
    fn parse(line: &str) -> Message<'_> {
        let (first, rest) = first_word(line);
        let has_ids = first.chars().all(|c| c.is_ascii_digit() || c == '@');
        let (name, arguments) = if has_ids { first_word(rest) } else { (first, rest) };
        let reference = first.split_once('@').filter(|_| has_ids).map(|(_, reference)| reference);
        Message { reference, name, arguments }
    }
}

fn unquoted(text: &str) -> String {
    let inner = text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(text);
    inner.replace("\\\"", "\"").replace("\\n", " ").replace("\\\\", "\\")
}
