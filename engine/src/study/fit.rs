//! Least squares for polynomials.

/// The coefficients, constant first, of the best polynomial of this degree through distinct points.
///
/// It is built from polynomials that are orthogonal on the points (Forsythe's method), which stays
/// accurate where the normal equations would not.
pub(super) fn polynomial(points: &[(f64, f64)], degree: usize) -> Vec<f64> {
    let mut fit = vec![0.0; degree + 1];
    let (mut previous, mut basis) = (fit.clone(), fit.clone());
    basis[0] = 1.0;
    let mut previous_norm = 1.0;
    for _ in 0..=degree {
        let sum = |term: fn(f64, f64, f64) -> f64| -> f64 {
            points.iter().map(|&(x, y)| term(x, y, value_at(&basis, x))).sum()
        };
        let norm = sum(|_, _, basis| basis * basis);
        let weight = sum(|_, y, basis| y * basis) / norm;
        let centre = sum(|x, _, basis| x * basis * basis) / norm;
        fit.iter_mut().zip(&basis).for_each(|(total, term)| *total += weight * term);
        let next = (0..=degree).map(|power| {
            let times_x = power.checked_sub(1).map_or(0.0, |lower| basis[lower]);
            times_x - centre * basis[power] - norm / previous_norm * previous[power]
        });
        let next = next.collect();
        previous = std::mem::replace(&mut basis, next);
        previous_norm = norm;
    }
    fit
}

pub(super) fn value_at(coefficients: &[f64], x: f64) -> f64 {
    coefficients.iter().rev().fold(0.0, |value, coefficient| value * x + coefficient)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quartic_is_recovered_from_its_values() {
        let quartic = [7.0, -3.0, 0.5, 0.25, -0.01];
        let points: Vec<_> = (0..9)
            .map(|step| f64::from(2 + 3 * step))
            .map(|x| (x, value_at(&quartic, x)))
            .collect();
        for (found, wanted) in polynomial(&points, 4).iter().zip(quartic) {
            assert!((found - wanted).abs() < 1e-7, "{found} is not {wanted}");
        }
    }

    #[test]
    fn a_line_through_scattered_points_has_the_textbook_slope() {
        let line = polynomial(&[(1.0, 6.0), (2.0, 5.0), (3.0, 7.0), (4.0, 10.0)], 1);
        assert!((line[0] - 3.5).abs() < 1e-12 && (line[1] - 1.4).abs() < 1e-12, "{line:?}");
    }
}
