// pack: dilemma
//
// `turn` is called once a round. Return "cooperate" or "defect".
// Your rival chooses at the same time. `me.view.played[1 - me.seat]`
// lists what it has chosen so far.

fn turn(me) {
    me.moves().pick()
}
