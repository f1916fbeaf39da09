// pack: hex

// Hexbot: scores every whole-stack march, and plays the best one.
// It never splits a stack, ignores the enemy's stock and bank, and sees only two of its
// own turns ahead. Change the weights first, then mend those.

const GAME = 1e9;           // winning the match with this march; losing it counts the opposite
const GAME_LATER = 100.0;   // the same, one march later
const BATTLE_WON = 75.0;    // less the price of what had to be bought
const BATTLE_LOST = -75.0;
const BATTLE_TIED = 15.0;
const RESOURCE = 15.0;
const DISCOUNT = 0.25;      // what the marches of the next turn count for

// A stock that pays for more lots of a unit than this is spent in larger steps.
const AMOUNTS = 8;

const NOTHING = #{ orders: [], army: army(0, 0, 0), price: 0 };

fn turn(me) {
    let stop = ops_left() / 2;
    this.baskets = ();

    // Shuffled, so that equal marches are equally likely.
    let marches = me.moves();
    marches.shuffle();
    let best = ();
    for step in marches {
        let plan = this.judge(me, me.hex(step.from).army, me.hex(step.to), GAME);
        plan.step = step;
        if plan.holds {
            plan.value += DISCOUNT * this.prospects(me, step, plan);
        }
        if best == () || plan.value > best.value {
            best = plan;
        }
        if ops_left() < stop {
            break;
        }
    }

    let basket = best.basket;
    if basket.price == 0 {
        basket = this.insurance(me, best);
    }
    if basket.price == 0 {
        return best.step;
    }
    basket.orders + [deploy(best.step.from, basket.army), best.step]
}

// What it is worth to march `force` onto `hex`, what to buy for that, and who is there afterwards.
fn judge(me, force, hex, game) {
    let plan = #{ value: 0.0, basket: NOTHING, army: force, holds: true };
    if hex.owner == "enemy" {
        plan.basket = this.cheapest(me, force, hex.army);
        let fight = battle(force + plan.basket.army, hex.army);
        plan.army = fight.attacker;
        plan.holds = fight.winner == "attacker";
        plan.value = switch fight.winner {
            "attacker" => if hex.army == me.enemy_army { game } else { BATTLE_WON - plan.basket.price },
            "defender" => if me.mine.len() == 1 { -game } else { BATTLE_LOST },
            "tie" => BATTLE_TIED,
        };
    }
    if plan.holds && hex.resource != "" {
        plan.value += RESOURCE;
    }
    plan
}

// The sum of the marches that would be open after `step`.
fn prospects(me, step, plan) {
    let sum = 0.0;
    for id in me.hex(step.to).neighbors {
        sum += this.judge(me, plan.army, me.hex(id), GAME_LATER).value;
    }
    sum
}

// What to buy against the enemy stack that would hurt most after the march.
fn insurance(me, plan) {
    let worst = ();
    let worst_margin = -1;
    for enemy in me.theirs {
        if enemy.id != plan.step.to && me.distance(plan.step.from, enemy.id) <= 2 {
            let fight = battle(enemy.army, plan.army);
            let margin = fight.attacker.total - fight.defender.total;
            if margin > worst_margin {
                worst = enemy;
                worst_margin = margin;
            }
        }
    }
    if worst == () { NOTHING } else { this.cheapest(me, plan.army, worst.army) }
}

// The cheapest purchase with which `force` beats `enemy`, or else ties, or else nothing.
fn cheapest(me, force, enemy) {
    if battle(force, enemy).winner == "attacker" {
        return NOTHING;
    }
    if this.baskets == () {
        this.baskets = baskets(me.stock);
    }
    let tie = ();
    for i in 0..this.baskets.len() {
        switch battle(force + this.baskets[i].army, enemy).winner {
            "attacker" => return this.baskets[i],
            "tie" => tie = tie ?? this.baskets[i],
        }
    }
    tie ?? NOTHING
}

// Everything that the stock can pay for, cheapest first.
fn baskets(stock) {
    let found = queue();
    for knights in amounts(min(stock.gold, min(stock.wood, stock.metal)) / 20) {
        let gold = stock.gold - 20 * knights;
        for archers in amounts(min(gold / 10, (stock.wood - 20 * knights) / 20)) {
            for swordsmen in amounts(min(gold - 10 * archers, stock.metal - 20 * knights) / 10) {
                let price = 20 * swordsmen + 30 * archers + 60 * knights;
                let orders = [];
                if swordsmen > 0 { orders.push(buy("swordsmen", swordsmen)); }
                if archers > 0 { orders.push(buy("archers", archers)); }
                if knights > 0 { orders.push(buy("knights", knights)); }
                found.push(price, #{ orders: orders, army: army(10 * swordsmen, 10 * archers, 10 * knights), price: price });
            }
        }
    }
    let sorted = [];
    while !found.is_empty {
        sorted.push(found.pop());
    }
    sorted
}

// The numbers of lots worth trying, when `most` can be paid for.
fn amounts(most) {
    range(0, most + 1, max(1, (most + AMOUNTS - 1) / AMOUNTS))
}
