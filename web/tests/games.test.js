// The built-in packs whose rules are written in Rhai, the course in algorithms, and a teacher's own game.

import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";

import { folder, launch, PAGE, Playground, profile, rhaid, source } from "./browser.js";

const browser = await launch();
after(() => browser.close());

/** Clicks the first place on offer, on the board if there is one, and returns how many moves it made. */
async function playByHand(playground, most) {
  const { page } = playground;
  await playground.tab("Play by hand");
  const panel = page.locator('.hand-panel[aria-busy="false"]');
  await panel.waitFor();
  const isOnBoard = (await panel.locator(".game-board").count()) > 0;
  const offer = panel.locator(isOnBoard ? ".spot.offered" : ".choice:not(.back)");
  const banner = panel.locator(".banner");
  for (let moves = 0; moves < most; moves++) {
    await offer.or(banner).first().waitFor();
    if (await banner.isVisible()) return moves;
    await offer.first().click();
    await panel.locator(".moves li").nth(moves).waitFor();
  }
  return most;
}

/** Hands in, grades that file, and returns the marks as `Playground.marks` does. */
async function graded(playground, home, pack) {
  await playground.press("Hand in");
  await playground.page.getByLabel("Your id").fill("s001");
  const { name, buffer } = await playground.download(() => playground.page.keyboard.press("Enter"));
  mkdirSync(join(home, "in"));
  writeFileSync(join(home, "in", name), buffer);
  rhaid(home, "grade", "in", "--pack", pack, "--out", "marks");
  const [{ levels }] = JSON.parse(readFileSync(join(home, "marks/grades.json"), "utf8")).students;
  return Object.fromEntries(levels.map(({ id, cleared, star }) => [id, star ? "star" : cleared ? "cleared" : "open"]));
}

/** A page with one level of a built-in pack, since a pack's other levels may have rivals that think for minutes. */
async function openLevel(t, pack, level) {
  const home = folder(t);
  rhaid(home, "pack", "new", "copy", "--from", pack);
  const yaml = readFileSync(join(home, "copy/pack.yaml"), "utf8").replace(/^arena: .*\n/m, "");
  const [top, ...levels] = yaml.split(/^(?= {2}- id: )/m);
  writeFileSync(join(home, "copy/pack.yaml"), top + levels.find((text) => text.startsWith(`  - id: ${level}\n`)));
  rhaid(home, "web", "--pack", "copy", "--template", PAGE);
  return [await Playground.open(await profile(t, browser), join(home, "playground.html")), home];
}

for (const [pack, level, script, picture] of [
  ["tictactoe", "block", "02-block", ".style-lines .counter"],
  ["connect4", "four", "01-four", ".style-frame .counter"],
  ["othello", "wipeout", "01-wipeout", ".style-felt .counter"],
  ["pig", "worth", "01-twenty", ".die"],
  ["dilemma", "defend", "02-tit-for-tat", ".token"],
  ["kuhn", "value", "01-value", ".face svg"],
]) {
  test(`${pack} is watched, replayed from a file, and played by clicking`, async (t) => {
    const [playground, home] = await openLevel(t, pack, level);
    const { page } = playground;
    await playground.write(source(`levels/${pack}/steps/${script}.rhai`));
    await playground.sees(".verdict", "Cleared");
    await page.locator('.watch-panel [aria-busy="false"] .match-view').press("End");
    await page.locator(`.watch-panel ${picture}`).first().waitFor();
    await playground.sees(".watch-panel .banner", "Goal met");
    await playground.assertAlwaysAccessible(pack);

    const { name, buffer } = await playground.download(() => playground.menu("Files", /match's replay/));
    writeFileSync(join(home, name), buffer);
    assert.match(rhaid(home, "replay", name, "--verify"), /same|verif/i);
    await playground.drop(name, buffer);
    await playground.sees(".replay-bar", "Replay");

    assert.ok((await playByHand(playground, 3)) > 0);
    assert.equal(await page.locator(".typed .refused").textContent(), "");
    await playground.assertAccessible(`${pack}, by hand`);
  });
}

test("where the goal is a score, matches are listed by it, and the rivals on offer can play", async (t) => {
  const playground = await Playground.open(await profile(t, browser));
  const { page } = playground;
  await playground.pack("Kuhn poker");
  const scores = (await page.locator(".watch-panel .picker .dot").allTextContents()).map(Number);
  assert.ok(scores[0] < 0 && scores.at(-1) > 0, scores.join());
  assert.deepEqual(
    scores,
    scores.toSorted((a, b) => a - b),
  );

  await playground.tab("Versus");
  await playground.sees(".scoreboard", /You \d+random \d+/);
  assert.doesNotMatch(await page.getByLabel("Against").textContent(), /mcts|minimax/);

  await playground.tab("API");
  await playground.sees(".api li", /^Facing a bet/);
  await playground.pack("The prisoner's dilemma");
  await playground.tab("API");
  await playground.sees(".api tr", "cooperatedefect05");
});

test("a teacher's new game goes from `pack new` to a mark", async (t) => {
  const home = folder(t);
  rhaid(home, "pack", "new", "mine", "--game", "custom");
  rhaid(home, "web", "--pack", "mine", "--template", PAGE);
  const playground = await Playground.open(await profile(t, browser), join(home, "playground.html"));
  assert.ok((await playByHand(playground, 100)) < 100, "the match never ends");

  await playground.write(readFileSync(join(home, "mine/solution.rhai"), "utf8"));
  const seen = await playground.marks();
  assert.ok(!Object.values(seen).includes("open"));
  const marks = await graded(playground, home, "mine");
  assert.deepEqual(Object.fromEntries(Object.keys(seen).map((id) => [id, marks[id]])), seen);
});

test("the course in algorithms goes from its first exercise to a mark", async (t) => {
  const playground = await Playground.open(await profile(t, browser));
  await playground.pack("Algorithms");
  assert.deepEqual(new Set(Object.values(await playground.marks())), new Set(["open"]));
  await playground.sees(".own-rules", /Off in this level: reverse/);
  const backwards = (body) => source("levels/algorithms/starter.rhai").replace(/\/\/ Put the items.*/, body);
  await playground.write(backwards("result = list; result.reverse();"));
  await playground.sees(".test.failed", /reverse.*off/s);
  await playground.write(backwards("while list.len > 0 { result.push(list.pop()); }"));
  await playground.press("Next level");
  await playground.sees(".exercise", /tally/);

  await playground.write(source("levels/algorithms/solution.rhai"));
  await playground.sees(".verdict", "Every level is cleared!");
  await playground.level("sleepers");
  await playground.page.locator('[data-showing^="sleepers"]').waitFor();
  for (const icon of ["crate", "rubble", "sleeper"])
    await playground.page.locator(`.watch-panel .piece [data-icon="${icon}"]`).first().waitFor();
  const seen = await playground.marks();
  assert.deepEqual(await graded(playground, folder(t), "algorithms"), seen);
});
