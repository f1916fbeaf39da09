// pack: war
// Keeps a copy of both piles and plays the coming battles on it, wars and all, to learn the cards
// that the rival has yet to win.

// The rank of a card that we have not seen.
const UNKNOWN = 0;

fn init(me) {
    this.mine = unknown(me.count);
    this.theirs = unknown(me.counts[1 - me.seat]);
}

fn turn(me) {
    for battle in me.seen {
        this.follow(battle, me.seat);
    }
    let cards = arrange(me.won, this.foresee());
    this.mine += cards.map(|card| card.rank);
    stack(cards)
}

// Repeats a past battle on our copy of the piles, which also knows the cards that lay face down.
fn follow(battle, seat) {
    let spoils = this.mine.draw(battle.up[seat]) + this.theirs.draw(battle.up[1 - seat]);
    if battle.winner != seat {
        this.theirs += this.as_stacked(spoils);
    }
}

// Called on a pile: takes off the cards of one battle, in which those of `up` were face up.
fn draw(up) {
    let played = [];
    for (card, war) in up {
        played += this.drain(0, if war == 0 { 1 } else { 4 });
        played[-1] = card.rank;
    }
    played
}

// The order in which the rival stacks these ranks. One hidden card could be anywhere among them.
fn as_stacked(ranks) {
    if ranks.contains(UNKNOWN) {
        return unknown(ranks.len());
    }
    ranks.sort();
    ranks.reverse();
    ranks
}

// The rival's next two cards once we have drawn all of ours, as far as we can tell.
fn foresee() {
    let mine = this.mine;
    let theirs = this.theirs;
    let start = 0;
    let place = 0;
    while place < mine.len() && place < theirs.len() && theirs.len() < mine.len() + 2 {
        if mine[place] == UNKNOWN || theirs[place] == UNKNOWN {
            break;
        } else if mine[place] == theirs[place] {
            place += 4;
            continue;
        } else if mine[place] < theirs[place] {
            theirs += this.as_stacked(mine.extract(start..=place) + theirs.extract(start..=place));
        }
        place += 1;
        start = place;
    }
    theirs.extract(mine.len(), 2)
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
