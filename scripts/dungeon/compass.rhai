// pack: wilds
// Heads for its goal as the crow flies, and tires of tiles that it has been on. It has no map and no plan,
// so it has to tread a dead end flat before it leaves it.

// One visit makes a tile look this many steps further from the goal.
const BOREDOM = 3;

fn init(me) {
    this.goal = next_goal(me);
    this.visits = #{};    // position.key -> how often we came there on the way to this goal
}

fn turn(me) {
    if me.history.len > 0 && me.history[-1].listen().len != me.listen().len {
        this.init(me);
    }
    let best = "right";
    let lowest = 1000000;
    for dir in DIRECTIONS {
        let tile = me.feel(dir);
        if tile.is_captive {
            return rescue(dir);
        }
        if tile.is_enemy && tile.unit != "dummy" {
            return attack(dir);
        }
        let place = tile.position;
        let distance = abs(place.x - this.goal.x) + abs(place.y - this.goal.y);
        let score = distance + tile.health + BOREDOM * (this.visits[place.key] ?? 0);
        if !tile.is_wall && score < lowest {
            lowest = score;
            best = dir;
        }
    }
    if me.feel(best).is_enemy {
        return attack(best);
    }
    if me.health < me.max_health {
        return heal();
    }
    let key = me.feel(best).position.key;
    this.visits[key] = (this.visits[key] ?? 0) + 1;
    move(best)
}

// The nearest captive, or else the exit.
fn next_goal(me) {
    let captives = me.listen().filter(|tile| tile.is_captive).map(|tile| tile.position);
    captives.sort(|a, b| me.distance_to(a) - me.distance_to(b));
    captives.get(0) ?? me.find_exit()
}
