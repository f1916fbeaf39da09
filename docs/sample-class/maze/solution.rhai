// Steps to the free neighbour that it has visited least.
fn turn(me) {
    let open = DIRECTIONS.filter(|dir| me.feel(dir).is_free);
    let visits = open.map(|dir| me.visits(me.position.step(dir)));
    let least = 0;
    for index in 0..open.len() {
        if visits[index] < visits[least] {
            least = index;
        }
    }
    move(open[least])
}
