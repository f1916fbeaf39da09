/** Starts the engine from the page's own data, and gives each kind of work its workers. */

import { fromBase64, inflate } from "../bytes.ts";
import { Pool, type Supplies } from "./pool.ts";
import type { PackInfo, PackSource } from "./tasks.ts";

/** The worker's program. The build fills it in. */
declare const WORKER_SOURCE: string;

/** More would take a small laptop's memory, and the page needs a core too. */
const MOST_LEVEL_WORKERS = 3;

/** A pack that has loaded. */
export interface Pack extends PackInfo {
  source: PackSource;
}

export class Engine {
  /** Plays the selected level, and matches against a rival. */
  readonly foremost: Pool;
  /** Plays the other levels. */
  readonly levels: Pool;
  /** For what the user is waiting to see, which must not queue behind a slow level. */
  readonly stage: Pool;
  /** Compiles, and reads and writes files. It runs no script, so handing in never waits for one. */
  readonly chores: Pool;
  /** Runs no script, so the editor's help never waits for one. */
  readonly analysis: Pool;
  /** Its worker keeps the table of perfect play, which takes seconds to work out. */
  readonly coach: Pool;
  /** Profiles, tunes and compares, which may take minutes. */
  readonly lab: Pool;

  private constructor(private readonly supplies: Supplies) {
    const spareCores = (navigator.hardwareConcurrency || 2) - 1;
    this.foremost = new Pool(supplies, 2);
    this.levels = new Pool(supplies, Math.max(1, Math.min(spareCores, MOST_LEVEL_WORKERS)));
    this.stage = new Pool(supplies, 2);
    this.chores = new Pool(supplies, 2);
    this.analysis = new Pool(supplies, 1);
    this.coach = new Pool(supplies, 1);
    this.lab = new Pool(supplies, Math.max(2, Math.min(spareCores, MOST_LEVEL_WORKERS)));
  }

  /** `packed` is the WebAssembly module, gzipped, in base 64. */
  static async start(packed: string): Promise<Engine> {
    const module = await WebAssembly.compile(await inflate(fromBase64(packed), "gzip"));
    const workerUrl = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));
    return new Engine({ module, workerUrl, sources: new Map() });
  }

  /** Lets tasks name this pack by its key. */
  register(source: PackSource): void {
    this.supplies.sources.set(source.key, source);
  }

  async open(source: PackSource): Promise<Pack> {
    this.register(source);
    return { ...(await this.chores.run("describe", { pack: source.key })), source };
  }
}
