/** Joins the engine, the playground's code and its styles into one page. `web/build` runs this. */

import { createHash } from "node:crypto";
import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

import { gzipAsync } from "@gfx/zopfli";
import { build } from "esbuild";

const WEB = fileURLToPath(new URL(".", import.meta.url));

/**
 * @param {string} entry
 * @param {Record<string, string>} define
 */
async function bundle(entry, define = {}) {
  const { outputFiles } = await build({
    entryPoints: [join(WEB, "playground", entry)],
    bundle: true,
    minify: true,
    write: false,
    target: ["chrome123", "firefox125", "safari17.5"],
    define,
  });
  return outputFiles.map((file) => file.text).join("");
}

/** The libraries' licences ask that their notices go with their code. */
function notices() {
  /** @type {{packages: Record<string, {dev?: boolean}>}} */
  const lock = JSON.parse(readFileSync(join(WEB, "package-lock.json"), "utf8"));
  const shipped = Object.keys(lock.packages).filter((path) => path && !lock.packages[path]?.dev);
  const texts = new Set(shipped.map((path) => readFileSync(join(WEB, path, "LICENSE"), "utf8").trim()));
  return `/* The editor is CodeMirror, under these licences.\n\n${[...texts].join("\n\n")}\n*/\n`;
}

const [wasm] = process.argv.slice(2);
if (!wasm) throw new Error("name the engine's .wasm file");

const worker = await bundle("engine/worker.ts");
const script = notices() + (await bundle("main.ts", { WORKER_SOURCE: JSON.stringify(worker) }));
if (/<\/script|<!--/i.test(script)) throw new Error("the code would end its script element early");

/** @type {Record<string, string | undefined>} */
const parts = {
  release: /^version = "(.*)"/m.exec(readFileSync(join(WEB, "../Cargo.toml"), "utf8"))?.[1],
  // Only this script runs. It connects only to fetch a pack that the address names.
  policy: [
    "default-src 'none'",
    `script-src 'sha256-${createHash("sha256").update(script).digest("base64")}' 'wasm-unsafe-eval'`,
    "worker-src blob:",
    "style-src 'unsafe-inline'",
    "img-src data:",
    "connect-src https: http:",
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; "),
  style: await bundle("styles/index.css"),
  // Zopfli writes ordinary gzip, but a twenty-fifth less of it than zlib does.
  engine: Buffer.from(await gzipAsync(readFileSync(wasm), { numiterations: 1 })).toString("base64"),
  script,
};
const page = readFileSync(join(WEB, "playground/page.html"), "utf8").replace(
  /\{\{(\w+)\}\}/g,
  (_, name) => parts[name] ?? "",
);
const out = join(WEB, "dist/playground.html");
writeFileSync(`${out}.part`, page);
renameSync(`${out}.part`, out);
console.log(`Wrote ${out} (${(Buffer.byteLength(page) / 1e6).toFixed(2)} MB).`);
