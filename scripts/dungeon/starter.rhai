// pack: dungeon
//
// This file is your warrior's brain. Edit it and save: rhaid plays every level again.
// It is written in Rhai. Text after two slashes, like this, is a comment and does nothing.

// The game calls `turn` once every round, and the warrior does the one action that it returns:
//
//     move("right")      step "right", "down", "left" or "up"
//     attack("right")    hit whatever stands next to you that way
//     heal()             get some health back
//     pickup()           take the item that you stand on
//     wait()             do nothing
//
// `me` is what the warrior knows, such as `me.health` and `me.feel("right").is_wall`.
// To see any value in the log, write `print(me.health);`. For every name, run `rhaid api`.
fn turn(me) {
    // Waiting never finds the exit. Replace `wait()` with a step towards it.
    return wait();
}
