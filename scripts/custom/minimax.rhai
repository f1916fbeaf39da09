// Minimax with alpha-beta pruning, for any game whose rules are a script and that has no secrets.
//
// It looks one move ahead, then two, four, six and so on until its effort is spent. It knows nothing about
// a game but how it ends, so where no end is in sight it plays at random. It assumes the worst of the
// others: that they all play against it, and even know its move when they move at the same time. Where
// chance moves it takes the average, which is called expectimax.

const POSITIONS = 2500;   // the most that one turn looks at
const DEEPEST = 60;       // keeps the recursion well within the limit on nested calls
const QUICK_TURN = 200;   // operations kept back for each later round
const LEAST_SEARCH = 500; // with fewer operations than this, a search is not worth starting

fn init(me) {
    if !me.can("after") {
        throw "minimax has to look ahead, which this game or level does not allow; `random` plays any game";
    }
    // A win is worth 1, a draw 0 and a loss -1. A lone player goes by its score, which has no bound.
    this.bound = if me.seats == 1 { 1e30 } else { 1.0 };
}

fn turn(me) {
    let moves = me.moves();
    let allowed = allowance(me);
    if moves.len == 1 || allowed < LEAST_SEARCH {
        return moves.pick();
    }
    this.stop_at = ops_left() - allowed;
    this.positions = 0;
    this.spent = false;

    // Of equal moves the first is kept, so shuffling makes that a random one.
    moves.shuffle();
    let depth = 1;
    while depth <= DEEPEST {
        this.known = table();
        this.guessed = false;
        let best = -this.bound;
        let choice = moves[0];
        for move in moves {
            let worth = this.worth_of_move(me, move, depth, best, this.bound);
            if this.spent {
                return choice;
            }
            if worth >= this.bound {
                return move;
            }
            if worth > best {
                best = worth;
                choice = move;
            }
        }
        // If all is lost, the choice of the search before is still first, and holds out longest.
        if best <= -this.bound || !this.guessed {
            return choice;
        }
        // The next search would take several times as long as this one.
        if this.positions > POSITIONS / 3 || ops_left() - this.stop_at < allowed * 2 / 3 {
            return choice;
        }
        moves = [choice] + moves.filter(|move| move != choice);
        depth += min(depth, 2);
    }
    moves[0]
}

// The operations that this turn may spend: half of what it has, and less when the match runs short.
fn allowance(me) {
    let spare = match_ops_left() - QUICK_TURN * (me.max_rounds - me.round + 1);
    min(ops_left() / 2, spare / (10 + me.round / 2))
}

fn worth_of_move(me, move, depth, low, high) {
    if type_of(me.to_move) == "array" {
        this.worst_reply(me, move, [], depth, low, high)
    } else {
        this.worth(me.after(move), depth - 1, low, high)
    }
}

// What a position is worth to me, looking `depth` moves ahead. I can already have `low` some other way, and
// the others can hold me to `high`. So beyond those bounds the exact value does not matter, and the bound is given.
fn worth(position, depth, low, high) {
    this.positions += 1;
    if this.positions > POSITIONS || ops_left() < this.stop_at {
        this.spent = true;
    }
    let outcome = position.outcome;
    if outcome != "" {
        if position.seats == 1 {
            return position.scores[0].to_float();
        }
        return switch outcome { "win" => 1.0, "draw" => 0.0, _ => -1.0 };
    }
    if depth <= 0 || this.spent {
        this.guessed = true;
        return 0.0;
    }

    // The same question comes up again when the same moves are made in another order.
    let question = [position.key, depth, low, high];
    let answer = this.known[question];
    if answer != () {
        return answer;
    }
    let mover = position.to_move;
    if position.my_turn {
        let alone = mover == position.seat;
        for move in position.moves() {
            let worth = if alone {
                this.worth(position.after(move), depth - 1, low, high)
            } else {
                this.worst_reply(position, move, [], depth, low, high)
            };
            low = max(low, worth);
            if low >= high || this.spent {
                break;
            }
        }
        answer = low;
    } else if mover == "chance" {
        answer = this.average(position, depth);
    } else if type_of(mover) == "array" {
        answer = this.worst_reply(position, (), [], depth, low, high);
    } else {
        for move in position.moves() {
            high = min(high, this.worth(position.after(move), depth - 1, low, high));
            if low >= high || this.spent {
                break;
            }
        }
        answer = high;
    }
    this.known[question] = answer;
    answer
}

// Where several seats move at once: the least that `my_move` is worth, whatever the others do.
// `chosen` has the moves of the first few of those seats. Each seat uses up one step of `depth`.
fn worst_reply(position, my_move, chosen, depth, low, high) {
    let seat = position.to_move.get(chosen.len);
    if seat == () {
        return this.worth(position.after(chosen), depth, low, high);
    }
    for move in if seat == position.seat { [my_move] } else { position.moves(seat) } {
        high = min(high, this.worst_reply(position, my_move, chosen + [move], depth - 1, low, high));
        if low >= high || this.spent {
            break;
        }
    }
    high
}

// An average needs exact values, so each outcome is searched with the widest bounds.
fn average(position, depth) {
    let sum = 0.0;
    let weights = 0.0;
    for chance in position.chances() {
        sum += chance[1] * this.worth(position.after(chance[0]), depth - 1, -this.bound, this.bound);
        weights += chance[1];
        if this.spent {
            break;
        }
    }
    sum / weights
}
