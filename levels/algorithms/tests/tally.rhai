fn test_a_new_word_counts_one() {
    assert_eq(bot::tally(["bat", "rat"]), #{ bat: 1, rat: 1 }, `tally(["bat", "rat"])`);
}

fn test_a_word_that_comes_again_counts_again() {
    assert_eq(bot::tally(["rat", "bat", "rat", "rat"]), #{ bat: 1, rat: 3 }, `tally(["rat", "bat", "rat", "rat"])`);
}

fn test_no_words_give_an_empty_map() {
    assert_eq(bot::tally([]), #{}, "tally([])");
}

fn test_random_words() {
    for attempt in 0..5 {
        let words = [];
        let expected = #{};
        for kind in ["ant", "bat", "cat", "dog"] {
            let word = kind + rand(1, 99);
            expected[word] = rand(1, 4);
            words.pad(words.len + expected[word], word);
        }
        words.shuffle();
        assert_eq(bot::tally(words), expected, `tally(${words})`);
    }
}
