// Rhai cuts the bounds of `text[a..b]` down to the width of an address.

const BIG = 1 << 32;
const MOST = 9223372036854775807;

fn show(value, expected) {
    let text = value.to_debug();
    print(text);
    assert(text == expected, `${text} should be ${expected}`);
}

fn turn(me) {
    if me.round == 1 {
        show("hello"[0..4294967296], "\"hello\"");
        show("hello"[1..BIG], "\"ello\"");
        show("hello"[1..=BIG], "\"ello\"");
        show("hello"[..BIG + 2], "\"hello\"");
        show("hello"[BIG..], "\"\"");
        show("hello"[BIG..BIG + 2], "\"\"");
        show("hello"[2..], "\"llo\"");
        show("hello"[1..=MOST], "\"ello\"");
        show({ let text = "hello"; text[1..BIG] = "i"; text }, "\"hi\"");
        show({ let it = #{ text: "hello" }; it.text[1..BIG].len }, "4");
    }
    move("right")
}
