/** What the selected level asks for, what it teaches, and its hints one at a time. */

import { picture, pictureName, withCode } from "../../match/index.js";
import type { MatchData } from "../../match/types.js";
import { type Course, opponentNames, type Standing } from "../course.ts";
import { button, count, el, fill, sentence } from "../dom.ts";
import { docCard } from "../editor/help.ts";
import type { Work } from "../storage/work.ts";

/** A hint's first line is prose. Any lines after it are code, whose layout matters. */
function hintContent(hint: string): Node[] {
  const [prose = "", ...code] = hint.trimEnd().split("\n");
  const isCode = /[;{}]\s*$/.test(prose) && !prose.includes("`");
  if (isCode) return [el("pre", {}, hint.trimEnd())];
  return [el("p", {}, ...withCode(prose)), ...(code.length > 0 ? [el("pre", {}, code.join("\n"))] : [])];
}

export class Brief {
  readonly element = el("section", { class: "brief card", "aria-label": "The level" });
  private readonly starHint = el("details", "star-hint");
  private shown: Standing | undefined;

  constructor(
    private readonly course: Course,
    private readonly work: Work,
  ) {}

  /** A brief names a piece by its letter in the terminal, and here the board has pictures. */
  illustrate(data: MatchData): void {
    const panels = data.frames.changes[0]?.flatMap((change) => ("Scene" in change ? change.Scene.panels : [])) ?? [];
    const pieces = panels.flatMap(({ body }) => ("Grid" in body ? body.Grid.pieces : []));
    for (const code of this.element.querySelectorAll(".brief-text > p code")) {
      const symbol = pieces.find((piece) => piece.symbol.glyph === code.textContent)?.symbol;
      if (symbol)
        code.replaceWith(
          el("span", { class: "piece", role: "img", "aria-label": pictureName(symbol) }, picture(symbol)),
        );
    }
  }

  update(): void {
    const standing = this.course.selected;
    if (standing !== this.shown) this.show(standing);
    const { level, outcome } = standing;
    this.starHint.hidden = !level.star_hint || !outcome?.cleared || outcome.star;
  }

  private show(standing: Standing): void {
    this.shown = standing;
    const { level } = standing;
    this.starHint.open = false;
    fill(this.starHint, el("summary", {}, "A hint for the star"), ...hintContent(level.star_hint ?? ""));
    // A name with several forms has an entry for each.
    const names = new Set(level.teaches.map((entry) => entry.signature.replace(/\(.*| ->.*/, "")));
    const hints = el("ol", { class: "hints", "aria-label": "Hints", "aria-live": "polite" });
    const text = el(
      "div",
      { class: "brief-text", tabindex: 0, role: "group", "aria-label": "Brief" },
      this.starHint,
      ...level.brief.split(/\n\s*\n/).map((paragraph) => el("p", {}, ...withCode(paragraph))),
      level.teaches.length > 0 &&
        el(
          "details",
          "teaches",
          el("summary", {}, "New here: ", ...[...names].map((name) => el("code", {}, name))),
          ...level.teaches.map(docCard),
        ),
      hints,
    );
    const showHints = (shown: number) => {
      for (const hint of level.hints.slice(hints.children.length, shown))
        hints.append(el("li", {}, ...hintContent(hint)));
      hints.hidden = shown === 0;
      const left = level.hints.length - shown;
      fill(
        hintButton,
        left > 0 ? (shown === 0 ? "Hint" : "Next hint") : "Hide hints",
        left > 0 && el("small", {}, `${left} left`),
      );
    };
    const press = () => {
      const shown = (hints.children.length + 1) % (level.hints.length + 1);
      if (shown === 0) hints.replaceChildren();
      showHints(shown);
      this.work.showHints(level.id, shown);
      text.scrollTop = shown === 0 ? 0 : text.scrollHeight;
    };
    const hintButton = button({ class: "hint-button", hidden: level.hints.length === 0 }, press);
    showHints(Math.min(this.work.hintsShown(level.id), level.hints.length));

    const against = level.opponents.length > 0 ? ` against ${opponentNames(level).join(", ")}` : "";
    const matches = level.matches > 1 ? `, over ${count(level.matches, "match", "matches")}` : "";
    fill(
      this.element,
      el(
        "div",
        "brief-head",
        el("h2", {}, el("small", {}, `Level ${this.course.standings.indexOf(standing) + 1}`), " ", level.title),
        hintButton,
      ),
      el(
        "p",
        "goals",
        el("span", "goal", el("b", {}, "Goal"), ` ${sentence(level.goal)}${against}${matches}`),
        level.par && el("span", "goal star", el("b", {}, "★ Star"), ` ${sentence(level.par)}`),
      ),
      level.rules.length > 0 && el("p", "own-rules", el("b", {}, "Rules"), " ", ...withCode(level.rules.join(" "))),
      text,
    );
  }
}
