#!/usr/bin/env node
// Types into a 300-line script through `rhaid lsp`, and prints how long the answers take and what memory does.
// Each time runs from sending the edit to reading the answer. Memory is the resident size of the server and its workers.
// Usage: [RHAID=target/release/rhaid] [EDITS=5000] tests/bench/lsp.mjs    (it needs `ps`, and builds nothing)
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

const EDITS = Number(process.env.EDITS ?? 5000);
const inRepository = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const RHAID = process.env.RHAID ?? inRepository("target/release/rhaid");

const script = readFileSync(inRepository("scripts/hex/minimax.rhai"), "utf8");
const lines = script.trimEnd().split("\n");
while (lines.length < 300) lines.push(`fn extra_${lines.length}(me) { me.hexes.filter(|hex| hex.owner == "enemy").len }`);
const line = lines.findIndex((text) => text.startsWith("fn turn")) + 1;

const folder = mkdtempSync(join(tmpdir(), "rhaid-lsp-"));
const uri = pathToFileURL(join(folder, "bot.rhai")).href;
const server = spawn(RHAID, ["lsp"], { stdio: ["pipe", "pipe", "inherit"] });
const arrivals = new EventEmitter();
let unread = Buffer.alloc(0);
server.stdout.on("data", (chunk) => {
  unread = Buffer.concat([unread, chunk]);
  for (let header; (header = /^Content-Length: (\d+)\r\n\r\n/.exec(unread.subarray(0, 40).toString())); ) {
    const end = header[0].length + Number(header[1]);
    if (unread.length < end) return;
    const message = JSON.parse(unread.subarray(header[0].length, end));
    unread = unread.subarray(end);
    arrivals.emit(message.method ? `checked ${message.params?.version}` : `answered ${message.id}`, message);
  }
});

function send(message) {
  const body = JSON.stringify({ jsonrpc: "2.0", ...message });
  server.stdin.write(`Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`);
}

let requests = 0;
async function request(method, params) {
  send({ id: ++requests, method, params });
  return (await once(arrivals, `answered ${requests}`))[0].result;
}

function megabytes() {
  const rows = execFileSync("ps", ["-A", "-o", "pid=,ppid=,rss="], { encoding: "utf8" }).trim().split("\n");
  const own = rows.map((row) => row.trim().split(/\s+/).map(Number)).filter(([id, parent]) => [id, parent].includes(server.pid));
  return own.reduce((sum, [, , kilobytes]) => sum + kilobytes / 1024, 0);
}

/** A new line, a key at a time. Most of these texts have a syntax error, and no two lines are alike. */
function* keys() {
  for (let count = 0; ; count++) {
    const typed = `    let near_${count} = me.hexes.filter(|hex| hex.army.total > ${count});`;
    for (let length = 5; length <= typed.length; length++) yield typed.slice(0, length);
  }
}

const started = performance.now();
await request("initialize", { capabilities: {} });
send({ method: "textDocument/didOpen", params: { textDocument: { uri, languageId: "rhai", version: 0, text: lines.join("\n") } } });
assert.deepEqual((await once(arrivals, "checked 0"))[0].params.diagnostics, []);
const firstCheck = performance.now() - started;

const times = { Completion: [], Diagnostics: [], "Diagnostics, after a completion": [] };
const memory = [];
const typing = keys();
for (let version = 1; version <= EDITS; version++) {
  const typed = typing.next().value;
  const text = lines.toSpliced(line, 0, typed).join("\n");
  const completes = version % 2 === 0 || typed.endsWith(".");
  const start = performance.now();
  const checked = once(arrivals, `checked ${version}`).then(() => performance.now() - start);
  send({ method: "textDocument/didChange", params: { textDocument: { uri, version }, contentChanges: [{ text }] } });
  if (completes) {
    const items = await request("textDocument/completion", { textDocument: { uri }, position: { line, character: typed.length } });
    times.Completion.push(performance.now() - start);
    if (typed.endsWith("hex.army.")) assert(items.some((item) => item.label === "total") && items.length < 10);
  }
  times[completes ? "Diagnostics, after a completion" : "Diagnostics"].push(await checked);
  if (version % Math.ceil(EDITS / 5) === 0) memory.push(`${megabytes().toFixed(1)} MB after ${version}`);
}
await request("shutdown");
send({ method: "exit" });
await once(server, "exit");
rmSync(folder, { recursive: true });

console.log(`${lines.length} lines, ${EDITS} edits. From starting the server to the first diagnostics: ${firstCheck.toFixed(0)} ms.\n`);
console.log("| Answer | Median | 99th percentile | Slowest |\n|---|---|---|---|");
for (const [name, all] of Object.entries(times)) {
  all.sort((a, b) => a - b);
  const shown = [0.5, 0.99, 1].map((share) => `${all[Math.ceil(share * all.length) - 1].toFixed(1)} ms`);
  console.log(`| ${name} | ${shown.join(" | ")} |`);
}
console.log(`\nMemory: ${memory.join(", ")} edits.`);
