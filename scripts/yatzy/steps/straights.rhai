// pack: yatzy
// For the straights: keeps one die of each face of the nearest one that is open.

const STRAIGHTS = #{ small_straight: [1, 2, 3, 4, 5], large_straight: [2, 3, 4, 5, 6] };

fn turn(me) {
    let dice = me.dice;
    let run = [];
    for box in me.open {
        if score_of(box, dice) > 0 {
            return score(box);
        }
        let held = (STRAIGHTS[box] ?? []).filter(|face| face in dice);
        if held.len() >= run.len() {
            run = held;
        }
    }
    if me.rolls_left > 0 { keep(run) } else { score(me.open[0]) }
}
