import "graphs" as graphs;

fn check(graph, start) {
    let got = bot::reachable(start, graphs::neighbours(graph));
    let expected = graphs::least_costs(graph, start).keys();
    let problem = if type_of(got) != "array" {
        "that is not a list"
    } else if expected.some(|place| place !in got) {
        `${expected.find(|place| place !in got)} is missing`
    } else if got.some(|place| place !in expected) {
        `${got.find(|place| place !in expected)} can't be reached`
    } else if got.len > expected.len {
        "each place should be there only once"
    };
    if problem != () {
        throw `from ${start} you returned ${got.to_debug()}, but ${problem}. ${graphs::describe(graph)}`;
    }
}

fn test_the_start_and_its_neighbours() {
    check(graphs::parse("a>b a>c"), "a");
}

fn test_neighbours_of_neighbours() {
    check(graphs::parse("a>b b>c c>d d>e"), "a");
}

fn test_roads_lead_one_way_only() {
    check(graphs::parse("a>b b>c"), "b");
    check(graphs::parse("a>b b>c"), "c");
}

fn test_a_place_with_two_ways_in_is_listed_once() {
    check(graphs::parse("a>b a>c b>d c>d"), "a");
}

fn test_a_circle_is_not_walked_for_ever() {
    check(graphs::parse("a>b b>c c>a"), "a");
}

fn test_random_graphs() {
    for attempt in 0..6 {
        check(graphs::random(|from, to| 1), rand(0, 8));
    }
}
