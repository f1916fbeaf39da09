// pack: war
// Checks its copy of the rival's pile against every card turned up. A wrong card means
// that the rival stacks the other way round.

// The rank of a card that we have not seen.
const UNKNOWN = 0;

fn init(me) {
    this.mine = unknown(me.count);
    this.theirs = unknown(me.counts[1 - me.seat]);
    this.lowest_first = false;
}

fn turn(me) {
    let rival = 1 - me.seat;
    for battle in me.seen {
        if this.theirs[0] != UNKNOWN && this.theirs[0] != battle.up[rival][0].rank {
            this.lowest_first = !this.lowest_first;
            this.theirs = unknown(this.theirs.len());
        }
        this.mine.drain(0, battle.size / 2);
        this.theirs.drain(0, battle.size / 2);
        if battle.winner == rival && battle.size == 2 {
            this.theirs += this.as_stacked(battle.up[rival][0].rank, battle.up[me.seat][0].rank);
        } else if battle.winner == rival {
            this.theirs += unknown(battle.size);
        }
    }
    let cards = arrange(me.won, this.foresee());
    this.mine += cards.map(|card| card.rank);
    stack(cards)
}

fn as_stacked(high, low) {
    if this.lowest_first { [low, high] } else { [high, low] }
}

// The rival's pile as it will be once we have drawn all of ours, as far as we can tell.
fn foresee() {
    let theirs = this.theirs;
    let place = 0;
    while place < this.mine.len() && place < theirs.len() {
        let own = this.mine[place];
        let other = theirs[place];
        if own == UNKNOWN || other == UNKNOWN || own == other {
            break;
        }
        if other > own {
            theirs += this.as_stacked(other, own);
        }
        place += 1;
    }
    theirs.extract(this.mine.len(), 2)
}

// Highest first, unless the other way round takes more from the two ranks that they will meet.
fn arrange(cards, threats) {
    cards.sort(|a, b| b.rank - a.rank);
    if cards.len() == 2 && threats.len() == 2 && !threats.contains(UNKNOWN) {
        let high_first = gain(cards[0], threats[0]) + gain(cards[1], threats[1]);
        let low_first = gain(cards[1], threats[0]) + gain(cards[0], threats[1]);
        if low_first > high_first {
            cards.reverse();
        }
    }
    cards
}

// A win gains their card, and a loss costs ours.
fn gain(card, threat) {
    if card.rank > threat { threat } else if card.rank < threat { -card.rank } else { 0 }
}

fn unknown(count) {
    let ranks = [];
    ranks.pad(count, UNKNOWN);
    ranks
}
