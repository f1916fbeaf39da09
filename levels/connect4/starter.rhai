// pack: connect4

// The game calls `turn` whenever it is your move. Return the number
// of a column, from 0 to 6. The API (`rhaid api --pack connect4`, or
// the playground's tab) has the rules and everything you can use.
fn turn(me) {
    // `me.moves()` lists the columns that are not full.
    let columns = me.moves();
    print(`I could play ${columns}`);

    // The leftmost is seldom the best. Ask `me.after(column)` where
    // each one leads.
    columns[0]
}
