import "graphs" as graphs;

fn check(graph, start, goal) {
    let path = bot::bfs(start, goal, graphs::neighbours(graph));
    graphs::mark_in(graph, path, start, goal);
}

fn test_a_path_lists_the_start_the_goal_and_all_between() {
    check(graphs::parse("a>b b>c c>d"), "a", "d");
}

fn test_a_start_that_is_the_goal_is_a_path_of_one_place() {
    check(graphs::parse("a>b b>a"), "a", "a");
}

fn test_dead_ends_are_not_part_of_the_path() {
    check(graphs::parse("a>x a>b a>y b>z b>c"), "a", "c");
}

// Depth-first search takes a long way here, whichever end of the neighbours it starts from.
fn test_near_places_are_tried_before_far_ones() {
    check(graphs::parse("a>b a>m a>x b>c c>d d>g m>g x>y y>z z>g"), "a", "g");
}

fn test_the_first_way_to_a_place_is_kept() {
    check(graphs::parse("a>b a>c a>d b>c d>c c>g"), "a", "g");
}

fn test_the_start_counts_as_seen() {
    check(graphs::parse("a>b b>a b>g"), "a", "g");
}

fn test_no_way_gives_nothing_even_with_a_circle() {
    let graph = graphs::parse("a>b b>c c>a g>a");
    check(graph, "a", "g");
    check(graph, "g", "c");
}

fn test_the_search_stops_at_the_goal_on_an_endless_floor() {
    let path = bot::bfs(pos(0, 0), pos(4, -3), |place| DIRECTIONS.map(|dir| place.step(dir)));
    graphs::mark_on_open_floor(path, pos(0, 0), pos(4, -3), 7);
}

fn test_random_graphs() {
    for attempt in 0..10 {
        check(graphs::random(|from, to| 1), rand(0, 3), rand(4, 8));
    }
}
