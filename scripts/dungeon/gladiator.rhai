// pack: pit
// Races when there is an exit and no ally, and otherwise fights: armed, rested, and striking first.

fn init(me) {
    this.loot = [];    // the positions of items seen and not yet fetched
}

fn turn(me) {
    let units = me.listen();
    let enemies = units.filter(|tile| tile.is_enemy);
    let exit = me.find_exit();
    this.note_loot(me);

    let in_a_team = units.some(|tile| tile.kind == "ally") || this.in_a_team == true;
    this.in_a_team = in_a_team;
    if exit != () && (!in_a_team || enemies.is_empty()) {
        return race(me, exit);
    }

    let adjacent = DIRECTIONS.filter(|dir| me.feel(dir).is_enemy);
    if adjacent.len > 0 {
        return fight(me, adjacent);
    }

    let paths = enemies.map(|tile| me.path_to(tile.position));
    paths.sort(|a, b| a.len - b.len);
    let gap = paths[0].len;
    if me.health < me.max_health && !me.inventory.contains("potion") {
        return heal();
    }
    if me.look_down().is_item {
        return pickup();
    }
    // Fetch what can be reached and picked up before the nearest enemy arrives.
    for place in this.loot {
        let path = me.path_to(place);
        if path.len + 1 < gap - path.len {
            return move(path[0]);
        }
    }
    // Whoever steps next to the other takes the first blow, so leave that step to a rival.
    if gap == 2 && enemies.some(|tile| tile.unit == "warrior") && has_patience(me) {
        return wait();
    }
    move(paths[0][0])
}

fn note_loot(me) {
    for dir in DIRECTIONS {
        for tile in me.look(dir) {
            if tile.is_item && !this.loot.contains(tile.position) {
                this.loot.push(tile.position);
            }
        }
    }
    let here = me.position;
    this.loot.retain(|place| place != here);
}

// A rival may be waiting for us too. Chance breaks the deadlock, but only once it is plain.
fn has_patience(me) {
    me.history.is_empty || me.history[-1].action != wait() || rand(1, 4) > 1
}

// A sword costs one round to pick up, and saves more than that on anything in the way.
fn race(me, exit) {
    if me.look_down().item == "sword" {
        return pickup();
    }
    let dir = me.path_to(exit).get(0) ?? "right";
    if me.feel(dir).is_enemy { attack(dir) } else { move(dir) }
}

// Finishes the weakest neighbour, drinking a potion when little of it would be wasted.
fn fight(me, adjacent) {
    adjacent.sort(|a, b| me.feel(a).health - me.feel(b).health);
    let finishing = me.feel(adjacent[0]).health <= me.damage;
    if !finishing && me.inventory.contains("potion") && me.health + me.healing <= me.max_health {
        heal()
    } else {
        attack(adjacent[0])
    }
}
