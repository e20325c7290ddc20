//! Arithmetic on values, which are whole numbers of a small part of a point.

/// The weight of one seed, disc or box.
pub(in crate::machine) const POINT: i64 = 1 << 16;
/// The balls that the best move gets.
const MOST_BALLS: i64 = 1000;

/// A weight for people, to a hundredth of a point.
pub(in crate::machine) fn points(weight: i64) -> f64 {
    (weight * 100 / POINT) as f64 / 100.0
}

/// The balls of a move that trails the best by `gap`. They halve for each `spread`, in straight
/// lines between one halving and the next.
pub(in crate::machine) fn balls(gap: i64, spread: i64) -> u32 {
    if spread == 0 {
        return if gap > 0 { 0 } else { MOST_BALLS as u32 };
    }
    let within = MOST_BALLS * (2 * spread - gap % spread) / (2 * spread);
    (within >> (gap / spread).min(63)) as u32
}

/// Flattens margins beyond `decisive`, so that the cups go to telling close games apart.
pub(in crate::machine) fn squashed(value: i64, decisive: i64) -> i64 {
    let value = value.clamp(-1 << 30, 1 << 30);
    value * decisive / (decisive * decisive + value * value).isqrt()
}
