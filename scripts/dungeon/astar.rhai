// pack: wilds
// A* over a remembered map. The warrior notes every wall that it sees, plans the shortest way to its
// goal as if all unseen tiles were floor, and plans again when it sees a wall on that way.

// Walking through a unit means killing it first, so its tile costs this much for each point of health.
const COST_PER_HEALTH = 2;
const WALL = -1;

fn init(me) {
    this.costs = #{};    // position.key -> WALL, or the extra cost of entering
    this.plan = [];      // the positions still to visit, the next one last
}

fn turn(me) {
    let surprised = this.survey(me);
    if surprised || this.plan.is_empty() {
        let goal = this.plan.get(0) ?? next_goal(me);
        this.plan = this.search(me.position, goal);
    }
    if this.plan.is_empty() {
        return wait();
    }

    let dir = me.direction_of(this.plan[-1]);
    let attacker = DIRECTIONS.find(|dir| me.feel(dir).unit == "hound");
    if attacker != () {
        return attack(attacker);
    }
    if me.feel(dir).is_enemy {
        return attack(dir);
    }
    if me.feel(dir).is_captive {
        this.plan = [];
        return rescue(dir);
    }
    if me.health < me.max_health && !DIRECTIONS.some(|dir| me.feel(dir).is_enemy) {
        return heal();
    }
    this.plan.pop();
    move(dir)
}

// The nearest captive, or else the exit.
fn next_goal(me) {
    let captives = me.listen().filter(|tile| tile.is_captive).map(|tile| tile.position);
    captives.sort(|a, b| me.distance_to(a) - me.distance_to(b));
    captives.get(0) ?? me.find_exit()
}

// Remembers what is in sight. Returns whether the plan has become dearer than it was thought to be.
fn survey(me) {
    let surprised = false;
    for dir in DIRECTIONS {
        for tile in me.look(dir) {
            let cost = if tile.is_wall { WALL } else { tile.health * COST_PER_HEALTH };
            let key = tile.position.key;
            let known = this.costs[key] ?? 0;
            if cost != known {
                this.costs[key] = cost;
                surprised = surprised || (known == 0 && this.plan.contains(tile.position));
            }
        }
    }
    surprised
}

// The cheapest way from `start` to `goal`, from the goal backwards and without the start.
fn search(start, goal) {
    let best = #{};      // position.key -> the cheapest known cost of getting there
    let parent = #{};    // position.key -> the position that way came from
    let open = queue();
    best[start.key] = 0;
    open.push(0, start);

    while !open.is_empty {
        let here = open.pop();
        if here == goal {
            let path = [];
            while here != start {
                path.push(here);
                here = parent[here.key];
            }
            return path;
        }
        let so_far = best[here.key];
        for dir in DIRECTIONS {
            let next = here.step(dir);
            let key = next.key;
            let extra = this.costs[key] ?? 0;
            // Generated maps have a wall all round, so row 0 and column 0 are never the way.
            if extra == WALL || next.x < 1 || next.y < 1 {
                continue;
            }
            let cost = so_far + 1 + extra;
            if cost < (best[key] ?? 1000000) {
                best[key] = cost;
                parent[key] = here;
                // The estimate never overstates, which keeps A* exact. Its thousandth breaks ties towards the goal.
                let estimate = abs(next.x - goal.x) + abs(next.y - goal.y);
                open.push((cost + estimate) * 1000 + estimate, next);
            }
        }
    }
    []
}
