//! Working through the lessons of a machine that thinks, one at a time, on the pool.
//!
//! A lesson is stored and counted when its game ends. The machine that plays is the one after the
//! last lesson practised, so on a busy server it is a little behind, and later catches up.

use std::sync::Arc;

use cupmachine_engine::machine::Machine;

use super::insights::Comparison;
use super::{Teaching, TeachingResult};
use crate::room::context::Context;
use crate::room::facts::Fact;
use crate::room::jobs::{JobGuard, JobResult, Priority};

/// With this many lessons waiting, new games teach nothing.
const MOST_UNPRACTISED: usize = 20_000;

impl Teaching {
    pub fn is_overworked(&self) -> bool {
        self.learner.unpractised().count() >= MOST_UNPRACTISED
    }

    /// Starts on the next lesson, unless one is under way.
    pub(super) fn practise(&mut self, cx: &mut Context) {
        let Some(next) = self.learner.next_to_practise().filter(|_| self.practice.is_none()) else {
            return;
        };
        let (before, guard) = (self.machine().clone(), JobGuard::default());
        cx.out.start(guard.job(Priority::BackgroundShort, move || {
            let (exercise, mut after) =
                (Arc::new(next.exercise(before.game())), Machine::clone(&before));
            after.learn(exercise.lesson());
            let comparison = Comparison { exercise, before, after: Arc::new(after) };
            JobResult::Teaching(TeachingResult::Practised(comparison))
        }));
        self.practice = Some(guard);
    }

    pub(super) fn finish_practice(&mut self, cx: &mut Context, comparison: Comparison) {
        self.practice = None;
        self.learner.take_practised(comparison.after.clone());
        cx.out.raise(Fact::Practised(comparison.exercise.table));
        self.insights.add(cx, comparison);
        self.note_progress(cx);
        self.practise(cx);
    }
}
