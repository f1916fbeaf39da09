/** Where the playground starts. */

import { App } from "./app.ts";
import { el } from "./dom.ts";
import { Engine } from "./engine/engine.ts";
import { Packs } from "./packs.ts";
import { Store } from "./storage/store.ts";
import { applyTheme } from "./theme.ts";

function data(id: string): string {
  return document.getElementById(id)?.textContent ?? "";
}

async function start(): Promise<void> {
  const store = new Store();
  applyTheme(store);
  const engine = await Engine.start(data("engine"));
  // The tests and the benchmark compare the engine with the command line through this. It is no public API.
  Object.assign(globalThis, { rhaidEngine: engine });
  for (const pool of [engine.chores, engine.foremost]) pool.warm();
  await new App(engine, store, await Packs.load(engine, store, data("packs"))).start();
}

start().catch((error: unknown) => {
  const advice =
    "It needs WebAssembly and Web Workers, in a browser from 2024 or later. " +
    "If this is a preview inside another site, download the file and open that.";
  const cause = el("pre", {}, error instanceof Error ? error.message : String(error));
  document
    .querySelector("main")
    ?.replaceChildren(el("div", "splash", el("h2", {}, "The playground could not start"), el("p", {}, advice), cause));
});
