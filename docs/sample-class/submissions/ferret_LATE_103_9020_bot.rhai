fn turn(hero) {
  // try every way round
  for k in [1,0,-1,2] {
    let way = spin(this.way, k);
    if hero.feel(DIRECTIONS[way]).is_free { this.way = way; return move(DIRECTIONS[way]); }
  }
  wait()
}
fn spin(a, b) { (a + b + DIRECTIONS.len()) % DIRECTIONS.len() }
fn init(hero) { this.way = 0; }
