//! What a spectator knows besides the moves: how each was judged, and the running score.

use cupmachine_protocol::{Annotation, Event, Reply, Request, Series};

use super::{Change, Channel, CurrentTable, Room, Watching};

#[derive(Debug, Default)]
pub(super) struct Commentary {
    /// Of the current table, as they came.
    pub annotations: Vec<Annotation>,
    series: Option<Box<Series>>,
}

impl Room {
    pub fn annotations(&self) -> &[Annotation] {
        &self.commentary.annotations
    }

    /// The running score of the match or the exhibition that the current table is part of.
    pub fn series(&self) -> Option<&Series> {
        self.commentary.series.as_deref().filter(|series| self.is_in(series))
    }

    /// Whether the match that is being watched will start no other game.
    pub(crate) fn is_match_over(&self) -> bool {
        self.commentary.series.as_ref().is_some_and(|series| {
            let channel = series.id.map(|id| Watching::Channel(Channel::Match(id)));
            !series.running && channel == Some(self.watching())
        })
    }

    /// What to ask on coming to a table of other people, to learn what was said before.
    pub fn commentary_requests(&self) -> Vec<Request> {
        let Some(table) = self.table().filter(|table| table.seat().is_none()) else {
            return Vec::new();
        };
        let earlier = (!table.moves.is_empty()).then_some(Request::GetLiveGame { table: table.id });
        let lacks_score = (table.exhibition || table.match_id.is_some()) && self.series().is_none();
        earlier
            .into_iter()
            .chain(lacks_score.then_some(Request::GetSeries { id: table.match_id }))
            .collect()
    }

    pub(super) fn hear_commentary(&mut self, event: Event) -> Option<Change> {
        match event {
            Event::Annotated { table, annotation } => self.is_current(table).then(|| {
                self.commentary.annotations.push((*annotation).clone());
                Change::Annotated(annotation)
            }),
            Event::Series(series) => self.keep_score(series),
            event => Some(Change::Event(event)),
        }
    }

    pub(super) fn read_commentary(&mut self, reply: Reply) -> Option<Change> {
        match reply {
            Reply::LiveGame(game) => {
                if self.is_current(game.table.id) {
                    self.commentary.annotations = game.annotations;
                }
                None
            }
            Reply::Series(series) => self.keep_score(series),
            reply => Some(Change::Reply(reply)),
        }
    }

    fn keep_score(&mut self, series: Box<Series>) -> Option<Change> {
        (self.table().is_none() || self.is_in(&series)).then(|| {
            self.commentary.series = Some(series.clone());
            Change::Score(series)
        })
    }

    fn is_in(&self, series: &Series) -> bool {
        let has = |table: &CurrentTable| {
            table.match_id == series.id && table.exhibition == series.id.is_none()
        };
        self.table().is_some_and(has)
    }
}
