use crate::support::run;

#[test]
fn rules_follow_the_options() {
    let rules = &run(&["rules", "sticks:9,misere", "--json"]).objects()[0]["rules"];
    assert!(rules.as_str().unwrap().ends_with("Whoever takes the last stick loses."), "{rules}");
}

#[test]
fn an_unknown_game_is_bad_input() {
    run(&["rules", "chess"]).assert_fails(2, "there is no game 'chess'");
}
