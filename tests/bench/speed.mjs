#!/usr/bin/env node
// Measures rhaid beside WarriorJS 0.14 and a bare Rhai engine, and prints Markdown tables.
// Every side is a whole process with one job. The sides take turns, and each keeps its best of five.
// Usage: [RHAID=target/release/rhaid] [ROUNDS=5] tests/bench/speed.mjs    (it builds in release mode, and installs WarriorJS under target/)
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

const ROUNDS = Number(process.env.ROUNDS ?? 5);
const inRepository = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const RHAID = process.env.RHAID ?? inRepository("target/release/rhaid");
const [WORK, BARE] = ["target/bench", "target/bench/bare"].map(inRepository);
const input = (name) => inRepository(`tests/bench/speed/${name}`);
const bot = (name) => inRepository(`scripts/dungeon/${name}.rhai`);
const LAST_STEP = bot("steps/14-keep");

/** Runs a process to its end. Exit status 1 is only rhaid's "not cleared". */
function run(program, args, options = {}) {
  const started = performance.now();
  const { status, stdout, stderr, error } = spawnSync(program, args, { encoding: "utf8", maxBuffer: 1 << 28, ...options });
  assert(status === 0 || (status === 1 && program === RHAID), `${program}: ${error ?? stderr}`);
  return { seconds: (performance.now() - started) / 1000, stdout };
}

/** The bare engine links the very Rhai that rhaid does. As a Cargo example it would have everything built twice. */
function build() {
  const options = { cwd: inRepository(""), stdio: ["ignore", "pipe", "inherit"] };
  const { stdout } = run("cargo", ["build", "--release", "--message-format", "json-render-diagnostics"], options);
  const artifacts = stdout.trim().split("\n").map((line) => JSON.parse(line));
  const extern = (name) => `--extern=${name}=${artifacts.find(({ target }) => target?.name === name).filenames[0]}`;
  const profile = ["-Copt-level=3", "-Clto=fat", "-Ccodegen-units=1", "--edition=2024"];
  run("rustc", [input("bare.rs"), ...profile, "-Ltarget/release/deps", extern("rhai"), extern("serde_json"), "-o", BARE], options);
}

function install() {
  if (existsSync(join(WORK, "node_modules/@warriorjs/units"))) return;
  const packages = ["cli@0.14.0", "core@0.14.0", "abilities@0.13.0", "units@0.13.0"].map((name) => `@warriorjs/${name}`);
  run("npm", ["install", "--prefix", WORK, "--no-audit", "--no-fund", "--ignore-scripts", ...packages]);
}

/** A side that plays `matches` and counts its turns gives the seconds for each turn. */
function perTurn(matches, { seconds }, turns) {
  return { seconds: seconds / turns, turnsPerMatch: turns / matches };
}

function rhaid(script, level, matches, jobs = 1) {
  const flags = ["--pack", input("pack.json"), "--level", level, "--matches", matches, "--jobs", jobs, "--json"];
  const ran = run(RHAID, ["run", input(script), ...flags.map(String)]);
  const played = JSON.parse(ran.stdout).scripts[0].levels[0];
  assert.equal(played.matches_played, matches);
  return perTurn(matches, ran, played.mean_rounds * matches);
}

function counting(matches, program, args) {
  const ran = run(program, args.map(String));
  return perTurn(matches, ran, Number(ran.stdout));
}

const warriorjs = (level, matches, ...flags) => counting(matches, "node", [input("warriorjs.mjs"), WORK, level, matches, ...flags]);
const bare = (level, matches) => counting(matches, BARE, [level, matches]);

/** WarriorJS's own command, on the first level of its first tower, with no animation. */
function warriorjsCommand() {
  const profile = { warriorName: "Warrior", towerId: "baby-steps", levelNumber: 1 };
  writeFileSync(join(WORK, "profile/.profile"), Buffer.from(JSON.stringify(profile)).toString("base64"));
  writeFileSync(join(WORK, "profile/Player.js"), "class Player { playTurn(warrior) { warrior.walk(); } }");
  const command = join(WORK, "node_modules/@warriorjs/cli/bin/warriorjs.js");
  const ran = run("node", [command, "--directory", join(WORK, "profile"), "--silent", "--yes"]);
  assert.match(ran.stdout, /found the stairs/);
  return ran;
}

function wholePack(script, jobs = 1) {
  const ran = run(RHAID, ["run", script, "--jobs", String(jobs)]);
  assert.match(ran.stdout, /cleared/);
  return ran;
}

/** From the write of a changed script to the whole pack's report. */
async function saveToVerdict(jobs = 1) {
  const script = join(WORK, "warrior.rhai");
  const save = (note) => writeFileSync(script, `${readFileSync(LAST_STEP, "utf8")}// ${note}\n`);
  save("first");
  const watch = spawn(RHAID, ["watch", script, "--json", "--jobs", String(jobs)], { stdio: ["ignore", "pipe", "inherit"] });
  const reports = createInterface({ input: watch.stdout })[Symbol.asyncIterator]();
  await reports.next();
  await sleep(300);
  const started = performance.now();
  save("second");
  const { value } = await reports.next();
  const seconds = (performance.now() - started) / 1000;
  watch.kill();
  const { cleared, levels } = JSON.parse(value).scripts[0];
  assert.equal(cleared, levels.length);
  return { seconds };
}

const SIDES = {
  "rhaid, corridor": () => rhaid("strategy.rhai", "corridor", 20000),
  "WarriorJS, corridor": () => warriorjs("corridor", 500),
  "WarriorJS with no log, corridor": () => warriorjs("corridor", 2000, "stubbed"),
  "Bare Rhai, corridor": () => bare("corridor", 20000),
  "rhaid, room": () => rhaid("strategy.rhai", "room", 8000),
  "WarriorJS, room": () => warriorjs("room", 15),
  "WarriorJS with no log, room": () => warriorjs("room", 500, "stubbed"),
  "Bare Rhai, room": () => bare("room", 8000),
  "rhaid with two jobs, room": () => rhaid("strategy.rhai", "room", 8000, 2),
  "rhaid, 300 rounds": () => rhaid("pacer.rhai", "short", 1000),
  "rhaid, 30,000 rounds": () => rhaid("pacer.rhai", "long", 10),
  "WarriorJS, one level": warriorjsCommand,
  "rhaid run, the tutorial's last step": () => wholePack(LAST_STEP),
  "rhaid run, the starter": () => wholePack(bot("starter")),
  "rhaid run, the veteran": () => wholePack(bot("veteran")),
  "rhaid watch, save to verdict": saveToVerdict,
  "rhaid run with two jobs, the tutorial's last step": () => wholePack(LAST_STEP, 2),
  "rhaid watch with two jobs, save to verdict": () => saveToVerdict(2),
};

/** The time of the first side over that of the second. */
const RATIOS = [
  ["Against WarriorJS as shipped, corridor", "WarriorJS, corridor", "rhaid, corridor"],
  ["Against WarriorJS as shipped, room", "WarriorJS, room", "rhaid, room"],
  ["Against it with no log, corridor", "WarriorJS with no log, corridor", "rhaid, corridor"],
  ["Against it with no log, room", "WarriorJS with no log, room", "rhaid, room"],
  ["`run` of the whole pack against its one level", "WarriorJS, one level", "rhaid run, the tutorial's last step"],
  ["Save to verdict against its one level", "WarriorJS, one level", "rhaid watch, save to verdict"],
  ["`run` with two jobs against its one level", "WarriorJS, one level", "rhaid run with two jobs, the tutorial's last step"],
  ["Save to verdict with two jobs against its one level", "WarriorJS, one level", "rhaid watch with two jobs, save to verdict"],
  ["Time per turn over bare Rhai's, corridor", "rhaid, corridor", "Bare Rhai, corridor"],
  ["Time per turn over bare Rhai's, room", "rhaid, room", "Bare Rhai, room"],
  ["Two jobs against one", "rhaid, room", "rhaid with two jobs, room"],
  ["30,000 rounds against 300", "rhaid, 300 rounds", "rhaid, 30,000 rounds"],
];

mkdirSync(join(WORK, "profile"), { recursive: true });
if (!process.env.RHAID || !existsSync(BARE)) build();
install();
const best = {};
for (let round = 1; round <= ROUNDS; round++) {
  console.error(`round ${round} of ${ROUNDS}`);
  for (const [name, measure] of Object.entries(SIDES)) {
    const result = await measure();
    if (!best[name] || result.seconds < best[name].seconds) best[name] = result;
  }
}

const rounded = (value) => value.toLocaleString("en", { maximumSignificantDigits: 3 });
console.log("| Side | Best |\n|---|--:|");
for (const [name, { seconds, turnsPerMatch }] of Object.entries(best)) {
  const level = name.split(", ").at(-1);
  // WarriorJS's slimes choose before the warrior steps, so its matches are shorter.
  if (name.startsWith("Bare")) assert.equal(turnsPerMatch, best[`rhaid, ${level}`].turnsPerMatch, name);
  console.log(`| ${name} | ${turnsPerMatch ? `${rounded(1 / seconds)} turns/s` : `${rounded(seconds * 1000)} ms`} |`);
}
console.log("\n| Measure | Ratio |\n|---|--:|");
for (const [name, over, under] of RATIOS) {
  console.log(`| ${name} | ${rounded(best[over].seconds / best[under].seconds)}× |`);
}
