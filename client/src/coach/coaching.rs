//! The coach at a table on a server.

use cupmachine_engine::games::{Holes, Pegs};
use cupmachine_engine::solitaire::{Diagonals, Pagoda, Proof, Verdict, WayBack};
use cupmachine_engine::{AnyGame, Game, Playthrough};
use cupmachine_protocol::{Advice, Record, Request, Table, TableId, ending, proof, verdict};

use super::words::{NOTHING_TO_REDO, NOTHING_TO_UNDO, switch_line, verdict_line};
use super::{Ask, Commentary, Redo, classes, hint_line, mobility};
use crate::new_key;
use crate::text::{Ink, Line, Look};

/// How often a question is repeated while the coach is still thinking.
const MOST_REPEATS: u32 = 30;

/// What to show, and what to ask of the server.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Response {
    /// Lines for the player.
    pub lines: Vec<Line>,
    /// A request to send. Pass its [`Advice`], if it gets any, to [`Coaching::hear`].
    pub request: Option<Request>,
    /// The request repeats a question that is taking long. The player should not wait for it.
    pub in_background: bool,
}

/// A player's side of the talk with a room's coach. It neither sends nor prints.
#[derive(Clone, Debug)]
pub struct Coaching {
    game: AnyGame,
    look: Look,
    /// Only the 33-hole board has proofs to show.
    commentary: Option<Commentary>,
    redo: Redo,
    speaks: bool,
    has_warned: bool,
    /// What the last question was for: nothing, if it is the verdict after a jump.
    asked: Option<Ask>,
    repeats: u32,
    /// The last game, if it ran out of jumps.
    stuck_in: Option<TableId>,
    after_reopening: Option<Ask>,
}

impl Coaching {
    /// The coaching for a room's game, if that has one seat.
    pub fn for_game(game: &AnyGame, look: Look) -> Option<Coaching> {
        (game.seats().len() == 1).then(|| Coaching {
            game: game.clone(),
            look,
            commentary: None,
            redo: Redo::default(),
            speaks: true,
            has_warned: false,
            asked: None,
            repeats: 0,
            stuck_in: None,
            after_reopening: None,
        })
    }

    /// Call this on sitting down at a table.
    pub fn begin(&mut self, table: &Table) -> Response {
        (self.commentary, self.redo) = (None, Redo::default());
        match self.after_reopening.take() {
            Some(Ask::Back) => self.question(Some(Ask::Back), table),
            _ => self.follow(table),
        }
    }

    /// Call this when the player's game has ended. If it ran out of jumps, it offers the way back.
    pub fn finish(&mut self, record: &Record) -> Vec<Line> {
        let is_stuck = record.winner.is_none() && record.ending == ending::PLAYED;
        self.stuck_in = is_stuck.then_some(record.id);
        let offer = "No jump is left. Type undo, or back for the last winnable position.";
        self.stuck_in
            .map(|_| Line::of("Coach: ", Ink::Faint).with(offer, Ink::Plain))
            .into_iter()
            .collect()
    }

    /// The request for a new table, if the player asks to go back from a game that ran out of jumps.
    pub fn reopen(&mut self, ask: Ask) -> Option<Request> {
        let table = self.stuck_in.filter(|_| matches!(ask, Ask::Undo | Ask::Back))?;
        self.after_reopening = Some(ask);
        Some(Request::Reopen { key: new_key(), table })
    }

    /// Call this when the table's position has changed. It asks for the verdict, if that is on.
    pub fn follow(&mut self, table: &Table) -> Response {
        self.redo.follow(&self.played(table));
        if self.speaks && table.turn.is_some() {
            self.question(None, table)
        } else {
            Response::default()
        }
    }

    /// What a person should read, once, before help that would mark an unaided attempt.
    pub fn warning(&mut self, ask: Ask, table: &Table) -> Option<&'static str> {
        let helps =
            ask == Ask::Hint || matches!(ask, Ask::Undo | Ask::Back) && !table.moves.is_empty();
        (helps && !table.assisted && !std::mem::replace(&mut self.has_warned, true)).then_some(
            "After a hint or an undo, your result is listed as helped. Ask again to go ahead.",
        )
    }

    /// Acts on something that the player asks.
    pub fn ask(&mut self, ask: Ask, table: &Table) -> Response {
        let (id, version) = (table.id, table.version);
        match ask {
            Ask::Hint | Ask::Why | Ask::Back => self.question(Some(ask), table),
            Ask::Undo => match table.moves.len().checked_sub(1) {
                Some(kept) => take_back_to(kept, table),
                None => show(vec![Line::plain(NOTHING_TO_UNDO)]),
            },
            Ask::Redo => match self.redo.next(&self.played(table)) {
                Some(jump) => {
                    send(Request::Move { table: id, version, chosen: self.game.move_text(jump) })
                }
                None => show(vec![Line::plain(NOTHING_TO_REDO)]),
            },
            Ask::Mobility => self.view(table, mobility),
            Ask::Classes => self.view(table, classes),
            Ask::Coach => {
                self.speaks = !self.speaks;
                show(vec![switch_line(self.speaks)])
            }
        }
    }

    /// Acts on the coach's answer. One about an earlier position is passed over.
    pub fn hear(&mut self, advice: &Advice, table: &Table) -> Response {
        if (advice.table, advice.version) != (table.id, table.version) {
            return Response::default();
        }
        match (self.asked, self.read(advice, table), advice.hint.clone()) {
            (.., Some(hint)) => show(vec![hint_line(hint)]),
            (Some(Ask::Back), Verdict::Lost { way_back: WayBack::After(kept), .. }, _) => {
                take_back_to(kept, table)
            }
            (_, Verdict::Thinking, _)
            | (Some(Ask::Back), Verdict::Lost { way_back: WayBack::Thinking, .. }, _) => {
                self.repeat(table)
            }
            (asked, verdict, _) => {
                self.commentary.take_if(|_| asked == Some(Ask::Why));
                show(self.remark(verdict, table))
            }
        }
    }

    fn remark(&mut self, verdict: Verdict, table: &Table) -> Vec<Line> {
        let Some((game, pegs)) = self.pegs(table) else {
            return vec![verdict_line(verdict, table.moves.len())];
        };
        self.commentary
            .get_or_insert_with(|| Commentary::new(game, self.look))
            .remark(verdict, pegs)
    }

    fn view(&self, table: &Table, draw: fn(&Pegs, Holes, Look) -> Vec<Line>) -> Response {
        show(match self.pegs(table) {
            Some((game, pegs)) => draw(&game, pegs, self.look),
            None => vec![Line::plain("That view is only for the 33-hole board.")],
        })
    }

    fn question(&mut self, asked: Option<Ask>, table: &Table) -> Response {
        (self.asked, self.repeats) = (asked, 0);
        send(self.request(table))
    }

    /// Says so the first time and the last, and in between goes on asking quietly.
    fn repeat(&mut self, table: &Table) -> Response {
        self.repeats += 1;
        let gives_up = self.repeats > MOST_REPEATS;
        let speaks = self.repeats == 1 || gives_up;
        Response {
            lines: if speaks { self.remark(Verdict::Thinking, table) } else { Vec::new() },
            request: (!gives_up).then(|| self.request(table)),
            in_background: true,
        }
    }

    fn request(&self, table: &Table) -> Request {
        Request::Coach {
            table: table.id,
            version: table.version,
            hint: self.asked == Some(Ask::Hint),
        }
    }

    /// A proof is checked here again before it is shown.
    fn read(&self, advice: &Advice, table: &Table) -> Verdict {
        match advice.verdict.as_str() {
            verdict::WINNABLE => return Verdict::Winnable,
            verdict::LOST => {}
            _ => return Verdict::Thinking,
        }
        let ends = self.pegs(table).map(|(game, pegs)| (pegs, game.goal()));
        let short_proof = ends.and_then(|(pegs, goal)| match advice.proof.as_deref() {
            Some(proof::CLASS) => Diagonals::separating(pegs, goal).map(Proof::Class),
            Some(proof::PAGODA) => (advice.weights[..].try_into().ok())
                .and_then(|weights| Pagoda::new(weights).ok())
                .filter(|pagoda| pagoda.value(pegs) < pagoda.value(goal))
                .map(Proof::Pagoda),
            _ => None,
        });
        let way_back = match advice.back_to {
            Some(kept) => WayBack::After(kept as usize),
            None if advice.never_winnable => WayBack::Never,
            None => WayBack::Thinking,
        };
        Verdict::Lost { proof: short_proof.unwrap_or(Proof::Search), way_back }
    }

    fn pegs(&self, table: &Table) -> Option<(Pegs, Holes)> {
        let AnyGame::Pegs(game) = self.game else { return None };
        Some((game, game.parse_position(&table.position).unwrap_or_default()))
    }

    fn played(&self, table: &Table) -> Playthrough {
        let game = self.game.clone();
        Playthrough::replay(game.clone(), &table.moves).unwrap_or_else(|_| Playthrough::new(game))
    }
}

fn show(lines: Vec<Line>) -> Response {
    Response { lines, ..Response::default() }
}

fn send(request: Request) -> Response {
    Response { request: Some(request), ..Response::default() }
}

fn take_back_to(kept: usize, table: &Table) -> Response {
    send(Request::TakeBackTo { table: table.id, version: table.version, moves: kept as u32 })
}
