// Each pair is a place, and the place before it.
fn table_of(pairs) {
    let came_from = table();
    for pair in pairs {
        came_from[pair[0]] = pair[1];
    }
    came_from
}

fn check(pairs, goal, expected) {
    let came_from = table_of(pairs);
    assert_eq(bot::route_to(came_from, goal), expected, `route_to(${came_from}, ${goal.to_debug()})`);
}

fn test_the_route_runs_from_the_start_to_the_goal() {
    check([["hall", "gate"], ["vault", "hall"]], "vault", ["gate", "hall", "vault"]);
}

fn test_side_branches_are_left_out() {
    check([["d", "b"], ["c", "a"], ["b", "a"], ["e", "c"]], "d", ["a", "b", "d"]);
}

fn test_the_route_to_the_start_is_the_start_alone() {
    check([["b", "a"]], "a", ["a"]);
}

fn test_random_routes_of_positions() {
    for length in 2..8 {
        let route = [pos(rand(0, 9), rand(0, 9))];
        let pairs = [];
        while route.len < length {
            route.push(route[-1].step(["right", "down"].pick()));
            pairs.push([route[-1], route[-2]]);
        }
        pairs.shuffle();
        check(pairs, route[-1], route);
    }
}
