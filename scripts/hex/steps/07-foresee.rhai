// pack: hex

// Try every purchase with every march, and play the win that leaves the most units.
fn turn(me) {
    let wins = queue();
    for purchase in me.purchases() {
        let recruits = me.after(purchase).bank;
        for step in me.moves() {
            let orders = [purchase, deploy(step.from, recruits), step];
            let future = me.after(orders);
            if future.outcome == "win" {
                wins.push(-future.army.total, orders);
            }
        }
    }
    wins.pop() ?? hold()
}
