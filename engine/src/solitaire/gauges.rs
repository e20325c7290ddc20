//! Many pagodas, watched at once.

use super::Pagoda;
use crate::Move;
use crate::games::pegs::Turns;
use crate::games::{Holes, Jump};

const LANES: usize = 128;

/// One number for each pagoda, side by side so that the compiler can use vector instructions.
type Lanes = [i16; LANES];

/// The pagodas that have proved useful on the way to one goal.
#[derive(Clone, Debug)]
pub(super) struct Gauges {
    goal: Holes,
    pagodas: Vec<Pagoda>,
    /// The lane to fill next. When all are full, the oldest pagoda gives way.
    next_lane: usize,
    hole_weights: Vec<Lanes>,
    jump_costs: Vec<Lanes>,
    empty_board: Lanes,
}

/// By how much a position is worth more than the goal under each pagoda.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spare(Lanes);

impl Gauges {
    pub fn new(goal: Holes) -> Gauges {
        Gauges {
            goal,
            pagodas: Vec::new(),
            next_lane: 0,
            hole_weights: vec![[0; LANES]; Holes::COUNT],
            jump_costs: vec![[0; LANES]; Jump::COUNT],
            empty_board: [0; LANES],
        }
    }

    /// Whether a pagoda shows that `pegs` are lost. If that takes a new one, it is kept.
    pub fn learn_to_refute(&mut self, pegs: Holes) -> bool {
        if self.spare(pegs).is_overdrawn() {
            return true;
        }
        let Some(pagoda) = Pagoda::refuting(pegs, self.goal) else { return false };
        for turn in Turns::keeping(&[self.goal]).iter() {
            self.add(pagoda.turned(turn));
        }
        true
    }

    fn add(&mut self, pagoda: Pagoda) {
        if self.pagodas.contains(&pagoda) {
            return;
        }
        let lane = self.next_lane;
        self.next_lane = (lane + 1) % LANES;
        match self.pagodas.get_mut(lane) {
            Some(oldest) => *oldest = pagoda,
            None => self.pagodas.push(pagoda),
        }
        self.empty_board[lane] = -pagoda.value(self.goal);
        for (lanes, hole) in self.hole_weights.iter_mut().zip(Holes::ALL.iter()) {
            lanes[lane] = pagoda.weight(hole);
        }
        for (lanes, jump) in self.jump_costs.iter_mut().zip(Jump::all()) {
            lanes[lane] = pagoda.cost(jump);
        }
    }

    #[inline]
    pub fn spare(&self, pegs: Holes) -> Spare {
        let mut spare = self.empty_board;
        for hole in pegs.iter() {
            let weights = &self.hole_weights[hole.index()];
            spare.iter_mut().zip(weights).for_each(|(sum, add)| *sum = sum.wrapping_add(*add));
        }
        Spare(spare)
    }

    /// Whether a jump leaves every pagoda at least at the goal's value.
    #[inline]
    pub fn affords(&self, spare: &Spare, jump: Move) -> bool {
        let costs = &self.jump_costs[usize::from(jump.index())];
        spare.0.iter().zip(costs).fold(0, |signs, (has, cost)| signs | has.wrapping_sub(*cost)) >= 0
    }
}

impl Spare {
    pub fn is_overdrawn(&self) -> bool {
        self.0.iter().any(|spare| *spare < 0)
    }
}
