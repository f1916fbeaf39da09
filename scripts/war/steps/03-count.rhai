// pack: war
// Keeps a copy of the rival's pile. Both piles are drawn from together, so the first card
// that we stack now meets the rival's card at place `me.count`.

// The rank of a card that we have not seen.
const UNKNOWN = 0;

fn init(me) {
    this.theirs = unknown(me.counts[1 - me.seat]);
}

fn turn(me) {
    let rival = 1 - me.seat;
    for battle in me.seen {
        this.theirs.drain(0, battle.size / 2);
        if battle.winner == rival && battle.size == 2 {
            this.theirs += [battle.up[rival][0].rank, battle.up[me.seat][0].rank];
        } else if battle.winner == rival {
            this.theirs += unknown(battle.size);
        }
    }
    stack(arrange(me.won, this.theirs.extract(me.count, 2)))
}

// Highest first, unless the two cards do better the other way round against the two ranks that they will meet.
// The greater threat gets the lowest card that beats it, or else the lowest of all.
fn arrange(cards, threats) {
    cards.sort(|a, b| b.rank - a.rank);
    if cards.len() == 2 && threats.len() == 2 && !threats.contains(UNKNOWN) {
        let greater = max(threats[0], threats[1]);
        let needs_high = cards[0].rank > greater && cards[1].rank <= greater;
        if needs_high != (threats[0] == greater) {
            cards.reverse();
        }
    }
    cards
}

fn unknown(count) {
    let ranks = [];
    ranks.pad(count, UNKNOWN);
    ranks
}
