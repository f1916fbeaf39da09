// pack: tower
// Goal-oriented action planning. Nothing here says in which order to do things: each task lists what it
// needs and what it brings about, and a search finds the cheapest chain of them that reaches the goal.

const GOAL = #{ escaped: true };

const TASKS = [
    #{ name: "defend", cost: 2, needs: #{}, gives: #{ safe: true, rested: false } },
    #{ name: "rest", cost: 1, needs: #{ safe: true, defused: true }, gives: #{ rested: true } },
    #{ name: "defuse", cost: 2, needs: #{}, gives: #{ defused: true } },
    #{ name: "free", cost: 2, needs: #{ safe: true, defused: true, rested: true }, gives: #{ freed: true } },
    #{ name: "hunt", cost: 4, needs: #{ safe: true, freed: true, rested: true }, gives: #{ cleared: true } },
    #{ name: "leave", cost: 1, needs: #{ freed: true, cleared: true }, gives: #{ escaped: true } },
];

fn turn(me) {
    // Planning anew each turn is what lets it react when the world does not go along.
    let plan = plan(facts(me));
    print(plan);

    let units = me.listen();
    switch plan[0] {
        "defend" => defend(me, threat(me)),
        "rest" => heal(),
        "defuse" => approach(me, units.find(|tile| tile.ticking > 0).position),
        "free" => approach(me, units.find(|tile| tile.is_captive).position),
        "hunt" => approach(me, units.find(|tile| tile.is_enemy).position),
        "leave" => approach(me, me.find_exit()),
    }
}

// The world, boiled down to what the tasks speak of.
fn facts(me) {
    let units = me.listen();
    #{
        safe: threat(me) == (),
        rested: me.health == me.max_health,
        defused: !units.some(|tile| tile.ticking > 0),
        freed: !units.some(|tile| tile.is_captive),
        cleared: !units.some(|tile| tile.is_enemy),
        escaped: false,
    }
}

// The names of the cheapest tasks that lead from `facts` to the goal: Dijkstra's search over sets of facts.
fn plan(facts) {
    let open = queue();
    let seen = #{};
    open.push(0, #{ facts: facts, cost: 0, tasks: [] });
    while !open.is_empty {
        let node = open.pop();
        if holds(GOAL, node.facts) {
            return node.tasks;
        }
        let key = `${node.facts.values()}`;
        if seen.contains(key) {
            continue;
        }
        seen[key] = true;
        for task in TASKS {
            if holds(task.needs, node.facts) {
                let cost = node.cost + task.cost;
                open.push(cost, #{ facts: node.facts + task.gives, cost: cost, tasks: node.tasks + [task.name] });
            }
        }
    }
    throw "no chain of tasks reaches the goal";
}

fn holds(wanted, facts) {
    facts + wanted == facts
}

// The direction of an enemy that can hurt us where we stand, or `()`.
fn threat(me) {
    for dir in DIRECTIONS {
        let first = me.look(dir).extract(0, 3).find(|tile| tile.unit != "");
        if me.feel(dir).is_enemy || first?.unit in ["archer", "wizard"] {
            return dir;
        }
    }
}

fn defend(me, dir) {
    if !me.feel(dir).is_enemy {
        shoot(dir)
    } else if dir == opposite(me.facing) {
        pivot(dir)
    } else {
        attack(dir)
    }
}

// One step towards a place, dealing with whoever is in the way.
fn approach(me, place) {
    let dir = me.path_to(place)[0];
    switch me.feel(dir).kind {
        "captive" => rescue(dir),
        "enemy" => defend(me, dir),
        _ => move(dir),
    }
}
