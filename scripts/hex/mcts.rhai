// pack: hex

// Monte Carlo tree search: judges a position by playing on from it at random, and grows a tree of
// turns towards those that do well. Each pass goes down the tree, adds a node, plays out from it, and
// adds the result to every node on the way back. The turn that was visited most is played.

const TURN_OPS = 900_000;       // the most that a turn spends
const PLAYOUTS = 4;             // from each new node
const PLAYOUT_TURNS = 4;        // random play soon says little, so playouts are short and `lead` judges them
const CURIOSITY = 0.7;          // how much a turn gains from having been tried little
const WIDENING = 0.5;           // a node with n children gets another after this times n visits
const MAX_DEPTH = 30;

// What things are worth. A swordsman or an archer counts 1.
const KNIGHT = 1.5;             // on top of that 1
const HORIZON = 10;             // the turns of income that a held resource counts for
const DECISIVE = 60.0;          // a lead of this much counts as three quarters of a win

const NOBODY = army(0, 0, 0);

fn turn(me) {
    // Keep enough to hold in every round that is left, and spread the rest over the next 100.
    let rounds = me.max_rounds - me.round + 1;
    let share = (match_ops_left() - 100 * rounds) / min(rounds, 100);
    let stop = ops_left() - [TURN_OPS, share, ops_left() * 9 / 10].min() + 2_000;

    let root = node(me, []);
    while ops_left() > stop {
        root.visit(MAX_DEPTH);
        root.visits += 1.0;
    }
    if root.visits == 0.0 { return hold(); }

    let children = [];
    while !root.children.is_empty { children.push(root.children.pop()); }
    let best = children.max_by(|| this.visits);
    print(`${PLAYOUTS * root.visits.to_int()} playouts; value ${to_int(100.0 * best.total / best.visits)}%`);
    best.orders
}

// `total` adds up results from -1 to 1, as the side sees them that played `orders` to get here.
fn node(position, orders) {
    #{ position: position, orders: orders, visits: 0.0, total: 0.0, is_leaf: true, widens_at: 0.0 }
}

// One pass from the node `this`, which gives its result for the side to move.
fn visit(depth) {
    // Select a child, or expand the tree by a new one.
    let child = if this.visits < this.widens_at { this.children.pop() } else { this.new_child() };
    // Simulate, or go on down. What is good for the side that moves next is bad for this one.
    let result = if child.is_leaf || depth == 0 { child.simulate() } else { -child.visit(depth - 1) };
    // Back up. A child's promise is its mean result and a bonus that shrinks as it is tried. That depends
    // on nothing but the child, so a queue can keep the most promising in front.
    child.visits += 1.0;
    child.total += result;
    let promise = child.total / child.visits + CURIOSITY / sqrt(child.visits);
    // `take` moves the child, where passing it would copy all of its tree.
    this.children.push(-promise, child.take());
    result
}

// The mean result of some playouts from the node `this`, for the side that has just moved.
fn simulate() {
    let position = this.position;
    this.is_leaf = position.outcome != "";
    let lead = lead(position);
    let total = 0.0;
    for playout in 0..PLAYOUTS {
        let end = position.playout(PLAYOUT_TURNS);
        total += switch end.outcome {
            "win" => 1.0,
            "draw" => 0.0,
            "loss" => -1.0,
            _ => tanh((lead + end.army.total - end.enemy_army.total) / DECISIVE),
        };
    }
    if position.my_turn { -total / PLAYOUTS } else { total / PLAYOUTS }
}

// My lead in what a short playout doesn't show: knights, and the resources to come.
fn lead(position) {
    let income = if position.income == "once" { 0 } else { 10 * min(HORIZON, position.max_rounds - position.round) };
    KNIGHT * (position.army.knights - position.enemy_army.knights)
        + wealth(position.stock, position.mine, income) - wealth(position.enemy_stock, position.theirs, income)
}

// A swordsman or an archer takes 1 gold, and beside it 1 metal or 2 wood.
fn wealth(stock, hexes, income) {
    let gold = stock.gold;
    let goods = stock.metal + stock.wood / 2;
    for hex in hexes {
        switch hex.resource {
            "gold" => gold += income,
            "metal" => goods += income,
            "wood" => goods += income / 2,
        }
    }
    0.7 * min(gold, goods) + 0.3 * gold + 0.15 * goods
}

// A child for the next untried turn of the node `this`, or the most promising one if all have been tried.
// Children come slowly and the likeliest first, so that the tree grows deep where the game is sharp.
fn new_child() {
    if "children" !in this { this.list_steps(); }
    this.widens_at = this.visits + WIDENING * this.children.len;
    while !this.untried.is_empty {
        let orders = orders_for(this.position, this.untried.pop(), this.baskets);
        if orders != () { return node(this.position.after(orders), orders); }
    }
    this.widens_at = 1e9;
    this.children.pop()
}

// Steps are tried from the end of the list: attacks on the largest stacks, free resources, holding, the rest.
fn list_steps() {
    let position = this.position;
    let foe = if position.my_turn { "enemy" } else { "me" };
    let steps = position.moves();
    steps.shuffle();
    let urgent = steps.drain(|step| {
        let hex = position.hex(step.to);
        if hex.owner == "none" { hex.resource != "" } else { hex.owner == foe }
    });
    urgent.sort_by_key(|step| position.hex(step.to).army.total);
    this.untried = steps + [hold()] + urgent;
    this.baskets = baskets(if position.my_turn { position.stock } else { position.enemy_stock });
    this.children = queue();
}

// Makes a whole turn of a step: it spends the stock on the stack that moves, and leaves a guard on a resource.
// It gives `()` for a step that is not worth a node.
fn orders_for(position, step, baskets) {
    let foes = if position.my_turn { position.enemy_army } else { position.army };
    if step.kind == "hold" {
        let home = (if position.my_turn { position.mine } else { position.theirs }).max_by(|hex| hex.army.total);
        return muster(home.id, best_basket(baskets, home.army, foes));
    }
    let home = position.hex(step.from);
    let target = position.hex(step.to);
    let is_attack = target.owner != "none" && target.owner != home.owner;
    let basket = best_basket(baskets, home.army, if is_attack { target.army } else { foes });
    let all = home.army + basket;
    let force = if home.resource == "" || position.income == "once" { all } else { all - guard(all) };
    if is_attack && battle(force, target.army).winner != "attacker" {
        force = if battle(all, target.army).winner == "attacker" { all } else { NOBODY };
    }
    if force != NOBODY { muster(home.id, basket) + [march(home.id, target.id, force)] }
}

fn guard(force) {
    if force.swordsmen > 0 { army(1, 0, 0) } else if force.archers > 0 { army(0, 1, 0) } else { army(0, 0, 1) }
}

// The armies that a whole stock buys: swordsmen first, archers first and knights first.
fn baskets(stock) {
    let gold = stock.gold / 10;
    if gold == 0 { return [NOBODY]; }
    let wood = stock.wood / 20;
    let metal = stock.metal / 10;
    let swordsmen = min(gold, metal);
    let archers = min(gold, wood);
    let knights = min(swordsmen / 2, wood);
    let found = [lots(swordsmen, min(gold - swordsmen, wood), 0)];
    if archers > gold - swordsmen { found.push(lots(min(gold - archers, metal), archers, 0)); }
    if knights > 0 { found.push(lots(swordsmen - 2 * knights, min(gold - swordsmen, wood - knights), knights)); }
    found
}

fn lots(swordsmen, archers, knights) {
    army(10 * swordsmen, 10 * archers, 10 * knights)
}

// The basket with which `force` comes best out of a battle against `enemy`.
fn best_basket(baskets, force, enemy) {
    if baskets.len == 1 { return baskets[0]; }
    baskets.max_by(|basket| {
        let fight = battle(force + basket, enemy);
        fight.attacker.total - fight.defender.total
    })
}

// The orders that buy `basket` and put it on a hex.
fn muster(id, basket) {
    if basket == NOBODY { return []; }
    [
        buy("swordsmen", basket.swordsmen / 10),
        buy("archers", basket.archers / 10),
        buy("knights", basket.knights / 10),
        deploy(id, basket),
    ]
}
