// The tools for serious scripts.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { folder, launch, PHONE, Playground, profile, rhaid, source } from "./browser.js";

const browser = await launch();
after(() => browser.close());

const PACK = `format: 1
name: tight
game: dungeon
limits: {turn_ops: 2000}
levels:
  - {id: short, setup: {map: "@.>"}}
`;
const thinker = (steps) => `const STEPS = ${steps};
const WAY = "right";
fn think() {
    let sum = 0;
    for i in 0..STEPS { sum += i; }
    sum
}
fn turn(me) {
    let thought = think();
    move(WAY)
}
`;
const grouped = (number) => number.toLocaleString("en");

async function open(t, options) {
  const playground = await Playground.open(await profile(t, browser, options));
  await playground.drop("tight.yaml", PACK);
  await playground.sees(".brief h2", "short");
  return playground;
}

const bests = ({ page }) => page.evaluate(() => Object.keys(localStorage).filter((key) => key.includes("best/tight")));

test("the profile is the command's, and marks the editor's lines while it is on show", async (t) => {
  const playground = await open(t);
  const { page } = playground;
  await playground.write(thinker(100));
  await playground.sees(".details", / of 2,000 operations/);
  await playground.tab("Lab");
  const home = folder(t, { "bot.rhai": thinker(100), "tight.yaml": PACK });
  const [{ profile, levels }] = JSON.parse(
    rhaid(home, "run", "bot.rhai", "--pack", "tight.yaml", "--json", "--profile"),
  ).scripts;
  const [{ ops, peak_ops: peak }] = levels[0].matches;
  await playground.sees(".gauge", `Costliest turn${grouped(peak)} of 2,000`);
  await playground.sees(".gauge", `Costliest match${grouped(ops)} of 50,000,000`);
  await playground.sees(".lab tr", `think2${grouped(profile.functions[0].ops)}`);
  await playground.sees(".line-cost", `${Math.round((100 * profile.lines[0].ops) / ops)}%`);
  await playground.sees(".costly", "for i in");
  await playground.assertAlwaysAccessible("a profile");

  await playground.tab("Watch");
  await page.locator(".line-cost, .costly").first().waitFor({ state: "detached" });
});

test("a result with other limits is labelled, and never kept", async (t) => {
  const playground = await open(t, { viewport: PHONE });
  const { page } = playground;
  await playground.write(thinker(1000));
  await playground.sees(".verdict", "Not yet");
  await playground.press("See the cost");
  await page.getByText("Try other limits").click();
  await page.getByLabel("Operations a turn").fill("50000");
  await page.keyboard.press("Enter");
  await playground.sees(".verdict", "Cleared only as a trial");
  await playground.sees(".extras", "doesn't count: 50,000 operations a call");
  await playground.sees(".gauge", "of 50,000");
  assert.deepEqual(await playground.marks(), { short: "trial" });
  assert.deepEqual(await bests(playground), []);
  await playground.assertAlwaysAccessible("other limits");

  await page.locator(".extras").getByRole("button", { name: "Use the pack's limits" }).click();
  await playground.sees(".verdict", "Not yet");
  assert.equal(await page.locator(".changes, .extras p").count(), 0);
  await playground.write(thinker(10));
  assert.equal((await bests(playground)).length, 1);
});

test("a script's tests run after each change, and one that runs away costs only itself", async (t) => {
  const playground = await open(t);
  const tests = (sum) => `${thinker(4)}
fn test_forever() { loop {} }
fn test_think() { print("thinking"); assert_eq(think(), ${sum}); }
fn test_start(me) { assert(!me.feel("right").is_wall); }`;
  await playground.write(tests(7));
  await playground.sees(".extras", "1 of 3 tests passed");
  await playground.sees(".verdict", "Cleared");
  await playground.press("Show the tests");
  await playground.sees(".test.failed", /test_think.*6.*7.*Line 14.*thinking/s);
  await playground.assertAlwaysAccessible("tests");
  await playground.write(tests(6));
  await playground.sees(".test.passed", "test_think");
  await playground.write(thinker(4));
  await playground.sees(".lab", "is a test");
  assert.equal(await playground.page.locator(".extras p").count(), 0);
});

test("the console lists the turn's variables, and keeps its own", async (t) => {
  const playground = await open(t);
  await playground.write(thinker(4));
  await playground.sees(".deciding", "move(WAY)");
  await playground.tab("Console");
  await playground.sees(".variable", "thought = 6");
  const ask = async (code) => {
    await playground.page.locator(".watch-panel").getByLabel("Rhai to try").fill(code);
    await playground.page.keyboard.press("Enter");
  };
  await ask("let more = thought + 1;");
  await playground.sees(".variable", "more = 7");
  await ask("more * 6");
  await playground.sees(".answer", "42");
  await playground.assertAlwaysAccessible("the console");
});

test("the editor completes the names for searching and testing", async (t) => {
  const playground = await open(t);
  const { page } = playground;
  for (const [pack, before, typed, name] of [
    [null, "", "assert_e", "assert_eq"],
    [null, "", "tab", "table"],
    [null, "let cells = grid(3, 3, 0);", "cells.lo", "longest_run"],
    [null, "let all = [1, 2];", "all.max_", "max_by"],
    ["Hex", "", "me.pla", "playout"],
    ["Pig", "", "me.cha", "chances"],
  ]) {
    if (pack) await playground.pack(pack);
    await playground.paste(`fn turn(me) {\n${before}\n`);
    await page.keyboard.type(typed);
    await playground.sees(".cm-completionLabel", new RegExp(`^${name}$`));
    await page.keyboard.press("Escape");
  }
});

test("tuning plays every combination, and changes nothing until a row is chosen", async (t) => {
  const playground = await open(t, { viewport: PHONE });
  const { page } = playground;
  await playground.write(thinker(1000));
  await playground.tab("Lab");
  await playground.tab("Tune");
  await page.getByLabel("STEPS").fill("5, [1, 2");
  await page.keyboard.press("Enter");
  await playground.sees(".lab .refused", "STEPS can't be [1, 2");
  await page.getByLabel("STEPS").fill("5, max(1, 5000)");
  await page.getByLabel("WAY").fill('left, "right"');
  await page.keyboard.press("Enter");
  await playground.sees(".lab", "4 combinations in short. These results don't count.");
  const rows = await page.locator(".wide tbody tr").allTextContents();
  assert.deepEqual(
    rows.map((row) => (row.includes("clears") ? "clears" : row.includes("operations") ? "limit" : "loses")),
    ["loses", "clears", "limit", "limit"],
  );
  assert.deepEqual(await bests(playground), []);
  assert.equal(await playground.text(), thinker(1000));
  await playground.assertAlwaysAccessible("tuning");

  await playground.press('STEPS=5 WAY="right"');
  await playground.sees(".verdict", "Cleared");
  assert.equal(await playground.text(), thinker(5));
});

test("tuning rounds an exact half as the command does", async (t) => {
  const playground = await Playground.open(await profile(t, browser));
  // Two of the map's eight turnings take one round, and the rest four, which makes a mean of 3.25.
  await playground.drop(
    "tight.yaml",
    PACK.replace('setup: {map: "@.>"', 'max_rounds: 4, setup: {map: "@>", vary: true'),
  );
  await playground.sees(".brief h2", "short");
  await playground.write(thinker(1));
  await playground.tab("Lab");
  await playground.tab("Tune");
  await playground.page.getByLabel("STEPS").fill("2");
  await playground.page.keyboard.press("Enter");
  await playground.sees(".wide td:last-child", /^3\.2$/);
});

test("a comparison says what the command says, face to face and against a third script", async (t) => {
  const playground = await Playground.open(await profile(t, browser));
  const { page } = playground;
  const home = folder(t, { "bot.rhai": source("scripts/duel/oracle.rhai") });
  await playground.pack("The Duel");
  await playground.write(source("scripts/duel/oracle.rhai"));
  await playground.tab("Lab");
  await playground.tab("Compare");
  await page.getByLabel("Compare it with").selectOption({ label: "The starter" });
  for (const third of [[], ["--vs", "random"]]) {
    await page.getByLabel("Both play").selectOption({ label: third[1] ?? "each other" });
    await page.locator(".lab").getByRole("button", { name: "Compare" }).click();
    const printed = rhaid(home, "compare", "starter", "bot.rhai", "--pack", "duel", ...third);
    const [, relation, matches, figures] = /(is \w+ than|can't be told from).*\nIn (.*) of .* it (.*)/.exec(printed);
    await playground.sees(
      ".compared",
      new RegExp(`Your script ${relation} the starter.*In ${matches} of .* it ${figures}`),
    );
  }
  await playground.assertAlwaysAccessible("a comparison");
});
