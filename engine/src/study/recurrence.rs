//! Two sticks, solved exactly.
//!
//! Taking both wins and taking one loses, so the cup after `n` games with `k` losses is known: it holds
//! `balls + (n - k) * win` good balls and `balls + k * loss` bad ones. What is left to follow is the
//! chance of each `k`: for the classic rule, of 2, 1 and 0 bad balls.

use crate::machine::CupRule;

/// The work is this many steps for each game up to the cap.
const MAX_LOSSES: usize = 32;

/// The chance that a bad ball is left after 0, 1, 2... games. `None` for a rule that could refill.
pub(super) fn tail(rule: &CupRule) -> Option<impl Iterator<Item = f64> + use<>> {
    if rule.win < 0 || rule.loss >= 0 {
        return None;
    }
    let losses_needed = rule.fresh_balls(0).div_ceil(rule.loss.unsigned_abs()) as usize;
    let (balls, win, loss) =
        (f64::from(rule.fresh_balls(0)), f64::from(rule.win), f64::from(rule.loss));
    let mut by_losses = vec![0.0; losses_needed];
    by_losses[0] = 1.0;
    let tail = (0u64..).map(move |games| {
        let left = by_losses.iter().sum();
        let mut arriving = 0.0;
        for (losses, chance) in (0..=games + 1).zip(&mut by_losses) {
            let good = balls + games.saturating_sub(losses) as f64 * win;
            let bad = balls + losses as f64 * loss;
            let leaving = *chance * bad / (good + bad);
            *chance += arriving - leaving;
            arriving = leaving;
        }
        left
    });
    (losses_needed <= MAX_LOSSES).then_some(tail)
}
