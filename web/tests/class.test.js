// From a teacher's pack to a pupil's mark.

import assert from "node:assert/strict";
import { copyFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";

import { folder, host, launch, PAGE, Playground, profile, rhaid, WALKER } from "./browser.js";

const browser = await launch();
after(() => browser.close());

const MARKUP = "</script><img src=x onerror=alert(1)>";
const PACK = {
  "crypt/pack.yaml": `format: 1
name: crypt
title: "${MARKUP}"
game: dungeon
solution: solution.rhai
levels:
  - {id: east, title: "${MARKUP}", brief: "${MARKUP}", hints: ["${MARKUP}"], par: {mean_rounds: 2}, setup: {map: "@.>"}}
  - {id: west, setup: {map: ">.@"}}
  - {id: far, par: {mean_rounds: 2}, setup: {map: "@....>"}}
  - {id: secret, hidden: true, setup: {map: "@..>"}}
`,
  "crypt/solution.rhai": WALKER,
};

test("rhaid grade gives a handed-in file the verdicts that the pupil saw", async (t) => {
  const home = folder(t, PACK);
  rhaid(home, "web", "--pack", "crypt", "--pack", "duel", "--out", "class.html");
  mkdirSync(join(home, "in"));
  const playground = await Playground.open(await profile(t, browser), join(home, "class.html"));
  const { page } = playground;
  await playground.press(/^Pack:/);
  assert.deepEqual(await page.locator(".pack-card").allTextContents(), [MARKUP, "The Duel"]);
  await page.keyboard.press("Escape");
  await playground.press(/^Hint/);
  for (const part of [".brief h2", ".brief-text p", ".hints"]) await playground.sees(part, MARKUP);
  assert.equal(await page.locator("img").count(), 0);

  const seen = {};
  const handIn = async (id, begin) => {
    seen[id] = await playground.marks();
    await begin();
    await page.getByLabel("Your id").fill(id);
    const { name, buffer } = await playground.download(() => page.keyboard.press("Enter"));
    writeFileSync(join(home, "in", name), buffer);
  };
  await playground.write(`// student: someone else\n${WALKER}`);
  await handIn("s001", () => playground.press("Hand in"));
  assert.equal((await playground.download(() => playground.press("Hand in"))).name, "s001.rhai");

  await playground.press("Add a file");
  await page.keyboard.press("Enter");
  await playground.paste('fn way() { "left" }');
  await playground.press("bot.rhai");
  await playground.write('import "util" as util;\nfn turn(me) { move(util::way()) }');
  // A text that does not compile would earn nothing, so the page offers the one whose verdicts are on show.
  await page.keyboard.type(" let;");
  await playground.sees(".verdict", "Can't run yet");
  await playground.press("Hand in");
  await playground.download(() => playground.press("last version that ran"));
  await handIn("zoë.k@school.example", () => page.getByRole("button", { name: "That's not me" }).last().click());

  assert.deepEqual(readdirSync(join(home, "in")), ["s001.rhai", "zoë-k-school-example.zip"]);
  assert.deepEqual(seen.s001, { east: "star", west: "open", far: "cleared" });
  assert.deepEqual(seen["zoë.k@school.example"], { east: "open", west: "cleared", far: "open" });
  rhaid(home, "grade", "in", "--pack", "crypt", "--out", "marks");
  const { students } = JSON.parse(readFileSync(join(home, "marks/grades.json"), "utf8"));
  const marksOf = ({ levels }) =>
    levels
      .filter(({ id }) => id !== "secret")
      .map(({ id, cleared, star }) => [id, star ? "star" : cleared ? "cleared" : "open"]);
  assert.deepEqual(
    Object.fromEntries(students.map((student) => [student.id, Object.fromEntries(marksOf(student))])),
    seen,
  );
});

test("a broken file is never handed in as the script that it replaced", async (t) => {
  const playground = await Playground.open(await profile(t, browser));
  await playground.write(WALKER);
  await playground.drop("mine.rhai", "fn turn(me) { let }");
  await playground.sees(".verdict", "Can't run yet");
  await playground.drop("util.rhai", "fn twice(n) { 2 * n }");
  await playground.sees(".file-tabs", "util.rhai");
  await playground.press("Hand in");
  await playground.sees("dialog", "would clear no level");
  assert.deepEqual(await playground.page.locator(".dialog-actions button").allTextContents(), ["Hand it in anyway"]);
});

test("a pack comes from a dropped zip or from the address, and a bad one is explained", async (t) => {
  const home = folder(t, PACK);
  rhaid(home, "pack", "build", "crypt", "--student", "--out", "crypt.zip");
  copyFileSync(PAGE, join(home, "index.html"));
  const site = await host(t, home);
  const linked = await Playground.open(await profile(t, browser), `${site}/index.html?pack=crypt.zip`);
  assert.deepEqual(Object.keys(await linked.marks()), ["east", "west", "far"]);
  writeFileSync(join(home, "crypt/pack.yaml"), PACK["crypt/pack.yaml"].replace("id: far", "id: mended"));
  rhaid(home, "pack", "build", "crypt", "--student", "--out", "crypt.zip");
  await linked.reload();
  assert.deepEqual(Object.keys(await linked.marks()), ["east", "west", "mended"]);

  const playground = await Playground.open(await profile(t, browser), `${site}/index.html?pack=lost.zip`);
  await playground.sees(".notice", "answered 404");
  await playground.sees(".brief h2", "First steps");
  await playground.drop("pack.yaml", "format: 1\nname: x\ngame: chess\nlevels: []");
  await playground.sees(".notice", "pack.yaml:3");
  await playground.drop("photo.png", Buffer.from([0x89, 0x50, 0, 0]));
  await playground.sees(".notice", "photo.png is not a script, a pack or a replay");
  await playground.drop("crypt.zip", readFileSync(join(home, "crypt.zip")));
  await playground.sees(".brief h2", MARKUP);
  await playground.write(WALKER);
  await playground.reload();
  assert.equal((await playground.marks()).east, "star");
});

test("a dropped replay plays, and leaves the editor alone until asked", async (t) => {
  const text = `// Recorded elsewhere.\n${WALKER}`;
  const home = folder(t, { "ada.rhai": text });
  rhaid(home, "run", "ada.rhai", "--level", "stairs", "--replays", "out");
  const [name] = readdirSync(join(home, "out"));
  const playground = await Playground.open(await profile(t, browser));
  await playground.drop(name, readFileSync(join(home, "out", name)));
  await playground.sees(".replay-bar", '3: return move("right");');
  assert.notEqual(await playground.text(), text);
  await playground.press("Open its script");
  await playground.sees(".verdict", "Cleared");
  assert.equal(await playground.text(), text);
});
