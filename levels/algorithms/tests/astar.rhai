import "graphs" as graphs;

// `estimates` holds a number for each place. A* may ask for the roads from a place only
// if, going by its estimate, the best way could lead through it. That holds however
// ties are broken, and tells A* from Dijkstra's search without counting anything.
fn check(graph, start, goal, estimates) {
    let least = graphs::least_costs(graph, start);
    let all_roads = graphs::roads(graph);
    let asked = [];
    let roads = |place| {
        asked.push(place);
        all_roads.call(place)
    };
    let path = bot::astar(start, goal, roads, |place| estimates[place]);
    let world = || `${graphs::describe(graph)}, and the estimates are ${estimates}`;
    graphs::mark(path, start, goal, all_roads, least[goal], world);
    if goal in least {
        let needless = asked.find(|place| place in least && least[place] + estimates[place] > least[goal]);
        if needless != () {
            let why = `reaching it costs ${least[needless]}, its estimate is ${estimates[needless]}, and the best way costs only ${least[goal]}`;
            throw `from ${start} to ${goal} you need not try the roads from ${needless}: ${why}. ${world.call()}`;
        }
    }
}

fn test_a_path_lists_the_start_the_goal_and_all_between() {
    check(graphs::parse("a>b:2 b>g:3"), "a", "g", #{ a: 5, b: 3, g: 0 });
    check(graphs::parse("a>b:2 b>a:2"), "a", "a", #{ a: 0, b: 2 });
}

fn test_a_place_that_leads_away_is_not_tried() {
    check(graphs::parse("a>x:2 x>a:2 a>b:4 b>g:4"), "a", "g", #{ a: 8, x: 10, b: 4, g: 0 });
}

fn test_the_cost_so_far_counts_as_well_as_the_estimate() {
    check(graphs::parse("a>x:9 x>g:2 a>b:2 b>g:5"), "a", "g", #{ a: 6, x: 2, b: 5, g: 0 });
}

fn test_the_estimate_counts_once_and_is_no_part_of_the_cost() {
    check(graphs::parse("a>g:1001 a>b:2 b>g:998"), "a", "g", #{ a: 1000, b: 998, g: 0 });
}

fn test_a_cheaper_way_to_a_place_replaces_the_first() {
    check(graphs::parse("a>c:7 a>b:2 b>c:2 c>g:9"), "a", "g", #{ a: 6, b: 5, c: 4, g: 0 });
}

fn test_no_way_gives_nothing_even_with_a_circle() {
    let graph = graphs::parse("a>b:2 b>c:3 c>a:4 g>a:5");
    check(graph, "a", "g", #{ a: 1, b: 1, c: 1, g: 0 });
    check(graph, "g", "c", #{ a: 1, b: 1, c: 0, g: 1 });
}

fn test_the_search_heads_for_the_goal_on_an_endless_floor() {
    let roads = |place| {
        let is_on_the_way = place.x in 0..=30 && place.y in 0..=2;
        assert(is_on_the_way, `from 0,0 to 30,2 on open floor, the estimate shows that you need not try the roads from ${place}`);
        graphs::open_floor(place)
    };
    let path = bot::astar(pos(0, 0), pos(30, 2), roads, |place| abs(30 - place.x) + abs(2 - place.y));
    graphs::mark_on_open_floor(path, pos(0, 0), pos(30, 2), 32);
}

// The places lie along a line, three apart, and no road is shorter than the gap that it spans.
fn test_random_graphs() {
    for attempt in 0..10 {
        let goal = rand(4, 8);
        let estimates = [0, 1, 2, 3, 4, 5, 6, 7, 8].map(|place| 3 * abs(goal - place));
        check(graphs::random(|from, to| 3 * abs(from - to) + rand(0, 6)), rand(0, 3), goal, estimates);
    }
}
