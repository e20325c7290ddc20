//! Testing the machine against the ladder of agents, whenever it has outgrown its last level.

use std::ops::ControlFlow;

use cupmachine_engine::training::{self, LevelTest, Results};
use cupmachine_protocol::Level;

use super::{Learner, TeachingResult, view};
use crate::room::context::Context;
use crate::room::jobs::{JobGuard, JobResult, Priority};
use crate::store::{LevelRow, Write, wire};

/// The lesson that is being tested, and its level or the games still to play.
pub type Tested = (u64, ControlFlow<training::Level, LevelTest>);

#[derive(Debug, Default)]
pub struct Levels {
    latest: Option<Level>,
    /// The test under way.
    test: Option<JobGuard>,
}

impl Levels {
    pub fn after(latest: Option<LevelRow>) -> Levels {
        Levels { latest: latest.map(wire::level), test: None }
    }

    pub fn latest(&self) -> Option<&Level> {
        self.latest.as_ref()
    }

    pub fn is_testing(&self) -> bool {
        self.test.is_some()
    }

    pub fn test_if_due(&mut self, cx: &mut Context, learner: &Learner) {
        let lesson = learner.practised().games();
        if self.test.is_none() && self.latest().is_none_or(|level| level.is_outgrown(lesson)) {
            let rungs = self.latest().map_or(0, |level| level.rungs.into());
            let seating = view::seating(cx.settings.machine_seat);
            self.play_game(cx, lesson, LevelTest::new(learner.machine().clone(), seating, rungs));
        }
    }

    pub fn take(&mut self, cx: &mut Context, learner: &Learner, (lesson, outcome): Tested) {
        match outcome {
            ControlFlow::Continue(rest) => self.play_game(cx, lesson, rest),
            ControlFlow::Break(level) => {
                let level = level_row(lesson, &level);
                *self = Levels::after(Some(level.clone()));
                cx.out.write(Write::SaveLevel { room: cx.out.room, level });
                self.test_if_due(cx, learner);
            }
        }
    }

    fn play_game(&mut self, cx: &mut Context, lesson: u64, test: LevelTest) {
        cx.out.start(self.test.get_or_insert_default().job(Priority::BackgroundLong, move || {
            JobResult::Teaching(TeachingResult::Tested(Box::new((lesson, test.step()))))
        }));
    }
}

fn level_row(lesson: u64, level: &training::Level) -> LevelRow {
    let result = |(agent, Results { wins, draws, losses }): &(&str, Results)| {
        ((*agent).to_owned(), [wins, draws, losses].map(|games| *games as u32))
    };
    LevelRow {
        lesson,
        rungs: level.rungs as u8,
        rating: level.rating,
        words: level.to_string(),
        record: level.results.iter().map(result).collect(),
    }
}
