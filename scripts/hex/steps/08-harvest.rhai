// pack: hex

// Collect resources until the swordsmen that they buy can win, then attack.
fn turn(me) {
    let home = me.mine[0];
    let enemy = me.theirs[0];
    let lots = min(me.stock.gold, me.stock.metal) / 10;
    let recruits = army(10 * lots, 0, 0);

    let goals = queue();
    if battle(home.army + recruits, enemy.army).winner != "attacker" {
        for hex in me.hexes {
            if hex.resource == "gold" || hex.resource == "metal" {
                goals.push(me.distance(home.id, hex.id), hex.id);
            }
        }
    }
    let goal = goals.pop() ?? enemy.id;

    let ways = queue();
    for id in home.neighbors {
        if id == goal || id != enemy.id {
            ways.push(me.distance(id, goal), id);
        }
    }
    [buy("swordsmen", lots), deploy(home.id, recruits), march(home.id, ways.pop())]
}
