// Walks a game's tree through `me.after`, and throws how many nodes it has at each depth from 1 to DEPTH.
// With DISTINCT it counts positions, and otherwise sequences of moves. The walk may need more operations
// than one turn has, so it keeps its place in `this` and goes on in the next turn.
const DEPTH = 4;
const DISTINCT = false;
const RESERVE = 100_000;

fn init(me) {
    this.waiting = [me];
    this.seen = set();
    this.counts = [];
    this.counts.pad(DEPTH, 0);
}

fn turn(me) {
    while !this.waiting.is_empty {
        if ops_left() < RESERVE {
            return me.moves()[0];
        }
        let position = this.waiting.pop();
        let depth = position.round;
        if depth == DEPTH && !DISTINCT {
            this.counts[depth - 1] += position.moves().len;
            continue;
        }
        for move in position.moves() {
            let next = position.after(move);
            if DISTINCT {
                let key = next.key;
                if key in this.seen {
                    continue;
                }
                this.seen.add(key);
            }
            this.counts[depth - 1] += 1;
            if depth < DEPTH {
                this.waiting.push(next);
            }
        }
    }
    throw `${this.counts}`;
}
