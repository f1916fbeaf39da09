import "graphs" as graphs;

fn check(graph, start, goal) {
    let path = bot::dijkstra(start, goal, graphs::roads(graph));
    graphs::mark_in(graph, path, start, goal);
}

fn test_a_path_lists_the_start_the_goal_and_all_between() {
    check(graphs::parse("a>b:2 b>c:3 c>a:4"), "a", "c");
    check(graphs::parse("a>b:2 b>c:3 c>a:4"), "a", "a");
}

fn test_many_cheap_roads_beat_a_few_dear_ones() {
    check(graphs::parse("a>x:9 x>g:9 a>b:2 b>c:2 c>d:2 d>g:2"), "a", "g");
}

fn test_the_whole_way_counts_and_not_just_the_last_road() {
    check(graphs::parse("a>b:3 b>c:3 c>d:3 d>g:3 a>x:5 x>g:5"), "a", "g");
}

fn test_a_cheaper_way_to_a_place_replaces_the_first() {
    check(graphs::parse("a>c:7 a>b:2 b>c:2 c>d:9 d>g:2"), "a", "g");
}

fn test_a_dearer_way_to_a_place_replaces_nothing() {
    check(graphs::parse("a>c:4 a>b:2 b>c:9 c>g:2"), "a", "g");
}

fn test_the_goal_is_reached_when_it_leaves_the_queue() {
    check(graphs::parse("a>g:9 a>b:2 b>g:2"), "a", "g");
}

fn test_the_start_is_known_to_cost_0() {
    check(graphs::parse("a>b:2 b>a:2 b>g:9"), "a", "g");
}

fn test_no_way_gives_nothing_even_with_a_circle() {
    let graph = graphs::parse("a>b:2 b>c:3 c>a:4 g>a:5");
    check(graph, "a", "g");
    check(graph, "g", "c");
}

fn test_the_search_stops_at_the_goal_on_an_endless_floor() {
    let path = bot::dijkstra(pos(0, 0), pos(4, -3), |place| graphs::open_floor(place));
    graphs::mark_on_open_floor(path, pos(0, 0), pos(4, -3), 7);
}

fn test_random_graphs() {
    for attempt in 0..10 {
        check(graphs::random(|from, to| rand(2, 20)), rand(0, 3), rand(4, 8));
    }
}
