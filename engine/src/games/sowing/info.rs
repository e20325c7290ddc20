use super::kalah::Landing;
use super::{Beans, Bohnenspiel, Kalah, Pits};
use crate::info::Module;
use crate::machine::Rule;
use crate::machine::patterns::Patterns;
use crate::training::Seating;
use crate::{Effect, Game, GameInfo, Move, Seat};

/// Kalah has position cups while its seeds can lie in no more ways than this, as in `kalah:3x3`.
const MAX_SEED_LAYOUTS: u128 = 500_000;

/// The ways to share all the seeds among the pits and the two stores.
fn seed_layouts(game: &Kalah) -> u128 {
    let (pits, seeds) = (u128::from(game.pits), u128::from(game.seeds));
    (1..=2 * pits + 1).fold(1, |ways, bin| ways * (2 * pits * seeds + bin) / bin)
}

fn seeds(board: &Pits) -> u32 {
    let of =
        |seat: Seat| u32::from(board.rows[seat.index()].total()) + u32::from(board.store(seat));
    Seat::BOTH.map(of).iter().sum()
}

impl GameInfo for Kalah {
    fn title(&self) -> String {
        "Kalah".to_owned()
    }

    fn has_points(&self) -> bool {
        true
    }

    fn default_rule(&self) -> Rule {
        if seed_layouts(self) <= MAX_SEED_LAYOUTS { Rule::classic() } else { Rule::patterns() }
    }

    fn default_seating(&self) -> Seating {
        Seating::Alternate
    }

    fn default_examiner(&self) -> &'static str {
        "greedy"
    }

    fn count(&self, _position: &Pits) -> Option<u16> {
        None
    }

    fn pieces(&self, position: &Pits) -> u32 {
        seeds(position)
    }

    fn effects(&self, position: &Pits, chosen: Move) -> Vec<Effect> {
        let (sown, landing) = self.sow(position, chosen.index());
        let captured = if let Landing::Capture { seeds } = landing { seeds } else { 0 };
        let ends = self.is_over(&self.play(position, chosen));
        let swept = if ends { sown.rows[0].total() + sown.rows[1].total() } else { 0 };
        let effects = [
            Effect::Sowed(position.seeds(position.mover, chosen.index()).into()),
            Effect::Captured(captured.into()),
            Effect::Swept(swept.into()),
        ];
        Effect::list(self, position, chosen, effects)
    }
}

impl Module for Kalah {
    fn room_rule(&self) -> Rule {
        Rule::thinker()
    }

    fn patterns(&self) -> Option<&dyn Patterns<Pits>> {
        Some(self)
    }

    fn contains(&self, other: &Kalah) -> bool {
        self.pits >= other.pits
            && self.seeds >= other.seeds
            && self.captures_empty == other.captures_empty
    }
}

impl GameInfo for Bohnenspiel {
    fn title(&self) -> String {
        "Bohnenspiel".to_owned()
    }

    fn has_points(&self) -> bool {
        true
    }

    fn default_rule(&self) -> Rule {
        Rule::patterns()
    }

    fn default_seating(&self) -> Seating {
        Seating::Alternate
    }

    fn default_examiner(&self) -> &'static str {
        "greedy"
    }

    fn count(&self, _position: &Beans) -> Option<u16> {
        None
    }

    fn pieces(&self, position: &Beans) -> u32 {
        seeds(&position.pits)
    }

    fn effects(&self, position: &Beans, chosen: Move) -> Vec<Effect> {
        let me = position.pits.mover;
        let [before, sown, swept] =
            [*position, position.after(chosen), self.play(position, chosen)]
                .map(|beans| u32::from(beans.pits.store(me)));
        let first = match chosen {
            Bohnenspiel::SKIP => Effect::Skipped,
            pit => Effect::Sowed(position.pits.seeds(me, pit.index()).into()),
        };
        Effect::list(
            self,
            position,
            chosen,
            [first, Effect::Captured(sown - before), Effect::Swept(swept - sown)],
        )
    }
}

impl Module for Bohnenspiel {
    fn room_rule(&self) -> Rule {
        Rule::thinker()
    }

    fn patterns(&self) -> Option<&dyn Patterns<Beans>> {
        Some(self)
    }

    fn contains(&self, other: &Bohnenspiel) -> bool {
        self == other
    }
}
