fn turn(me) {
    move("right"
}
