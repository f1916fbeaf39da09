// Keeps count of how its own bluffs and doubtful calls turn out, and makes them while they pay.

fn init(me) {
    // Each begins with a success, so that it gets tried.
    this.record = #{ "bet": #{ tries: 1, wins: 1 }, "call": #{ tries: 1, wins: 1 } };
    this.gamble = ();
}

/// Makes the gamble if more than one in `odds` of them has won so far.
fn gamble_or(gamble, odds, otherwise) {
    let record = this.record[gamble];
    if record.wins * odds <= record.tries {
        return otherwise;
    }
    this.gamble = gamble;
    gamble
}

fn turn(me) {
    let view = me.view;
    // A bet or a call is a player's last move in a hand, so that hand is now `last`.
    if this.gamble != () {
        this.record[this.gamble].tries += 1;
        if view.last.winner == me.seat {
            this.record[this.gamble].wins += 1;
        }
        this.gamble = ();
    }
    switch [view.card, "bet" in view.bets] {
        ["K", false] => "bet",
        ["K", true] => "call",
        ["Q", false] => "check",
        // Folding loses 1. Calling wins 2 or loses 2, so it must win one time in four.
        ["Q", true] => this.gamble_or("call", 4, "fold"),
        // Checking loses 1. Bluffing wins 1 or loses 2, so it must win one time in three.
        ["J", false] => this.gamble_or("bet", 3, "check"),
        ["J", true] => "fold",
    }
}
