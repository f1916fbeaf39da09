// Called once a round. Return one action, such as move("right").
fn turn(me) {
    wait()
}
