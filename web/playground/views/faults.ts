/** Faults whose place is in a file of the pack, which the editor does not hold. */

import { withCode } from "../../match/index.js";
import { type Child, el } from "../dom.ts";
import type { PlacedFault } from "../engine/tasks.ts";

export function quotedLine({ quote }: PlacedFault): Child {
  return quote && el("div", "quote", el("small", {}, `${quote.file}, line ${quote.line}`), el("code", {}, quote.code));
}

/** It leaves the message to the banner or the verdict. The help is for the pack's author, who may be the reader. */
export function packFault(fault: PlacedFault): HTMLElement {
  return el(
    "div",
    { class: "pack-fault", tabindex: 0, role: "group", "aria-label": "The pack's fault" },
    el(
      "p",
      {},
      el("strong", {}, "The pack failed, and not your script. "),
      ...withCode(fault.help ? `For its author: ${fault.help}.` : ""),
    ),
    quotedLine(fault),
  );
}
