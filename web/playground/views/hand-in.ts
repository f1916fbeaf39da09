/** Downloads the file that a teacher grades. */

import type { Course } from "../course.ts";
import { button, count, el } from "../dom.ts";
import type { Engine } from "../engine/engine.ts";
import type { ScriptFile } from "../engine/tasks.ts";
import { download } from "../files.ts";
import { isUser, sameFiles } from "../storage/entries.ts";
import type { Store } from "../storage/store.ts";
import type { Work } from "../storage/work.ts";
import { askForText, openDialog } from "./dialogs.ts";
import { attempt, notify } from "./notices.ts";

export class HandIn {
  constructor(
    private readonly engine: Engine,
    private readonly store: Store,
    private readonly course: Course,
    private readonly work: Work,
  ) {}

  /** Asks for an id only the first time. */
  async begin(files: ScriptFile[]): Promise<void> {
    const fault = await this.engine.chores.run("compile", { pack: this.course.pack.source.key, files });
    if (!fault) return this.withId(files);
    // The levels still show the last script that ran, and this one would clear none of them.
    const { lastGood } = this.work;
    const good = lastGood && !sameFiles(lastGood, this.course.pack.starter) && lastGood;
    const choice = (className: string, chosen: ScriptFile[], words: string) =>
      button(className, () => (dialog.close(), attempt(() => this.withId(chosen))), words);
    const dialog = openDialog(
      "Your script can't run",
      "",
      el("p", {}, `As it is now, it would clear no level: ${fault.message}.`),
      el(
        "p",
        "dialog-actions",
        choice("", files, "Hand it in anyway"),
        good && choice("primary", good, "Hand in the last version that ran"),
      ),
    );
  }

  private async withId(files: ScriptFile[]): Promise<void> {
    const student = this.store.get("user", isUser)?.student;
    if (student) await this.send(files, student);
    else this.askForId(files);
  }

  private askForId(files: ScriptFile[], value?: string): void {
    askForText({
      title: "Hand in",
      intro: [el("p", {}, "This downloads one file to give to your teacher. Your id is written in it.")],
      label: "Your id, as your teacher gave it",
      value,
      action: "Download",
      submit: (student) => this.send(files, student),
    });
  }

  private async send(files: ScriptFile[], student: string): Promise<void> {
    const { course, store } = this;
    const file = await this.engine.chores.run("hand_in", { pack: course.pack.source.key, files, student });
    store.set("user", { ...store.get("user", isUser), student });
    download(file);
    const isJudged = !course.isRunning && !course.budget && sameFiles(files, course.files ?? []);
    const cleared = course.standings.filter(({ outcome }) => outcome?.cleared).length;
    const levels = count(course.standings.length, "level", "levels");
    const score = isJudged ? ` It clears ${cleared} of ${levels}.` : "";
    notify(`Downloaded ${file.name}, signed “${student}”.${score} Now give that file to your teacher.`, {
      // A school's machines are shared.
      action: { label: "That's not me", run: () => this.askForId(files, student) },
    });
  }
}
