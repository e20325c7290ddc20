//! Cups and balls. Every colour comes with its name or its move, and its count.

use cupmachine_engine::{AnyGame, Game};
use cupmachine_protocol::{BallDrawn, Cup, CupChange};

use super::Narrator;
use crate::text::{Ink, Line, Look};

const SHAPES: [&str; 6] = ["●", "○", "◆", "◇", "▲", "△"];
const MOST_BALLS_DRAWN: u32 = 24;

/// How one colour of ball is shown.
struct Colour {
    number: u8,
    /// `red`, or the move where colours would repeat.
    name: String,
}

impl Narrator {
    /// A cup's contents: the counts in words, then the balls themselves where they can be drawn.
    pub fn cup_contents(&self, cup: &Cup) -> Line {
        let mut line = Line::default();
        for (index, balls) in cup.balls.iter().enumerate() {
            let colour = self.colour(cup, &balls.chosen);
            line.push(if index == 0 { "" } else { ", " }, Ink::Plain);
            line.push(format!("{} {}", balls.count, colour.name), Ink::Ball(colour.number));
        }
        line
    }

    /// A cup's balls as shapes, thinned in proportion if there are many. Empty on a pipe.
    pub fn cup_picture(&self, cup: &Cup) -> Line {
        let total: u64 = cup.balls.iter().map(|balls| u64::from(balls.count)).sum();
        let mut line = Line::default();
        for balls in cup.balls.iter().filter(|_| self.look != Look::BARE) {
            let number = self.colour(cup, &balls.chosen).number;
            let drawn = (u64::from(balls.count) * u64::from(MOST_BALLS_DRAWN))
                .div_ceil(total.max(MOST_BALLS_DRAWN.into()));
            let shape = if self.look.colour {
                SHAPES[0]
            } else {
                SHAPES[usize::from(number) % SHAPES.len()]
            };
            line.push(self.look.symbol(shape, "o").repeat(drawn as usize), Ink::Ball(number));
        }
        line
    }

    /// What each colour means, in a game where a colour always means the same move.
    pub fn colour_key(&self) -> Option<Line> {
        let verb = match self.game {
            AnyGame::Sticks(_) => "takes",
            AnyGame::Inverted(_) => "adds",
            _ => return None,
        };
        let moves = self.opening_moves();
        let mut line = Line::default();
        for (number, chosen) in (0..).zip(&moves) {
            line.push(if number == 0 { "" } else { ", " }, Ink::Plain);
            line.push(Ink::ball_name(number, moves.len())?, Ink::Ball(number));
            line.push(format!(" {verb} {chosen}"), Ink::Plain);
        }
        Some(line)
    }

    /// `cup 8`, or `cup [position]` where the position is more than a number.
    pub fn cup_name(&self, cup: &Cup) -> String {
        match self.colour_key() {
            Some(_) => format!("cup {}", cup.position),
            None => format!("cup [{}]", cup.position),
        }
    }

    /// The reward or punishment of one ball.
    pub fn cup_change(&self, change: &CupChange) -> Line {
        let colour = self.colour(&change.cup, &change.ball);
        let (verdict, ink) = match change.added {
            1.. => ("reward", Ink::Good),
            0 => ("no change", Ink::Plain),
            _ => ("punishment", Ink::Bad),
        };
        let mut line = Line::plain(format!("  {}: ", self.cup_name(&change.cup)));
        line.push(if change.refilled { "refilled, then " } else { "" }, Ink::Plain);
        line.push(verdict, ink);
        if change.added != 0 {
            line.push(format!(", {:+} ", change.added), Ink::Plain);
            line.push(colour.name, Ink::Ball(colour.number));
        }
        line.push(
            if change.halved { ", then halved for being full; now " } else { "; now " },
            Ink::Plain,
        );
        line.0.extend(self.cup_contents(&change.cup).0);
        line
    }

    pub(super) fn ball_drawn(&self, mover: &str, drawn: &BallDrawn, narration: &str) -> Vec<Line> {
        if drawn.cup.balls.iter().all(|balls| balls.count == 0) {
            return vec![Line::plain(format!(
                "{mover} found its cup empty, chose at random and {narration}."
            ))];
        }
        let colour = self.colour(&drawn.cup, &drawn.ball);
        let mut line = Line::plain(format!("{mover} drew a "));
        if self.colour_key().is_none() {
            let total: u64 = drawn.cup.balls.iter().map(|balls| u64::from(balls.count)).sum();
            let alike = drawn
                .cup
                .balls
                .iter()
                .find(|balls| balls.chosen == drawn.ball)
                .map_or(0, |balls| balls.count);
            line.push(
                format!("ball (its cup had {alike} such among {total}) and {narration}."),
                Ink::Plain,
            );
            return vec![line];
        }
        line.push(format!("{} ball", colour.name), Ink::Ball(colour.number));
        line.push(format!(" from {} (", self.cup_name(&drawn.cup)), Ink::Plain);
        line.0.extend(self.cup_contents(&drawn.cup).0);
        vec![line.with(format!(") and {narration}."), Ink::Plain)]
    }

    fn colour(&self, cup: &Cup, ball: &str) -> Colour {
        let opening = self.opening_moves();
        let fixed = opening
            .iter()
            .position(|chosen| chosen == ball)
            .filter(|_| self.colour_key().is_some());
        let number = fixed
            .or_else(|| cup.balls.iter().position(|balls| balls.chosen == ball))
            .unwrap_or(0) as u8;
        let name = fixed.and_then(|_| Ink::ball_name(number, opening.len()));
        Colour { number, name: name.map_or_else(|| format!("for {ball}"), str::to_owned) }
    }

    fn opening_moves(&self) -> Vec<String> {
        self.game
            .moves(&self.game.start())
            .iter()
            .map(|chosen| self.game.move_text(chosen))
            .collect()
    }
}
