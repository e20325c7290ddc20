use std::time::Duration;

use cupmachine_protocol::TimeControl;

use crate::text::counted;

const DAY_SECONDS: u32 = 86_400;

/// Reads `3+2` (minutes, and seconds added after each move), `90s+1s`, `10s/move`, `3d/move` or `untimed`.
pub fn parse_clock(typed: &str) -> Result<Option<TimeControl>, String> {
    let text = typed.trim().to_lowercase();
    let control = if text == "untimed" {
        return Ok(None);
    } else if let Some((limit, "move")) =
        text.split_once('/').map(|(limit, unit)| (limit, unit.trim()))
    {
        milliseconds(limit, 1.0).map(|limit_ms| TimeControl::EachMove { limit_ms })
    } else {
        let (start, increment) = text.split_once('+').unwrap_or((&text, "0"));
        let times = milliseconds(start, 60.0).zip(milliseconds(increment, 1.0));
        times.map(|(start_ms, increment_ms)| TimeControl::Total { start_ms, increment_ms })
    };
    control.map(Some).ok_or_else(|| {
        "write a clock as 3+2 (minutes, and seconds added after each move), 10s/move, 3d/move or untimed"
            .to_owned()
    })
}

/// A time with its unit, or a bare number of `unit_seconds`.
fn milliseconds(text: &str, unit_seconds: f64) -> Option<u32> {
    let duration = match text.trim().parse::<f64>() {
        Ok(number) => Duration::try_from_secs_f64(number * unit_seconds).ok()?,
        Err(_) => humantime::parse_duration(text.trim()).ok()?,
    };
    duration.as_millis().try_into().ok()
}

/// A clock as [`parse_clock`] reads it.
pub fn clock_in_words(control: Option<TimeControl>) -> String {
    let with_unit = |ms: u32| {
        let words = humantime::format_duration(Duration::from_millis(ms.into())).to_string();
        words.replace("days", "d").replace("day", "d").replace(' ', "")
    };
    match control {
        None => "untimed".to_owned(),
        Some(TimeControl::EachMove { limit_ms }) => format!("{}/move", with_unit(limit_ms)),
        Some(TimeControl::Total { start_ms, increment_ms })
            if start_ms % 60_000 == 0 && increment_ms % 1000 == 0 =>
        {
            format!("{}+{}", start_ms / 60_000, increment_ms / 1000)
        }
        Some(TimeControl::Total { start_ms, increment_ms }) => {
            format!("{}+{}", with_unit(start_ms), with_unit(increment_ms))
        }
    }
}

/// Time left as a clock shows it: `2:05`, with tenths under ten seconds.
pub fn clock_reading(left_ms: u32) -> String {
    match left_ms / 1000 {
        seconds @ ..10 => format!("0:0{seconds}.{}", left_ms % 1000 / 100),
        seconds @ ..3600 => format!("{}:{:02}", seconds / 60, seconds % 60),
        seconds @ ..DAY_SECONDS => {
            format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
        }
        _ => time_in_words(left_ms),
    }
}

/// `2 days 5 hours`, `3 minutes` or `40 seconds`: a time to the nearest of its second largest unit.
pub fn time_in_words(ms: u32) -> String {
    const UNITS: [(u64, &str); 4] =
        [(86_400_000, "day"), (3_600_000, "hour"), (60_000, "minute"), (1000, "second")];
    let largest = UNITS.iter().position(|(size, _)| u64::from(ms) >= *size).unwrap_or(UNITS.len());
    let (step, _) = UNITS[(largest + 1).min(UNITS.len() - 1)];
    let mut rest = (u64::from(ms) + step / 2) / step * step;
    let parts = UNITS.iter().filter_map(|(size, unit)| {
        let count = rest / size;
        rest %= size;
        (count > 0).then(|| counted(count, unit))
    });
    let words = parts.collect::<Vec<_>>().join(" ");
    if words.is_empty() { "a moment".to_owned() } else { words }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn clocks_read_as_people_write_them() {
        for (typed, words) in [
            (" 3 + 2 ", "3+2"),
            ("5", "5+0"),
            ("0.5+1", "30s+1s"),
            ("10S / Move", "10s/move"),
            ("700ms/move", "700ms/move"),
            ("3 days/move", "3d/move"),
            ("36h/move", "1d12h/move"),
            ("Untimed", "untimed"),
        ] {
            assert_eq!(clock_in_words(parse_clock(typed).unwrap()), words);
            assert_eq!(parse_clock(words), parse_clock(typed));
        }
        assert!(
            ["", "fast", "-1+0", "nan", "1e30", "3+2+1"]
                .iter()
                .all(|typed| parse_clock(typed).is_err())
        );
    }

    #[test]
    fn a_deadline_suits_days_as_well_as_seconds() {
        assert_eq!(
            [400, 40_000, 90_000, 3_599_990, 190_800_000, 259_199_000].map(time_in_words),
            ["a moment", "40 seconds", "1 minute 30 seconds", "1 hour", "2 days 5 hours", "3 days"]
        );
    }

    #[test]
    fn a_reading_gains_tenths_near_the_end() {
        assert_eq!([9_950, 125_000, 3_600_000].map(clock_reading), ["0:09.9", "2:05", "1:00:00"]);
    }
}
