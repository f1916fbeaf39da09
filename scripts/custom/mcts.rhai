// Monte Carlo tree search, for any game whose rules are a script and that has no secrets.
//
// It plays the game to its end again and again. Each playout begins in a tree of the moves tried so far,
// where every seat leans towards what has gone well for it, and is random once it leaves the tree. The
// tree then grows by one position. The move that has been tried most often is the one to play.
//
// Seats that move at once each choose by their own record, without seeing the others' choices.

const POSITIONS = 5000;   // the most that one turn looks at
const CURIOSITY = 0.8;    // how strongly a seat is drawn to moves that it has seldom tried
const QUICK_TURN = 200;   // operations kept back for each later round
const LEAST_SEARCH = 500; // with fewer operations than this, a search is not worth starting

fn init(me) {
    if !me.can("after") {
        throw "mcts has to look ahead, which this game or level does not allow; `random` plays any game";
    }
}

fn turn(me) {
    let moves = me.moves();
    let allowed = allowance(me);
    if moves.len == 1 || allowed < LEAST_SEARCH {
        return moves.pick();
    }
    this.stop_at = ops_left() - allowed;
    this.positions = 0;

    // A record is one seat's experience of one position. `tree` says where in `records` it is.
    this.tree = table();
    this.records = [];
    this.lowest = 1e30;
    this.highest = -1e30;
    let root = this.record_for(me, me.seat);
    while this.explore(me) {}

    let record = this.records[root];
    let best = 0;
    for (tries, index) in record.tries {
        if tries > record.tries[best] || tries == record.tries[best] && record.rewards[index] > record.rewards[best] {
            best = index;
        }
    }
    record.moves[best]
}

// The operations that this turn may spend: half of what it has, and less when the match runs short.
fn allowance(me) {
    let spare = match_ops_left() - QUICK_TURN * (me.max_rounds - me.round + 1);
    min(ops_left() / 2, spare / (10 + me.round / 2))
}

// Plays one game from this position and learns from it. Gives `false` if the effort ran out first.
fn explore(position) {
    let path = [];
    let size = this.records.len;
    while position.outcome == "" {
        this.positions += 1;
        // Learning from the path will cost something too.
        if this.positions > POSITIONS || ops_left() - 50 * path.len < this.stop_at {
            return false;
        }
        let mover = position.to_move;
        let choice = [];
        if mover == "chance" {
            choice = draw_lot(position.chances());
        } else if this.records.len > size {
            choice = if type_of(mover) == "array" {
                mover.map(|seat| position.moves(seat).pick())
            } else {
                position.moves().pick()
            };
        } else {
            let at_once = type_of(mover) == "array";
            for seat in if at_once { mover } else { [mover] } {
                let record = this.record_for(position, seat);
                let index = this.most_promising(record);
                path.push(#{ seat: seat, record: record, index: index });
                choice.push(this.records[record].moves[index]);
            }
            if !at_once {
                choice = choice[0];
            }
        }
        position = position.after(choice);
    }
    let rewards = this.rewards_of(position.scores);
    for step in path {
        this.records[step.record].total += 1;
        this.records[step.record].tries[step.index] += 1;
        this.records[step.record].rewards[step.index] += rewards[step.seat];
    }
    true
}

// Finds a seat's record of a position, or adds an empty one. The round is part of the key, so that
// a game that can return to a position does not go round in circles within the tree.
fn record_for(position, seat) {
    let key = [position.key, position.round, seat];
    let record = this.tree[key];
    if record == () {
        let moves = position.moves(seat);
        moves.shuffle();
        record = this.records.len;
        this.tree[key] = record;
        this.records.push(#{ moves: moves, tries: [], rewards: [], total: 0 });
    }
    record
}

// Each move once, and from then on the rule called UCB1: the best mean reward, plus a bonus for the less tried.
fn most_promising(record) {
    let tried = this.records[record].tries.len;
    if tried < this.records[record].moves.len {
        this.records[record].tries.push(0);
        this.records[record].rewards.push(0.0);
        return tried;
    }
    let rewards = this.records[record].rewards;
    // The bonus grows with the spread of the rewards, so that it suits scores of any size.
    let bonus = CURIOSITY * max(this.highest - this.lowest, 1.0) * sqrt(ln(this.records[record].total.to_float()));
    let best = 0;
    let highest = -1e30;
    for (count, index) in this.records[record].tries {
        let promise = rewards[index] / count + bonus / sqrt(count.to_float());
        if promise > highest {
            highest = promise;
            best = index;
        }
    }
    best
}

// Each seat gets 1 for a win, a half for a draw and 0 for a loss. A lone player gets its score.
fn rewards_of(scores) {
    if scores.len == 1 {
        let score = scores[0].to_float();
        this.lowest = min(this.lowest, score);
        this.highest = max(this.highest, score);
        return [score];
    }
    let top = scores.max();
    let prize = if scores.count(top) == 1 { 1.0 } else { 0.5 };
    scores.map(|score| if score == top { prize } else { 0.0 })
}

// One of chance's outcomes, as likely as its weight says.
fn draw_lot(chances) {
    let total = 0;
    for chance in chances {
        total += chance[1];
    }
    let lot = rand(1, total);
    for chance in chances {
        lot -= chance[1];
        if lot <= 0 {
            return chance[0];
        }
    }
}
