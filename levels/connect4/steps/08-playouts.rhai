// pack: connect4

// Monte Carlo tree search: judge moves by random games, and play more of them after the moves that do well.
const CURIOSITY = 0.8;   // how strongly the search is drawn to moves that it has seldom tried
const RESERVE = 10_000;  // enough operations for one more playout

fn turn(me) {
    // The tree is one array, in which a node names its children by their places.
    let tree = #{ nodes: [node_for(me, ())] };
    while ops_left() > RESERVE {
        tree.explore(0);
    }
    let children = tree.nodes[0].children.map(|child| tree.nodes[child]);
    children.max_by(|child| child.visits).column
}

// `wins` counts for the seat that played `column` to get here, and a draw counts half.
fn node_for(position, column) {
    let untried = position.moves();
    untried.shuffle();
    #{ position: position, column: column, untried: untried, children: [], visits: 0, wins: 0.0 }
}

// Plays one game on from a node, and gives its result for the seat that moved into the node.
fn explore(at) {
    let position = this.nodes[at].position;
    let result = if position.outcome != "" || at > 0 && this.nodes[at].visits == 0 {
        playout(position)
    } else {
        1.0 - this.explore(this.next_child(at))
    };
    this.nodes[at].visits += 1;
    this.nodes[at].wins += result;
    result
}

// Each move once, and from then on the rule called UCB1: the best record, plus a bonus for the less tried.
fn next_child(at) {
    let column = this.nodes[at].untried.pop();
    let best = this.nodes.len;
    if column != () {
        let child = node_for(this.nodes[at].position.after(column), column);
        this.nodes.push(child);
        this.nodes[at].children.push(best);
        return best;
    }
    let log_visits = ln(this.nodes[at].visits.to_float());
    let highest = -1.0;
    for child in this.nodes[at].children {
        let visits = this.nodes[child].visits;
        let promise = this.nodes[child].wins / visits + CURIOSITY * sqrt(log_visits / visits);
        if promise > highest {
            highest = promise;
            best = child;
        }
    }
    best
}

// The result of a random game, for the seat that made the last move before it. Whoever moves last wins, or draws.
fn playout(position) {
    let result = 1.0;
    while position.outcome == "" {
        position = position.after(position.moves().pick());
        result = 1.0 - result;
    }
    if position.outcome == "draw" { 0.5 } else { result }
}
