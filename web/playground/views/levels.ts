/** Every level at a glance: a trail of medals, and the score. */

import type { Course, Standing } from "../course.ts";
import { count, el, fill, newId } from "../dom.ts";

const MARKS = {
  star: { sign: "★", words: "cleared with a star" },
  cleared: { sign: "✓", words: "cleared" },
  review: { sign: "?", words: "took too long to judge" },
  broken: { sign: "?", words: "not judged, because the pack failed" },
  trial: { sign: "~", words: "cleared only with other limits than the pack's" },
  open: { sign: "", words: "not cleared" },
  failed: { sign: "!", words: "could not be played" },
  unknown: { sign: "", words: "being played" },
};

function markOf({ outcome, failure }: Standing): keyof typeof MARKS {
  if (!outcome) return failure ? "failed" : "unknown";
  if (outcome.cleared) return outcome.notice ? "trial" : outcome.star ? "star" : "cleared";
  return outcome.timed_out ? "review" : outcome.review ? "broken" : "open";
}

export class LevelTrail {
  readonly element: HTMLElement;
  readonly score = el("p", "score");
  private readonly medals: { standing: Standing; label: HTMLElement; input: HTMLInputElement; sign: HTMLElement }[];
  private inSight: Standing | undefined;

  constructor(private readonly course: Course) {
    const name = newId();
    this.medals = course.standings.map((standing, index) => {
      // Radio buttons make the whole trail one stop for Tab, with the arrows to move along it.
      const input = el("input", { type: "radio", name, value: standing.level.id });
      input.addEventListener("change", () => course.select(standing));
      const sign = el("span", { class: "sign", "aria-hidden": "true" });
      const label = el(
        "label",
        "medal",
        input,
        el("span", { class: "number", "aria-hidden": "true" }, String(index + 1)),
        sign,
      );
      return { standing, label, input, sign };
    });
    this.element = el(
      "div",
      { class: "trail", role: "radiogroup", "aria-label": "Levels" },
      ...this.medals.map((medal) => medal.label),
    );
  }

  update(): void {
    const { standings, selected, problem } = this.course;
    this.medals.forEach(({ standing, label, input, sign }, index) => {
      const mark = markOf(standing);
      const words = `Level ${index + 1}, ${standing.level.title}: ${MARKS[mark].words}`;
      Object.assign(label.dataset, {
        mark,
        change: standing.change ?? "",
        stale: String(!standing.isFresh || !!problem),
      });
      label.title = words;
      input.setAttribute("aria-label", words);
      input.checked = standing === selected;
      sign.textContent = standing.change === "broke" ? "✗" : MARKS[mark].sign;
      if (standing === selected && this.inSight !== selected) {
        this.inSight = selected;
        this.element.scrollLeft = label.offsetLeft - (this.element.clientWidth - label.clientWidth) / 2;
      }
    });
    const cleared = standings.filter(({ outcome }) => outcome?.cleared).length;
    const stars = standings.filter(({ outcome }) => outcome?.star).length;
    this.element.setAttribute("aria-busy", String(this.course.isRunning));
    if (this.course.budget) return fill(this.score, el("span", "stars", "Other limits"));
    fill(
      this.score,
      el("span", {}, el("b", {}, String(cleared)), ` of ${standings.length}`, el("span", "unseen", " levels cleared,")),
      el("span", { class: "stars", role: "img", "aria-label": count(stars, "star") }, `★ ${stars}`),
    );
  }
}
