//! `without`: names that are off.

use super::*;
use crate::common::WALKER;

#[test]
fn every_way_to_a_name_is_closed() {
    let sandbox = pack(
        "dungeon",
        &[&format!("id: dark, without: [look, history, health], {HALL}"), &format!("id: lit, {HALL}")],
    );
    sandbox.write("eyes.rhai", "fn peek(me) { me.look(\"right\") }");
    let ways = [
        ("look", "me.look(\"right\")"),
        ("look", "look(me, \"right\")"),
        ("look", "Fn(\"lo\" + \"ok\").call(me, \"right\")"),
        ("look", "call(Fn(\"look\"), me, \"right\")"),
        ("look", "Fn(\"look\").curry(me).call(\"right\")"),
        ("look", "let f = Fn(\"look\"); me.call(f, \"right\")"),
        ("look", "let copy = [me]; copy.map(|it| it.look(\"right\"))"),
        ("look", "eyes::peek(me)"),
        ("history", "me.history"),
        ("history", "me.history()"),
        ("history", "[me].map(\"history\")"),
        ("health", "me.feel(\"right\").health"),
    ];
    let scripts =
        ways.map(|(_, way)| format!("import \"eyes\" as eyes; fn turn(me) {{ {way}; move(\"right\") }}"));
    for (levels, (name, way)) in levels_of(&sandbox, &scripts.each_ref().map(String::as_str)).iter().zip(ways)
    {
        assert_holds(why(&levels[0]), &format!("`{name}` is off in this level"));
        assert_eq!(why(&levels[1]), "cleared", "{way}");
    }
    sandbox.run("run 0.rhai --pack course --level dark --profile").exits(1).says("`look` is off");

    let careful = "fn turn(me) {
        assert_eq(`${me}` == \"me\", !me.can(\"health\"));
        if me.can(\"look\") { me.look(\"right\"); }
        move(\"right\")
    }";
    run(&sandbox, careful, "").exits(0);
    run(&sandbox, "fn look(way) { way } fn turn(me) { this.health = 1; move(look(\"right\")) }", "").exits(0);
}

#[test]
fn a_value_that_has_lost_a_name_prints_as_its_type() {
    let sandbox = pack("dungeon", &[&format!("id: dark, without: [tile.health], {HALL}")]);
    let script = "fn turn(me) {
        let tile = me.feel(\"right\");
        try { assert_eq(tile, 0); } catch (error) { throw `${tile} at ${tile.position}, ${error}` }
    }";
    assert_holds(why(&levels(&sandbox, script)[0]), "tile at 1,0, got tile, expected 0");
}

#[test]
fn the_packs_list_is_checked_without_playing_and_shown_in_the_brief() {
    let sandbox = Sandbox::new();
    let levels = format!("[{{id: a, {HALL}}}, {{id: b, without: [tile.health], {HALL}}}]");
    sandbox.write(
        "course/pack.yaml",
        format!("{{format: 1, name: course, game: dungeon, without: [look], levels: {levels}}}"),
    );
    sandbox.write("bot.rhai", "fn turn(me) { me.look(\"up\"); wait() }");
    sandbox.run("check bot.rhai --pack course").exits(1).says("`look` is off in this level");
    sandbox.run("pack show course").exits(0).says("Off in this level: `look` and `tile.health`.");
    run(&sandbox, "fn turn(me) { me.health; move(\"right\") }", "").exits(0);
    run(&sandbox, "fn turn(me) { me.feel(\"up\").health; move(\"right\") }", "")
        .exits(1)
        .says("1 of 2 levels");
}

#[test]
fn an_action_that_is_off_is_refused_however_it_was_made() {
    let sandbox = pack("duel", &["id: ring, without: [heavy], opponents: [foe.rhai], max_rounds: 3"]);
    sandbox.write("course/foe.rhai", "fn turn(me) { heavy() }");
    let results = levels_of(&sandbox, &["fn turn(me) { stance(\"heavy\") }", "fn turn(me) { guard() }"]);
    assert_holds(why(&results[0][0]), "`heavy` is off in this level");
    // The level's own opponent may use it.
    let fair = &results[1][0]["matches"][0];
    assert!(fair["error"].is_null() && fair["opponent_errors"].is_null(), "{fair}");

    // In a tournament it is off in both seats.
    let standings = sandbox.run("tournament 0.rhai 1.rhai --pack course --matches 4").exits(0);
    standings.says("`heavy` is off");
    sandbox.run("compare 1.rhai 0.rhai --pack course").says("`heavy` is off");

    let sandbox =
        pack("hex", &["id: field, without: [march, enemy_army], opponents: [starter], max_rounds: 2"]);
    let results = levels_of(
        &sandbox,
        &[
            "fn turn(me) { me.moves().find(|it| it != hold()) }",
            "fn turn(me) { me.after([]).enemy_army; [] }",
        ],
    );
    assert_holds(why(&results[0][0]), "`march` is off");
    assert_holds(why(&results[1][0]), "`enemy_army` is off");
}

#[test]
fn an_exercises_tests_keep_what_the_player_loses() {
    let sandbox = pack("dungeon", &["id: sorting, tests: tests.rhai, without: [sort, queue, set]"]);
    sandbox.write(
        "course/tests.rhai",
        "fn test_sorts() { let list = [3, 1, 2]; let got = bot::sorted(list); list.sort(|a, b| a - b); assert_eq(got, list); }
         fn test_each() { for got in [[2, 1]].map(|list| bot::sorted(list)) { assert_eq(set(got), set([1, 2])); } }",
    );
    let by_hand = "fn sorted(list) {
        let out = []; let seen = #{};
        for item in list { seen.set(`${item}`, true); out.insert(out.filter(|it| it < item).len, item); }
        out
    }";
    let tricks = [
        "fn sorted(list) { list.sort(); list }",
        "fn sorted(list) { list.order() }",
        "fn sorted(list) { list.sort_by_key(|n| n); list }",
        "fn sorted(list) { queue(); list }",
        "fn sorted(list) { set(list).to_array() }",
    ];
    let results = levels_of(&sandbox, &[&[by_hand], &tricks[..]].concat());
    assert_eq!(why(&results[0][0]), "cleared");
    for levels in &results[1..] {
        assert_eq!(passes(&levels[0]), [false; 2]);
        assert_holds(why(&levels[0]), "is off in this level");
    }
}

#[test]
fn a_name_that_cannot_be_off_is_refused_with_its_place() {
    for (name, message) in [
        ("lok", "did you mean `look`?"),
        ("DIRECTIONS", "it is a constant"),
        ("can", "how a script asks"),
        ("order", "write `sort`"),
        ("push", "arrays need it too"),
    ] {
        let sandbox = pack("dungeon", &[&format!("id: a, without: [{name}], {HALL}")]);
        run(&sandbox, WALKER, "").exits(2).says("pack.yaml:5:").says(message);
    }
    let schema = Sandbox::new().run("pack schema --game hex").json();
    let names = schema["properties"]["without"]["items"]["enum"].as_array().unwrap();
    assert!(
        ["after", "me.army", "sort"].iter().all(|name| names.contains(&(*name).into()))
            && !names.contains(&"look".into())
    );
}
