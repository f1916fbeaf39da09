// pack: hex

// Try every purchase with every march, and play the pair that `after` says wins.
fn turn(me) {
    for purchase in me.purchases() {
        let recruits = me.after(purchase).bank;
        for step in me.moves() {
            let orders = [purchase, deploy(step.from, recruits), step];
            if me.after(orders).outcome == "win" {
                return orders;
            }
        }
    }
    hold()
}
