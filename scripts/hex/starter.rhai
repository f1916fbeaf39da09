// pack: hex

// The game calls `turn` whenever it is your move. Return an order, such as
// `march(0, 4)`, or an array of orders. The API (`rhaid api hex`) lists everything you can use.
fn turn(me) {
    // `me.mine` and `me.theirs` are the hexes that hold your units and the enemy's.
    print(`I have ${me.mine[0]}; the enemy has ${me.theirs[0]}`);

    // Standing still wins nothing. Try a march instead.
    hold()
}
