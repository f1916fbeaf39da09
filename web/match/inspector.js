// The words beside a match: what the script did, printed, kept and saw in this turn, and the log.

import { button, grouped, html, scroller, withCode } from "./dom.js";
import { LogView } from "./log-view.js";

/** @import { Timeline } from "./timeline.js" */
/** @import { Cost, Fault, Origin, Place, Step, Turn } from "./types.js" */

/**
 * A call's operations against its limit, in words and as a bar.
 * @param {number} ops
 * @param {Cost} cost
 */
function drawCost(ops, cost) {
  const share = Math.min(1, ops / cost.turn_limit);
  const element = html("span", share >= 0.9 ? "cost high" : "cost", [
    `${grouped(ops)} of ${grouped(cost.turn_limit)} operations`,
  ]);
  element.style.setProperty("--share", `${100 * share}%`);
  element.title =
    `The match took ${grouped(cost.ops)} of its ${grouped(cost.match_limit)} operations, ` +
    `and its costliest call ${grouped(cost.peak_ops)}.`;
  return element;
}

export class Inspector {
  /**
   * @param {HTMLElement} container
   * @param {{onSeek?: (frame: number) => void, onPlace?: (place: Place) => void}} options
   */
  constructor(container, { onSeek, onPlace } = {}) {
    this.onPlace = onPlace;
    this.turn = scroller("turn", "This turn");
    this.log = new LogView(onSeek);
    this.element = html("div", "match-part match-inspector", [html("div", "halves", [this.turn, this.log.element])]);
    container.append(this.element);
    /** @type {Turn | undefined} */
    this.shown = undefined;
  }

  destroy() {
    this.log.destroy();
    this.element.remove();
  }

  /** @param {Step} step */
  show(step) {
    this.log.show(step);
    const { turn, timeline } = step;
    if (turn && turn === this.shown) return;
    this.shown = turn;
    if (!turn) return this.turn.replaceChildren();
    const { decision, action, origin, faulted, prints, sight, ops } = turn.call;
    const fault = faulted ? timeline.data.fault : null;
    // Every script is started in the call named `init`, whether or not it has such a function.
    const when = turn.round > 0 ? `Round ${grouped(turn.round)}` : decision === "init" ? "The start" : decision;
    const entries = [
      ["prints", "Printed", prints.join("\n")],
      ["memory", "this", turn.memory],
      ["sight", "Could see", sight],
    ].flatMap(([className, label, text]) =>
      text ? [html("dt", "", [label]), html("dd", className ?? "", [text])] : [],
    );
    const { cost } = timeline.data;
    const heading = html("div", "turn-heading", [
      html("span", "when", [when]),
      action && html("code", "action", [action]),
      origin && this.link(timeline, origin, "chosen"),
      cost && typeof ops === "number" && drawCost(ops, cost),
    ]);
    this.turn.replaceChildren(
      ...(fault ? [this.drawFault(fault, timeline)] : []),
      ...(fault && !action ? [] : [heading]),
      ...(entries.length ? [html("dl", "", entries)] : []),
    );
    if (fault) this.turn.scrollTop = 0;
  }

  /**
   * @param {Fault} fault
   * @param {Timeline} timeline
   */
  drawFault({ heading, message, help, origin, callers }, timeline) {
    return html("div", "fault", [
      html("div", "fault-heading", [html("b", "", [heading]), origin && this.link(timeline, origin, "fault")]),
      html("div", "message", withCode(message)),
      help && html("div", "help", [html("b", "", ["Help: "]), ...withCode(help)]),
      ...callers.map((caller) =>
        html("div", "caller", [
          "inside ",
          // A closure or an imported file has a description in place of a name.
          caller.function.includes(" ") ? caller.function : html("code", "", [caller.function]),
          ", from ",
          this.link(timeline, caller.origin, "fault"),
          caller.times > 1 && ` (${caller.times} times)`,
        ]),
      ),
    ]);
  }

  /**
   * A line's number, with its file's name if the script has several.
   * @param {Timeline} timeline
   * @param {Origin} origin
   * @param {Place["kind"]} kind
   */
  link(timeline, origin, kind) {
    const place = timeline.place(origin, kind);
    const words = `${timeline.data.files.length > 1 ? `${place.file}, ` : ""}line ${place.line}`;
    const { onPlace } = this;
    return onPlace && place.file ? button("place", [words], () => onPlace(place)) : html("span", "place", [words]);
  }
}
