/** The editor's tabs: the script, and the files that it imports. */

import { withCode } from "../../match/index.js";
import { button, el, fill } from "../dom.ts";
import type { Editor } from "../editor/editor.ts";
import { Refusal } from "../engine/pool.ts";
import { askForText } from "./dialogs.ts";
import type { MenuItem } from "./menu.ts";

export class FileTabs {
  readonly element = el("div", { class: "tabs file-tabs", role: "group", "aria-label": "Files" });

  constructor(
    private readonly editor: Editor,
    private readonly onRemove: (index: number) => void,
  ) {}

  update(): void {
    const { editor } = this;
    const tab = (name: string, index: number) =>
      button({ "aria-current": index === editor.current }, () => (editor.show(index), editor.view.focus()), name);
    fill(
      this.element,
      ...editor.names.map(tab),
      button({ "aria-label": "Add a file", title: "Add a file" }, () => this.add(), "+"),
    );
  }

  /** For the file on show. The script itself can be neither renamed nor removed. */
  commands(): MenuItem[] {
    const index = this.editor.current;
    const name = this.editor.names[index];
    if (index === 0) return [];
    const submit = (text: string) => text === name || this.editor.rename(index, this.checked(text));
    return [
      {
        label: `Rename ${name}`,
        beginsGroup: true,
        run: () => askForText({ title: `Rename ${name}`, label: "Name", value: name, action: "Rename", submit }),
      },
      { label: `Remove ${name}`, run: () => this.onRemove(index) },
    ];
  }

  private add(): void {
    const submit = (text: string) => {
      const name = this.checked(text);
      const path = name.replace(/\.rhai$/, "");
      const alias = path.replace(/.*\//, "").replace(/\W/g, "_");
      this.editor.add({
        name,
        text: `// To use this file's functions, begin the script with: import "${path}" as ${alias};\n`,
      });
      // Once the dialog has closed. The button that opened it has been drawn anew, and can't take the focus back.
      setTimeout(() => this.editor.view.focus());
    };
    const intro = [el("p", {}, ...withCode("Keep helpers in a file of their own, and `import` it in your script."))];
    askForText({ title: "Add a file", intro, label: "Name", value: "util.rhai", action: "Add", submit });
  }

  private checked(text: string): string {
    const name = `${text.replace(/\.rhai$/, "")}.rhai`;
    if (!/^([\p{L}\p{N}_-]+\/)*[\p{L}\p{N}_-]+\.rhai$/u.test(name))
      throw new Refusal("a name has only letters, digits, `_` and `-`; try `util`");
    if (this.editor.names.some((other) => other.toLowerCase() === name.toLowerCase())) {
      throw new Refusal(`there is a ${name} already; choose another name`);
    }
    return name;
  }
}
