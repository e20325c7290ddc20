//! What must hold of every game in the registry.

use cupmachine_engine::{
    AnyGame, AnyPosition, Effect, Game, GameInfo, MoveSet, Random, Seat, Symmetry,
};

use crate::support::{every_game, game, near_the_end, random_game, random_positions};

fn for_random_positions(check: impl Fn(&AnyGame, &AnyPosition)) {
    for game in every_game() {
        random_positions(&game, 6).iter().for_each(|position| check(&game, position));
    }
}

fn symmetries(game: &AnyGame) -> impl Iterator<Item = Symmetry> {
    (0..game.symmetry_count()).map(Symmetry)
}

/// The mover's margin with best play, cut off after `depth` moves. It relies on the rules alone.
fn value(game: &AnyGame, position: &AnyPosition, depth: u32) -> i32 {
    let mover = game.mover(position);
    let moves = if depth == 0 { MoveSet::EMPTY } else { game.moves(position) };
    let values = moves.iter().map(|chosen| {
        let child = game.play(position, chosen);
        value(game, &child, depth - 1) * if game.mover(&child) == mover { 1 } else { -1 }
    });
    values.max().unwrap_or_else(|| game.margin(position, mover))
}

#[test]
fn a_spec_names_its_game() {
    for named in every_game() {
        assert_eq!(game(&named.spec()), named);
        assert_eq!(game(&format!(" {} ", named.spec().to_uppercase())), named);
        assert!(named.rules().ends_with('.'), "{named}");
    }
}

#[test]
fn random_games_end_with_a_winner_that_fits_the_margin() {
    for game in every_game() {
        for seed in 0..50 {
            let played = random_game(&game, seed);
            let margin = game.margin(played.position(), Seat::First);
            let winner = played.outcome().unwrap().winner;
            assert_eq!(winner == Some(Seat::First), margin > 0, "{game}");
            assert!(played.turns().iter().all(|turn| game.seats().contains(&turn.mover)), "{game}");
            if game.seats().len() == 2 {
                assert_eq!(game.margin(played.position(), Seat::Second), -margin, "{game}");
                assert_eq!(winner.is_none(), margin == 0, "{game}");
            }
        }
    }
}

#[test]
fn a_game_is_over_exactly_when_there_is_no_move() {
    for_random_positions(|game, position| {
        assert_eq!(game.is_over(position), game.moves(position).is_empty(), "{position:?}");
    });
}

#[test]
fn pieces_and_points_change_only_as_the_effects_of_a_move_say() {
    for_random_positions(|game, position| {
        assert!(game.pieces(position) > 0 || *position == game.start() || game.is_over(position));
        for chosen in game.moves(position) {
            let (after, effects) = (game.play(position, chosen), game.effects(position, chosen));
            let total = |names: &[&str]| -> u32 {
                let named = effects.iter().filter(|effect| names.contains(&effect.name()));
                named.filter_map(|effect| effect.count()).sum()
            };
            // What is captured in a game with points stays in a store.
            let gone = total(&["took"]) + if game.has_points() { 0 } else { total(&["captured"]) };
            assert_ne!(after, *position, "{game}");
            assert_eq!(
                game.pieces(&after) + gone,
                game.pieces(position) + total(&["placed", "added"]),
                "{game}: {effects:?}"
            );

            let [before, now] = [position, &after].map(|position| game.score(position));
            if game.has_points() {
                let mover = game.mover(position).index();
                let won = total(&["captured", "turned", "closed"]) as i32;
                assert!(now[mover] - before[mover] >= won, "{game}: {effects:?}");
            } else {
                assert_eq!(
                    now[0] + now[1],
                    i32::from(game.outcome(&after).is_some_and(|o| o.winner.is_some())),
                    "{game}"
                );
            }
            let moves_again = game.mover(&after) == game.mover(position) && game.seats().len() > 1;
            assert_eq!(effects.contains(&Effect::MovesAgain), moves_again && !game.is_over(&after));
        }
    });
}

#[test]
fn positions_and_moves_round_trip_as_text() {
    for_random_positions(|game, position| {
        let text = game.position_text(position);
        assert_eq!(game.parse_position(&text).as_ref(), Ok(position));
        let untidy = format!("  {}\r\n", text.to_lowercase().replace(' ', "  "));
        assert_eq!(game.parse_position(&untidy).as_ref(), Ok(position));
        for legal in game.moves(position) {
            let typed = format!(" {}\r", game.move_text(legal).to_uppercase());
            assert_eq!(game.parse_move(position, &typed), Ok(legal));
            assert!(game.narrate(position, legal).starts_with(char::is_lowercase));
        }
    });
}

#[test]
fn damaged_text_is_refused_or_gives_a_position_that_plays() {
    const MARKS: [&str; 12] = ["", "0", "1", "9", "255", ",", "/", " ", "-", "X", "é", "\0"];
    let mut random = Random::seeded(1);
    for game in every_game() {
        for position in random_positions(&game, 4) {
            let mut text = game.position_text(&position);
            let place = random.below(text.len() as u64) as usize;
            text.replace_range(place..=place, MARKS[random.below(MARKS.len() as u64) as usize]);
            assert!(game.parse_move(&position, &format!("{text}?")).is_err());
            let Ok(mut position) = game.parse_position(&text) else { continue };
            while let Some(chosen) = random.pick(game.moves(&position)) {
                position = game.play(&position, chosen);
            }
            assert!(game.outcome(&position).is_some());
        }
    }
}

#[test]
fn symmetries_commute_with_play() {
    for_random_positions(|game, position| {
        for symmetry in symmetries(game) {
            let image = game.transform(position, symmetry);
            let moves = game.moves(position).iter().map(|m| game.transform_move(m, symmetry));
            assert_eq!(moves.collect::<MoveSet>(), game.moves(&image), "{position:?}");
            for chosen in game.moves(position) {
                assert_eq!(
                    game.play(&image, game.transform_move(chosen, symmetry)),
                    game.transform(&game.play(position, chosen), symmetry),
                );
            }
        }
    });
}

#[test]
fn all_images_of_a_position_share_its_canonical_form() {
    for_random_positions(|game, position| {
        let (canonical, symmetry) = game.canonical(position);
        let moves = game.moves(position).iter().map(|m| game.transform_move(m, symmetry));
        assert_eq!(moves.collect::<MoveSet>(), game.moves(&canonical), "{position:?}");
        assert_eq!(game.mover(&canonical), game.mover(&game.with_first_to_move(position)));
        for symmetry in symmetries(game) {
            assert_eq!(game.canonical(&game.transform(position, symmetry)).0, canonical);
        }
    });
}

#[test]
fn symmetries_and_renaming_the_seats_preserve_the_value() {
    for game in every_game() {
        for seed in 0..5 {
            let position = near_the_end(&game, seed, 4);
            let images = symmetries(&game).map(|symmetry| game.transform(&position, symmetry));
            for image in
                images.chain([game.with_first_to_move(&position), game.canonical(&position).0])
            {
                assert_eq!(value(&game, &image, 5), value(&game, &position, 5), "{position:?}");
            }
        }
    }
}
