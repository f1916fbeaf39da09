/** Tests and their results: an exercise's, or a script's own. */

import { withCode } from "../../match/index.js";
import { button, type Child, count, el, sentence } from "../dom.ts";
import type { Editor } from "../editor/editor.ts";
import type { PlacedFault, TestOutcome } from "../engine/tasks.ts";
import { packFault, quotedLine } from "./faults.ts";

/** What went wrong, with the way to its line. */
export function failure(fault: PlacedFault, editor: Editor): Child[] {
  if (fault.is_of_pack)
    return [el("p", "message", ...withCode(sentence(fault.message))), el("div", "trouble", packFault(fault))];
  const place = `${editor.files.length > 1 ? `${fault.file}, ` : ""}line ${fault.line}`;
  const link = fault.span && button("link", () => editor.selectFault(fault), sentence(place));
  return [
    el("p", "message", ...withCode(sentence(fault.message)), link && " · ", link),
    fault.help && el("p", "help", ...withCode(sentence(fault.help))),
    quotedLine(fault),
  ];
}

export function testList(tests: TestOutcome[], editor: Editor): Child {
  const item = ({ name, fault, prints, ops }: TestOutcome) =>
    el(
      "li",
      fault ? "test failed" : "test passed",
      el(
        "div",
        "test-name",
        el("span", { class: "sign", role: "img", "aria-label": fault ? "Failed" : "Passed" }, fault ? "✗" : "✓"),
        el("code", {}, name),
        !fault && el("small", {}, count(ops, "operation")),
      ),
      ...(fault ? failure(fault, editor) : []),
      prints.length > 0 && el("div", "quote", el("small", {}, "It printed"), el("pre", {}, prints.join("\n"))),
    );
  const failuresFirst = tests.toSorted((a, b) => Number(!a.fault) - Number(!b.fault));
  return tests.length > 0 && el("ul", "tests", ...failuresFirst.map(item));
}
