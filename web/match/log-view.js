// All that has happened so far. It starts with the latest lines, so that a long match costs no more than a short one.

import { button, grouped, html, scroller, toneClass, withCode } from "./dom.js";

/** @import { Timeline } from "./timeline.js" */
/** @import { Step } from "./types.js" */

const LATEST_LINES = 120;
/** How many more each press of the button brings. */
const EARLIER_LINES = 2000;

export class LogView {
  /** @param {(frame: number) => void} [onSeek] */
  constructor(onSeek) {
    this.earlier = button("earlier", [], () => this.showEarlier());
    this.list = html("ol", "");
    this.element = scroller("log", "Log", [this.earlier, this.list]);
    this.list.addEventListener("click", ({ target }) => {
      const line = target instanceof Element ? target.closest("li") : null;
      if (line && getSelection()?.isCollapsed !== false) onSeek?.(Number(line.dataset.frame));
    });
    /** @type {Timeline | undefined} */
    this.timeline = undefined;
    /** The part of the log that is in the list. */
    this.range = { start: 0, end: 0 };
    this.room = LATEST_LINES;
    this.observer = new ResizeObserver(() => this.scrollToEnd());
    this.observer.observe(this.element);
  }

  destroy() {
    this.observer.disconnect();
  }

  /** @param {Step} step */
  show({ timeline, frame }) {
    const end = timeline.logLengths[frame];
    const goesOn = timeline === this.timeline && end >= this.range.end && end - this.range.end < LATEST_LINES;
    this.timeline = timeline;
    if (!goesOn) {
      const start = Math.max(end - LATEST_LINES, 0);
      [this.range, this.room] = [{ start, end: start }, LATEST_LINES];
      this.list.replaceChildren();
    }
    this.list.append(...this.lines(this.range.end, end));
    for (; end - this.range.start > this.room; this.range.start++) this.list.firstChild?.remove();
    this.range.end = end;
    for (const line of this.list.querySelectorAll(".now")) line.classList.remove("now");
    for (const line of this.list.querySelectorAll(`[data-frame="${frame}"]`)) line.classList.add("now");
    this.offerEarlier();
    this.scrollToEnd();
  }

  scrollToEnd() {
    this.element.scrollTop = this.element.scrollHeight;
  }

  offerEarlier() {
    this.earlier.hidden = this.range.start === 0;
    this.earlier.textContent = `Show earlier lines (${grouped(this.range.start)})`;
  }

  showEarlier() {
    const start = Math.max(this.range.start - EARLIER_LINES, 0);
    const below = this.element.scrollHeight - this.element.scrollTop;
    this.list.prepend(...this.lines(start, this.range.start));
    this.range.start = start;
    this.room += EARLIER_LINES;
    if (start === 0) this.element.focus({ preventScroll: true });
    this.offerEarlier();
    this.element.scrollTop = this.element.scrollHeight - below;
  }

  /**
   * @param {number} start
   * @param {number} end
   */
  lines(start, end) {
    const log = this.timeline?.log ?? [];
    return log.slice(start, end).map(({ text, tone, frame, round, isPrint }, index) => {
      const opensRound = round > 0 && round !== log[start + index - 1]?.round;
      return html("li", { "data-frame": frame }, [
        html("span", "round", [opensRound && String(round)]),
        isPrint ? html("span", "printed", [text]) : html("span", toneClass(tone), withCode(text)),
      ]);
    });
  }
}
