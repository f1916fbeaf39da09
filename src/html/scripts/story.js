// The words beside the scene: the log, the verdict, and what the script did, printed, kept and saw.
/* exported paintLog, paintTurn, paintVerdict */

/** The log shows this many of the latest lines, so that a long match costs no more than a short one. */
const LOG_LINES = 40;
/** @type {Record<string, string>} By outcome. */
const VERDICT_TONES = { win: "good", draw: "plain" };

/**
 * @param {HTMLElement} element
 * @param {Reel} reel
 * @param {number} frame
 */
function paintLog(element, reel, frame) {
  const end = reel.logLengths[frame];
  const lines = reel.log.slice(Math.max(end - LOG_LINES, 0), end).map((entry, index, shown) => {
    const opensRound = entry.round > 0 && entry.round !== shown[index - 1]?.round;
    const line = html("li", entry.frame === frame ? "now" : "", [
      html("span", "round", [opensRound ? String(entry.round) : ""]),
      html("span", toneClass(entry.event.tone), [entry.event.text]),
    ]);
    line.dataset.frame = String(entry.frame);
    return line;
  });
  element.replaceChildren(...lines);
  element.scrollTop = element.scrollHeight;
}

/**
 * @param {HTMLElement} element
 * @param {Turn | undefined} turn
 * @param {Fault | null} fault the one that this turn raised
 */
function paintTurn(element, turn, fault) {
  element.replaceChildren();
  if (!turn) return;
  const { decision, action, prints, sight } = turn.call;
  const origin = fault?.origin ?? turn.call.origin;
  const when = [decision, turn.round > 0 && `round ${turn.round}`, origin && `line ${origin.line}`];
  /** @type {[string, string, string | null | undefined][]} */
  const entries = [
    ["action", when.filter(Boolean).join(" · "), action],
    ["fault bad", action ? "Fault" : `Fault in ${when.filter(Boolean).join(" · ")}`, fault?.message],
    ["help", "Help", fault?.help],
    ["prints", "Printed", prints.join("\n")],
    ["memory", "this", turn.memory],
    ["sight", "Could see", sight],
  ];
  for (const [className, label, text] of entries) {
    if (text) element.append(html("dt", "label", [label]), html("dd", className, [text]));
  }
}

/**
 * @param {HTMLElement} element
 * @param {Match} match
 */
function paintVerdict(element, { outcome, verdict, explanation }) {
  element.classList.add(VERDICT_TONES[outcome] ?? "bad");
  element.replaceChildren(html("strong", "", [verdict]), html("span", "plain", [explanation ?? ""]));
}
