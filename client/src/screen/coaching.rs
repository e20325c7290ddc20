//! The coach of peg solitaire, beside the board.

use cupmachine_protocol::{Request, Table};

use super::app::App;
use super::menus::Sheet;
use crate::coach::{Ask, Coaching, Response};
use crate::text::Line;

pub const ASKS: [(char, &str, Ask); 8] = [
    ('i', "hint", Ask::Hint),
    ('u', "undo", Ask::Undo),
    ('d', "redo", Ask::Redo),
    ('w', "why", Ask::Why),
    ('b', "back to winnable", Ask::Back),
    ('e', "each hole's jumps", Ask::Mobility),
    ('c', "colour classes", Ask::Classes),
    ('s', "silence, or speak", Ask::Coach),
];

#[derive(Debug)]
pub struct Coach {
    coaching: Coaching,
    /// The gist of its last answer.
    pub remark: Option<Line>,
    /// A long answer is laid out in full only if the player asked for it.
    was_asked_to_explain: bool,
}

impl Coach {
    pub fn new(coaching: Coaching) -> Coach {
        Coach { coaching, remark: None, was_asked_to_explain: false }
    }
}

impl App {
    pub fn ask_coach(&mut self, ask: Ask) {
        let Some(coach) = &mut self.visit.coach else { return };
        let warning = self.room.own_game().and_then(|table| coach.coaching.warning(ask, table));
        if let Some(warning) = warning {
            coach.remark = Some(Line::plain(warning));
            return;
        }
        coach.was_asked_to_explain = matches!(ask, Ask::Why | Ask::Mobility | Ask::Classes);
        let Some(record) = self.room.table().and_then(|table| table.record()) else {
            return self.consult_coach(|coaching, table| coaching.ask(ask, table));
        };
        // A game that ran out of jumps is over, so going back opens a new table.
        coach.coaching.finish(record);
        if let Some(request) = coach.coaching.reopen(ask).filter(|_| !self.is_asking) {
            self.ask(request);
        }
    }

    /// Call this when the position has changed, which ends what was said of the last one.
    pub fn update_coach(&mut self, follow: fn(&mut Coaching, &Table) -> Response) {
        if let Some(coach) = &mut self.visit.coach {
            (coach.remark, coach.was_asked_to_explain) = (None, false);
        }
        self.consult_coach(follow);
    }

    pub fn consult_coach(&mut self, act: impl FnOnce(&mut Coaching, &Table) -> Response) {
        let (Some(coach), Some(table)) = (&mut self.visit.coach, self.room.own_game()) else {
            return;
        };
        let Response { lines, request, .. } = act(&mut coach.coaching, table);
        if let Some(Request::Move { version, .. } | Request::TakeBackTo { version, .. }) = request {
            self.room.expect_version(version + 1);
        }
        if coach.was_asked_to_explain && lines.len() > 1 {
            self.sheet = Some(Sheet { title: "The coach".to_owned(), lines, top: 0 });
        } else if let Some(gist) = lines.into_iter().next() {
            coach.remark = Some(gist);
        }
        request.into_iter().for_each(|request| self.send(request));
    }
}
