// pack: dungeon
// Utility scoring. Every possible action gets a number for how good it looks now, and the best is played.
// There is no order of rules: to change the warrior's character, change the weights.

const ATTACK = 50.0;
const FLEE = 90.0;
const DRINK = 95.0;
const REST = 40.0;
const PICK_UP = 30.0;
const NEW_GROUND = 5.0;
const IN_SIGHT = #{ item: 12.0, exit: 8.0 };

fn turn(me) {
    let threatened = DIRECTIONS.some(|dir| me.feel(dir).is_enemy);
    let fear = if threatened { fear(me) } else { 0.0 };

    let options = [
        #{ action: wait(), score: 0.0 },
        #{ action: heal(), score: heal_score(me, threatened, fear) },
        #{ action: pickup(), score: if me.look_down().is_item { PICK_UP } else { 0.0 } },
    ];
    for dir in DIRECTIONS {
        if me.feel(dir).is_enemy {
            options.push(#{ action: attack(dir), score: ATTACK });
        } else if me.feel(dir).is_free {
            options.push(#{ action: move(dir), score: FLEE * fear + interest(me, dir) });
        }
    }

    let best = options[0];
    for option in options {
        if option.score > best.score {
            best = option;
        }
    }
    best.action
}

// From 0 to 1: the share of our health that the last blow would take now. Squaring keeps small risks small.
fn fear(me) {
    let blow = if me.history.is_empty { 0 } else { me.history[-1].health - me.health };
    let share = min(1.0, max(blow, 1).to_float() / me.health);
    share * share
}

fn heal_score(me, threatened, fear) {
    if !threatened {
        if me.health < me.max_health { REST } else { 0.0 }
    } else if me.inventory.contains("potion") {
        // On top of the urge to flee, so that a potion always comes before running.
        DRINK * fear + NEW_GROUND + IN_SIGHT.item
    } else {
        0.0
    }
}

// How inviting a direction is: little trodden, with good things in sight.
fn interest(me, dir) {
    let lure = 0.0;
    for tile in me.look(dir) {
        lure = max(lure, IN_SIGHT[tile.kind] ?? 0.0);
    }
    lure + NEW_GROUND / (1 + me.visits(me.feel(dir).position))
}
