// Places and lengths in arrays and blobs that lie beyond what 32 bits can address.

const BIG = 1 << 32;
const FAR = -(1 << 40);
const MOST = 9223372036854775807;

fn show(value, expected) {
    let text = value.to_debug();
    print(text);
    assert(text == expected, `${text} should be ${expected}`);
}

fn turn(me) {
    if me.round == 1 {
        show([[1, 2].get(BIG), [1, 2].get(FAR), [1, 2].extract(FAR), [1, 2].extract(1, BIG), [1, 2].index_of(2, FAR)], "[(), (), [1, 2], [2], 1]");
        show({ let list = [1, 2]; list.insert(BIG, 3); list.insert(FAR, 0); list }, "[0, 1, 2, 3]");
        show({ let list = [1, 2]; list.truncate(BIG); list.chop(BIG + 1); list.set(BIG, 9); list }, "[1, 2]");
        show({ let list = [1, 2]; [list.remove(BIG), list.split(BIG), list.split(FAR), list] }, "[(), [], [1, 2], []]");
        show({ let list = [1, 2, 3]; [list.drain(2, BIG), list.retain(1..BIG), list] }, "[[3], [1], [2]]");
        show({ let bytes = blob(3, 1); bytes.truncate(BIG); bytes.chop(BIG + 1); [bytes.get(BIG), bytes.extract(FAR, BIG)] }, "[0, [010101]]");
        show([255.get_bits(4, BIG), rand(0, MOST), rand(FAR, BIG), [1, 2, 3, 4, 5].pick()], "[15, 5696315472061556914, -608197264156, 3]");
    }
    move("right")
}
