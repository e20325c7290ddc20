//! What must hold of every game in the registry.

use cupmachine_engine::games::Bohnenspiel;
use cupmachine_engine::{AnyGame, AnyPosition, Game, MoveSet, Random, Seat, Symmetry};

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

/// The pieces that play neither makes nor destroys, wherever they now are.
fn pieces(game: &AnyGame, position: &AnyPosition) -> i32 {
    let scored: i32 = game.score(position).iter().sum();
    let on_board = |pits: &cupmachine_engine::games::Pits, count: u8| -> i32 {
        let row = |seat| (0..count).map(move |pit| i32::from(pits.seeds(seat, pit)));
        Seat::BOTH.into_iter().flat_map(row).sum()
    };
    match (game, position) {
        (AnyGame::Kalah(game), AnyPosition::Kalah(pits)) => scored + on_board(pits, game.pits()),
        (_, AnyPosition::Bohnenspiel(beans)) => scored + on_board(beans.pits(), Bohnenspiel::PITS),
        (AnyGame::Dots(game), AnyPosition::Dots(boxes)) => {
            let is_open = |(x, y): &(u8, u8)| {
                let corners = [(*x, *y), (x + 1, *y), (x + 1, y + 1), (*x, y + 1), (*x, *y)];
                corners.windows(2).any(|ends| !boxes.is_drawn(game.line(ends[0], ends[1]).unwrap()))
            };
            let all = (0..game.columns()).flat_map(|x| (0..game.rows()).map(move |y| (x, y)));
            scored + all.filter(is_open).count() as i32
        }
        (AnyGame::Reversi(_), _) => {
            scored + game.position_text(position).matches('-').count() as i32
        }
        _ => 0,
    }
}

#[test]
fn seeds_boxes_and_squares_are_conserved() {
    for_random_positions(|game, position| {
        assert_eq!(pieces(game, position), pieces(game, &game.start()), "{position:?}");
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
        assert_eq!(game.mover(&canonical), Seat::First);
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
