fn check(roads, expected) {
    assert_eq(bot::cheapest_first(roads), expected, `cheapest_first(${roads})`);
}

fn test_the_cheapest_comes_first() {
    check([#{ to: "a", cost: 5 }, #{ to: "b", cost: 10 }, #{ to: "c", cost: 2 }], ["c", "a", "b"]);
}

fn test_equal_costs_keep_their_order() {
    check([#{ to: "z", cost: 3 }, #{ to: "a", cost: 3 }, #{ to: "m", cost: 1 }], ["m", "z", "a"]);
}

fn test_no_roads() {
    check([], []);
}

fn test_random_roads() {
    let roads = [];
    for place in 0..40 {
        roads.push(#{ to: place, cost: rand(1, 99) });
    }
    let sorted = roads;
    sorted.sort_by_key(|road| road.cost);
    assert_eq(bot::cheapest_first(roads), sorted.map(|road| road.to), "40 random roads");
}
