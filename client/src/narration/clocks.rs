use std::time::Duration;

use cupmachine_protocol::TimeControl;

/// Reads `3+2` (minutes, and seconds added after each move), `90s+1s`, `10s/move` or `untimed`.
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
        "write a clock as 3+2 (minutes, and seconds added after each move), 10s/move or untimed"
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
        humantime::format_duration(Duration::from_millis(ms.into())).to_string().replace(' ', "")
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
        seconds => format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60),
    }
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
    fn a_reading_gains_tenths_near_the_end() {
        assert_eq!([9_950, 125_000, 3_600_000].map(clock_reading), ["0:09.9", "2:05", "1:00:00"]);
    }
}
