/** Every name that a script can use in this pack, searchable. */

import { withCode } from "../../match/index.js";
import { codeInput, count, el } from "../dom.ts";
import { docCard } from "../editor/help.ts";
import type { PackInfo } from "../engine/tasks.ts";

export function apiPanel(pack: PackInfo): HTMLElement {
  const sections = pack.api.map(({ title, doc, entries }) => {
    const cards = entries.map((entry) => ({
      card: docCard(entry),
      words: `${entry.signature} ${entry.doc}`.toLowerCase(),
    }));
    const heading = [el("h3", {}, ...withCode(title)), doc && el("p", {}, ...withCode(doc))];
    return { cards, element: el("div", "api-section", ...heading, ...cards.map(({ card }) => card)) };
  });
  const search = codeInput({ type: "search", placeholder: "Search, such as “health”", "aria-label": "Search the API" });
  const found = el("p", { class: "found", role: "status" });
  search.addEventListener("input", () => {
    const wanted = search.value.toLowerCase().split(/\s+/).filter(Boolean);
    let total = 0;
    for (const { cards, element } of sections) {
      for (const { card, words } of cards) card.hidden = !wanted.every((word) => words.includes(word));
      const shown = cards.filter(({ card }) => !card.hidden).length;
      element.hidden = wanted.length > 0 && shown === 0;
      total += shown;
    }
    found.textContent = wanted.length > 0 ? count(total, "name") : "";
  });
  const list = el(
    "div",
    { class: "api-list", tabindex: 0, role: "group", "aria-label": "Names" },
    ...sections.map(({ element }) => element),
  );
  return el("div", "api", el("div", "bar", search, found), list);
}
