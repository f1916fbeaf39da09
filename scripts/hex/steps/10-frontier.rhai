// pack: hex

// Keep my swordsmen in the bank, from where one can set out from any hex that I hold.
const SETTLER = army(1, 0, 0);

fn turn(me) {
    let purchase = buy("swordsmen", min(me.stock.gold, me.stock.metal) / 10);
    let bank = me.after(purchase).bank;
    let step = expansion(me);
    if me.round == me.max_rounds || step == () || bank.total == 0 {
        // Only units on the board count.
        return [purchase, deploy(me.mine[0].id, bank)];
    }
    [purchase, deploy(step.from, SETTLER), march(step.from, step.to, SETTLER)]
}

// A march from any of my hexes onto a free resource, of the kind that I hold least of.
fn expansion(me) {
    let steps = queue();
    for step in me.moves() {
        let site = me.hex(step.to);
        if site.resource != "" && site.owner == "none" {
            steps.push(me.mine.filter(|hex| hex.resource == site.resource).len(), step);
        }
    }
    steps.pop()
}
