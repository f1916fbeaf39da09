fn turn(me) {
    if me.feel("right").is_free {
        return move("right");
    }
    move("donw")
}
