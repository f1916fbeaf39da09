#!/usr/bin/env node
// Measures the built playground in Chromium beside the `rhaid` command, and prints a Markdown table.
// Usage: web/build && cargo build --release && RHAID=target/release/rhaid [ROUNDS=7] tests/bench/playground.mjs
import { statSync } from "node:fs";
import { pathToFileURL } from "node:url";

import {
  CHROMEBOOK,
  launch,
  PAGE,
  Playground,
  rhaid,
  ROOT,
  source,
} from "../../web/tests/browser.js";

const ROUNDS = Number(process.env.ROUNDS ?? 7);
const WORKLOADS = [
  { pack: "hex", script: "hex/minimax", level: "arena", matches: 4 },
  { pack: "wilds", script: "dungeon/astar", matches: 4 },
  { pack: "duel", script: "duel/oracle", level: "arena", matches: 500 },
  { pack: "yatzy", script: "yatzy/planner", level: "showdown", matches: 60 },
];
const RUNAWAYS = [
  "loop",
  "recursion",
  "double_array",
  "print_flood",
  "nest_forever",
];

const rounded = (ms) => `${Math.round(ms).toLocaleString("en")} ms`;
const spread = (times) =>
  `${rounded(times.toSorted((a, b) => a - b)[times.length >> 1])}, and at most ${rounded(Math.max(...times))}`;
const row = (what, figure) => console.log(`| ${what} | ${figure} |`);

async function repeated(measure) {
  const figures = [];
  for (let round = 0; round < ROUNDS; round++)
    figures.push(await measure(round));
  return figures;
}

/** Notes in the page when each verdict appears, and how long each key waits to be drawn. */
function instrument() {
  const {
    document,
    MutationObserver,
    addEventListener,
    requestAnimationFrame,
  } = globalThis;
  const seen = (globalThis.seen = { verdicts: {}, waits: [], lastKey: 0 });
  new MutationObserver(() => {
    const state = document.querySelector(".verdict")?.dataset.state;
    if (state) seen.verdicts[state] ??= performance.now();
  }).observe(document, {
    subtree: true,
    childList: true,
    attributeFilter: ["data-state"],
  });
  const onKey = ({ timeStamp }) => {
    seen.lastKey = timeStamp;
    requestAnimationFrame(() =>
      setTimeout(() => seen.waits.push(performance.now() - timeStamp)),
    );
  };
  addEventListener("keydown", onKey, true);
}

/** A new browser each time, so that nothing is compiled or cached yet. */
async function inNewBrowser(measure) {
  const browser = await launch();
  const context = await browser.newContext({ viewport: CHROMEBOOK });
  await context.addInitScript(instrument);
  const figure = await measure(
    await Playground.open(context, pathToFileURL(PAGE).href),
  );
  await browser.close();
  return figure;
}

/** From the last key of an edit that turns the starter's loss into a win. */
async function timeEdit(playground) {
  const { page } = playground;
  await playground.write(
    source("scripts/dungeon/steps/14-keep.rhai").replace(
      "fn turn(me) {",
      "fn turn(me) { return wait(); // ",
    ),
  );
  await page.keyboard.press("Control+f");
  await page.keyboard.type("return wait(); // ");
  await page.keyboard.press("Enter");
  await page.keyboard.press("Escape");
  await page.evaluate(() => (globalThis.seen.verdicts = {}));
  await page.keyboard.press("Backspace");
  await page.waitForFunction(() => globalThis.seen.verdicts.star);
  return page.evaluate(
    () => globalThis.seen.verdicts.star - globalThis.seen.lastKey,
  );
}

/** Types a comment in bursts, with pauses that start the script each time. */
async function typeBeside(playground, text) {
  const { page } = playground;
  await playground.paste(`${text}\n// `);
  await page.evaluate(() => (globalThis.seen.waits = []));
  for (const word of "every key is drawn while the levels play".split(" ")) {
    await page.keyboard.type(`${word} `, { delay: 60 });
    await page.waitForTimeout(260);
  }
  return page.evaluate(() => globalThis.seen.waits);
}

async function slowdown(playground, { pack, script, level, matches }) {
  const path = `scripts/${script}.rhai`;
  const task = {
    files: [{ name: "bot.rhai", text: source(path) }],
    levels: level ? [level] : [],
    matches,
    trace: false,
  };
  const flags = [
    "--pack",
    pack,
    ...(level ? ["--level", level] : []),
    "--matches",
    String(matches),
    "--jobs",
    "1",
    "--json",
  ];
  const time = async (work) => {
    const started = performance.now();
    await work();
    return performance.now() - started;
  };
  const pairs = await repeated(async () => [
    await time(() => playground.engine("report", pack, task)),
    await time(() => rhaid(ROOT, "run", path, ...flags)),
  ]);
  const [inPage, native] = [0, 1].map((side) =>
    Math.min(...pairs.map((pair) => pair[side])),
  );
  return `${(inPage / native).toFixed(2)} times (${rounded(inPage)}; the first run took ${rounded(pairs[0][0])})`;
}

/** The engine plays a match by hand from its start for each move, so the last one is the slowest. */
async function timeLastMove(playground) {
  const player = { name: "You", files: [{ name: "you", text: "" }] };
  const started = performance.now();
  await playground.engine("by_hand", "dilemma", {
    contest: { pack: "dilemma", level: "arena", player },
    seed: 0,
    typed: Array(199).fill('"cooperate"'),
    picks: [],
    known_frames: 198,
  });
  return performance.now() - started;
}

console.log("| Measure | Figure |\n|---|---|");
row("The file", `${(statSync(PAGE).size / 1e6).toFixed(2)} MB`);
const visits = await repeated(() =>
  inNewBrowser(async (playground) => [
    await playground.page.evaluate(() => globalThis.seen.verdicts.failed),
    await timeEdit(playground),
  ]),
);
row(
  "From opening it to the first verdict",
  spread(visits.map(([first]) => first)),
);
row(
  "From the last key to the level's verdict",
  spread(visits.map(([, edit]) => edit)),
);
await inNewBrowser(async (playground) => {
  const waits = [];
  for (const name of RUNAWAYS)
    waits.push(
      ...(await typeBeside(
        playground,
        source(`tests/cases/buggy/${name}.rhai`),
      )),
    );
  row(
    `From a key to its drawing, beside runaway scripts (${waits.length} keys)`,
    spread(waits),
  );
});
await inNewBrowser(async (playground) => {
  await playground.tab("API");
  for (const workload of WORKLOADS)
    row(
      `\`${workload.script}\` against the command`,
      await slowdown(playground, workload),
    );
});
await inNewBrowser(async (playground) => {
  await playground.tab("API");
  row(
    "A move by hand in round 200 of `dilemma`",
    spread(await repeated(() => timeLastMove(playground))),
  );
});
