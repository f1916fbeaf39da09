// Models the rival by how often it cooperates after each of this player's two moves, and then
// keeps to the move that pays best against that model.

const TRIAL = ["defect", "cooperate", "cooperate", "defect", "cooperate"];

fn init(me) {
    this.tried = #{ cooperate: 0, defect: 0 };
    this.repaid = #{ cooperate: 0, defect: 0 };
}

/// The share of rounds after `choice` in which the rival cooperated.
fn kindness(choice) {
    this.repaid[choice].to_float() / this.tried[choice]
}

fn turn(me) {
    let played = me.view.played;
    if me.round > 2 {
        // The rival's last move was its answer to the move before that.
        let cause = played[me.seat][-2];
        this.tried[cause] += 1;
        if played[1 - me.seat][-1] == "cooperate" {
            this.repaid[cause] += 1;
        }
    }
    // A rival that has never cooperated after two kind moves gets no more of them.
    if me.round > 4 && !("cooperate" in played[1 - me.seat]) {
        return "defect";
    }
    if me.round <= 2 * TRIAL.len {
        return TRIAL[(me.round - 1) % TRIAL.len];
    }
    let by_cooperating = 3.0 * this.kindness("cooperate");
    let by_defecting = 1.0 + 4.0 * this.kindness("defect");
    if by_cooperating > by_defecting { "cooperate" } else { "defect" }
}
