// pack: hex

// Grabber: runs for the nearest resource, leaves a guard on each one that keeps paying,
// and turns all that it earns into units at once. It takes any battle that it would win,
// and with no resource left to take it goes after the enemy. It never looks ahead.

const GUARD = 1;        // units left on a resource that pays every turn
const GOLD_BONUS = 1;   // gold counts as this many hexes nearer, since every unit needs it

fn init(me) {
    this.sites = me.hexes.filter(|hex| hex.resource != "").map(|hex| hex.id);
}

fn turn(me) {
    // Swordsmen first: they are the cheapest.
    let stock = me.stock;
    let swordsmen = min(stock.gold, stock.metal) / 10;
    let archers = min(stock.gold / 10 - swordsmen, stock.wood / 20);
    let recruits = army(10 * swordsmen, 10 * archers, 0);

    let home = largest(me.mine);
    let step = attack(me, recruits) ?? this.advance(me, home, home.army + recruits);

    let orders = [];
    if swordsmen > 0 { orders.push(buy("swordsmen", swordsmen)); }
    if archers > 0 { orders.push(buy("archers", archers)); }
    if recruits.total > 0 { orders.push(deploy(step.from ?? home.id, recruits)); }
    orders + [step]
}

// The won battle that kills the most, if there is one.
fn attack(me, recruits) {
    let best = ();
    let most = 0;
    for hex in me.mine {
        let force = spare(me, hex, hex.army + recruits);
        for id in hex.neighbors {
            let target = me.hex(id);
            if target.owner == "enemy" && target.army.total > most && battle(force, target.army).winner == "attacker" {
                best = march(hex.id, id, force);
                most = target.army.total;
            }
        }
    }
    best
}

// One step from `home` towards the best goal, onto a hex where no neighbor would beat it.
fn advance(me, home, everyone) {
    let force = spare(me, home, everyone);
    let goal = this.goal(me, home, force);
    if goal == () || force.total == 0 {
        return hold();
    }
    let ways = home.neighbors;
    ways.shuffle();
    let best = hold();
    let nearest = me.distance(home.id, goal) + 1;
    for id in ways {
        if me.distance(id, goal) < nearest && me.hex(id).owner != "enemy" && is_safe(me, id, force) {
            best = march(home.id, id, force);
            nearest = me.distance(id, goal);
        }
    }
    best
}

// The nearest resource that `force` can take, or else the nearest enemy that it can beat.
fn goal(me, home, force) {
    let goals = queue();
    for id in this.sites {
        let hex = me.hex(id);
        if hex.resource != "" && hex.owner != "me" && battle(force, hex.army).winner == "attacker" {
            goals.push(me.distance(home.id, id) - if hex.resource == "gold" { GOLD_BONUS } else { 0 }, id);
        }
    }
    if goals.is_empty {
        for hex in me.theirs {
            if battle(force, hex.army).winner == "attacker" {
                goals.push(me.distance(home.id, hex.id), hex.id);
            }
        }
    }
    goals.pop()
}

fn is_safe(me, id, force) {
    for next in me.hex(id).neighbors {
        let hex = me.hex(next);
        if hex.owner == "enemy" && battle(hex.army, force).winner == "attacker" {
            return false;
        }
    }
    true
}

// Those of `everyone` who can leave `hex` without giving up its income.
fn spare(me, hex, everyone) {
    if hex.resource == "" || me.income == "once" {
        everyone
    } else if everyone.swordsmen > 0 {
        everyone - army(GUARD, 0, 0)
    } else {
        everyone - army(0, GUARD, 0)
    }
}

fn largest(hexes) {
    let best = hexes[0];
    for hex in hexes {
        if hex.army.total > best.army.total {
            best = hex;
        }
    }
    best
}
