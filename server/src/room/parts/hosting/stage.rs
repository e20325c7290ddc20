//! What the host puts before the class: a step of a lesson, a guess, a pupil, a countdown.
//!
//! Each action names the state that it wants, so a double click does no harm.

use cupmachine_protocol::{HostAction, code};

use crate::common::{Refusal, VisitorId, names};
use crate::store::{GuessRow, Stage};

const GUESSES_KEPT: usize = 40;
const MOST_OPTIONS: usize = 9;
const LONGEST_TEXT: usize = 200;
const LONGEST_COUNTDOWN_S: u32 = 3600;

impl Stage {
    /// The stage after one of the host's actions.
    pub fn after(mut self, action: &HostAction, date_ms: u64) -> Result<Stage, Refusal> {
        if self.is_begun_anew_by(action) {
            self.guesses.clear();
        }
        match action {
            HostAction::Guide { lesson, step } => {
                let guide = lesson.as_deref().map(text).transpose()?.map(|name| (name, *step));
                if guide != self.guide {
                    self.clear();
                    self.guide = guide;
                }
            }
            HostAction::AskGuess { question, options } => self.ask(question, options)?,
            HostAction::CloseGuess { question, right } => self.close(question, *right)?,
            HostAction::Spotlight { visitor } => self.spotlight = visitor.map(VisitorId),
            HostAction::Show { scene } => {
                self.scene = scene.as_deref().map(text).transpose()?;
                self.asking = None;
            }
            HostAction::Countdown { seconds: seconds @ 0..=LONGEST_COUNTDOWN_S } => {
                self.countdown_ends_at_ms =
                    (*seconds > 0).then(|| date_ms + u64::from(*seconds) * 1000)
            }
            HostAction::Countdown { .. } => {
                return Err(Refusal::new(code::BAD_VALUE, "a countdown lasts an hour at most"));
            }
            _ => {
                let why = "a room does not carry out that action";
                return Err(Refusal::new(code::UNSUPPORTED, why));
            }
        }
        Ok(self)
    }

    /// Whether an action begins a guided lesson. Going back to its first step does not.
    pub fn is_begun_anew_by(&self, action: &HostAction) -> bool {
        let HostAction::Guide { lesson: Some(lesson), step: 0 } = action else { return false };
        self.guide.as_ref().is_none_or(|(present, _)| *present != names::clean(lesson))
    }

    /// Takes down what belonged to the last step or round.
    pub(super) fn clear(&mut self) {
        (self.asking, self.scene, self.countdown_ends_at_ms) = (None, None, None);
    }

    fn ask(&mut self, question: &str, options: &[String]) -> Result<(), Refusal> {
        if !(2..=MOST_OPTIONS).contains(&options.len()) {
            let why = format!("a guess needs 2 to {MOST_OPTIONS} options");
            return Err(Refusal::new(code::BAD_VALUE, why));
        }
        let question = text(question)?;
        let options = options.iter().map(|option| text(option)).collect::<Result<Vec<_>, _>>()?;
        if self.guesses.iter().all(|guess| guess.question != question) {
            if self.guesses.len() == GUESSES_KEPT {
                self.guesses.remove(0);
            }
            let question = question.clone();
            self.guesses.push(GuessRow { question, options, open: true, right: None });
        }
        (self.asking, self.scene) = (Some(question), None);
        Ok(())
    }

    fn close(&mut self, question: &str, right: Option<u32>) -> Result<(), Refusal> {
        let question = text(question)?;
        let Some(guess) = self.guesses.iter_mut().find(|guess| guess.question == question) else {
            return Err(Refusal::new(code::BAD_VALUE, "there is no such guess; ask it first"));
        };
        if right.is_some_and(|option| option as usize >= guess.options.len()) {
            let why = format!("the right one must be among its {} options", guess.options.len());
            return Err(Refusal::new(code::BAD_VALUE, why));
        }
        (guess.open, guess.right) = (false, right);
        Ok(())
    }
}

/// Cleaned, and refused if it is empty or long.
pub fn text(typed: &str) -> Result<String, Refusal> {
    let fits = |text: &String| (1..=LONGEST_TEXT).contains(&text.chars().count());
    Some(names::clean(typed)).filter(fits).ok_or_else(|| {
        Refusal::new(code::BAD_VALUE, format!("each text needs 1 to {LONGEST_TEXT} characters"))
    })
}
