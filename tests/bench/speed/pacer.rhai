// Never finishes, and reads on every turn what grows with the match.
fn turn(me) {
    let came_from = if me.round > 1 { me.history[-1].position } else { me.position };
    let best = "right";
    let fewest = me.round;
    for direction in DIRECTIONS {
        let tile = me.feel(direction);
        if tile.is_free && tile.position != came_from && me.visits(tile.position) < fewest {
            best = direction;
            fewest = me.visits(tile.position);
        }
    }
    move(best)
}
