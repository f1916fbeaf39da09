// A gaming table: rows of dice or cards, and the players' piles and meters.

import { seatIcon } from "../art/icons.js";
import { html, seatOf, spotName, toneClass } from "../dom.js";
import { placeName } from "../schedule.js";
import { drawCardBack, drawDie, drawFace } from "./faces.js";
import { drawMeter } from "./panels.js";

/** @import { Motion } from "../motion.js" */
/** @import { Animated } from "../scene-view.js" */
/** @import { TimedCue } from "../schedule.js" */
/** @import { Panel, Pile, Spot, Token, TonedText } from "../types.js" */

/** A pile is drawn one card thicker for each doubling, up to this many. */
const THICKEST_PILE = 6;

export class FeltPainter {
  constructor() {
    this.pace = 1.25;
    this.meters = html("div", "meters");
    this.rows = html("div", "rows");
    this.effects = html("div", { class: "effects", "aria-hidden": "true" });
    this.element = html("div", "board of-felt", [this.meters, this.rows, this.effects]);
  }

  /**
   * @param {Panel[]} panels
   * @param {Animated} [animated]
   */
  paint(panels, animated) {
    const before = animated && this.measure();
    this.meters.replaceChildren(
      ...panels.flatMap(({ title, body }) => ("Meter" in body ? drawMeter(title, body.Meter).element : [])),
    );
    const piles = panels.flatMap(({ body }, panel) =>
      "Piles" in body ? body.Piles.map((pile, item) => drawPile(pile, { panel, item })) : [],
    );
    const lines = panels.flatMap(({ title, body }, panel) =>
      "Tokens" in body && body.Tokens.length
        ? [{ title, items: body.Tokens.map((token, item) => drawToken(token, { panel, item })) }]
        : [],
    );
    // Two players sit on either side of the first row. More have a row of their own.
    if (piles.length === 2 && lines.length) lines[0].items = [piles[0], ...lines[0].items, piles[1]];
    else if (piles.length) lines.unshift({ title: "", items: piles });
    this.rows.style.setProperty("--rows", String(lines.length));
    this.rows.replaceChildren(
      ...lines.map(({ title, items }) => {
        const row = html("div", "row", [title && html("div", "row-title", [title]), html("div", "tokens", items)]);
        row.style.setProperty("--count", String(items.length));
        return row;
      }),
    );
    if (animated && before) this.animate(animated, before);
    else this.effects.replaceChildren();
  }

  /** By spot, each face on the table and where it lies. */
  measure() {
    const origin = this.element.getBoundingClientRect();
    const faces = [...this.rows.querySelectorAll(".face")].map((face) => {
      const { x, y, width, height } = face.getBoundingClientRect();
      const isPile = face.parentElement?.classList.contains("pile");
      const lying = { face, isPile, x: x - origin.x + width / 2, y: y - origin.y + height / 2, width };
      return /** @type {const} */ ([face.parentElement?.dataset.spot, lying]);
    });
    return new Map(faces);
  }

  /**
   * @param {Animated} animated
   * @param {ReturnType<FeltPainter["measure"]>} before
   */
  animate({ cues, motion }, before) {
    const after = this.measure();
    for (const cue of cues) {
      const [from, to] = [before.get(placeName(cue.from)), after.get(placeName(cue.to))];
      if (!to) continue;
      const caption = to.face.nextElementSibling;
      if (cue.kind === "Say" && cue.text) {
        const words = html("div", `floating ${toneClass(cue.text.tone)}`, [cue.text.text]);
        Object.assign(words.style, { left: `${to.x}px`, top: `${to.y}px` });
        motion.float(this.effects, words, cue.start, 50);
      } else if (cue.kind === "Arrive") {
        (to.face.querySelector(".die") ? roll : turnUp)(to.face, cue, motion);
      } else if (cue.kind === "Move" && from) {
        const away = `translate(${from.x - to.x}px, ${from.y - to.y}px) scale(${from.width / to.width})`;
        if (to.isPile) {
          const leaving = html("div", "leaving", [from.face]);
          Object.assign(leaving.style, { left: `${to.x}px`, top: `${to.y}px`, width: `${to.width}px` });
          motion.add(this.effects, leaving);
          const keyframes = [{ transform: away }, { opacity: 1, offset: 0.8 }, { transform: "none", opacity: 0 }];
          motion.play(leaving, keyframes, cue, { fill: "both" });
        } else {
          if (from.isPile) deal(to.face, away, cue, motion);
          else motion.play(to.face, [{ transform: away }, { transform: "none" }], cue, { fill: "backwards" });
          if (caption) motion.hideUntil(caption, cue.end);
        }
      }
    }
  }
}

/**
 * Slides a card from its pile face down, and turns it over.
 * @param {Element} face
 * @param {string} away the transform that puts it on the pile
 * @param {TimedCue} cue
 * @param {Motion} motion
 */
function deal(face, away, cue, motion) {
  const back = html("div", { class: "cover", "aria-hidden": "true" }, [drawCardBack()]);
  const turn = 0.75;
  motion.add(face, back);
  motion.hideFrom(back, cue.start + turn * (cue.end - cue.start));
  motion.hideUntil(face, cue.start);
  const keyframes = [
    { transform: away, easing: "ease-out" },
    { transform: "translate(0, 0) scale(1)", offset: 0.55 },
    { transform: "translate(0, -4%) scale(0, 1.08)", offset: turn },
    { transform: "translate(0, 0) scale(1)" },
  ];
  motion.play(face, keyframes, cue, { easing: "linear" });
}

/**
 * @param {Element} face
 * @param {TimedCue} cue
 * @param {Motion} motion
 */
function turnUp(face, { start, impact }, motion) {
  const keyframes = [{ transform: "translateY(-8%) scale(0, 1.08)" }, { transform: "none" }];
  motion.play(face, keyframes, { start, end: impact }, { easing: "ease-out", fill: "backwards" });
}

/**
 * Tumbles a die onto the table. It shows other numbers on the way.
 * @param {Element} face
 * @param {TimedCue} cue
 * @param {Motion} motion
 */
function roll(face, { start, end }, motion) {
  const cue = { start: start + 90 * Math.random(), end: end - 90 * Math.random() };
  const [spin, wobble] = [300 + 240 * Math.random(), 15 + 50 * Math.random()];
  const keyframes = [
    { transform: `translate(-90%, -110%) rotate(${-spin}deg) scale(0.6)`, opacity: 0, easing: "ease-in" },
    {
      transform: `translate(-25%, 4%) rotate(${-spin * 0.4}deg) scale(1)`,
      opacity: 1,
      offset: 0.4,
      easing: "ease-out",
    },
    { transform: `translate(-8%, ${-wobble / 2}%) rotate(${-wobble}deg) scale(1.05)`, offset: 0.62, easing: "ease-in" },
    { transform: "translate(0, 0) rotate(7deg) scale(1)", offset: 0.85 },
    { transform: "translate(0, 0) rotate(0deg) scale(1)", opacity: 1 },
  ];
  motion.play(face, keyframes, cue, { easing: "linear", fill: "backwards" });
  for (const part of [0.7, 0.5, 0.3]) {
    const other = html("div", { class: "cover", "aria-hidden": "true" }, [drawDie(1 + Math.floor(6 * Math.random()))]);
    motion.add(face, other);
    motion.hideFrom(other, cue.start + part * (cue.end - cue.start));
  }
}

/** @param {TonedText} caption */
function drawCaption({ text, tone }) {
  const seat = seatOf(tone);
  return html("div", "caption", text ? [seat !== undefined && seatIcon(seat), html("span", "", [text])] : []);
}

/**
 * @param {Token} token
 * @param {Spot} spot
 */
function drawToken({ face, caption, marked }, spot) {
  const attributes = {
    class: `token ${toneClass(caption.tone)}${marked ? " marked" : ""}`,
    "data-spot": spotName(spot),
  };
  return html("div", attributes, [html("div", "face", [drawFace(face)]), drawCaption(caption)]);
}

/**
 * @param {Pile} pile
 * @param {Spot} spot
 */
function drawPile({ owner, cards, incoming }, spot) {
  const backs = Array.from({ length: Math.min(Math.ceil(Math.log2(cards + 1)), THICKEST_PILE) }, (_, depth) => {
    const back = html("div", { class: "cover", "aria-hidden": "true" }, [drawCardBack()]);
    back.style.translate = `${-1.2 * depth}% ${-1.6 * depth}%`;
    return back;
  });
  const count = html("div", "pile-count", [
    cards + incoming > 0 ? String(cards) : "out",
    incoming > 0 && html("small", "", [` +${incoming}`]),
    html("span", "unseen", [" cards"]),
  ]);
  const attributes = { class: `token pile ${toneClass(owner.tone)}`, "data-spot": spotName(spot) };
  return html("div", attributes, [html("div", "face", [...backs, count]), drawCaption(owner)]);
}
