//! A screen, with just enough of a server to play at it.

use std::time::Duration;

use crossterm::event::KeyCode;
use cupmachine_engine::{AnyGame, Game, Playthrough, Random, Seat};
use cupmachine_protocol::*;
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::buffer::Buffer;
use ratatui::layout::Position;
use unicode_width::UnicodeWidthStr;

pub use crate::fixtures::*;
use crate::screen::Opening;
use crate::screen::app::{App, Effect, Outcome};
use crate::screen::input::Input;
use crate::text::Look;
use crate::{ServerAddress, Update};

pub const ADA: VisitorId = 1;
/// Without colour, so that a snapshot shows all that the screen tells.
pub const UNICODE: Look = Look { colour: false, unicode: true };

pub struct Bench {
    pub app: App,
    pub table: Table,
    pub played: Playthrough,
    pub size: (u16, u16),
}

impl Bench {
    pub fn new(spec: &str, opening: Opening, look: Look) -> Bench {
        let app = App::new(ADA, ServerAddress::local(), snapshot(spec), &opening, look).unwrap();
        let played = Playthrough::new(spec.parse().unwrap());
        let mut bench = Bench { app, table: empty_table(), played, size: (80, 24) };
        (bench.table.position, bench.table.turn) = bench.state();
        bench.reply(Reply::Machine { machine: summary(0, 0.125), cups: Vec::new(), next: None });
        bench.requests();
        bench
    }

    /// Ada in the first seat, against `opponent` unless the game is for one.
    pub fn against(spec: &str, opponent: Player, look: Look) -> Bench {
        let mut bench = Bench::new(spec, Opening::Lobby, look);
        bench.table.players = vec![visitor(ADA, "ada"), opponent];
        bench.table.players.truncate(bench.game().seats().len());
        bench.sit(0);
        bench
    }

    pub fn sit(&mut self, seat: u8) {
        self.reply(Reply::Seated(Box::new(Seated {
            seat,
            held: true,
            seek: None,
            table: self.table.clone(),
        })));
    }

    pub fn game(&self) -> &AnyGame {
        self.played.game()
    }

    pub fn reply(&mut self, reply: Reply) {
        self.app.update(Update::Answer(1, Ok(reply)));
    }

    pub fn event(&mut self, event: Event) {
        self.app.update(Update::Event(event));
    }

    /// Changes the table other than by a move.
    pub fn change(&mut self, change: impl FnOnce(&mut Table)) {
        change(&mut self.table);
        self.event(Event::Table(Box::new(self.table.clone())));
    }

    pub fn play(&mut self, chosen: &str, drawn: Option<BallDrawn>, thought: Option<Thought>) {
        let turn = self.played.play(self.played.parse_move(chosen).unwrap());
        let (position, next) = self.state();
        let moved = Moved {
            table: self.table.id,
            version: self.table.version + 1,
            seat: turn.mover.number(),
            chosen: chosen.into(),
            narration: self.game().narrate(&turn.before, turn.chosen),
            position,
            score: self.game().score(self.played.position()),
            turn: next,
            left_ms: self.table.left_ms,
            drawn,
            thought,
        };
        assert!(self.table.apply(&moved));
        self.event(Event::Moved(Box::new(moved)));
    }

    /// Plays at least so many random moves, until it is the first seat's turn or the game is over.
    pub fn play_some(&mut self, moves: usize, random: &mut Random) {
        let enough = self.played.turns().len() + moves;
        while (self.played.turns().len() < enough || self.played.mover() != Some(Seat::First))
            && let Some(chosen) = random.pick(self.played.legal_moves())
        {
            self.play(&self.game().move_text(chosen), None, None);
        }
        self.app.catch_up();
    }

    pub fn record(&self) -> Record {
        Record {
            id: self.table.id,
            number: 1,
            game: self.game().spec(),
            players: self.table.players.iter().map(|player| player.name.clone()).collect(),
            visitors: self.table.players.iter().map(|player| player.visitor).collect(),
            moves: self.table.moves.clone(),
            movers: self.played.turns().iter().map(|turn| turn.mover.number()).collect(),
            position: self.table.position.clone(),
            score: self.table.score,
            winner: self.played.outcome().and_then(|outcome| outcome.winner).map(Seat::number),
            ending: ending::PLAYED.into(),
            lesson: None,
            no_lesson: None,
            rated: false,
            assisted: false,
            match_id: None,
            finished_at_ms: 0,
            left: None,
        }
    }

    pub fn finish(&mut self, lesson: Option<Lesson>) {
        self.event(Event::Finished {
            record: Box::new(self.record()),
            lesson: lesson.map(Box::new),
        });
    }

    /// Lets time pass, waking the screen whenever it asks.
    pub fn wait(&mut self, milliseconds: u64) {
        let end = self.app.now + Duration::from_millis(milliseconds);
        while self.app.now < end {
            self.app.pass_time(self.app.wake_at().map_or(end, |wake| wake.min(end)));
        }
    }

    /// A newline stands for Enter, a tab for Tab, and `^` for Esc.
    pub fn press(&mut self, keys: &str) {
        for key in keys.chars() {
            self.app.handle(Input::Key(match key {
                '\n' => KeyCode::Enter,
                '\t' => KeyCode::Tab,
                '^' => KeyCode::Esc,
                letter => KeyCode::Char(letter),
            }));
        }
    }

    #[track_caller]
    pub fn click(&mut self, text: &str) {
        let screen = self.screen();
        let place = (0..)
            .zip(screen.lines())
            .find_map(|(y, row)| Some(Position::new(row[..row.find(text)?].width() as u16, y)));
        self.app.handle(Input::Click(place.unwrap_or_else(|| panic!("no {text:?} in:\n{screen}"))));
    }

    /// What was sent since the last call. Any search that was asked for is done on the spot.
    pub fn requests(&mut self) -> Vec<Request> {
        let mut requests = Vec::new();
        while !self.app.effects.is_empty() {
            match self.app.effects.remove(0) {
                Effect::Send(request) => requests.push(request.message),
                Effect::Enter(room) => {
                    requests.push(Request::Enter(Enter { room, ..Enter::default() }))
                }
                Effect::Judge(critic, turn) => {
                    self.app.receive(Outcome::Judged(critic.judge(turn)))
                }
                Effect::Hint(..) => {}
            }
        }
        requests
    }

    pub fn moves_sent(&mut self) -> Vec<String> {
        let chosen =
            |request| if let Request::Move { chosen, .. } = request { Some(chosen) } else { None };
        self.requests().into_iter().filter_map(chosen).collect()
    }

    pub fn buffer(&mut self) -> Buffer {
        let mut terminal = Terminal::new(TestBackend::new(self.size.0, self.size.1)).unwrap();
        let frame = terminal.draw(|frame| {
            self.app.draw(frame.buffer_mut());
        });
        frame.unwrap().buffer.clone()
    }

    pub fn screen(&mut self) -> String {
        let buffer = self.buffer();
        let row = |y| {
            let mut text = String::new();
            while text.width() < buffer.area.width.into() {
                text += buffer[(text.width() as u16, y)].symbol();
            }
            text.trim_end().to_owned() + "\n"
        };
        (0..buffer.area.height).map(row).collect()
    }

    #[track_caller]
    pub fn assert_shows(&mut self, text: &str) {
        let screen = self.screen();
        assert!(screen.contains(text), "no {text:?} in:\n{screen}");
    }

    fn state(&self) -> (String, Option<Turn>) {
        let legal =
            self.played.legal_moves().iter().map(|legal| self.game().move_text(legal)).collect();
        let turn = self.played.mover().map(|seat| Turn { seat: seat.number(), legal });
        (self.game().position_text(self.played.position()), turn)
    }
}
