//! Stepping through a finished game, while the engine works out its view of each move.

use crossterm::event::KeyCode;
use cupmachine_engine::Turn;

use super::action::Action;
use super::input::{Direction, Input, moved_within};
use super::keys::Binding;
use super::menus::Sheet;
use super::view::{Hit, action_at};
use crate::review::{Critic, Judgement, Review};

#[derive(Debug)]
pub struct Reviewer {
    pub review: Review,
    /// By move, as far as they are known.
    pub judgements: Vec<Option<Judgement>>,
    /// How many moves have been played on the board shown.
    pub step: usize,
    pub help: Option<Sheet>,
    pub is_closed: bool,
    critic: Critic,
    asked: Option<usize>,
}

impl Reviewer {
    pub fn new(review: Review, critic: Critic) -> Reviewer {
        let judgements = vec![None; review.played.turns().len()];
        Reviewer {
            step: judgements.len().min(1),
            review,
            judgements,
            help: None,
            is_closed: false,
            critic,
            asked: None,
        }
    }

    /// The move to have judged next, from the one shown on. One is asked at a time.
    pub fn next_question(&mut self) -> Option<(Critic, Turn)> {
        if self.asked.is_some() {
            return None;
        }
        let moves = self.judgements.len();
        self.asked = (self.step.saturating_sub(1)..moves)
            .chain(0..moves)
            .find(|index| self.judgements[*index].is_none());
        Some((self.critic.clone(), self.review.played.turns()[self.asked?]))
    }

    /// A late answer to an earlier review is dropped.
    pub fn learn(&mut self, judgement: Judgement) {
        let turns = self.review.played.turns();
        if let Some(index) = self.asked.take_if(|index| turns[*index] == judgement.turn) {
            self.judgements[index] = Some(judgement);
        }
    }

    pub fn bindings(&self) -> Vec<Binding> {
        let is_mistake = |step: &usize| {
            self.judgements[step - 1].as_ref().is_some_and(|judgement| !judgement.mark().is_empty())
        };
        let mistake = (self.step + 1..=self.judgements.len()).chain(1..=self.step).find(is_mistake);
        let mut bindings = vec![
            Binding::new(KeyCode::Left, "back", Action::Step(self.step.saturating_sub(1))),
            Binding::new(KeyCode::Right, "forward", Action::Step(self.step + 1)),
        ];
        bindings
            .extend(mistake.map(|step| Binding::letter('n', "next mistake", Action::Step(step))));
        bindings.extend([
            Binding::letter('?', "help", Action::Help),
            Binding::letter('q', "close", Action::Close),
        ]);
        bindings
    }

    pub fn handle(&mut self, input: &Input, hits: &[Hit]) {
        if let Some(help) = &mut self.help {
            if *input != Input::Redraw && !help.scroll(input) {
                self.help = None;
            }
            return;
        }
        let by =
            |moves| Some(Action::Step(moved_within(self.step, moves, self.judgements.len() + 1)));
        let action = match (input, input.direction()) {
            (Input::Click(position), _) => action_at(hits, *position),
            (Input::Key(KeyCode::Esc), _) => Some(Action::Close),
            (_, Some(Direction::Left)) => by(-1),
            (_, direction) if direction == Some(Direction::Right) || input.chooses() => by(1),
            _ => input.lines_down().and_then(by).or_else(|| {
                self.bindings()
                    .into_iter()
                    .find(|binding| *input == Input::Key(binding.key))
                    .map(|binding| binding.action)
            }),
        };
        match action {
            Some(Action::Step(step)) => self.step = step.min(self.judgements.len()),
            Some(Action::Help) => self.help = Some(Sheet::review_help(self.review.played.game())),
            Some(Action::Close) => self.is_closed = true,
            _ => {}
        }
    }
}
