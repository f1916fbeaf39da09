// pack: hex

// Buy swordsmen, put them on my stack, and march: all in one turn.
fn turn(me) {
    let home = me.mine[0];
    let orders = [];
    if me.can_buy("swordsmen") {
        orders = [buy("swordsmen"), deploy(home.id, army(10, 0, 0))];
    }
    let ways = queue();
    for id in home.neighbors {
        ways.push(me.distance(id, me.theirs[0].id), id);
    }
    orders + [march(home.id, ways.pop())]
}
