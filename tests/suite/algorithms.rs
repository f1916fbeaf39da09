//! The pack `algorithms`: its levels refuse the usual wrong answers, and accept right ones of any shape.

use serde_json::Value;

use crate::common::{Sandbox, replaced, shipped};

const PLANNING: &str = "astar(me.position, exit, roads, |place| manhattan(place, exit))";
const PRIORITY: &str = "cost + estimate.call(road.to)";
const IS_BETTER: &str = "road.to !in best || cost < best[road.to]";

fn from_hints() -> String {
    shipped("tests/cases/algorithms/from-hints.rhai")
}

#[track_caller]
fn altered(old: &str, new: &str) -> String {
    replaced(&from_hints(), old, new)
}

/// The script with another body for one function. The old one is still there, as `old_NAME`.
#[track_caller]
fn with_function(signature: &str, body: &str) -> String {
    altered(&format!("fn {signature}"), &format!("fn {signature} {{ {body} }}\nfn old_{signature}"))
}

/// For each script, the reports on these levels.
fn play(scripts: &[&String], levels: &[&str]) -> Vec<Vec<Value>> {
    let levels: String = levels.iter().map(|level| format!(" --level {level}")).collect();
    Sandbox::new().levels_of_each(scripts, &format!("--pack algorithms{levels}"))
}

#[track_caller]
fn assert_clears(script: &String, levels: &[&str]) {
    let reports = play(&[script], levels).remove(0);
    assert_eq!(reports.len(), levels.len());
    reports.iter().for_each(|level| assert_eq!(level["cleared"], true, "{level:#}"));
}

/// Each script must fail the exercise, and the test beside it, whose name explains the mistake.
#[track_caller]
fn assert_caught(level: &str, cases: &[(String, &str)]) {
    let scripts: Vec<&String> = cases.iter().map(|(script, _)| script).collect();
    for (reports, (_, name)) in play(&scripts, &[level]).iter().zip(cases) {
        let tests = reports[0]["tests"].as_array().unwrap();
        let test = tests.iter().find(|test| test["name"] == format!("test_{name}")).expect(name);
        assert_eq!((&reports[0]["cleared"], &test["passed"]), (&false.into(), &false.into()), "{name}");
        assert!(tests.iter().any(|test| test["passed"] == true), "{name}: this case tests nothing: {test}");
    }
}

/// The script must lose the level, with these words in the reason.
#[track_caller]
fn assert_refused(script: &str, level: &str, reason: &str) {
    let sandbox = Sandbox::new();
    sandbox.write("bot.rhai", script);
    sandbox.run(&format!("run bot.rhai --pack algorithms --level {level}")).exits(1).says(reason);
}

#[test]
fn the_solver_agrees_that_the_goals_are_the_quickest_ways() {
    // The solver gives no figure for a level that switches names off, and the solution is proven elsewhere.
    let sandbox = Sandbox::new();
    sandbox.run("pack new copy --from algorithms").exits(0);
    let pack = sandbox.read("copy/pack.yaml");
    let is_kept = |line: &&str| !["without:", "solution:"].iter().any(|key| line.trim().starts_with(key));
    sandbox.write("copy/pack.yaml", Vec::from_iter(pack.lines().filter(is_kept)).join("\n"));
    let report = sandbox.run("pack check copy --json").exits(0).json();
    let fewest =
        |id| &report["levels"].as_array().unwrap().iter().find(|it| it["id"] == id).unwrap()["fewest_rounds"];
    assert_eq!(["storeroom", "rubble", "great-hall"].map(fewest), [17, 26, 26]);
    assert!(fewest("expedition").is_number(), "the solver ran out of budget among the rubble");
}

#[test]
fn the_hints_lead_through_the_exercises() {
    let levels =
        ["lists", "maps", "sets", "tables", "graphs", "bfs", "queues", "dijkstra", "estimates", "astar"];
    assert_clears(&from_hints(), &levels);
}

#[test]
fn the_hints_lead_through_the_dungeon() {
    assert_clears(&from_hints(), &["storeroom", "rubble", "sleepers", "great-hall", "fog", "expedition"]);
}

#[test]
fn the_hints_lead_to_a_script_that_is_short_enough() {
    let mut script = from_hints();
    for (first, next, line) in [
        (
            "fn bfs",
            "fn cheapest_first",
            "fn bfs(start, goal, neighbours) { return dijkstra(start, goal, |place| neighbours.call(place).map(|next| #{to: next, cost: 1})); }",
        ),
        (
            "fn dijkstra",
            "fn manhattan",
            "fn dijkstra(start, goal, roads) { return astar(start, goal, roads, |place| 0); }",
        ),
    ] {
        script.replace_range(script.find(first).unwrap()..script.find(next).unwrap(), line);
    }
    assert_clears(&script, &["bfs", "dijkstra", "one-search"]);
}

#[test]
fn searches_that_break_ties_the_other_way_pass_too() {
    let script = shipped("tests/cases/algorithms/whole-paths.rhai");
    assert_clears(&script, &["graphs", "bfs", "dijkstra", "astar"]);
}

#[test]
fn the_first_exercises_allow_no_short_cut() {
    let reversed = with_function("backwards(list)", "list.reverse(); list");
    assert_refused(&reversed, "lists", "`reverse` is off in this level");
    assert_refused(&altered("item !in known", "item !in kept"), "sets", "mean operations");
    let sorted =
        with_function("cheapest_first(roads)", "roads.sort_by_key(|it| it.cost); roads.map(|it| it.to)");
    assert_refused(&sorted, "queues", "is off in this level");
    let known = with_function("backwards(list)", "if list.len < 5 { old_backwards(list) } else { list }");
    assert_caught("lists", &[(known, "random_lists")]);
}

#[test]
fn only_breadth_first_search_passes_for_it() {
    let signature = "bfs(start, goal, neighbours)";
    let recursive = "fn dive(path, goal, neighbours) {
        if path[-1] == goal { return path; }
        for next in neighbours.call(path[-1]).filter(|next| next !in path) {
            let found = dive(path + [next], goal, neighbours);
            if found != () { return found; }
        }
    }";
    let table = r#"#{ad: ["a", "b", "c", "d"], aa: ["a"], ac: ["a", "b", "c"], ag: ["a", "m", "g"]}[`${start}${goal}`]"#;
    let cases = [
        (altered("waiting.shift()", "waiting.pop()"), "near_places_are_tried_before_far_ones"),
        (
            with_function(signature, "dive([start], goal, neighbours)") + recursive,
            "near_places_are_tried_before_far_ones",
        ),
        (with_function(signature, table), "random_graphs"),
        (altered("if next !in seen {", "if next != start {"), "the_first_way_to_a_place_is_kept"),
        (altered("set([start])", "set()"), "the_start_counts_as_seen"),
        (altered("return ();", "return [];"), "no_way_gives_nothing_even_with_a_circle"),
    ];
    assert_caught("bfs", &cases);
}

#[test]
fn only_dijkstras_search_passes_for_it() {
    let unweighted = "bfs(start, goal, |place| roads.call(place).map(|road| road.to))";
    let push = "waiting.push(cost, road.to);";
    let early = format!("{push} if road.to == goal {{ return route_to(came_from, goal); }}");
    let cases = [
        (with_function("dijkstra(start, goal, roads)", unweighted), "many_cheap_roads_beat_a_few_dear_ones"),
        (
            altered(push, "waiting.push(road.cost, road.to);"),
            "the_whole_way_counts_and_not_just_the_last_road",
        ),
        (altered(IS_BETTER, "road.to !in best"), "a_cheaper_way_to_a_place_replaces_the_first"),
        (altered(IS_BETTER, "road.to != start"), "a_dearer_way_to_a_place_replaces_nothing"),
        (altered(push, &early), "the_goal_is_reached_when_it_leaves_the_queue"),
    ];
    assert_caught("dijkstra", &cases);
}

#[test]
fn only_a_star_passes_for_it() {
    let counted_once = "the_estimate_counts_once_and_is_no_part_of_the_cost";
    let cases = [
        (altered(PRIORITY, "cost"), "a_place_that_leads_away_is_not_tried"),
        (altered(PRIORITY, "cost + estimate.call(place)"), "a_place_that_leads_away_is_not_tried"),
        (altered(PRIORITY, "estimate.call(road.to)"), "the_cost_so_far_counts_as_well_as_the_estimate"),
        (altered(PRIORITY, "cost + 1.01 * estimate.call(road.to)"), counted_once),
        (altered("best[road.to] = cost;", &format!("best[road.to] = {PRIORITY};")), counted_once),
        (altered(IS_BETTER, "road.to !in best"), "a_cheaper_way_to_a_place_replaces_the_first"),
    ];
    assert_caught("astar", &cases);
}

#[test]
fn an_estimate_may_be_neither_too_high_nor_too_low() {
    let estimate = |body| with_function("manhattan(a, b)", body);
    let cases = [
        (estimate("(a.x - b.x) ** 2 + (a.y - b.y) ** 2"), "along_a_row_or_a_column"),
        (estimate("max(abs(a.x - b.x), abs(a.y - b.y))"), "there_are_no_diagonal_steps"),
        (estimate("abs(a.x - b.x + a.y - b.y)"), "left_and_up_count_as_much_as_right_and_down"),
    ];
    assert_caught("estimates", &cases);
}

#[test]
fn each_later_level_needs_its_idea() {
    let native = "fn turn(me) { move(me.path_to(me.find_exit())[0]) }";
    assert_refused(native, "storeroom", "`path_to` is off in this level");
    assert_refused(
        &altered("1 + (health[next] ?? 0)", "if health[next] == 99 { 99 } else { 1 }"),
        "rubble",
        "mean rounds",
    );
    assert_refused(&altered("(health[next] ?? 0)", "20 * (health[next] ?? 0)"), "rubble", "mean rounds");
    assert_refused(&altered("\"sleeper\"", "\"nobody\""), "sleepers", "you woke the sleeper");
    let blind = altered(PLANNING, "dijkstra(me.position, exit, roads)");
    assert_refused(&blind, "great-hall --matches 1", "mean operations");
    assert_refused(&altered("this.plan[0] in this.walls", "false"), "fog", "0 of 1 level cleared");
    assert_refused(
        &altered("this.plan[0] in this.walls", "true"),
        "expedition --matches 2",
        "mean operations",
    );
    assert_refused(&from_hints(), "one-search", "tokens, needs");
}

#[test]
fn no_dungeon_level_is_cleared_without_a_search() {
    let reports = play(&[&shipped("tests/cases/algorithms/no-search.rhai")], &[]).remove(0);
    let played: Vec<&Value> = reports.iter().filter(|level| level["matches"][0]["rounds"] != 0).collect();
    assert_eq!(played.len(), 7);
    played.iter().for_each(|level| assert_eq!(level["cleared"], false, "{}", level["id"]));
}
