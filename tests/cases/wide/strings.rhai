// Places in a string that lie beyond what 32 bits can address.

const BIG = 1 << 32;
const FAR = -(1 << 40);

fn show(value, expected) {
    let text = value.to_debug();
    print(text);
    assert(text == expected, `${text} should be ${expected}`);
}

fn turn(me) {
    if me.round == 1 {
        show("hello".index_of('l', FAR), "2");
        show("hello".index_of("lo", FAR), "3");
        show("hello".index_of("l", BIG), "-1");
        show("hello".sub_string(FAR), "\"hello\"");
        show("hello".sub_string(FAR, 2), "\"he\"");
        show("hello".sub_string(1, BIG), "\"ello\"");
        show("hello".sub_string(BIG + 1, 2), "\"\"");
        show({ let text = "hello"; text.crop(FAR, 2); text }, "\"he\"");
        show({ let text = "hello"; text.crop(1, BIG); text }, "\"ello\"");
        show({ let text = "hello"; text.truncate(BIG); text }, "\"hello\"");
        show({ let text = "hello"; [text.pop(BIG), text] }, "[\"hello\", \"\"]");
        show({ let text = "hello"; text.set(BIG, 'j'); text }, "\"hello\"");
        show(["hello".get(BIG), "hello".split(FAR), "a b c".split(" ", BIG)], "[(), [\"\", \"hello\"], [\"a\", \"b\", \"c\"]]");
    }
    move("right")
}
