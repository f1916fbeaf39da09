fn check(a, b, steps) {
    let guess = bot::manhattan(a, b);
    let answer = `manhattan(pos(${a.x}, ${a.y}), pos(${b.x}, ${b.y})) gave ${guess.to_debug()}`;
    assert(type_of(guess) in ["i64", "f64"], `${answer}, which is not a number`);
    assert(guess <= steps, `${answer}, but ${steps} steps can be enough. With too high an estimate, A* misses the best way`);
    assert(guess >= steps, `${answer}, but it takes at least ${steps} steps. With too low an estimate, A* wastes work`);
}

fn test_along_a_row_or_a_column() {
    check(pos(1, 2), pos(5, 2), 4);
    check(pos(1, 2), pos(1, 5), 3);
}

fn test_there_are_no_diagonal_steps() {
    check(pos(1, 1), pos(4, 5), 7);
}

fn test_left_and_up_count_as_much_as_right_and_down() {
    check(pos(4, 5), pos(1, 1), 7);
    check(pos(1, 5), pos(4, 1), 7);
}

fn test_the_estimate_at_the_goal_is_zero() {
    check(pos(3, 3), pos(3, 3), 0);
    check(pos(3, 3), pos(3, 4), 1);
}

fn test_random_walks_that_never_turn_back() {
    for steps in 2..14 {
        let ways = [["left", "right"].pick(), ["up", "down"].pick()];
        let start = pos(rand(-20, 20), rand(-20, 20));
        let end = start;
        for step in 0..steps {
            end = end.step(ways.pick());
        }
        check(start, end, steps);
    }
}
