// pack: connect4

// Clears every level, with the last two steps. It spends far less than it may, so that it is quick to run.
import "steps/07-deepen" as search;
import "steps/08-playouts" as playouts;

fn turn(me) {
    if !me.can("view") {
        return playouts::turn(me);
    }
    // With few columns left, a deep search is cheap and decides the game.
    let effort = if me.moves().len > 3 { min(ops_left() / 12, 40_000) } else { min(ops_left() / 3, 500_000) };
    search::best_move(me, effort)
}
