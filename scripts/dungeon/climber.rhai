// pack: tower
// Climbs the whole tower with a list of rules, most urgent first.
// Each rule returns an action, or `()` to leave the choice to the next: that is what `??` does.

// The hardest that anything in the tower hits from close up.
const WORST_BLOW = 4;
const OWN_BLAST = 4;

fn turn(me) {
    let goal = bomb(me) ?? nearest_captive(me) ?? nearest_enemy(me) ?? me.find_exit();
    let way = way_to(me, goal);
    let threats = DIRECTIONS.filter(|dir| me.feel(dir).is_enemy && !me.feel(dir).is_bound);

    shoot_back(me)
        ?? hurry(me, way)
        ?? bind_spare(threats, way)
        ?? breather(me, threats)
        ?? blast(me, threats)
        ?? fight(me, threats)
        ?? rest(me)
        ?? advance(me, way)
}

// Where to go.

// The ticking unit with the least time left.
fn bomb(me) {
    let bombs = me.listen().filter(|tile| tile.ticking > 0);
    bombs.sort(|a, b| a.ticking - b.ticking);
    bombs.get(0)?.position
}

fn nearest_captive(me) {
    nearest(me, "captive")
}

fn nearest_enemy(me) {
    nearest(me, "enemy")
}

fn nearest(me, kind) {
    let tiles = me.listen().filter(|tile| tile.kind == kind);
    tiles.sort(|a, b| me.distance_to(a.position) - me.distance_to(b.position));
    tiles.get(0)?.position
}

fn way_to(me, goal) {
    me.path_to(goal).get(0) ?? "right"
}

// The rules.

fn shoot_back(me) {
    for dir in DIRECTIONS {
        let target = first_in_range(me, dir);
        if target?.unit in ["archer", "wizard"] && !target.is_bound {
            return if me.feel(dir).is_enemy { strike(me, dir) } else { shoot(dir) };
        }
    }
}

// The tile that a shot would hit, or `()`.
fn first_in_range(me, dir) {
    me.look(dir).extract(0, 3).find(|tile| tile.unit != "")
}

// While a bomb ticks, stop for nothing that isn't in the way.
fn hurry(me, way) {
    if bomb(me) != () && !me.feel(way).is_enemy {
        advance(me, way)
    }
}

// Fight one at a time: tie up any other, and keep the one that is in the way for last.
fn bind_spare(threats, way) {
    if threats.len > 1 {
        bind(threats.find(|dir| dir != way))
    }
}

// A bound enemy can't hit back, which buys the time to heal.
fn breather(me, threats) {
    if threats.len == 1 && me.health <= WORST_BLOW && me.feel(threats[0]).health > me.damage {
        bind(threats[0])
    }
}

// Worth the burn when it catches two enemies or more.
fn blast(me, threats) {
    if threats.len == 1 && me.health > OWN_BLAST + WORST_BLOW {
        let centre = me.position.step(threats[0]);
        let caught = me.listen().filter(|tile| {
            abs(tile.position.x - centre.x) + abs(tile.position.y - centre.y) <= 1
        });
        if caught.len > 1 && !harms_captive(caught) && !sets_off_bomb(caught) {
            return detonate(threats[0]);
        }
    }
}

fn harms_captive(tiles) {
    tiles.some(|tile| tile.is_captive)
}

fn sets_off_bomb(tiles) {
    tiles.some(|tile| tile.ticking > 0)
}

fn fight(me, threats) {
    if threats.len > 0 {
        strike(me, threats[0])
    }
}

fn rest(me) {
    if me.health < me.max_health && bomb(me) == () && nearest_enemy(me) != () {
        heal()
    }
}

fn advance(me, way) {
    switch me.feel(way).kind {
        "captive" => free(way),
        "enemy" => strike(me, way),
        _ => move(way),
    }
}

// The actions.

fn free(dir) {
    rescue(dir)
}

fn strike(me, dir) {
    if should_turn(me, dir) { pivot(dir) } else { attack(dir) }
}

// A blow backwards does half damage. Turning costs a round, so it pays only in a long fight.
fn should_turn(me, dir) {
    dir == opposite(me.facing) && me.feel(dir).health > me.damage
}
