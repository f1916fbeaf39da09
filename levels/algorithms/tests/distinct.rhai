fn test_the_first_of_each_stays_in_its_place() {
    assert_eq(bot::distinct([3, 1, 3, 2, 1]), [3, 1, 2], "distinct([3, 1, 3, 2, 1])");
}

fn test_items_may_be_words_or_positions() {
    assert_eq(bot::distinct(["b", "a", "b"]), ["b", "a"], `distinct(["b", "a", "b"])`);
    let positions = [pos(1, 2), pos(2, 1), pos(1, 2)];
    assert_eq(bot::distinct(positions), [pos(1, 2), pos(2, 1)], "distinct([pos(1, 2), pos(2, 1), pos(1, 2)])");
}

fn test_an_empty_list() {
    assert_eq(bot::distinct([]), [], "distinct([])");
}

// This is the test that makes a search through a list too costly.
fn test_a_long_list() {
    let numbers = [];
    for n in 0..500 {
        numbers.push(n);
    }
    numbers.shuffle();
    assert_eq(bot::distinct(numbers + numbers), numbers, "500 shuffled numbers, twice over");
}
