// pack: hex

// Minimax: looks ahead with `me.after`, assuming that the enemy answers as well as it can.
// It weighs every march of its own; deeper down it follows only battles and resources, which
// is what lets a small budget see far. Both sides may spend their stock on any attack.

const TURN_OPS = 50_000;        // the most that a turn spends; with more it searches deeper
const MATCH_OPS = 45_000_000;   // a little under the default `match_ops`
const MAX_PLIES = 6;
const FREE_STACKS = 2;          // how many of its largest stacks may march in any direction

// What things are worth. A swordsman or an archer counts 1.
const KNIGHT = 1.5;             // on top of that 1
const UNBOUGHT = 0.8;           // a unit that the stock could pay for
const CAVALRY = 0.3;            // a gold, a wood and a metal together, which could become knights
const SPARE = 0.15;             // any gold or metal, or two wood
const HORIZON = 10;             // the turns of income that a held resource counts for

// How strongly a hex attracts a stack, even from beyond the reach of the search.
const GOLD_LURE = 30.0;
const OTHER_LURE = 20.0;
const PREY_LURE = 4.0;
const FRIEND_LURE = 0.5;

const WIN = 1e9;
const NEVER = 1e12;             // more than any position is worth
const NOBODY = army(0, 0, 0);
const IDLE = [buy("swordsmen", 0), buy("archers", 0), buy("knights", 0)];

fn init(me) {
    this.left = MATCH_OPS;
    this.sites = me.hexes.filter(|hex| hex.resource != "").map(|hex| hex.id);
    this.flow = if me.income == "every_turn" { 10 } else { 0 };
}

fn turn(me) {
    // Keep enough to hold in every round that is left, and spread the rest over the next 100.
    let rounds = me.max_rounds - me.round + 1;
    let start = ops_left();
    let budget = min(min(TURN_OPS, start / 2), (this.left - 200 * rounds) / min(rounds, 100));
    this.stop = start - budget;
    let orders = if budget > 1000 { this.think(me).filter(|order| order !in IDLE) } else { [] };
    this.left -= start - ops_left();
    orders
}

// Iterative deepening: search two plies, then four, and so on until the budget is spent.
// Each pass starts with the best plans of the last, so even an unfinished one can be trusted.
fn think(me) {
    let plans = this.plans(me);
    let best = [];
    for plies in range(2, MAX_PLIES + 1, 2) {
        let ranked = queue();
        let alpha = -NEVER;
        while !plans.is_empty {
            let plan = plans.pop();
            let value = plan.lure + this.search(me.after(plan.orders), plies - 1, alpha - plan.lure, NEVER);
            if ops_left() < this.stop {
                return best;
            }
            if value > alpha + 0.001 {
                alpha = value;
                best = plan.orders;
            }
            ranked.push(-value, plan);
        }
        if alpha > WIN / 2.0 {
            break;
        }
        plans = ranked;
    }
    best
}

// Alpha-beta. I can already be sure of `alpha`, and the enemy of holding me to `beta`,
// so a line is dropped as soon as it falls outside them.
fn search(position, plies, alpha, beta) {
    if plies == 0 || position.outcome != "" {
        return this.evaluate(position, plies);
    }
    let my_turn = position.my_turn;
    let best = if my_turn { -NEVER } else { NEVER };
    for orders in this.replies(position) {
        let value = this.search(position.after(orders), plies - 1, alpha, beta);
        if my_turn {
            best = max(best, value);
            alpha = max(alpha, value);
        } else {
            best = min(best, value);
            beta = min(beta, value);
        }
        if alpha >= beta || ops_left() < this.stop {
            break;
        }
    }
    best
}

// How good a position is for me. With `plies` still to go, a win is sooner and so better.
fn evaluate(position, plies) {
    if position.outcome != "" {
        let margin = position.army.total - position.enemy_army.total;
        return switch position.outcome {
            "win" => WIN + 1e4 * plies + margin,
            "loss" => -WIN - 1e4 * plies + margin,
            "draw" => 0.0,
        };
    }
    let income = this.flow * min(HORIZON, position.max_rounds - position.round);
    wealth(position.army + position.bank, position.stock, position.mine, income)
        - wealth(position.enemy_army + position.enemy_bank, position.enemy_stock, position.theirs, income)
}

fn wealth(units, stock, hexes, income) {
    let gold = stock.gold;
    let wood = stock.wood;
    let metal = stock.metal;
    for hex in hexes {
        switch hex.resource {
            "gold" => gold += income,
            "wood" => wood += income,
            "metal" => metal += income,
        }
    }
    // A swordsman or an archer takes 1 gold, and beside it 1 metal or 2 wood.
    let goods = metal + wood / 2;
    units.total + KNIGHT * units.knights
        + UNBOUGHT * min(gold, goods) + CAVALRY * min(gold, min(wood, metal)) + SPARE * (gold + goods)
}

// The turns worth following for the side to move: attacks, then free resources, then holding.
fn replies(position) {
    let my_turn = position.my_turn;
    let foe = if my_turn { "enemy" } else { "me" };
    let stacks = if my_turn { position.mine } else { position.theirs };
    let bank = if my_turn { position.bank } else { position.enemy_bank };
    let baskets = baskets(if my_turn { position.stock } else { position.enemy_stock });
    let attacks = [];
    let grabs = [];
    for home in stacks {
        let present = home.army + bank;
        for id in home.neighbors {
            let hex = position.hex(id);
            if hex.owner == foe {
                let basket = best_basket(baskets, present, hex.army);
                let force = present + basket;
                if battle(force, hex.army).winner != "defender" {
                    let spare = this.spare(home, force);
                    if battle(spare, hex.army).winner == "attacker" { force = spare; }
                    attacks.push(muster(home.id, basket, bank) + [march(home.id, id, force)]);
                }
            } else if hex.resource != "" && hex.owner == "none" {
                let force = this.spare(home, present + baskets[0]);
                if force != NOBODY {
                    grabs.push(muster(home.id, baskets[0], bank) + [march(home.id, id, force)]);
                }
            }
        }
        if ops_left() < this.stop {
            break;
        }
    }
    let rest = if position.round == position.max_rounds { muster(stacks[0].id, baskets[0], bank) } else { [] };
    attacks + grabs + [rest]
}

// A queue of my own choices this turn, most tempting first.
fn plans(me) {
    let baskets = baskets(me.stock);
    let usual = if me.round == me.max_rounds { baskets[0] } else { best_basket(baskets, me.army, me.enemy_army) };
    let goals = this.sites.map(|id| me.hex(id)).filter(|hex| hex.resource != "" && hex.owner == "none") + me.theirs;
    let stacks = me.mine;
    stacks.shuffle();
    stacks.sort(|a, b| b.army.total - a.army.total);

    let plans = queue();
    plans.push(0.0, #{ orders: [], lure: 0.0 });
    let halfway = (ops_left() + this.stop) / 2;
    for (home, rank) in stacks {
        if usual != NOBODY {
            plans.push(0.0, #{ orders: muster(home.id, usual, NOBODY), lure: 0.0 });
        }
        // A stack that can take nothing goes to join the largest.
        let goal = best_goal(me, home, home.army + usual, goals) ?? #{ id: stacks[0].id, pull: FRIEND_LURE * min(rank, 1) };
        let ways = home.neighbors;
        ways.shuffle();
        for id in ways {
            let hex = me.hex(id);
            let lure = goal.pull * (me.distance(home.id, goal.id) - me.distance(id, goal.id));
            // A small stack marches only with a purpose, which leaves more budget for the rest.
            if rank >= FREE_STACKS && lure <= 0.0 && hex.owner != "enemy" {
                continue;
            }
            let basket = if hex.owner == "enemy" { best_basket(baskets, home.army, hex.army) } else { usual };
            for orders in this.marches(home, hex, basket, rank == 0) {
                plans.push(-lure, #{ orders: orders, lure: lure });
            }
        }
        if ops_left() < halfway {
            break;
        }
    }
    plans
}

// The ways to march from `home` to `hex`: saving the stock or buying `basket`, with a guard left or not.
fn marches(home, hex, basket, may_abandon) {
    let found = [];
    for recruits in if basket == NOBODY { [NOBODY] } else { [NOBODY, basket] } {
        let whole = home.army + recruits;
        let spare = this.spare(home, whole);
        let both = spare != whole && (may_abandon || hex.owner == "enemy");
        for force in if both { [spare, whole] } else { [spare] } {
            if force != NOBODY && (hex.owner != "enemy" || battle(force, hex.army).winner != "defender") {
                found.push(muster(home.id, recruits, NOBODY) + [march(home.id, hex.id, force)]);
            }
        }
    }
    found
}

// The hex that most attracts `force` from `home`, among those that it could take.
fn best_goal(me, home, force, goals) {
    let best = ();
    let strongest = 0.0;
    for hex in goals {
        let lure = switch hex.resource { "" => PREY_LURE, "gold" => GOLD_LURE, _ => OTHER_LURE };
        let pull = lure / me.distance(home.id, hex.id);
        if pull > strongest && battle(force, hex.army).winner == "attacker" {
            best = #{ id: hex.id, pull: pull };
            strongest = pull;
        }
    }
    best
}

// Those of `force` who can leave `home` while a guard keeps its income.
fn spare(home, force) {
    if home.resource == "" || this.flow == 0 {
        force
    } else if force.swordsmen > 0 {
        force - army(1, 0, 0)
    } else if force.archers > 0 {
        force - army(0, 1, 0)
    } else {
        force - army(0, 0, 1)
    }
}

// The armies that a whole stock buys: swordsmen first, archers first and knights first.
fn baskets(stock) {
    let gold = stock.gold / 10;
    let wood = stock.wood / 20;
    let metal = stock.metal / 10;
    let swordsmen = min(gold, metal);
    let found = [lots(swordsmen, min(gold - swordsmen, wood), 0)];
    let archers = min(gold, wood);
    if archers > gold - swordsmen {
        found.push(lots(min(gold - archers, metal), archers, 0));
    }
    let knights = min(swordsmen / 2, wood);
    if knights > 0 {
        found.push(lots(swordsmen - 2 * knights, min(gold - swordsmen, wood - knights), knights));
    }
    found
}

fn lots(swordsmen, archers, knights) {
    army(10 * swordsmen, 10 * archers, 10 * knights)
}

// The basket with which `force` comes best out of a battle against `enemy`.
fn best_basket(baskets, force, enemy) {
    let best = ();
    let widest = 0;
    for basket in baskets {
        let fight = battle(force + basket, enemy);
        let margin = fight.attacker.total - fight.defender.total;
        if best == () || margin > widest {
            best = basket;
            widest = margin;
        }
    }
    best
}

// The orders that buy `basket` and put it on a hex, together with what was in the bank.
fn muster(id, basket, bank) {
    if basket + bank == NOBODY {
        return [];
    }
    [
        buy("swordsmen", basket.swordsmen / 10),
        buy("archers", basket.archers / 10),
        buy("knights", basket.knights / 10),
        deploy(id, basket + bank),
    ]
}
