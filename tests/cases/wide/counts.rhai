// What a script is charged, and what it can print about itself, depends on no size or hash.

const BIG = 1 << 32;

fn show(value, expected) {
    let text = value.to_debug();
    print(text);
    assert(text == expected, `${text} should be ${expected}`);
}

fn turn(me) {
    if me.round == 1 {
        show({ let before = ops_left(); let list = []; list.pad(100000, 0); before - ops_left() }, "6264");
        show({ let text = ""; text.pad(5000, "é"); let before = ops_left(); text.len; text.contains("x"); before - ops_left() }, "97");
        show({ let before = ops_left(); "hello"[1..BIG]; before - ops_left() }, "13");
        show(type_of(range(1, 9, 2)), "\"range\"");
        show(`${|x| x}`, "\"Fn(anon$||@0.2)\"");
    }
    move("right")
}
