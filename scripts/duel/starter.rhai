// pack: duel
//
// `turn` is called once a round and returns your stance: heavy(), strike() or guard().
// Change this file to fight again. The API (`rhaid api duel`) lists all that `me` knows.

fn turn(me) {
    guard()
}
