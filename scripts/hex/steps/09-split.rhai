// pack: hex

// Leave one swordsman on each resource, so that all of them keep paying.
fn turn(me) {
    let home = me.mine.reduce(|best, hex| if hex.army.total > best.army.total { hex } else { best }, me.mine[0]);
    let lots = min(me.stock.gold, me.stock.metal) / 10;
    let recruits = army(10 * lots, 0, 0);
    let orders = [buy("swordsmen", lots), deploy(home.id, recruits)];

    let guard = if home.resource == "" { army(0, 0, 0) } else { army(1, 0, 0) };
    let ways = queue();
    for goal in me.hexes.filter(|hex| hex.resource != "" && hex.owner == "none") {
        for id in home.neighbors.filter(|id| me.hex(id).owner != "enemy") {
            ways.push(me.distance(id, goal.id), id);
        }
    }
    let force = home.army + recruits - guard;
    if !ways.is_empty && force.total > 0 {
        orders.push(march(home.id, ways.pop(), force));
    }
    orders
}
