//! One machine's life. It follows the same rules as `Machine`, on flat tables.

use super::board::{Board, LOST, WON, cups_among};
use super::findings::Tally;
use super::opponent::Answering;
use crate::Random;
use crate::machine::CupRule;

#[derive(Clone, Copy, Default)]
struct CupState {
    total: u64,
    made: bool,
}

pub(super) struct Run<'a> {
    board: &'a Board,
    rule: &'a CupRule,
    cups: Vec<CupState>,
    counts: Vec<u64>,
    /// The cups and balls of the game in progress.
    drawn: Vec<(usize, usize)>,
    /// Scratch space of `cannot_lose`.
    seen: Vec<bool>,
    to_visit: Vec<usize>,
}

/// What a game did that the statistics must look at. Most games do neither.
#[derive(Clone, Copy, Default)]
struct Effect {
    changed_bad_balls: bool,
    used_up_a_colour: bool,
}

impl<'a> Run<'a> {
    pub fn new(board: &'a Board, rule: &'a CupRule) -> Run<'a> {
        Run {
            board,
            rule,
            cups: vec![CupState::default(); board.cups.len()],
            counts: vec![0; board.balls.len()],
            drawn: Vec::new(),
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
        self.cups.fill(CupState::default());
        self.counts.fill(0);
        let (mut games, mut perfect, mut bad_balls) = (0, self.cannot_lose(), self.bad_balls());
        tally.note_game(0, false, bad_balls);
        while !perfect && games < cap {
            let won = self.play(opponent, &mut random);
            let effect = self.learn(won);
            games += 1;
            perfect = effect.used_up_a_colour && self.cannot_lose();
            if tally.follows(games) {
                if effect.changed_bad_balls || effect.used_up_a_colour {
                    bad_balls = self.bad_balls();
                }
                tally.note_game(games, won, bad_balls);
            }
        }
        tally.note_end(games, perfect, bad_balls);
    }

    #[inline]
    fn play(&mut self, opponent: &mut impl Answering, random: &mut Random) -> bool {
        let board = self.board;
        self.drawn.clear();
        let mut place = opponent.answer(board, &board.opening, random.next_seed(), random);
        let mut moves_made = 0;
        while place < LOST {
            let cup = usize::from(place);
            let (ball, luck) = self.draw(cup, moves_made, random);
            place = opponent.answer(board, &board.balls[ball], luck, random);
            moves_made += 1;
        }
        place == WON
    }

    /// The ball, and the random bits that the draw left unused.
    #[inline]
    fn draw(&mut self, cup: usize, moves_made: usize, random: &mut Random) -> (usize, u64) {
        let balls = self.board.cups[cup].balls.clone();
        if self.cups[cup].total == 0 {
            if !self.reads_as_fresh(cup) {
                return (
                    balls.start + random.below(balls.len() as u64) as usize,
                    random.next_seed(),
                );
            }
            let fresh = u64::from(self.rule.fresh_balls(moves_made));
            self.counts[balls.clone()].fill(fresh);
            self.cups[cup] = CupState { total: fresh * balls.len() as u64, made: true };
        }
        let scaled = u128::from(random.next_seed()) * u128::from(self.cups[cup].total);
        let (mut ball, mut passed) = (balls.start, 0);
        // Counted without a branch, which the processor could not predict.
        for count in &self.counts[balls.start..balls.end - 1] {
            passed += count;
            ball += usize::from(passed <= (scaled >> 64) as u64);
        }
        self.drawn.push((cup, ball));
        (ball, scaled as u64)
    }

    #[inline]
    fn learn(&mut self, won: bool) -> Effect {
        let reward = i64::from(if won { self.rule.win } else { self.rule.loss });
        let only_the_last = !won && self.rule.blames_last_ball();
        let mut effect = Effect::default();
        for &(cup, ball) in self.drawn.iter().rev() {
            let (count, total) = (&mut self.counts[ball], &mut self.cups[cup].total);
            let after = count.saturating_add_signed(reward);
            *total = *total - *count + after;
            *count = after;
            effect.changed_bad_balls |= !self.board.balls[ball].good;
            effect.used_up_a_colour |= after == 0;
            if only_the_last && *total > 0 {
                break;
            }
        }
        effect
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

#[cfg(test)]
mod tests {
    use super::super::StudyOpponent;
    use super::super::board::{self, Ball, Place};
    use super::*;
    use crate::machine::{Lesson, Machine, Rule};
    use crate::{AnyGame, Game, Playthrough, Seat};

    /// Answers at random, and writes the whole game down.
    struct Scribe(Playthrough);

    impl Answering for Scribe {
        fn answer(&mut self, board: &Board, ball: &Ball, _: u64, random: &mut Random) -> Place {
            let Some(index) = board.balls.iter().position(|other| std::ptr::eq(other, ball)) else {
                return ball.listed[0];
            };
            let cup = usize::from(board::place(&board.game, self.0.position()));
            let colour = index - board.cups[cup].balls.start;
            self.0.play(self.0.legal_moves().iter().nth(colour).unwrap());
            let Some(answer) = random.pick(self.0.legal_moves()) else { return ball.listed[0] };
            self.0.play(answer);
            board::place(&board.game, self.0.position())
        }
    }

    #[test]
    fn the_flat_tables_learn_exactly_as_a_machine_does() {
        let rules = ["classic", "menace", "gardner", "gardner:balls=2,win=1", "classic:loss=-3"];
        for game in ["sticks:11", "sticks:9,take=1/3/4,misere", "inverted"] {
            for rule in rules {
                let (game, rule): (AnyGame, Rule) = (game.parse().unwrap(), rule.parse().unwrap());
                let board = Board::new(&game, Seat::First, &StudyOpponent::perfect()).unwrap();
                let mut run = Run::new(&board, rule.for_position_cups().unwrap());
                let mut machine = Machine::new(game.clone(), rule.clone());
                let mut random = Random::seeded(3);
                for _ in 0..300 {
                    let mut scribe = Scribe(Playthrough::new(game.clone()));
                    let won = run.play(&mut scribe, &mut random);
                    run.learn(won);
                    machine.learn(Lesson {
                        played: &scribe.0,
                        seats: &[Seat::First],
                        capacity: None,
                    });
                }
                for cup in machine.cups() {
                    let plan = &board.cups[usize::from(board::place(&game, &cup.position))];
                    let counts: Vec<u64> = cup.balls.iter().map(|ball| ball.1.into()).collect();
                    let name = game.position_text(&cup.position);
                    assert_eq!(run.counts[plan.balls.clone()], counts, "{game} {rule} cup {name}");
                }
            }
        }
    }
}
