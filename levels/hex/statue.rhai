// The puzzles' opponent: it stands where it was put.
fn turn(me) {
    hold()
}
