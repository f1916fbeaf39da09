//! Kuhn poker, the smallest game with a bluff. The deck is a jack, a queen and a king. Each
//! player stakes one chip and gets one card. Then they take turns:
//!
//! - While nobody has bet, a player may "check", or "bet" a second chip.
//! - Facing a bet, a player may "call" with a second chip, or "fold" and lose the first.
//!
//! After two checks or a call, the higher card takes the stakes. A match has many hands, and
//! the players take turns to go first.
//!
//! `me.view` has your `card` ("J", "Q" or "K"), this hand's `bets` so far, the seat that is
//! `first`, each seat's `chips`, `hands_left`, and the `last` hand, which is `()` at the start.
//! That has its `first`, `bets` and `winner`, and both `cards` by seat, with `()` for a rival's
//! card that was never shown.

/// A level may set the number of `hands`.
fn start(setup, seats) {
    #{ hands_left: setup?.hands ?? 100, chips: [0, 0], first: 0, cards: [], bets: [], last: () }
}

fn to_move(state) {
    if state.cards.is_empty { "chance" } else { (state.first + state.bets.len) % 2 }
}

/// The six deals, each with its cards by seat.
fn chances(state) {
    [
        [["J", "Q"], 1], [["J", "K"], 1],
        [["Q", "J"], 1], [["Q", "K"], 1],
        [["K", "J"], 1], [["K", "Q"], 1],
    ]
}

fn moves(state, seat) {
    if "bet" in state.bets { ["fold", "call"] } else { ["check", "bet"] }
}

fn after(state, choice) {
    if state.cards.is_empty {
        state.cards = choice;
        return state;
    }
    state.bets.push(choice);
    if choice == "fold" {
        // The other player would have been next.
        settle(state, to_move(state), 1)
    } else if choice == "call" {
        settle(state, higher(state.cards), 2)
    } else if state.bets == ["check", "check"] {
        settle(state, higher(state.cards), 1)
    } else {
        state
    }
}

/// The seat with the higher card.
fn higher(cards) {
    if cards[0] == "K" || cards[1] == "J" { 0 } else { 1 }
}

/// Pays the winner, and clears the table for the next deal.
fn settle(state, winner, stake) {
    state.chips[winner] += stake;
    state.chips[1 - winner] -= stake;
    state.last = #{ first: state.first, bets: state.bets, cards: state.cards, winner: winner };
    state.hands_left -= 1;
    state.first = 1 - state.first;
    state.cards = [];
    state.bets = [];
    state
}

/// A seat's score is the chips that it has won, or below 0 those that it has lost.
fn result(state) {
    if state.hands_left == 0 {
        state.chips
    }
}

/// Built from what the seat may know. Removing secrets from a copy of the state would give
/// away any that was added to it later.
fn view(state, seat) {
    let last = state.last;
    if last != () && "fold" in last.bets {
        last.cards[1 - seat] = ();
    }
    #{
        card: state.cards.get(seat),
        bets: state.bets,
        first: state.first,
        chips: state.chips,
        hands_left: state.hands_left,
        last: last,
    }
}

/// A hand's two cards, the viewer's first, each with its owner's latest bet under it.
fn draw_hand(title, hand, cards, seat) {
    let captions = ["Seat 0", "Seat 1"];
    for (bet, place) in hand.bets {
        let player = (hand.first + place) % 2;
        captions[player] = `Seat ${player} ${bet}s`;
    }
    #{
        title: title,
        cards: cards.map(|card| if card != () { card + "♠" }),
        captions: [seat, 1 - seat].map(|player| #{ text: captions[player], seat: player }),
    }
}

fn draw(view, seat) {
    let parts = [if view.card != () { draw_hand("This hand", view, [view.card, ()], seat) }];
    let last = view.last;
    if last != () {
        let cards = [last.cards[seat], last.cards[1 - seat]];
        parts.push(draw_hand(`Seat ${last.winner} won the last hand`, last, cards, seat));
    }
    parts.push(#{ table: view.chips.map(|chips, player| [#{ seat: player }, chips]), title: "Chips" });
    parts.push(#{ table: [["Hands left", view.hands_left]] });
    parts
}
