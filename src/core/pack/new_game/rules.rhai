//! Nim. The players take turns to take one, two or three sticks. Whoever takes the last one wins.
//!
//! `me.view.sticks` is the number of sticks that are left, and a move is the number to take.

// Players read the `//!` and `///` comments with `rhaid api --pack`.

/// The level's `setup` says how many sticks there are. Seat 0 moves first.
fn start(setup, seats) {
    #{ sticks: setup.sticks, next: 0 }
}

fn to_move(state) {
    state.next
}

/// You can't take more sticks than are left.
fn moves(state, seat) {
    [1, 2, 3].filter(|take| take <= state.sticks)
}

// `state` is a copy, so change it and return it.
fn after(state, take) {
    state.sticks -= take;
    state.next = 1 - state.next;
    state
}

/// The winner scores 1, and the loser 0.
fn result(state) {
    if state.sticks > 0 {
        return ();
    }
    // The seat that would move next did not take the last stick.
    if state.next == 0 { [0, 1] } else { [1, 0] }
}

// Optional: without it, the state is shown as a table. Clicking a stick takes it and those after it.
fn draw(view, seat) {
    let sticks = [];
    let takes = [];
    for place in 0..view.sticks {
        sticks.push("|");
        takes.push(view.sticks - place);
    }
    #{ tokens: sticks, moves: takes, title: `${view.sticks} left` }
}
