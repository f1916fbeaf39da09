// pack: pit
// Runs at the nearest enemy and fights to the death. It never heals, and takes only what it treads on.

fn turn(me) {
    for dir in DIRECTIONS {
        if me.feel(dir).is_enemy {
            return attack(dir);
        }
    }
    if me.look_down().is_item {
        return pickup();
    }

    let enemies = me.listen().filter(|tile| tile.is_enemy);
    let paths = enemies.map(|tile| me.path_to(tile.position));
    paths.retain(|path| path.len > 0);
    paths.sort(|a, b| a.len - b.len);
    if paths.is_empty() { wait() } else { move(paths[0][0]) }
}
