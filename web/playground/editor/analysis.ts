/** The editor's way to the engine's analysis. */

import type { Engine } from "../engine/engine.ts";
import type { Questions } from "../engine/questions.ts";
import type { ScriptFile } from "../engine/tasks.ts";

/** What the editor's features need of the editor as a whole. */
export interface Documents {
  /** The same array until the next edit. */
  readonly files: ScriptFile[];
  /** The index of the tab on show. */
  readonly current: number;
}

export class Analysis {
  private readonly asking = new Map<keyof Questions, AbortController>();

  constructor(
    private readonly engine: Engine,
    private readonly pack: string,
    private readonly documents: Documents,
  ) {}

  /** There is no answer if the text has changed meanwhile, since its offsets would be wrong. */
  async ask<K extends keyof Questions>(kind: K, details: Questions[K][0]): Promise<Questions[K][1] | undefined> {
    const { files, current } = this.documents;
    const answer = await this.askAsOfNow(kind, details);
    return files === this.documents.files && current === this.documents.current ? answer : undefined;
  }

  /** For a caller that follows later edits by itself. A newer question of the same kind cancels this one. */
  async askAsOfNow<K extends keyof Questions>(kind: K, details: Questions[K][0]): Promise<Questions[K][1] | undefined> {
    this.asking.get(kind)?.abort();
    const controller = new AbortController();
    this.asking.set(kind, controller);
    const { files, current: file } = this.documents;
    const task = { pack: this.pack, files, file, question: details ? { [kind]: details } : kind };
    try {
      const answer = await this.engine.analysis.run("edit", task, { signal: controller.signal });
      return (answer as Record<K, Questions[K][1]> | null)?.[kind];
    } catch (error) {
      if (controller.signal.aborted) return undefined;
      throw error;
    }
  }

  stop(): void {
    for (const controller of this.asking.values()) controller.abort();
  }
}
