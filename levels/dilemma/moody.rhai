// In half of its matches it answers kindness with kindness, most of the time. In the others it
// takes no notice of the other player, and cooperates in three rounds out of five.

fn init(me) {
    this.is_listening = rand(0, 1) == 1;
}

fn turn(me) {
    let percent = 60;
    if this.is_listening && me.round > 1 {
        percent = if me.view.played[1 - me.seat][-1] == "cooperate" { 90 } else { 10 };
    }
    if rand(1, 100) <= percent { "cooperate" } else { "defect" }
}
