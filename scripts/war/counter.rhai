// pack: war
// Counts cards. It keeps a copy of every pile, plays the coming battles on that copy to find which
// ranks the cards just won will meet, and stacks them to match.
// It can follow any rival who always stacks highest first, or always lowest first.

// The rank of a card that we have not seen.
const UNKNOWN = 0;
// How far wrong guesses may outnumber right ones before a rival's habit is taken to be the other one.
const PATIENCE = 3;
// With a longer pile we don't play ahead, which keeps games with many decks within the limits.
const HORIZON = 120;

fn init(me) {
    this.piles = me.counts.map(|count| unknown(count));
    this.lowest_first = me.counts.map(|count| false);
    this.trust = me.counts.map(|count| 0);
    // `this.future` holds the piles as they will be this many battles from now. Below 0 it is out of date.
    this.lead = -1;
}

fn turn(me) {
    for battle in me.seen {
        this.follow(battle, me.seat);
    }
    this.play_ahead(me);
    let cards = arrange(me.won, this.foresee(me));
    let ranks = cards.map(|card| card.rank);
    this.piles[me.seat] += ranks;
    this.future[me.seat] += ranks;
    stack(cards)
}

// Repeats a past battle on our copy of the piles.
fn follow(battle, my_seat) {
    this.lead -= 1;
    let spoils = [];
    for (cards, seat) in battle.up {
        let played = [];
        for (card, war) in cards {
            played += this.piles[seat].drain(0, if war == 0 { 1 } else { 4 });
            if played[-1] != UNKNOWN {
                this.trust[seat] += if played[-1] == card.rank { 1 } else { -1 };
            }
            if played[-1] != card.rank {
                played[-1] = card.rank;
                this.lead = -1;
            }
        }
        if this.trust[seat] <= -PATIENCE {
            this.lowest_first[seat] = !this.lowest_first[seat];
            this.trust[seat] = 0;
            this.piles[seat] = unknown(this.piles[seat].len());
        }
        if battle.winner < 0 {
            this.piles[seat] += played;
        }
        spoils += played;
    }
    if battle.winner >= 0 && battle.winner != my_seat {
        this.piles[battle.winner] += this.as_stacked(battle.winner, spoils);
    }
}

// The order in which we expect `seat` to stack these ranks. One hidden card could be anywhere among them.
fn as_stacked(seat, ranks) {
    if ranks.contains(UNKNOWN) {
        return unknown(ranks.len());
    }
    ranks.sort();
    if !this.lowest_first[seat] {
        ranks.reverse();
    }
    ranks
}

// Carries the future on until our pile is used up, or a battle depends on a card that we don't know.
fn play_ahead(me) {
    if this.lead < 0 {
        this.future = this.piles;
        this.lead = 0;
    }
    while me.count <= HORIZON && !this.future[me.seat].is_empty() {
        let piles = this.future;
        let battle = piles.fight(me.seat);
        if battle == () {
            return;
        }
        if battle.winner != me.seat {
            piles[battle.winner] += this.as_stacked(battle.winner, battle.spoils);
        }
        this.future = piles;
        this.lead += 1;
    }
}

// For each card just won, the highest rank that it will meet, which may be UNKNOWN.
// All piles are drawn from together, so a place in ours meets the same place in theirs.
fn foresee(me) {
    let wait = this.future[me.seat].len();
    let threats = unknown(me.won.len());
    for pile in this.future {
        for (rank, place) in pile.extract(wait, threats.len()) {
            threats[place] = max(threats[place], rank);
        }
    }
    threats
}

// Called on a list of piles: takes one battle off them, with its wars. Returns () if we can't tell how it ends.
fn fight(my_seat) {
    let players = 0..this.len();
    let spoils = [];
    loop {
        let depth = if spoils.is_empty() { 1 } else { 4 };
        let best = UNKNOWN;
        let leaders = [];
        for seat in players {
            if seat == my_seat && this[seat].len() < depth {
                return (); // we shall have more cards by then
            } else if this[seat].is_empty() {
                continue;
            }
            spoils += this[seat].drain(0, depth);
            if spoils[-1] > best {
                best = spoils[-1];
                leaders = [seat];
            } else if spoils[-1] == best {
                leaders.push(seat);
            }
        }
        if leaders.is_empty() || spoils.contains(UNKNOWN) {
            return ();
        } else if leaders.len() == 1 {
            return #{winner: leaders[0], spoils: spoils};
        }
        players = leaders;
    }
}

// From the highest threat down, gives each the lowest card that beats it, or else the lowest of all.
fn arrange(cards, threats) {
    cards.sort(|a, b| b.rank - a.rank);
    if threats.contains(UNKNOWN) {
        return cards;
    }
    let order = cards;
    for card in order {
        let place = threats.index_of(threats.reduce(|most, rank| max(most, rank), 0));
        let winners = cards.filter(|card| card.rank > threats[place]).len();
        order[place] = cards.remove(winners - 1);
        threats[place] = -1;
    }
    order
}

fn unknown(count) {
    let ranks = [];
    ranks.pad(count, UNKNOWN);
    ranks
}
