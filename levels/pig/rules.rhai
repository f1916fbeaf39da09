//! Pig. On your turn, roll a die as often as you dare. Each roll adds to the pot, but a 1 loses
//! the pot and ends your turn. Hold, and the pot goes into your bank. The first to bank the
//! target wins. A move is "roll" or "hold".
//!
//! `me.view` has the `pot`, each seat's points in `banked`, the `target`, the die's `faces`,
//! the latest `rolls`, and `turns_left`, which is `()` unless the level counts turns.

/// A level may set the `target`, the die's `faces`, what is already `banked`, and a number of
/// `turns` for each seat, after which the game ends.
fn start(setup, seats) {
    let banked = setup?.banked ?? [];
    banked.pad(seats, 0);
    #{
        target: setup?.target ?? 100,
        faces: setup?.faces ?? [1, 2, 3, 4, 5, 6],
        turns_left: setup?.turns,
        banked: banked,
        next: 0,
        pot: 0,
        rolls: [],
        is_rolling: false,
    }
}

/// A roll takes two steps: the player chooses to roll, and then chance chooses the face.
fn to_move(state) {
    if state.is_rolling { "chance" } else { state.next }
}

/// A turn begins with a roll, so two timid players can't hold for ever.
fn moves(state, seat) {
    if state.pot == 0 { ["roll"] } else { ["roll", "hold"] }
}

/// Every face is as likely as any other.
fn chances(state) {
    state.faces.map(|face| [face, 1])
}

fn after(state, choice) {
    if state.is_rolling {
        return after_face(state, choice);
    }
    if choice == "hold" {
        state.banked[state.next] += state.pot;
        return end_turn(state);
    }
    // The last turn's dice stay on the table until the next turn's first roll.
    if state.pot == 0 {
        state.rolls = [];
    }
    state.is_rolling = true;
    state
}

fn after_face(state, face) {
    state.is_rolling = false;
    state.rolls.push(face);
    if face == 1 {
        return end_turn(state);
    }
    state.pot += face;
    state
}

fn end_turn(state) {
    state.pot = 0;
    state.next = (state.next + 1) % state.banked.len;
    if state.next == 0 && state.turns_left != () {
        state.turns_left -= 1;
    }
    state
}

/// A seat's score is what it has banked.
fn result(state) {
    if state.turns_left == 0 || state.banked.max() >= state.target {
        state.banked
    }
}

fn draw(view, seat) {
    let title = if view.pot > 0 {
        `Seat ${view.next} has ${view.pot} at stake`
    } else if 1 in view.rolls {
        "A 1 loses the pot"
    } else {
        "Banked"
    };
    let meter = |points, player| #{ meter: points, max: view.target, seat: player };
    [
        #{ dice: view.rolls.extract(-10), title: if !view.rolls.is_empty { title } },
        view.banked.map(meter),
        if view.turns_left != () { `Turns left: ${view.turns_left}` },
    ]
}
