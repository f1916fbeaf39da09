// The page's engine gives what the command line gives.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { after, test } from "node:test";

import { folder, launch, Playground, profile, reports, rhaid, ROOT, source, WALKER, zipped } from "./browser.js";

const browser = await launch();
after(() => browser.close());

const CORRIDOR = 'format: 1\nname: bare\ngame: dungeon\nlevels:\n  - {id: only, setup: {map: "@...>"}}\n';
const packFile = (name, text) => ({ name, buffer: Buffer.from(text) });
const scriptsIn = (path) => readdirSync(join(ROOT, path)).filter((name) => name.endsWith(".rhai"));

/** A script that a pack names, as `bot.rhai`, with the files that it imports. */
function scriptOf(pack, game, reference) {
  const path = reference.endsWith(".rhai") ? `levels/${pack}/${reference}` : `scripts/${game}/${reference}.rhai`;
  const texts = {};
  const add = (name, text) => {
    texts[name] = text;
    for (const [, imported] of text.matchAll(/^import "(.*)"/gm)) {
      const next = join(dirname(name), `${imported}.rhai`);
      add(next, source(join(dirname(path), next)));
    }
  };
  add("bot.rhai", source(path));
  return texts;
}

for (const pack of readdirSync(join(ROOT, "levels"))) {
  test(`the reports of ${pack} are the same, turn for turn`, async (t) => {
    const playground = await Playground.open(await profile(t, browser));
    const yaml = source(`levels/${pack}/pack.yaml`);
    const key = (name) => new RegExp(`^${name}: (.*)`, "m").exec(yaml)?.[1];
    const [starter, solution] = [key("starter") ?? "starter", key("solution")].map((name) =>
      scriptOf(pack, key("game"), name),
    );
    const compare = async (texts, options) => {
      const [inPage, native] = await reports(t, playground, pack, texts, options);
      assert.deepEqual(inPage, native);
      return native.scripts[0];
    };
    if (key("game").endsWith(".rhai")) {
      // These solutions search, and would take minutes over a whole pack.
      const levels = [/^ {2}- id: (.*)/m.exec(yaml)[1]];
      await compare(starter, { matches: 1, trace: true });
      assert.ok((await compare(solution, { matches: 1, levels, trace: true, profile: true })).profile.ops > 0);
    } else {
      await compare(starter);
      await compare(solution, { matches: 2, trace: true });
      assert.ok((await compare(solution)).cleared > 0);
    }
  });
}

test("the medals are the command line's verdicts", async (t) => {
  const playground = await Playground.open(await profile(t, browser));
  const text = source(`scripts/dungeon/steps/${scriptsIn("scripts/dungeon/steps")[6]}`);
  await playground.write(text);
  const { levels } = JSON.parse(rhaid(folder(t, { "bot.rhai": text }), "run", "bot.rhai", "--json")).scripts[0];
  const expected = levels.map(({ id, cleared, star }) => [id, star ? "star" : cleared ? "cleared" : "open"]);
  assert.deepEqual(await playground.marks(), Object.fromEntries(expected));
  assert.ok(new Set(expected.map(([, mark]) => mark)).size > 1);
});

test("the walkthrough gives the recorded results", async (t) => {
  const playground = await Playground.open(await profile(t, browser));
  const pack = packFile("walkthrough.yaml", source("tests/cases/walkthrough/pack.yaml"));
  const expected = JSON.parse(source("tests/cases/walkthrough/expected.json"));
  let compared = 0;
  for (const name of scriptsIn("tests/cases/walkthrough")) {
    const [inPage, native] = await reports(
      t,
      playground,
      pack,
      { [name]: source(`tests/cases/walkthrough/${name}`) },
      { trace: true },
    );
    assert.deepEqual(inPage, native);
    for (const {
      id,
      matches: [{ outcome, reason, rounds, turns }],
    } of inPage.scripts[0].levels) {
      const recorded = expected[id]?.[name.replace(".rhai", "")];
      if (recorded) assert.deepEqual({ outcome, reason, rounds, actions: turns.map((turn) => turn.action) }, recorded);
      compared += Number(Boolean(recorded));
    }
  }
  assert.equal(compared, Object.values(expected).flatMap(Object.keys).length);
});

test("every construct and native function costs the pinned number of operations", async (t) => {
  const playground = await Playground.open(await profile(t, browser));
  const golden = (name) => source(`tests/fixtures/golden/${name}`);
  const turn = "fn turn(me) { let before = ops_left(); this.measured(me); throw `${before - ops_left()}` }";
  const sections = golden("counts.txt")
    .split(/^\[(\w+)\]$/m)
    .slice(1);
  assert.ok(sections.length > 0);
  for (let at = 0; at < sections.length; at += 2) {
    const pack = { ...zipped(t, join(ROOT, `tests/fixtures/api/${sections[at]}.yaml`)), name: `${sections[at]}.zip` };
    for (const [, count, code] of sections[at + 1].matchAll(/^(\d+) \| (.*)$/gm)) {
      const text = `${golden("prelude.rhai")}\nfn measured(me) { ${code} }\n${turn}`;
      const files = [
        { name: "bot.rhai", text },
        { name: "util.rhai", text: golden("util.rhai") },
      ];
      const { levels } = (await playground.engine("report", pack, { files, levels: [], trace: false })).scripts[0];
      assert.equal(levels.flatMap((level) => level.matches).find((match) => match.error).error.message, count, code);
    }
  }
});

test("numbers too large for 32 bits give the same results", async (t) => {
  const playground = await Playground.open(await profile(t, browser));
  const names = scriptsIn("tests/cases/wide");
  assert.ok(names.length > 0);
  for (const name of names) {
    const texts = { [name]: source(`tests/cases/wide/${name}`) };
    assert.deepEqual(...(await reports(t, playground, packFile("bare.yaml", CORRIDOR), texts, { trace: true })), name);
  }
});

test("a downloaded replay is the command line's, and verifies there", async (t) => {
  const playground = await Playground.open(await profile(t, browser));
  await playground.write(WALKER);
  await playground.sees(".deciding", 'move("right")');
  const { name, buffer } = await playground.download(() => playground.menu("Files", /match's replay/));
  const home = folder(t, { [name]: buffer, "bot.rhai": WALKER });
  rhaid(home, "run", "bot.rhai", "--level", "corridor", "--replays", "native");
  assert.deepEqual(buffer, readFileSync(join(home, "native", readdirSync(join(home, "native"))[0])));
  assert.match(rhaid(home, "replay", name, "--verify"), /same|verif/i);
});

test("no runaway script stops the page, and each gets its verdict", async (t) => {
  const playground = await Playground.open(await profile(t, browser));
  const pack = packFile("bare.yaml", CORRIDOR);
  await playground.drop(pack.name, pack.buffer);
  await playground.sees(".brief h2", "only");
  for (const name of scriptsIn("tests/cases/buggy")) {
    const text = source(`tests/cases/buggy/${name}`);
    const report = await playground.engine("report", pack, { files: [{ name, text }], levels: [], trace: false });
    const [{ outcome, error }] = report.scripts[0].levels[0].matches;
    const allowed = /expect: (.*)/.exec(text)[1].split(" or ");
    assert.ok(allowed.includes(outcome === "error" ? error.kind : outcome), `${name}: ${outcome}, ${error?.message}`);

    await playground.write(text);
    await playground.sees(".verdict", outcome === "win" ? "Cleared" : /Not yet|Not judged|Can't run/);
    await playground.write(WALKER);
    await playground.sees(".verdict", "Cleared");
  }
});

test("endless recursion keeps its message and line, and a deep search plays", async (t) => {
  const playground = await Playground.open(await profile(t, browser));
  const match = async (text) => {
    const report = await playground.engine("report", "dungeon", {
      files: [{ name: "bot.rhai", text }],
      levels: ["corridor"],
      trace: false,
    });
    return report.scripts[0].levels[0].matches[0];
  };
  const search = (depth) =>
    `fn turn(me) { down(${depth}); move("right") }\nfn down(n) {\n  for i in 0..1 { if n != 0 { let best = max(1, 1 + down(n - 1)); return best; } }\n  0\n}`;
  const { error } = await match(search(-1));
  assert.deepEqual([error.kind, error.line], ["limit", 3]);
  assert.match(error.message, /^function calls went more than \d+ deep; look for a function that calls itself/);
  assert.equal((await match(search(60))).outcome, "win");
});

test("a call that only a clock can stop is for review, as are the levels after it", async (t) => {
  const playground = await Playground.open(await profile(t, browser));
  // Each comparison is one operation, allocates nothing and reads 32 MB.
  const slow = 'let a = "ab"; let b = "ab"; for i in 0..23 { a += a; b += b; } while a == b { }';
  await playground.write(WALKER);
  await playground.paste(`fn turn(me) { if me.round == 2 { ${slow} } move("right") }`);
  // Meanwhile the old verdict is not on show, and files don't wait.
  await playground.sees(".verdict", "Playing…");
  assert.equal((await playground.download(() => playground.menu("Files", "Download the script"))).name, "bot.rhai");
  await playground.settled();
  assert.deepEqual(new Set(Object.values(await playground.marks())), new Set(["review"]));
  await playground.sees(".verdict", "Not judged");
  await playground.write(WALKER);
  assert.equal((await playground.marks()).corridor, "star");
});
