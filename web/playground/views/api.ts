/** Every name that a script can use in this pack, searchable. */

import { withCode } from "../../match/index.js";
import { codeInput, count, el } from "../dom.ts";
import { docCard } from "../editor/help.ts";
import type { PackInfo, RulesInfo, ScriptFile } from "../engine/tasks.ts";

/** Its first line holds the headings, and its second only dashes. */
function table(text: string): HTMLElement {
  const [headings = [], , ...rows] = text.split("\n").map((line) =>
    line
      .trim()
      .replace(/^\||\|$/g, "")
      .split("|"),
  );
  const row = (tag: "th" | "td", cells: string[]) =>
    el("tr", {}, ...cells.map((cell) => el(cell.trim() ? tag : "td", {}, ...withCode(cell.trim()))));
  return el("table", {}, row("th", headings), ...rows.map((cells) => row("td", cells)));
}

/** A list may follow the words that introduce it, with no empty line between. */
function paragraph(text: string): HTMLElement[] {
  if (/^\|.*\n\|[-:| ]+\n/.test(text)) return [table(text.trimEnd())];
  if (/^( {2,}|\|)/.test(text)) return [el("pre", {}, text)];
  const [words = "", ...items] = text.split(/^[-*] /m);
  const flowing = (lines: string) => withCode(lines.trim().replace(/\n(?!\d+\. ) */g, " "));
  return [
    ...(words ? [el("p", "prose", ...flowing(words))] : []),
    ...(items.length > 0 ? [el("ul", {}, ...items.map((item) => el("li", {}, ...flowing(item))))] : []),
  ];
}

/** A doc comment. Indented and fenced paragraphs keep their layout. */
function prose(comment: string): HTMLElement[] {
  return comment.split(/^```.*$/m).flatMap((part, index) => {
    if (index % 2) return [el("pre", {}, part.replace(/^\n|\n$/g, ""))];
    const paragraphs = part.split(/\n\s*\n/).filter((text) => text.trim());
    return paragraphs.flatMap((text) => paragraph(text.replace(/^\n/, "")));
  });
}

/** What a search looks in. Examples and source are left out, since they mention a great many names. */
function wordsOf(card: HTMLElement): string {
  const parts = [...card.querySelectorAll(":scope > :not(pre)")];
  return parts.map((part) => part.textContent.toLowerCase()).join(" ");
}

function section(title: string, doc: string, cards: HTMLElement[]) {
  const heading = [el("h3", {}, ...withCode(title)), doc && el("p", {}, ...withCode(doc))];
  return { cards, element: el("div", "api-section", ...heading, ...cards) };
}

function rulesSection({ summary, items, files }: RulesInfo) {
  const source = ({ name, text }: ScriptFile) =>
    el("details", "doc", el("summary", {}, `Read ${name}`), el("pre", {}, text));
  return section("The rules of this game", "", [
    ...(summary ? [el("div", "doc", ...prose(summary))] : []),
    ...items.map(({ heading, text }) => el("div", "doc", el("code", "signature", heading), ...prose(text))),
    ...files.map(source),
  ]);
}

export function apiPanel(pack: PackInfo): HTMLElement {
  const sections = [
    ...(pack.rules ? [rulesSection(pack.rules)] : []),
    ...pack.api.map(({ title, doc, entries }) => section(title, doc, entries.map(docCard))),
  ];
  const search = codeInput({
    type: "search",
    placeholder: "Search the names and their meanings",
    "aria-label": "Search the API",
  });
  const found = el("p", { class: "found", role: "status" });
  search.addEventListener("input", () => {
    const wanted = search.value.toLowerCase().split(/\s+/).filter(Boolean);
    let total = 0;
    for (const { cards, element } of sections) {
      for (const card of cards) card.hidden = !wanted.every((word) => wordsOf(card).includes(word));
      const shown = cards.filter((card) => !card.hidden).length;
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
