//! One machine's life. It follows the same rules as `Machine`, on flat tables.

use super::board::{Board, DRAWN, LOST, Place, WON, cups_among};
use super::findings::Tally;
use super::opponent::Answering;
use crate::Random;
use crate::machine::CupRule;

#[derive(Clone, Copy, Default)]
struct CupState {
    total: u64,
    first_ball: usize,
    made: bool,
}

pub(super) struct Run<'a> {
    board: &'a Board,
    rule: &'a CupRule,
    cups: Box<[CupState]>,
    /// By ball, with room at the end to read `most_colours` from any cup.
    counts: Box<[u64]>,
    most_colours: usize,
    /// The cups and balls of the last game come first.
    drawn: Box<[(usize, usize)]>,
    /// Scratch space of `cannot_lose`.
    seen: Vec<bool>,
    to_visit: Vec<usize>,
}

#[derive(Clone, Copy)]
struct Played {
    end: Place,
    balls_drawn: usize,
    drew_a_bad_ball: bool,
}

impl<'a> Run<'a> {
    pub fn new(board: &'a Board, rule: &'a CupRule) -> Run<'a> {
        let most_colours = board.cups.iter().map(|cup| cup.balls.len()).max().unwrap_or(1);
        let cups = board
            .cups
            .iter()
            .map(|cup| CupState { first_ball: cup.balls.start, ..CupState::default() });
        Run {
            board,
            rule,
            cups: cups.collect(),
            counts: vec![0; board.balls.len() + most_colours].into(),
            most_colours,
            drawn: vec![(0, 0); board.cups.len()].into(),
            seen: vec![false; board.cups.len()],
            to_visit: Vec::new(),
        }
    }

    /// Plays a new machine until it cannot lose, or for `cap` games.
    pub fn play_out(
        &mut self,
        opponent: &mut impl Answering,
        cap: u64,
        mut random: Random,
        tally: &mut Tally,
    ) {
        self.cups.iter_mut().for_each(|cup| (cup.total, cup.made) = (0, false));
        let (mut games, mut perfect, mut bad_balls) = (0, self.cannot_lose(), self.bad_balls());
        tally.note_game(0, false, bad_balls);
        while !perfect && games < cap {
            let played = self.play(opponent, &mut random);
            let used_up_a_colour = self.learn(played);
            games += 1;
            perfect = used_up_a_colour && self.cannot_lose();
            if tally.follows(games) {
                if played.drew_a_bad_ball || used_up_a_colour {
                    bad_balls = self.bad_balls();
                }
                tally.note_game(games, played.end != LOST, bad_balls);
            }
        }
        tally.note_end(games, perfect, bad_balls);
    }

    #[inline(always)]
    fn play(&mut self, opponent: &mut impl Answering, random: &mut Random) -> Played {
        let board = self.board;
        let mut place = match *board.opening.possible {
            [only] => only,
            _ => opponent.answer(board, &board.opening, random.next_seed(), random),
        };
        let (mut moves_made, mut balls_drawn, mut all_good) = (0, 0, true);
        while place < LOST {
            let (cup, mut luck) = (usize::from(place), random.next_seed());
            let ball;
            if self.cups[cup].total > 0 || self.fill(cup, moves_made) {
                ball = self.draw(cup, &mut luck);
                self.drawn[balls_drawn] = (cup, ball);
                balls_drawn += 1;
            } else {
                ball = self.cups[cup].first_ball
                    + scale(&mut luck, board.cups[cup].balls.len() as u64) as usize;
            }
            all_good &= board.balls[ball].good;
            place = opponent.answer(board, &board.balls[ball], luck, random);
            moves_made += 1;
        }
        Played { end: place, balls_drawn, drew_a_bad_ball: !all_good }
    }

    /// Fills an empty cup, unless the rule leaves it so.
    #[cold]
    fn fill(&mut self, cup: usize, moves_made: usize) -> bool {
        if !self.reads_as_fresh(cup) {
            return false;
        }
        let (balls, fresh) =
            (self.board.cups[cup].balls.clone(), u64::from(self.rule.fresh_balls(moves_made)));
        (self.cups[cup].total, self.cups[cup].made) = (fresh * balls.len() as u64, true);
        self.counts[balls].fill(fresh);
        true
    }

    #[inline(always)]
    fn draw(&self, cup: usize, luck: &mut u64) -> usize {
        let CupState { total, first_ball, .. } = self.cups[cup];
        let drawn = scale(luck, total);
        // No branch depends on the draw, since the processor could not predict it. Counts past the
        // cup's own come after its total, where they change nothing.
        if self.most_colours == 2 {
            return first_ball + usize::from(self.counts[first_ball] <= drawn);
        }
        let (mut ball, mut passed) = (first_ball, 0);
        for count in &self.counts[first_ball..][..self.most_colours - 1] {
            passed += count;
            ball += usize::from(passed <= drawn);
        }
        ball
    }

    /// Says whether a colour ran out. Nearly every game is a win, which has a short path of its own.
    #[inline(always)]
    fn learn(&mut self, played: Played) -> bool {
        let Some(reward) = u64::try_from(self.rule.win).ok().filter(|_| played.end == WON) else {
            return self.learn_otherwise(played);
        };
        for &(cup, ball) in &self.drawn[..played.balls_drawn] {
            self.counts[ball] += reward;
            self.cups[cup].total += reward;
        }
        false
    }

    #[cold]
    fn learn_otherwise(&mut self, played: Played) -> bool {
        let reward = i64::from(match played.end {
            WON => self.rule.win,
            DRAWN => self.rule.draw,
            _ => self.rule.loss,
        });
        let only_the_last = played.end == LOST && self.rule.blames_last_ball();
        let mut used_up_a_colour = false;
        for &(cup, ball) in self.drawn[..played.balls_drawn].iter().rev() {
            let (count, total) = (&mut self.counts[ball], &mut self.cups[cup].total);
            let after = count.saturating_add_signed(reward);
            *total = *total - *count + after;
            *count = after;
            used_up_a_colour |= after == 0;
            if only_the_last && *total > 0 {
                break;
            }
        }
        used_up_a_colour
    }

    fn reads_as_fresh(&self, cup: usize) -> bool {
        self.cups[cup].total == 0 && (self.rule.refills() || !self.cups[cup].made)
    }

    /// Whether every move that the machine can come to make is a good one.
    fn cannot_lose(&mut self) -> bool {
        let board = self.board;
        self.seen.fill(false);
        self.to_visit.clear();
        self.to_visit.extend(cups_among(&board.opening.possible));
        while let Some(cup) = self.to_visit.pop() {
            if std::mem::replace(&mut self.seen[cup], true) {
                continue;
            }
            let any_colour = self.cups[cup].total == 0;
            for ball in board.cups[cup].balls.clone().filter(|b| any_colour || self.counts[*b] > 0)
            {
                if !board.balls[ball].good {
                    return false;
                }
                self.to_visit.extend(cups_among(&board.balls[ball].possible));
            }
        }
        board.opening.good
    }

    /// The bad balls in the cups that winning play can reach.
    fn bad_balls(&self) -> u64 {
        let mut found = 0;
        for (cup, plan) in self.board.cups.iter().enumerate() {
            let Some(depth) = plan.winning_depth else { continue };
            let fresh = self.reads_as_fresh(cup).then(|| u64::from(self.rule.fresh_balls(depth)));
            let bad = plan.balls.clone().filter(|ball| !self.board.balls[*ball].good);
            found += bad.map(|ball| fresh.unwrap_or(self.counts[ball])).sum::<u64>();
        }
        found
    }
}

/// A number below `bound`, which leaves in `luck` the random bits that it did not need.
#[inline(always)]
fn scale(luck: &mut u64, bound: u64) -> u64 {
    let scaled = u128::from(*luck) * u128::from(bound);
    *luck = scaled as u64;
    (scaled >> 64) as u64
}

#[cfg(test)]
mod tests {
    use super::super::StudyOpponent;
    use super::super::board::Ball;
    use super::*;
    use crate::machine::{Lesson, Machine, Rule};
    use crate::{AnyGame, Game, Playthrough, Seat};

    /// Answers at random, and writes the whole game down.
    struct Scribe(Playthrough);

    impl Answering for Scribe {
        fn answer(&mut self, board: &Board, ball: &Ball, _: u64, random: &mut Random) -> Place {
            let index = board.balls.iter().position(|other| std::ptr::eq(other, ball)).unwrap();
            let (game, position) = (&board.game, *self.0.position());
            let cup = usize::from(board.place(&position, Seat::First));
            let (canonical, symmetry) = game.canonical(&position);
            let colours = Machine::new(game.clone(), Rule::classic()).cup(&canonical).balls;
            let colour = colours[index - board.cups[cup].balls.start].0;
            let mut moves = self.0.legal_moves().iter();
            self.0.play(moves.find(|each| game.transform_move(*each, symmetry) == colour).unwrap());
            if ball.faced.is_some() {
                self.0.play(random.pick(self.0.legal_moves()).unwrap());
            }
            board.place(self.0.position(), Seat::First)
        }
    }

    #[test]
    fn the_flat_tables_learn_exactly_as_a_machine_does() {
        let rules = ["classic", "menace", "gardner", "gardner:balls=2,win=1", "classic:loss=-3"];
        for game in [
            "sticks:11",
            "sticks:9,take=1/3/4,misere",
            "inverted",
            "tictactoe",
            "nim:2/3",
            "triangle",
        ] {
            for rule in rules {
                let (game, rule): (AnyGame, Rule) = (game.parse().unwrap(), rule.parse().unwrap());
                let board = Board::new(&game, Seat::First, &StudyOpponent::perfect()).unwrap();
                let mut run = Run::new(&board, rule.for_position_cups().unwrap());
                let mut machine = Machine::new(game.clone(), rule.clone());
                let mut random = Random::seeded(3);
                for _ in 0..300 {
                    let mut scribe = Scribe(Playthrough::new(game.clone()));
                    let played = run.play(&mut scribe, &mut random);
                    run.learn(played);
                    machine.learn(Lesson {
                        played: &scribe.0,
                        seats: &[Seat::First],
                        capacity: None,
                    });
                }
                for cup in machine.cups() {
                    let plan = &board.cups[usize::from(board.place(&cup.position, Seat::First))];
                    let counts: Vec<u64> = cup.balls.iter().map(|ball| ball.1.into()).collect();
                    let name = game.position_text(&cup.position);
                    assert_eq!(run.counts[plan.balls.clone()], counts, "{game} {rule} cup {name}");
                }
            }
        }
    }
}
