// pack: dungeon
//
// This file is your warrior's brain, written in Rhai. When you change
// it, rhaid plays every level again. Text after // is only a comment.

// The game calls `turn` every round, and does the action it returns:
//
//     move("right")      step "right", "down", "left" or "up"
//     attack("right")    hit whatever stands next to you that way
//     heal()             get some health back
//     pickup()           take the item that you stand on
//     wait()             do nothing
//
// `me` is what the warrior knows, such as `me.health`. To see that,
// write `print(me.health);`. The API (`rhaid api`) has every name.
fn turn(me) {
    // Waiting never finds the exit. Replace `wait()` with a step.
    return wait();
}
