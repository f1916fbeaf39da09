// Plays a level of pack.json in WarriorJS, with the strategy of strategy.rhai, and prints the turns played.
// Usage: node warriorjs.mjs INSTALL_FOLDER LEVEL MATCHES [stubbed]
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";

const [folder, id, matches, stubbed] = process.argv.slice(2);
const require = createRequire(join(folder, "package.json"));
const { runLevel } = require("@warriorjs/core");
const abilities = require("@warriorjs/abilities");
const { Sludge } = require("@warriorjs/units");

const PLAYER = `class Player {
  playTurn(warrior) {
    for (const direction of ["forward", "right", "backward", "left"]) {
      const unit = warrior.feel(direction).getUnit();
      if (unit && unit.isEnemy()) return warrior.attack(direction);
    }
    if (warrior.health() < warrior.maxHealth()) warrior.rest();
    else warrior.walk(warrior.directionOfStairs());
  }
}`;

const pack = JSON.parse(readFileSync(new URL("pack.json", import.meta.url), "utf8"));
const { map, warrior } = pack.levels.find((level) => level.id === id).setup;
const rows = map.split("\n");
const find = (symbol) => rows.flatMap((row, y) => [...row].flatMap((at, x) => (at === symbol ? [{ x, y, facing: "east" }] : [])));
const senses = ["walk", "feel", "health", "maxHealth", "directionOfStairs"].map((name) => [name, abilities[name]()]);
const floor = {
  size: { width: rows[0].length, height: rows.length },
  stairs: find(">")[0],
  warrior: {
    name: "Warrior",
    character: "@",
    maxHealth: warrior.health,
    position: find("@")[0],
    abilities: {
      ...Object.fromEntries(senses),
      attack: abilities.attack({ power: warrior.damage }),
      rest: abilities.rest({ healthGain: warrior.healing / warrior.health }),
    },
  },
  units: find("s").map((position) => ({ ...Sludge, position })),
};

if (stubbed) require("@warriorjs/core/lib/Logger").unit = () => {};
let turns = 0;
for (let match = 0; match < Number(matches); match++) {
  const { passed, events } = runLevel({ floor }, PLAYER);
  if (!passed) throw new Error(`the warrior lost the ${id}`);
  turns += events.length;
}
console.log(turns);
