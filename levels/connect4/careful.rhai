// Careful: completes a line if it can, and else avoids any column that lets you complete one.
// It has no other idea of a good move.
fn turn(me) {
    let columns = me.moves();
    columns.shuffle();
    for column in columns {
        if me.after(column).outcome == "win" {
            return column;
        }
    }
    columns.find(|column| is_safe(me.after(column))) ?? columns[0]
}

fn is_safe(position) {
    for reply in position.moves() {
        if position.after(reply).outcome == "loss" {
            return false;
        }
    }
    true
}
