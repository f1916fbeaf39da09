// pack: .

// Leaves a multiple of four sticks whenever it can.
fn turn(me) {
    let spare = me.view.sticks % 4;
    if spare == 0 { 1 } else { spare }
}
