// Work is never lost.

import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import { after, test } from "node:test";

import { folder, host, launch, PAGE, Playground, profile, rhaid, source, WALKER } from "./browser.js";

const browser = await launch();
after(() => browser.close());

const STARTER = source("scripts/dungeon/starter.rhai");
const marked = (mark) => `// ${mark}\n${WALKER}`;

/** The texts that "Earlier versions" offers. */
async function versions({ page }) {
  await page.getByRole("button", { name: "Files", exact: true }).click();
  await page.getByRole("button", { name: "Earlier versions" }).click();
  const texts = [];
  for (const choice of await page.locator("dialog input").all()) {
    await choice.check();
    texts.push(await page.locator("dialog pre").textContent());
  }
  await page.keyboard.press("Escape");
  return texts;
}

test("closed mid-sentence, it comes back with the text, the level and the progress", async (t) => {
  const context = await profile(t, browser);
  const first = await Playground.open(context);
  await first.write(WALKER);
  await first.level("stairs");
  await first.page.locator(".cm-content").focus();
  await first.page.keyboard.press("Control+End");
  await first.page.keyboard.type("let unfin");
  await first.page.close();

  const again = await Playground.open(context);
  assert.equal(await again.text(), `${WALKER}let unfin`);
  await again.sees(".brief h2", "Look before you step");
  assert.equal((await again.marks()).corridor, "star");
});

test("a level's best, and a text that was deleted, can be restored", async (t) => {
  const playground = await Playground.open(await profile(t, browser));
  await playground.write(WALKER);
  const essay = `${"// Much thought went into this.\n".repeat(9)}fn turn(me) { wait() }`;
  await playground.write(essay);
  const pasted = `${"// Something else altogether.\n".repeat(12)}fn turn(me) { heal() }`;
  await playground.write(pasted);
  await playground.reload();
  assert.ok((await versions(playground)).includes(essay));
  await playground.press("Restore my best");
  assert.equal(await playground.text(), WALKER);
  await playground.press("Undo");
  assert.equal(await playground.text(), pasted);
});

test("a saved script that loops for ever does not stop the page opening", async (t) => {
  const playground = await Playground.open(await profile(t, browser));
  await playground.paste("fn turn(me) { loop {} }");
  await playground.reload();
  await playground.sees(".verdict", "never ended");
  await playground.write(WALKER);
  await playground.sees(".verdict", "Cleared");
});

test("a file, a link and the starter each keep what was there", async (t) => {
  const address = `${await host(t, dirname(PAGE))}/playground.html`;
  const sender = await Playground.open(
    await profile(t, browser, { permissions: ["clipboard-read", "clipboard-write"] }),
    address,
  );
  await sender.write(marked("linked <img src=x> 😀"));
  await sender.level("stairs");
  await sender.menu("Files", "Copy a link");
  await sender.sees(".notice", "Copied");
  const link = await sender.page.evaluate(() => navigator.clipboard.readText());

  const playground = await Playground.open(await profile(t, browser), address);
  await playground.paste(marked("typed"));
  await playground.drop("old.rhai", Buffer.from(`\ufeff${marked("dropped").replaceAll("\n", "\r\n")}`, "utf16le"));
  await playground.sees(".cm-line", "dropped");
  await playground.page.goto(link.slice(0, -9));
  await playground.sees(".notice", "cut short or damaged");
  await playground.page.goto(link);
  await playground.sees(".cm-line", "linked <img src=x> 😀");
  await playground.sees(".brief h2", "Look before you step");
  await playground.menu("Files", "Start again");
  await playground.reload();
  assert.equal(await playground.text(), STARTER);
  const kept = await versions(playground);
  for (const mark of ["typed", "dropped", "linked <img src=x> 😀"]) assert.ok(kept.includes(marked(mark)), mark);
});

test("two tabs keep their own scripts, and each can reach the other's", async (t) => {
  const context = await profile(t, browser);
  const one = await Playground.open(context);
  await one.write(marked("shared"));
  const two = await Playground.open(context);
  await two.paste(marked("two"));
  await one.paste(marked("one"));
  await Promise.all([one.reload(), two.reload()]);
  assert.deepEqual([await one.text(), await two.text()], [marked("one"), marked("two")]);
  assert.ok((await versions(one)).includes(marked("two")));
});

test("two pages whose packs share a name keep their own work, and a revised pack carries it on", async (t) => {
  const pack = (title, map) =>
    `format: 1\nname: week\ntitle: ${title}\ngame: dungeon\nlevels:\n  - {id: one, setup: {map: "${map}"}}\n`;
  const home = folder(t, {
    "a.yaml": pack("Maths", "@.>"),
    "b.yaml": pack("Club", "@..>"),
    "c.yaml": pack("Maths", "@...>"),
  });
  const context = await profile(t, browser);
  const open = (name) => {
    rhaid(home, "web", "--template", PAGE, "--pack", `${name}.yaml`, "--out", `${name}.html`);
    return Playground.open(context, join(home, `${name}.html`));
  };
  await (await open("a")).write(marked("a"));
  const other = await open("b");
  assert.doesNotMatch(await other.text(), /\/\/ a\n/);
  await other.write(marked("b"));
  const revised = await open("c");
  assert.equal(await revised.text(), marked("a"));
  await revised.write(marked("c"));
  assert.deepEqual([await (await open("a")).text(), await (await open("b")).text()], [marked("a"), marked("b")]);
});

const TROUBLES = {
  refused: {
    before: () =>
      Object.defineProperty(window, "localStorage", {
        get: () => {
          throw new DOMException("no", "SecurityError");
        },
      }),
    says: "won't let the page save",
  },
  full: {
    after: () => {
      for (let size = 1 << 22, key = 0; size >= 1;) {
        try {
          localStorage.setItem(`${key++}`, "x".repeat(size));
        } catch {
          size >>= 1;
        }
      }
    },
    says: "storage is full",
  },
  cleared: { after: () => localStorage.clear(), says: "storage was cleared" },
};

for (const [name, trouble] of Object.entries(TROUBLES)) {
  test(`when storage is ${name}, a notice says so and one file takes everything elsewhere`, async (t) => {
    const context = await profile(t, browser);
    if (trouble.before) await context.addInitScript(trouble.before);
    const playground = await Playground.open(context);
    await playground.pack("The Tower");
    await playground.write(marked("tower"));
    await playground.pack("The Dungeon");
    if (trouble.after) await playground.page.evaluate(trouble.after);
    await playground.write(marked("dungeon"));
    await playground.sees(".notice", trouble.says);
    const backup = await playground.download(() =>
      playground.page.locator(".notice").getByRole("button", { name: "Back up" }).click(),
    );

    const elsewhere = await Playground.open(await profile(t, browser));
    await elsewhere.pack("The Tower");
    await elsewhere.pack("The Dungeon");
    await elsewhere.paste(marked("typed first"));
    await elsewhere.choose(() => elsewhere.menu("Files", "Restore a backup"), backup);
    await elsewhere.sees(".cm-line", "// dungeon");
    assert.ok((await versions(elsewhere)).includes(marked("typed first")));
    await elsewhere.pack("The Tower");
    assert.equal(await elsewhere.text(), marked("tower"));
  });
}

test("a backup brings back a draft that has been edited since, and looking at a pack stores no work", async (t) => {
  const playground = await Playground.open(await profile(t, browser));
  await playground.pack("Yatzy");
  await playground.reload();
  await playground.sees(".saved", "No work is saved");
  await playground.paste(marked("early"));
  const backup = await playground.download(() => playground.menu("Files", "Back up everything"));
  await playground.paste(marked("later"));
  await playground.drop(backup.name, backup.buffer);
  await playground.sees(".cm-line", "// early");
  assert.ok((await versions(playground)).includes(marked("later")));
});

test("storage that was cleared between visits is not passed over in silence", async (t) => {
  const context = await profile(t, browser);
  const playground = await Playground.open(context);
  await playground.write(WALKER);
  await playground.page.addInitScript(() => localStorage.clear());
  await playground.reload();
  await playground.sees(".notice", "cleared your saved work");
  await (await Playground.open(context)).sees(".saved", "No work is saved in this browser.");
});

test("format 1 opens, and what a later release stored is left alone", async (t) => {
  const text = source("tests/fixtures/playground/backup-1.json");
  const later = ["rhaid/user", '{"format":2,"student":["x"]}'];
  const stored = Object.entries(JSON.parse(text).entries).map(([key, entry]) => [
    `rhaid/${key}`,
    JSON.stringify(entry),
  ]);
  const expectAll = async (playground) => {
    await playground.sees(".cm-line", "// Kept in format 1.");
    await playground.sees(".file-tabs", "util.rhai");
    await playground.sees(".brief h2", "Look before you step");
    assert.ok((await versions(playground)).includes(WALKER));
    await playground.pack("Two doors");
  };

  const context = await profile(t, browser);
  await context.addInitScript(
    (entries) => location.protocol === "file:" && entries.forEach((entry) => localStorage.setItem(...entry)),
    [...stored, later, ["rhaid/version/dungeon@0/x", "{"]],
  );
  const playground = await Playground.open(context);
  await expectAll(playground);
  await playground.press("Switch between light and dark");
  assert.equal(await playground.page.evaluate((key) => localStorage.getItem(key), later[0]), later[1]);

  const restored = await Playground.open(await profile(t, browser));
  await restored.drop("rhaid-backup.json", text.slice(0, 200));
  await restored.sees(".notice", "is not a whole backup");
  await restored.drop("rhaid-backup.json", text);
  await expectAll(restored);

  const linked = await Playground.open(
    await profile(t, browser),
    `file://${PAGE}${source("tests/fixtures/playground/link-1.txt").trim()}`,
  );
  await linked.sees(".cm-line", "// Kept in format 1.");
});

test("on a slow machine, a script that uses its whole budget still clears its level", async (t) => {
  const context = await profile(t, browser);
  // The page's clock runs twenty times too fast, which is the same to it as workers that are so much slower.
  await context.addInitScript(() => {
    const every = window.setInterval;
    window.setInterval = (tick, ms) => every(tick, ms === 500 ? 25 : ms);
  });
  const playground = await Playground.open(context);
  await playground.paste('fn turn(me) { while ops_left() > 100 { } move("right") }');
  await playground.sees(".verdict", "Cleared");
});
