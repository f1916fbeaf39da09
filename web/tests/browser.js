// Drives the built playground in Chromium as a user would, and the `rhaid` command beside it.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

import axe from "axe-core";
import { chromium } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const PAGE = join(ROOT, "web/dist/playground.html");
export const RHAID = resolve(ROOT, process.env.RHAID ?? "target/debug/rhaid");
export const CHROMEBOOK = { width: 1366, height: 768 };
export const PHONE = { width: 390, height: 844 };
export const WALKER = 'fn turn(me) {\n    return move("right");\n}\n';

/** Only there to end a test that has hung. */
const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 180_000);

export const source = (path) => readFileSync(join(ROOT, path), "utf8");

export function launch() {
  const executablePath =
    process.env.CHROMIUM ??
    execFileSync("sh", ["-c", "command -v chromium || command -v google-chrome"]).toString().trim();
  return chromium.launch({ executablePath, args: ["--disable-quic"] });
}

/** A folder that lasts as long as the test. */
export function folder(test, files = {}) {
  const path = mkdtempSync(join(tmpdir(), "rhaid-web-"));
  test.after(() => rmSync(path, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(path, name)), { recursive: true });
    writeFileSync(join(path, name), content);
  }
  return path;
}

/** Both of the command's outputs, as `stdout` and `stderr`. */
export function outputs(cwd, ...args) {
  const env = { ...process.env, RHAID_HOME: join(cwd === ROOT ? join(ROOT, "target") : cwd, ".home") };
  const done = spawnSync(RHAID, args, { cwd, env, encoding: "utf8", maxBuffer: 1 << 30 });
  assert.ok(done.status === 0 || done.status === 1, `rhaid ${args.join(" ")}: ${done.error ?? done.stderr}`);
  return done;
}

export const rhaid = (cwd, ...args) => outputs(cwd, ...args).stdout;

/** A pack's folder or YAML file as `rhaid pack build` zips it: its `name` and `buffer`. */
export function zipped(test, path) {
  const home = folder(test);
  rhaid(home, "pack", "build", path, "--out", "pack.zip");
  return { name: "pack.zip", buffer: readFileSync(join(home, "pack.zip")) };
}

/** The page's report and the command line's, for the same files. The first of `texts` is the script. */
export async function reports(test, playground, pack, texts, { matches, levels = [], trace = false, profile } = {}) {
  const home = folder(test, { ...texts, ...(pack.buffer && { [pack.name]: pack.buffer }) });
  const flags = [
    ...(matches ? ["--matches", String(matches)] : []),
    ...levels.flatMap((id) => ["--level", id]),
    ...(trace ? ["--trace"] : []),
    ...(profile ? ["--profile"] : []),
  ];
  const files = Object.entries(texts).map(([name, text]) => ({ name, text }));
  const inPage = playground.engine("report", pack, { files, levels, matches, trace, profile });
  const native = JSON.parse(rhaid(home, "run", files[0].name, "--json", "--pack", pack.name ?? pack, ...flags));
  return [await inPage, native];
}

/** Serves a folder on the loopback address, and returns its URL. */
export async function host(test, root) {
  const server = createServer((request, response) => {
    const path = join(root, new URL(request.url, "http://localhost").pathname);
    if (!existsSync(path)) return response.writeHead(404).end();
    response
      .writeHead(200, { "content-type": path.endsWith(".html") ? "text/html" : "application/zip" })
      .end(readFileSync(path));
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  test.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

/** A browser profile of its own. The test fails if any of its pages throws or logs an error. */
export async function profile(test, browser, options = {}) {
  const context = await browser.newContext({ viewport: CHROMEBOOK, reducedMotion: "reduce", ...options });
  context.setDefaultTimeout(PATIENCE_MS);
  const errors = [];
  context.on("weberror", (error) => errors.push(error.error().stack));
  context.on(
    "console",
    (message) => message.type() === "error" && !/status of 404/.test(message.text()) && errors.push(message.text()),
  );
  test.after(async () => {
    await context.close();
    assert.deepEqual(errors, []);
  });
  return context;
}

export class Playground {
  constructor(page) {
    this.page = page;
  }

  /** `address` is a URL or a file's path. */
  static async open(context, address = PAGE) {
    const playground = new Playground(await context.newPage());
    await playground.page.goto(address.startsWith("/") ? pathToFileURL(address).href : address);
    await playground.settled();
    return playground;
  }

  /** Returns once every level has its verdict for the text in the editor, or that text is known not to compile. */
  async settled() {
    await this.page.locator('.trail[aria-busy="false"]').waitFor();
  }

  async reload() {
    await this.page.reload();
    await this.settled();
  }

  /** Replaces the text in one edit, as pasting does. */
  async paste(text) {
    await this.page.locator(".cm-content").focus();
    await this.page.keyboard.press("Control+a");
    await this.page.keyboard.insertText(text);
  }

  async write(text) {
    await this.paste(text);
    await this.settled();
  }

  /** All of the tab on show, though CodeMirror draws only the lines in sight. */
  async text() {
    await this.page.locator(".cm-content").focus();
    await this.page.keyboard.press("Control+a");
    return this.page.evaluate(() => {
      const clipboardData = new DataTransfer();
      document.querySelector(".cm-content").dispatchEvent(new ClipboardEvent("copy", { clipboardData, bubbles: true }));
      return clipboardData.getData("text/plain");
    });
  }

  /** By level id: `star`, `cleared`, `open`, `review`, `broken` or `trial`. */
  marks() {
    const read = (medals) =>
      Object.fromEntries(medals.map((medal) => [medal.querySelector("input").value, medal.dataset.mark]));
    return this.page.locator(".medal").evaluateAll(read);
  }

  async level(id) {
    await this.page.locator(`.medal input[value="${id}"]`).check();
  }

  async pack(title) {
    await this.press(/^Pack:/);
    await this.page.locator(".pack-card").getByText(title, { exact: true }).click();
    await this.page.waitForFunction((title) => document.title.startsWith(title), title);
    await this.settled();
  }

  tab(name) {
    return this.page.getByRole("tab", { name, exact: true }).click();
  }

  press(name) {
    return this.page.getByRole("button", { name }).first().click();
  }

  async menu(opener, item) {
    await this.page.getByRole("button", { name: opener, exact: true }).click();
    await this.page.locator(".commands:popover-open").getByRole("button", { name: item }).click();
  }

  /** Waits until an element in sight holds the text. */
  async sees(selector, text) {
    await this.page.locator(selector).filter({ hasText: text, visible: true }).first().waitFor();
  }

  /** The file that `action` downloads. */
  async download(action) {
    const [file] = await Promise.all([this.page.waitForEvent("download"), action()]);
    return { name: file.suggestedFilename(), buffer: readFileSync(await file.path()) };
  }

  /** Gives the file chooser that `action` opens these files, each a `name` and a `buffer`. */
  async choose(action, ...files) {
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), action()]);
    await chooser.setFiles(
      files.map(({ name, buffer }) => ({ name, buffer: Buffer.from(buffer), mimeType: "application/octet-stream" })),
    );
  }

  drop(name, content) {
    return this.page.evaluate(
      ([name, bytes]) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
        document
          .querySelector(".cm-content")
          .dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
      },
      [name, [...Buffer.from(content)]],
    );
  }

  /** Gives one of the page's own workers a task. `pack` is a built-in name, or a file's `name` and `buffer`. */
  engine(kind, pack, input) {
    const source = pack.buffer
      ? { key: pack.name, name: pack.name, bytes: pack.buffer.toString("base64") }
      : { key: pack, name: pack };
    return this.page
      .evaluate(
        ([kind, source, input]) => {
          globalThis.rhaidEngine.register(source);
          return globalThis.rhaidEngine.foremost.run(kind, { pack: source.key, ...input }).then(JSON.stringify);
        },
        [kind, source, input],
      )
      .then(JSON.parse);
  }

  /** In both themes. */
  async assertAlwaysAccessible(state) {
    for (const colorScheme of ["dark", "light"]) {
      await this.page.emulateMedia({ colorScheme });
      await this.assertAccessible(`${state}, ${colorScheme}`);
    }
  }

  /** Also that nothing makes the page scroll sideways. */
  async assertAccessible(state) {
    assert.equal(await this.page.evaluate(() => document.documentElement.scrollWidth - innerWidth), 0, state);
    await this.page.evaluate(axe.source);
    const { violations } = await this.page.evaluate(() => globalThis.axe.run());
    const found = violations.flatMap(({ id, nodes }) =>
      nodes.map((node) => `${id}: ${node.target} ${node.failureSummary}`),
    );
    assert.deepEqual(found, [], state);
  }
}
