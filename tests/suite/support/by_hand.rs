use std::collections::BTreeMap;

use serde_json::{Value, json};

/// The `classic` cups of 8 sticks after these records, worked out without the engine.
pub fn classic_cups<'a>(records: impl IntoIterator<Item = &'a Value>) -> Value {
    let fresh = |sticks: u64| if sticks == 1 { vec![2] } else { vec![2_u64, 2] };
    let mut cups = BTreeMap::new();
    for record in records {
        let mut sticks = 8;
        for (taken, mover) in
            record["moves"].as_array().unwrap().iter().zip(record["movers"].as_array().unwrap())
        {
            let taken: u64 = taken.as_str().unwrap().parse().unwrap();
            if record["players"][mover.as_u64().unwrap() as usize] == "machine" {
                let cup = cups.entry(sticks).or_insert(fresh(sticks));
                if cup.iter().sum::<u64>() == 0 {
                    *cup = fresh(sticks);
                }
                let balls = &mut cup[taken as usize - 1];
                *balls =
                    balls.saturating_add_signed(if record["winner"] == *mover { 1 } else { -1 });
                if cup.iter().sum::<u64>() > 500 {
                    cup.iter_mut().for_each(|balls| *balls = balls.div_ceil(2));
                }
            }
            sticks -= taken;
        }
    }
    let balls = |cup: Vec<u64>| {
        (1..)
            .zip(cup)
            .map(|(take, balls): (u8, u64)| (take.to_string(), balls))
            .collect::<BTreeMap<_, _>>()
    };
    cups.into_iter()
        .map(|(sticks, cup)| json!({ "position": sticks.to_string(), "balls": balls(cup) }))
        .collect()
}
