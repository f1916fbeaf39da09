fn test_three_numbers() {
    assert_eq(bot::backwards([1, 2, 3]), [3, 2, 1], "backwards([1, 2, 3])");
}

fn test_the_order_is_turned_round_and_not_sorted() {
    assert_eq(bot::backwards(["b", "c", "a", "b"]), ["b", "a", "c", "b"], `backwards(["b", "c", "a", "b"])`);
}

fn test_one_item_or_none() {
    assert_eq(bot::backwards([7]), [7], "backwards([7])");
    assert_eq(bot::backwards([]), [], "backwards([])");
}

fn test_random_lists() {
    for length in 2..12 {
        let list = [];
        for i in 0..length {
            list.push(rand(0, 99));
        }
        let expected = list;
        expected.reverse();
        assert_eq(bot::backwards(list), expected, `backwards(${list})`);
    }
}
