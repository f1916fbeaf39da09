//! The prisoner's dilemma, played again and again. In each round both players choose at once,
//! and in secret, to "cooperate" or to "defect".
//!
//! | You       | The other | You get | The other gets |
//! |-----------|-----------|---------|----------------|
//! | cooperate | cooperate | 3       | 3              |
//! | cooperate | defect    | 0       | 5              |
//! | defect    | cooperate | 5       | 0              |
//! | defect    | defect    | 1       | 1              |
//!
//! `me.view` has each seat's moves so far in `played`, each seat's `points`, and the number of
//! `rounds` in the match.

/// A level may set the number of `rounds`.
fn start(setup, seats) {
    #{ rounds: setup?.rounds ?? 200, played: [[], []], points: [0, 0] }
}

/// An array of seats: they move at once, and neither sees the other's move.
fn to_move(state) {
    [0, 1]
}

fn moves(state, seat) {
    ["cooperate", "defect"]
}

/// `both` has the two moves, by seat.
fn after(state, both) {
    for (choice, seat) in both {
        state.played[seat].push(choice);
        state.points[seat] += payoff(choice, both[1 - seat]);
    }
    state
}

fn payoff(mine, theirs) {
    switch [mine, theirs] {
        ["cooperate", "cooperate"] => 3,
        ["cooperate", "defect"] => 0,
        ["defect", "cooperate"] => 5,
        ["defect", "defect"] => 1,
    }
}

/// A seat's score is its points.
fn result(state) {
    if state.played[0].len == state.rounds {
        state.points
    }
}

/// Each seat's moves, ten rounds at a time, and its points.
fn draw(view, seat) {
    let first = max(view.played[0].len - 1, 0) / 10 * 10;
    let token = |choice| if choice == "defect" { #{ text: "D", tone: "bad" } } else { #{ text: "C", tone: "good" } };
    let parts = [];
    for player in [seat, 1 - seat] {
        let tokens = view.played[player].extract(first).map(token);
        tokens.pad(10, #{ text: "", tone: "muted" });
        parts.push(#{ tokens: tokens, seat: player });
        parts.push(#{ meter: view.points[player], max: 5 * view.rounds, seat: player });
    }
    parts
}
