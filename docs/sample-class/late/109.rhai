fn turn(me) {
    move(DIRECTIONS.filter(|dir| me.feel(dir).is_free).pick())
}
