// Packs that bring their own game, or their own rules for a level.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";

import {
  folder,
  launch,
  outputs,
  PAGE,
  PHONE,
  Playground,
  profile,
  reports,
  rhaid,
  source,
  WALKER,
  zipped,
} from "./browser.js";

const browser = await launch();
after(() => browser.close());

const NIM = `//! Take <b>one</b> to three sticks.
//!
//!     | | | |
fn start(setup, seats) { #{sticks: 10, next: 0, trap: setup.trap} }
fn to_move(state) { state.next }
/// Never more than are left.
fn moves(state, seat) { [1, 2, 3].filter(|take| take <= state.sticks) }
fn after(state, take) {
    if take == 3 { spring(state.trap); }
    #{sticks: state.sticks - take, next: 1 - state.next, trap: state.trap}
}
fn result(state) { if state.sticks == 0 { if state.next == 0 { [0, 1] } else { [1, 0] } } }
fn draw(view, seat) {
    if view.trap == "drawing" && view.sticks < 10 { deeper(0); }
    #{tokens: [1, 2, 3], moves: [1, 2, 3], title: \`\${view.sticks} left\`}
}
fn deeper(n) { deeper(n + 1) + 1 }
fn spring(trap) {
    switch trap {
        "throws" => throw "no way",
        "loops" => loop {},
        "recurses" => deeper(0),
        "hoards" => { let text = "x"; loop { text += text; } }
        "allocates" => { let text = ""; text.pad(40_000, "x"); text.replace("x", text); }
        "nests" => run_away(),
    }
}
${source("tests/cases/buggy/cycle_to_json.rhai").replace("fn turn(me) {", "fn run_away() { let me = #{};").replaceAll("this.", "me.")}
`;

function nim(t, traps) {
  const levels = traps.map((trap) => `  - {id: ${trap}, setup: {trap: ${trap}}, opponents: [timid.rhai]}\n`);
  return folder(t, {
    "pack.yaml": `format: 1\nname: nim\ntitle: Nim\ngame: rules.rhai\nlevels:\n${levels.join("")}`,
    "rules.rhai": NIM,
    "timid.rhai": "fn turn(me) { 1 }",
  });
}

test("a built-in game of Rhai can be chosen, read, played by clicking, asked about and played against", async (t) => {
  const playground = await Playground.open(await profile(t, browser));
  const { page } = playground;
  await playground.pack("Noughts and crosses");
  await playground.write(source("levels/tictactoe/steps/01-win.rhai"));
  await playground.sees(".verdict", "Cleared");
  await playground.sees(".deciding", "return");

  await playground.tab("Console");
  await page.locator(".watch-panel").getByLabel("Rhai to try").fill("me.view.board.width");
  await page.keyboard.press("Enter");
  await playground.sees(".answer", /^3$/);

  await playground.tab("API");
  await playground.sees(".api-section:first-child pre", "3 4 5");
  await playground.assertAlwaysAccessible("the rules");

  await playground.level("block");
  await playground.tab("Play by hand");
  await page.locator('.hand-panel[aria-busy="false"]').waitFor();
  await page.locator('.hand-panel [data-spot="0:4"]').click();
  await playground.sees(".moves", "4");

  await playground.tab("Versus");
  await page.getByLabel("Against").selectOption("keen");
  await playground.sees(".scoreboard", /You \d+keen \d+/);
});

test("a fault of the rules is shown as the pack's, at its line, and only in its own level", async (t) => {
  const home = nim(t, ["throws", "sound", "drawing"]);
  rhaid(home, "web", "--pack", ".", "--template", PAGE, "--out", "nim.html");
  const playground = await Playground.open(await profile(t, browser, { viewport: PHONE }), join(home, "nim.html"));
  const { page } = playground;
  await playground.write("fn turn(me) { if me.round == 1 { 3 } else { 1 } }");
  assert.deepEqual(await playground.marks(), { throws: "broken", sound: "open", drawing: "open" });
  await playground.sees(".verdict", "The fault is the pack's");
  await playground.sees(".watch-panel .quote", /rules\.rhai, line 20"throws" => throw "no way",/);
  assert.equal(await page.locator(".cm-lintRange-error, .deciding-fault").count(), 0);
  await playground.assertAlwaysAccessible("a fault of the rules");

  await playground.tab("Play by hand");
  await page.getByLabel("A move, in Rhai").fill("3");
  await page.keyboard.press("Enter");
  await playground.sees(".hand-panel .pack-fault", "no way");

  await playground.tab("API");
  await playground.sees(".api .doc", "Take <b>one</b> to three sticks.");
  await page.getByLabel("Search the API").fill("never more");
  await playground.sees(".api .signature", "fn moves(state, seat)");

  await playground.tab("Watch");
  await playground.level("drawing");
  await playground.sees(".watch-panel .pack-fault", "fn deeper(n)");
});

test("rules that run away give review, in the match and in a look ahead, as they do natively", async (t) => {
  const playground = await Playground.open(await profile(t, browser));
  const pack = zipped(t, nim(t, ["loops", "recurses", "hoards", "allocates", "nests", "sound"]));
  for (const text of ["fn turn(me) { min(3, me.view.sticks) }", "fn turn(me) { try { me.after(3); } catch {} 1 }"]) {
    const [inPage, native] = (await reports(t, playground, pack, { "bot.rhai": text })).map((report) =>
      report.scripts[0].levels.map(({ matches: [{ outcome, error }] }) => [outcome, error?.kind, error?.file]),
    );
    assert.deepEqual(inPage, native);
    assert.deepEqual(
      inPage.map(([outcome, kind]) => outcome === "review" && kind === "rules"),
      [true, true, true, true, true, false],
    );
  }
});

test("a script that runs away while it looks ahead is itself to blame", async (t) => {
  const playground = await Playground.open(await profile(t, browser));
  const pack = zipped(t, nim(t, ["sound"]));
  for (const text of [
    "fn down(me) { me.after(1).moves(); down(me) + 1 }\nfn turn(me) { down(me) }",
    'fn turn(me) { let kept = []; loop { let text = ""; text.pad(1_000_000, "x"); kept.push([text, me.after(1)]); } }',
  ]) {
    const report = await playground.engine("report", pack, {
      files: [{ name: "bot.rhai", text }],
      levels: [],
      trace: false,
    });
    const [{ outcome, error }] = report.scripts[0].levels[0].matches;
    assert.deepEqual([outcome, error.kind, error.file, error.line], ["error", "limit", "bot.rhai", 1], error.message);
  }
});

/** The word is spelt backwards in the source, since a player may read that. */
const PASSWORD = {
  "pack.yaml": `format: 1
name: password
game: rules.rhai
levels:
  - {id: told, setup: {slips: false}, opponents: [teller.rhai]}
  - {id: thrown, setup: {slips: false}, opponents: [thrower.rhai]}
  - {id: slipped, setup: {slips: true}, opponents: [teller.rhai]}
`,
  "rules.rhai": `fn start(setup, seats) {
    let word = "";
    for letter in "hsifdrows" { word = letter + word; }
    #{word: word, made: 0, slips: setup.slips}
}
fn to_move(state) { state.made % 2 }
fn moves(state, seat) { if seat == 1 { [state.word] } else { [1, 2] } }
fn after(state, move) {
    if state.slips && state.made == 2 { throw state.word; }
    state.made += 1;
    state
}
fn result(state) { if state.made == 4 { [1, 0] } }
fn view(state, seat) { #{made: state.made, word: if seat == 1 { state.word }} }
`,
  "teller.rhai": "fn turn(me) { print(me.view.word); me.view.word }",
  "thrower.rhai": "fn turn(me) { throw me.view.word }",
};

test("nothing that the page is told holds another seat's secret", async (t) => {
  const playground = await Playground.open(await profile(t, browser));
  const home = folder(t, PASSWORD);
  assert.match(outputs(home, "pack", "check", ".").stderr, /swordfish/);
  const pack = zipped(t, home);
  const text = "fn turn(me) { print(me); 1 }\nfn test_me(me) { assert_eq(me.view, 0); }";
  const player = { name: "bot", files: [{ name: "bot.rhai", text }] };
  const line = (code) => ({ line: { call: 1, earlier: [], code } });
  const tasks = [
    ["play"],
    ["record"],
    ["profile"],
    ["test"],
    ["evaluate", line("[me, me.view, me.key, me.moves()]")],
    ["evaluate", line("me.after(1)")],
    ["by_hand", { typed: ["1"], picks: [], known_frames: 0 }],
    ["by_hand", { typed: ["1", "2"], picks: [], known_frames: 0 }],
    ["compare", { old: { name: "thrower" } }],
  ];
  for (const level of ["told", "thrown", "slipped"]) {
    for (const [kind, input] of tasks) {
      const task = { contest: { pack: pack.name, level, player }, seed: 0, ...input };
      const told = await playground.engine(kind, pack, task).then(JSON.stringify, ({ message }) => {
        // A comparison is refused where the rules slip. No other error will do.
        assert.match(message, /tell the pack's author/, `${kind} in ${level}`);
        return message;
      });
      assert.doesNotMatch(told, /swordfish/, `${kind} in ${level}`);
    }
  }
});

const LESSONS = {
  "pack.yaml": `format: 1
name: lessons
title: Lessons
game: dungeon
levels:
  - {id: double, tests: double.rhai}
  - {id: blind, without: [look], par: {tokens: 5}, setup: {map: "@.>"}}
  - {id: slow, judge: slow.rhai, setup: {map: "@.>"}}
  - {id: broken, tests: broken.rhai}
`,
  "double.rhai": `fn test_zero() { assert_eq(bot::double(0), 0); }
fn test_two() { assert_eq(bot::double(2), 4); }
fn test_minus() { assert_eq(bot::double(-1), -2); }
`,
  "slow.rhai": '//! Take your time.\nfn judge(played) { if played.rounds < 3 { "you hurried" } }\n',
  "broken.rhai": "fn test_nothing() { assert_eq(1 1); }\n",
};

test("a level's own rules give the command line's results", async (t) => {
  const playground = await Playground.open(await profile(t, browser));
  const pack = zipped(t, folder(t, LESSONS));
  const seen = [];
  for (const text of [
    `fn double(n) { 2 * n }\n${WALKER}`,
    'fn double(n) { while n < 0 {} 3 * n }\nfn turn(me) { me.look("up"); if me.round < 3 { wait() } else { move("right") } }',
  ]) {
    const [inPage, native] = await reports(t, playground, pack, { "bot.rhai": text }, { trace: true, profile: true });
    assert.deepEqual(inPage, native);
    seen.push(native.scripts[0].levels.map(({ matches: [{ outcome }] }) => outcome));
  }
  assert.deepEqual(seen, [
    ["win", "win", "loss", "review"],
    ["loss", "error", "win", "review"],
  ]);
});

test("a level's own rules are in its brief, and an exercise shows its tests", async (t) => {
  const playground = await Playground.open(await profile(t, browser));
  const { page } = playground;
  const pack = zipped(t, folder(t, LESSONS));
  await playground.drop(pack.name, pack.buffer);
  await playground.sees(".own-rules", "3 tests of your double");
  await playground.write('fn double(n) {\n    if n < 0 { throw "below zero" }\n    print("<i>"); n * 3\n}');
  await playground.sees(".exercise h3", "Passed 1 of 3 tests");
  await playground.sees(".test.failed", /test_two.*6.*double\.rhai, line 2.*<i>/s);
  await playground.sees(".test.failed", /test_minus.*Below zero/is);
  await playground.sees(".cm-lintRange-error", "throw");
  assert.equal(await page.getByRole("tab", { name: "Play by hand" }).count(), 0);
  await playground.assertAlwaysAccessible("an exercise");

  await playground.write(`fn double(n) { 2 * n }\n${WALKER}`);
  assert.deepEqual(await playground.marks(), { double: "cleared", blind: "cleared", slow: "open", broken: "broken" });
  await playground.level("broken");
  await playground.sees(".exercise .pack-fault", "broken.rhai, line 1");
  await playground.level("blind");
  await playground.sees(".own-rules", "Off in this level: look");
  await playground.sees(".goals", "5 tokens");
  await playground.sees(".star-hint", "A hint for the star");
  await playground.level("slow");
  await playground.sees(".own-rules", "Take your time.");
  await playground.sees(".verdict", "ou hurried");
  await page.locator('[data-showing="slow 0"]').waitFor();
});
