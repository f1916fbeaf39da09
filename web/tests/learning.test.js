// What a learner does on the page.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { after, test } from "node:test";

import { host, launch, PAGE, PHONE, Playground, profile, ROOT, source, WALKER } from "./browser.js";

const browser = await launch();
after(() => browser.close());

const open = async (t, options) => Playground.open(await profile(t, browser, options));

for (const from of ["a disk", "a host"]) {
  test(`opened from ${from}, it is ready to play and asks for nothing more`, async (t) => {
    const context = await profile(t, browser);
    const requests = [];
    context.on("request", (request) => /^(blob|data):/.test(request.url()) || requests.push(request.url()));
    const playground = await Playground.open(
      context,
      from === "a disk" ? PAGE : `${await host(t, dirname(PAGE))}/playground.html`,
    );
    const { page } = playground;
    await playground.sees(".brief h2", "First steps");
    assert.equal(await playground.text(), source("scripts/dungeon/starter.rhai"));
    await page.locator('[data-showing="corridor 0"] .match-box svg').first().waitFor();
    assert.equal(await page.locator("dialog, .notice").count(), 0);

    await playground.write(WALKER);
    await playground.sees(".verdict", "Cleared, with a star!");
    await playground.sees(".changes", "Gained First steps");
    await playground.sees(".deciding", 'return move("right");');
    await page.locator(".verdict").getByRole("button", { name: "Next level" }).click();
    await playground.sees(".brief h2", "Look before you step");
    await playground.write("fn turn(me) { wait() }");
    await playground.sees(".changes", "Broke First steps");
    assert.equal(requests.length, 1, requests.join());
  });
}

test("hints come one at a time, and the API can be searched", async (t) => {
  const playground = await open(t);
  const { page } = playground;
  const hints = page.locator(".hints li");
  assert.equal(await hints.count(), 0);
  await playground.press(/^Hint/);
  await playground.press(/^Next hint/);
  assert.equal(await hints.count(), 2);
  await playground.reload();
  assert.equal(await hints.count(), 2);

  await playground.tab("API");
  await page.getByLabel("Search the API").fill("is_wall");
  assert.deepEqual(await page.locator(".api .doc:visible .signature").allTextContents(), ["tile.is_wall -> bool"]);
  // Only the tower switches this on.
  await page.getByLabel("Search the API").fill("detonate(");
  await playground.sees(".api .found", "0 names");
});

test("the chooser says what each pack teaches, and how far the user has come", async (t) => {
  const playground = await open(t);
  const { page } = playground;
  await playground.write(WALKER);
  const marks = Object.values(await playground.marks());
  await playground.pack("Pig");
  await playground.press(/^Pack:/);
  assert.deepEqual(await page.locator(".packs h3").allTextContents(), ["Dungeon", "More games", "Classic games"]);
  assert.equal(await page.locator(".pack-card").count(), readdirSync(join(ROOT, "levels")).length);
  await playground.sees(".pack-card:focus", /^Pig5 levelsRoll again/);
  await playground.sees(".pack-card", `The Dungeon✓ ${marks.filter((mark) => mark !== "open").length} of 14`);
  await playground.assertAlwaysAccessible("the chooser");
  await page.keyboard.press("Escape");
  await playground.pack("The Dungeon");
  assert.equal(await playground.text(), WALKER);
});

test("while the text does not compile, the last good match stays, even after a reload", async (t) => {
  const playground = await open(t);
  await playground.write(WALKER);
  await playground.write(`// A new line moves the others down.\n${WALKER}fn half(`);
  for (const step of [() => undefined, () => playground.reload()]) {
    await step();
    await playground.sees(".verdict", "Can't run yet");
    assert.equal((await playground.marks()).corridor, "star");
    await playground.page.locator('[data-showing="corridor 0"]').waitFor();
    await playground.page.locator(".cm-lint-marker-error").waitFor();
  }
});

test("a fault is shown on its line, in the file that has it", async (t) => {
  const playground = await open(t);
  const { page } = playground;
  await playground.press("Add a file");
  await page.keyboard.press("Enter");
  // The match goes on lighting lines of bot.rhai, which must not take the new tab away.
  await playground.sees(".details", "Round 20");
  await playground.sees(".file-tabs [aria-current]", "util.rhai");
  await playground.paste("// é😀\nfn share(n) {\n    10 / n\n}\n");
  await playground.press("bot.rhai");
  await playground.write('import "util" as util;\nfn turn(me) { util::share(0); wait() }');
  await playground.sees(".verdict", /zero/i);
  await playground.press("Show me");
  await playground.sees(".file-tabs [aria-current]", "util.rhai");
  await playground.sees(".cm-line:has(.cm-lintRange-error)", "10 / n");
});

test("the editor completes, explains, fixes, renames, finds and tidies", async (t) => {
  const playground = await open(t);
  const { page } = playground;
  const options = page.locator(".cm-completionLabel");
  await playground.paste("// 勇者😀\nfn turn(me) {\n");
  await page.keyboard.type('me.feel("');
  await options.first().waitFor();
  assert.deepEqual((await options.allTextContents()).sort(), ["down", "left", "right", "up"]);
  await playground.sees(".doc.call mark", "dir");
  await page.keyboard.type('up").is_w');
  await playground.sees(".cm-completionInfo", "tile.is_wall");

  await playground.write("fn turn(me) { move(right) }");
  await playground.sees(".verdict", "Not yet");
  await page.locator(".verdict .primary").click();
  await playground.sees(".verdict", "Cleared");
  assert.equal(await playground.text(), 'fn turn(me) { move("right") }');

  await playground.write('/// Goes east.\nfn east(){move("right")}\nfn turn(me){\neast()\n}');
  await page
    .locator(".cm-line")
    .nth(3)
    .hover({ position: { x: 20, y: 8 } });
  await playground.sees(".cm-tooltip-hover", "Goes east.");
  await page
    .locator(".cm-line")
    .nth(3)
    .click({ position: { x: 20, y: 8 } });
  await playground.menu("Tools", "Go to its definition");
  await page.waitForFunction(() => getSelection().toString() === "east");
  await playground.menu("Tools", "Find its uses");
  await playground.sees("dialog", "Used in 2 places");
  await page.keyboard.press("Escape");
  await playground.menu("Tools", "Go to a function");
  await playground.press(/^east/);
  await playground.menu("Tools", "Rename it");
  await page.getByLabel("New name").fill("onward");
  await page.keyboard.press("Enter");
  await playground.sees(".cm-line", "fn onward");
  await playground.menu("Tools", "Tidy the layout");
  await playground.sees(".cm-line", "fn turn(me) {");
  assert.equal(
    await playground.text(),
    '/// Goes east.\nfn onward() { move("right") }\nfn turn(me) {\n    onward()\n}\n',
  );
});

test("the console sees the turn on show, and a level's failures come first", async (t) => {
  const playground = await open(t);
  const { page } = playground;
  await playground.level("four-doors");
  await playground.write('fn twice(n) { 2 * n }\nfn turn(me) { print("<b>hello</b>"); move("right") }');
  await playground.sees(".details", "<b>hello</b>");
  const outcomes = await page
    .locator(".watch-panel .dot")
    .evaluateAll((dots) => dots.map((dot) => dot.dataset.outcome));
  assert.deepEqual([outcomes[0], outcomes.at(-1)], ["loss", "win"]);
  assert.deepEqual(outcomes, outcomes.toSorted());
  const won = page.locator(".watch-panel .dot input").last();
  await won.check();
  await page.locator(`[data-showing="four-doors ${await won.inputValue()}"]`).waitFor();

  await playground.tab("Console");
  await page.locator(".watch-panel").getByLabel("Rhai to try").fill('[twice(21), me.feel("right").is_exit]');
  await page.keyboard.press("Enter");
  await playground.sees(".answer", "[42, true]");
});

test("the coach judges a game of Yatzy", async (t) => {
  const playground = await open(t);
  await playground.pack("Yatzy");
  await playground.level("best-box");
  await playground.tab("Coach");
  await playground.sees(".coach", /This match gives away \d/);
  await playground.sees(".coach", /perfect play \d/);
  await playground.page.locator(".coach li button").first().click();
  await playground.sees(".coach-turn", /gives away .* Best is/);
});

test("a level can be won by hand, with keys or by typing, and moves can be undone", async (t) => {
  const playground = await open(t);
  const { page } = playground;
  const moves = page.locator(".moves li");
  await playground.tab("Play by hand");
  await page.locator('.hand-panel[aria-busy="false"]').waitFor();
  await page.keyboard.press("ArrowRight");
  await playground.sees(".moves", 'move("right")');
  await playground.press("Undo");
  await moves.waitFor({ state: "detached" });

  const type = async (code) => {
    await page.getByLabel("A move, in Rhai").fill(code);
    await page.keyboard.press("Enter");
  };
  await type('move("north")');
  await playground.sees(".typed .refused", "north");
  for (let move = 0; move < 6; move++) {
    await type('move("right")');
    await moves.nth(move).waitFor();
  }
  await playground.sees(".hand-panel", "Play again");
});

for (const [title, level] of [
  ["Hex", "arena"],
  ["The Duel", "arena"],
  ["Yatzy", "showdown"],
  ["War", "count"],
  ["The Tower", "warden"],
]) {
  test(`${title} can be played by touch`, async (t) => {
    const playground = await open(t, { viewport: PHONE, hasTouch: true, isMobile: true });
    const { page } = playground;
    await playground.pack(title);
    await playground.level(level);
    await playground.tab("Play by hand");
    const ready = page.locator('.hand-panel[aria-busy="false"]');
    // Some choices only toggle, so the taps go through them all.
    for (let taps = 0; (await ready.waitFor(), await page.locator(".moves li").count()) < 2; taps++) {
      assert.ok(taps < 40, "the taps make no move");
      const choices = page.locator(".hand-panel .match-box .choice:not(.back):enabled");
      await choices.first().waitFor();
      await choices.nth(taps % (await choices.count())).tap();
    }
    assert.equal(await page.locator(".typed .refused").textContent(), "");
  });
}

test("a script plays a built-in bot, and a classmate's file", async (t) => {
  const playground = await open(t);
  await playground.pack("The Duel");
  await playground.write(source("scripts/duel/oracle.rhai"));
  await playground.tab("Versus");
  await playground.page.getByLabel("Against").selectOption("stubborn");
  await playground.sees(".scoreboard", /stubborn \d+You win!/);

  const broken = { name: "<i>Ada.rhai", buffer: 'fn turn(me) { throw "oops" }' };
  await playground.choose(() => playground.press("A classmate's file"), broken);
  await playground.sees(".scoreboard", "You 20<i>Ada 0");
  assert.equal(await playground.text(), source("scripts/duel/oracle.rhai"));
});

test("none of the page's own styles reaches into a match", async (t) => {
  const playground = await open(t);
  await playground.write(WALKER);
  await playground.page.locator('.watch-panel [aria-busy="false"] .match-view').press("End");
  await playground.sees(".banner", "Star earned");
  const folder = "web/playground/styles";
  const styles = readdirSync(join(ROOT, folder)).map((name) => source(`${folder}/${name}`).replace(/^@import.*/gm, ""));
  const reaching = await playground.page.evaluate((styles) => {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(styles);
    const inside = [...document.querySelectorAll(".match-part *:not([hidden], .unseen)")];
    return [...sheet.cssRules]
      .map((rule) => rule.selectorText)
      .filter((selector) => selector && !selector.includes("awaited") && inside.some((it) => it.matches(selector)));
  }, styles.join("\n"));
  assert.deepEqual(reaching, []);
});

test("Tab goes all the way round, with no trap", async (t) => {
  const { page } = await open(t);
  const visited = new Set();
  await page.locator(".pack-button").focus();
  for (
    let presses = 0;
    presses === 0 || !(await page.evaluate(() => document.activeElement.matches(".pack-button")));
    presses++
  ) {
    assert.ok(presses < 80, "the focus never comes back");
    await page.keyboard.press("Tab");
    visited.add(
      await page.evaluate(
        () => document.activeElement.closest(".trail, .brief, .cm-editor, .match-box, .lower")?.classList[0],
      ),
    );
  }
  for (const part of ["trail", "brief", "cm-editor", "match-box", "lower"]) assert.ok(visited.has(part), part);
});

for (const [colorScheme, viewport] of [["light"], ["dark"], ["light", PHONE]]) {
  test(`axe finds nothing, in the ${colorScheme} theme${viewport ? " on a phone" : ""}`, async (t) => {
    const playground = await open(t, { colorScheme, ...(viewport && { viewport }) });
    const { page } = playground;
    const check = (state) => playground.assertAccessible(state);
    await playground.press(/^Hint/);
    await playground.write(WALKER);
    await playground.sees(".deciding", "move");
    await check("cleared");
    await playground.write("fn turn(me) { 1 / 0 }");
    await playground.sees(".deciding-fault", "1 / 0");
    await check("a fault");
    for (const name of ["Console", "Play by hand", "Versus", "API"]) {
      await playground.tab(name);
      await page.locator('[aria-busy="true"]').first().waitFor({ state: "detached" });
      await check(name);
    }
    await playground.menu("Files", "Earlier versions");
    await check("versions");
    await page.keyboard.press("Escape");
    await playground.press("Hand in");
    await page.locator("dialog").waitFor();
    await check("handing in");
    await page.keyboard.press("Escape");
    await playground.tab("Watch");
    for (const title of ["Hex", "The Duel", "Yatzy", "War"]) {
      await playground.pack(title);
      await page.locator("[data-showing]").waitFor();
      await check(title);
    }
  });
}
