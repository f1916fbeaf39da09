// pack: hex

// Collect resources, and keep away from the enemy until my stack beats all that it could buy.
fn turn(me) {
    let home = me.mine[0];
    let enemy = me.theirs[0];
    let recruits = army(10 * lots(me.stock), 0, 0);
    let danger = enemy.army + me.enemy_bank + army(10 * lots(me.enemy_stock), 0, 0);
    let ready = battle(danger, home.army + recruits).winner == "defender";

    let goals = if ready { [enemy] } else { me.hexes.filter(|hex| hex.resource != "") };
    let ways = queue();
    for id in home.neighbors {
        if ready || me.distance(id, enemy.id) > 1 {
            for goal in goals {
                ways.push(me.distance(id, goal.id), march(home.id, id));
            }
        }
    }
    [buy("swordsmen", lots(me.stock)), deploy(home.id, recruits), ways.pop() ?? hold()]
}

// The lots of swordsmen that a stock pays for.
fn lots(stock) {
    min(stock.gold, stock.metal) / 10
}
