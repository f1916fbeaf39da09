// pack: duel
// A reactive habit: plays whatever would have beaten the enemy's last stance.

fn turn(me) {
    if me.round == 1 {
        return stance(STANCES.pick());
    }
    stance(counter(me.enemy.last_stance))
}
