/** The two instances of the engine that a worker holds. `src/wasm/bridge.rs` is the other side. */

import type { CallId } from "./tasks.ts";

/** How the player's latest request ended. `bridge.rs` reads these numbers. */
const Ending = { Served: 0, OutOfMemory: 1, PanicInRhai: 2, PanicInRhaid: 3, StackOverflow: 4 } as const;
type Ending = (typeof Ending)[keyof typeof Ending];

/** A player whose memory has grown past this is replaced, since WebAssembly never gives memory back. */
const MOST_IDLE_BYTES = 128 << 20;

interface Exports {
  memory: WebAssembly.Memory;
  inbox(length: number): number;
  judge(): void;
  serve(): void;
  prepare(): void;
}

export interface Listener {
  /** A call of script code is starting. The command line would wait `seconds` for it. */
  calling(call: CallId, seconds: number): void;
  /** No script is running any more. */
  returned(): void;
  progress(played: number, matches: number): void;
}

/** What only one of the two instances calls. */
interface Role {
  perform?(request: Uint8Array): Ending;
  replacePlayer?(): void;
}

/** Rhai links a library for random numbers that the engine never draws, and its imports must still be there. */
function unusedImports(module: WebAssembly.Module): WebAssembly.Imports {
  const imports: WebAssembly.Imports = {};
  for (const { module: from, name } of WebAssembly.Module.imports(module)) {
    (imports[from] ??= {})[name] = () => {
      throw new Error(`the engine called ${name}`);
    };
  }
  return imports;
}

class Instance {
  readonly exports: Exports;
  /** What it has sent since it was last given a message. */
  sent: Uint8Array[] = [];
  /** What it said was wrong, just before a trap. */
  complaint: { ending: Ending; message: string } | undefined;
  /** Whether the latest call of `serve` came to its end. */
  served = false;

  constructor(module: WebAssembly.Module, listener: Listener, role: Role) {
    // Addresses and the numbers of calls arrive as signed numbers.
    const read = (at: number, length: number) => new Uint8Array(this.exports.memory.buffer, at >>> 0, length).slice();
    const page = {
      send: (at: number, length: number) => this.sent.push(read(at, length)),
      served: () => (this.served = true),
      perform: (at: number, length: number) => role.perform?.(read(at, length)),
      replace_player: () => role.replacePlayer?.(),
      out_of_memory: () => (this.complaint = { ending: Ending.OutOfMemory, message: "it ran out of memory" }),
      panicked: (inRhaid: number, at: number, length: number) => {
        const message = new TextDecoder().decode(read(at, length));
        this.complaint = { ending: inRhaid ? Ending.PanicInRhaid : Ending.PanicInRhai, message };
      },
      calling: (seed: number, number: number, seconds: number) =>
        listener.calling({ seed, number: number >>> 0 }, seconds),
      progress: (played: number, matches: number) => listener.progress(played, matches),
    };
    this.exports = new WebAssembly.Instance(module, { ...unusedImports(module), page }).exports as unknown as Exports;
  }

  give(parts: Uint8Array[]): void {
    let at = this.exports.inbox(parts.reduce((length, part) => length + part.length, 0)) >>> 0;
    const memory = new Uint8Array(this.exports.memory.buffer);
    for (const part of parts) {
      memory.set(part, at);
      at += part.length;
    }
    this.sent = [];
    this.served = false;
  }
}

/**
 * Calls `serve`, and swallows a trap. Where the browser has `promising`, the call gets a stack of its own,
 * which is larger than a worker's. It never suspends, so it has still ended when this returns.
 */
function serve(player: Instance): void {
  const { promising } = WebAssembly as { promising?: (call: () => void) => () => Promise<void> };
  try {
    if (promising) promising(player.exports.serve)().catch(() => undefined);
    else player.exports.serve();
  } catch {
    // `served` and `complaint` say what happened.
  }
}

export class Instances {
  private readonly judge: Instance;
  private player: Instance;

  constructor(
    private readonly module: WebAssembly.Module,
    private readonly listener: Listener,
  ) {
    this.judge = new Instance(module, listener, {
      perform: (request) => this.perform(request),
      replacePlayer: () => (this.player = this.newPlayer()),
    });
    this.player = this.newPlayer();
  }

  /** Takes a task as JSON and gives its answer. After it has thrown, these instances are of no more use. */
  answer(task: string): string {
    this.judge.give([new TextEncoder().encode(task)]);
    try {
      this.judge.exports.judge();
    } catch (error) {
      throw new Error(this.judge.complaint?.message ?? String(error), { cause: error });
    }
    if (this.player.exports.memory.buffer.byteLength > MOST_IDLE_BYTES) this.player = this.newPlayer();
    return new TextDecoder().decode(this.judge.sent[0]);
  }

  private newPlayer(): Instance {
    const player = new Instance(this.module, this.listener, {});
    player.exports.prepare();
    return player;
  }

  private perform(request: Uint8Array): Ending {
    const player = this.player;
    player.give([request]);
    serve(player);
    this.listener.returned();
    this.judge.give(player.sent);
    if (player.served) return Ending.Served;
    this.player = this.newPlayer();
    // Safe Rust traps in silence only when it runs out of stack.
    return player.complaint?.ending ?? Ending.StackOverflow;
  }
}
