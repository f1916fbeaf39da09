// pack: algorithms
//
// This one file grows through the whole pack, so keep what you write.
// The first levels are exercises: each asks for one function, and its
// tests call that function. In the later ones, `turn` uses your
// functions to find the way through a dungeon.
//
// To look at a value, write `print(list);`. What a test printed is
// shown with its failure.

// Returns a list with the same items in the opposite order.
fn backwards(list) {
    let result = [];
    // Put the items into `result` here.
    return result;
}

// The exercises don't call this. Leave it until the storeroom.
fn turn(me) {
    return wait();
}
