//! Cups and balls. Every colour comes with its name or its move, and its count.

use cupmachine_engine::{Game, GameInfo};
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
    pub(super) fn cup_contents(&self, cup: &Cup) -> Line {
        let mut line = Line::default();
        for (index, balls) in cup.balls.iter().enumerate() {
            let colour = self.colour(cup, &balls.chosen);
            line.push(if index == 0 { "" } else { ", " }, Ink::Plain);
            line.push(format!("{} {}", balls.count, colour.name), Ink::Ball(colour.number));
        }
        line
    }

    /// A cup's balls as shapes, thinned in proportion if there are many. Empty on a pipe.
    pub(super) fn cup_picture(&self, cup: &Cup) -> Line {
        let total = balls_in(cup);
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

    /// `takes` or `adds`, in a game whose positions are just a number.
    pub(crate) fn counting_verb(&self) -> Option<&'static str> {
        let start = self.game.start();
        let before = self.game.count(&start)?;
        let after =
            self.game.count(&self.game.play(&start, self.game.moves(&start).iter().next()?))?;
        Some(if after < before { "takes" } else { "adds" })
    }

    /// What each colour means, in a game where a colour always means the same move.
    pub(crate) fn colour_key(&self) -> Option<Line> {
        let verb = self.counting_verb()?;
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
    pub(super) fn cup_name(&self, cup: &Cup) -> String {
        match self.colour_key() {
            Some(_) => format!("cup {}", cup.position),
            None => format!("cup [{}]", cup.position),
        }
    }

    /// The reward or punishment of one ball.
    pub(super) fn cup_change(&self, change: &CupChange) -> Line {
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
        let total = balls_in(&drawn.cup);
        if total == 0 {
            return vec![Line::plain(format!(
                "{mover} found its cup empty, chose at random and {narration}."
            ))];
        }
        let colour = self.colour(&drawn.cup, &drawn.ball);
        let mut line = Line::plain(format!("{mover} drew a "));
        if self.colour_key().is_none() {
            let chance = whole_percent(balls_of(&drawn.cup, &drawn.ball).into(), total);
            line.push(format!("ball ({chance} chance) and {narration}."), Ink::Plain);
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

/// How many balls a cup holds for one move.
pub(crate) fn balls_of(cup: &Cup, chosen: &str) -> u32 {
    cup.balls.iter().find(|balls| balls.chosen == chosen).map_or(0, |balls| balls.count)
}

fn balls_in(cup: &Cup) -> u64 {
    cup.balls.iter().map(|balls| u64::from(balls.count)).sum()
}

/// A share, never rounded to certainty or to nothing.
fn whole_percent(part: u64, whole: u64) -> String {
    match (part * 100 + whole / 2) / whole {
        0 if part > 0 => "under 1%".to_owned(),
        100 if part < whole => "over 99%".to_owned(),
        percent => format!("{percent}%"),
    }
}

#[cfg(test)]
mod tests {
    use cupmachine_protocol::Balls;

    use super::*;

    fn told(counts: [u32; 2]) -> String {
        let narrator = Narrator { game: "kalah".parse().unwrap(), look: Look::BARE, seat: None };
        let balls = (1..).zip(counts).map(|(pit, count)| Balls { chosen: format!("{pit}"), count });
        let cup = Cup { position: String::new(), balls: balls.collect() };
        let drawn = BallDrawn { cup, ball: "1".to_owned() };
        narrator.ball_drawn("It", &drawn, "sowed")[0].render(Look::BARE)
    }

    #[test]
    fn a_draw_on_a_board_is_told_with_its_chance() {
        assert_eq!(told([1000, 3000]), "It drew a ball (25% chance) and sowed.");
        assert_eq!(told([1000, 0]), "It drew a ball (100% chance) and sowed.");
        assert_eq!(told([1000, 1]), "It drew a ball (over 99% chance) and sowed.");
        assert_eq!(told([1, 1000]), "It drew a ball (under 1% chance) and sowed.");
        assert_eq!(told([0, 0]), "It found its cup empty, chose at random and sowed.");
    }
}
