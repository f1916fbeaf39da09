// pack: hex

// Judge each of my turns by the worst answer that the enemy has to it.
const WIN = 1000.0;
const UNBOUGHT = 0.8;   // a swordsman that the stock could pay for
const SPARE = 0.3;      // any resource in the stock
const LURE = 10.0;      // how strongly the resources on the board attract a stack

fn turn(me) {
    let sites = me.hexes.filter(|hex| hex.resource != "");
    let choices = turns(me, me.stock);
    choices.shuffle();
    let ranked = queue();
    for orders in choices {
        let position = me.after(orders);
        ranked.push(-worst_case(position) - attraction(position, sites), orders);
    }
    ranked.pop()
}

fn worst_case(position) {
    let worst = worth(position);
    if position.outcome == "" {
        for answer in turns(position, position.enemy_stock) {
            worst = min(worst, worth(position.after(answer)));
        }
    }
    worst
}

// What the side to move could do: hold or march, and spend its `stock` first or not.
// The enemy is expected to spend only on an attack.
fn turns(position, stock) {
    let found = position.moves() + [hold()];
    for recruits in baskets(stock) {
        let purchases = [
            buy("swordsmen", recruits.swordsmen / 10),
            buy("archers", recruits.archers / 10),
            buy("knights", recruits.knights / 10),
        ];
        for step in position.moves() {
            if position.my_turn || position.hex(step.to).owner == "me" {
                found.push(purchases + [deploy(step.from, recruits), step]);
            }
        }
    }
    found
}

// The armies that a stock buys: swordsmen and then archers, archers and then swordsmen, or knights.
fn baskets(stock) {
    let gold = stock.gold / 10;
    let swordsmen = min(gold, stock.metal / 10);
    let archers = min(gold, stock.wood / 20);
    let armies = [
        army(10 * swordsmen, 10 * min(archers, gold - swordsmen), 0),
        army(10 * min(swordsmen, gold - archers), 10 * archers, 0),
        army(0, 0, 10 * min(swordsmen / 2, archers)),
    ];
    armies.filter(|recruits| recruits.total > 0)
}

fn worth(position) {
    switch position.outcome {
        "win" => WIN,
        "loss" => -WIN,
        "draw" => 0.0,
        _ => wealth(position.army, position.stock) - wealth(position.enemy_army, position.enemy_stock),
    }
}

fn wealth(units, stock) {
    units.total + UNBOUGHT * min(stock.gold, stock.metal) + SPARE * (stock.gold + stock.wood + stock.metal)
}

// Two plies see only the resources next door, so this leads towards the others.
fn attraction(position, sites) {
    let pull = 0.0;
    for home in position.mine {
        for site in sites {
            pull += LURE / (1 + position.distance(home.id, site.id));
        }
    }
    pull
}
