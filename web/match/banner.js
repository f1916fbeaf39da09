// How the match ended, and where that leaves the level.

import { icon } from "./art/icons.js";
import { picture } from "./art/pictures.js";
import { button, html, scroller, toneClass, withCode } from "./dom.js";

/** @import { Ending, LevelSummary, MatchData } from "./types.js" */
/** @typedef {{level?: LevelSummary | null, onNextLevel?: () => void, again?: {label: string, action: () => void}}} Offers */

const CONFETTI = 26;

export class Banner {
  /** @param {HTMLElement} home what takes the keyboard's focus when the banner goes */
  constructor(home) {
    this.home = home;
    this.element = html("div", { class: "banner-box", role: "status" });
    /** What is on show, as JSON, so that showing it again does not replay its entrance. */
    this.shown = "";
    /** @type {Offers} */
    this.offers = {};
  }

  hide() {
    if (this.element.contains(document.activeElement)) this.home.focus({ preventScroll: true });
    this.element.replaceChildren();
    this.shown = "";
  }

  /**
   * @param {MatchData} data
   * @param {Offers} offers
   */
  show({ ending, fault }, offers) {
    if (!ending) return this.hide();
    this.offers = offers;
    const level = offers.level ?? ending.level;
    const shown = JSON.stringify([ending, level, Boolean(offers.onNextLevel)]);
    if (shown === this.shown) return;
    this.hide();
    this.shown = shown;

    // The level's verdict outranks one match's: a lucky match on a failed level is nothing to cheer.
    const isCleared = level?.cleared === true;
    const isAtOdds = ending.tone === "Good" ? level?.cleared === false : isCleared;
    const tone = isAtOdds ? "Plain" : ending.tone;
    const isTriumph = tone === "Good";
    const headline = isTriumph && isCleared ? "Level cleared!" : ending.headline;
    const emblems = { Good: level?.star ? "star" : "trophy", Bad: ending.outcome === "loss" ? "skull" : "target" };
    const emblem = fault ? "bug" : tone === "Good" || tone === "Bad" ? emblems[tone] : "flag";
    const actions = [
      isCleared &&
        offers.onNextLevel &&
        button("action main", ["Next level", icon("forward")], () => this.offers.onNextLevel?.()),
      offers.again && button("action", [icon("again"), offers.again.label], () => this.offers.again?.action()),
    ];
    const card = scroller(`banner ${toneClass(tone)}`, "Result", [
      picture(emblem),
      html("div", "banner-words", [
        html("div", "headline", [headline]),
        html("div", "detail", withCode(ending.detail)),
      ]),
      drawGoals(ending, level),
      html("div", "actions", actions),
      button({ class: "close", "aria-label": "Hide the result", title: "Hide the result" }, [icon("close")], () =>
        this.hide(),
      ),
    ]);
    this.element.replaceChildren(...(isTriumph ? [drawConfetti()] : []), card);
  }
}

/**
 * @param {Ending} ending
 * @param {LevelSummary | null} level
 */
function drawGoals({ goal }, level) {
  /** @type {(className: string, mark: Element, label: string, words: string, result?: string) => HTMLElement} */
  const row = (className, mark, label, words, result) =>
    html("div", `goal ${className}`, [
      mark,
      html("span", "", [html("b", "", [`${label}: `]), words, result && html("span", "result", [result])]),
    ]);
  if (!level) return html("div", "goals", [goal && row("", icon("follow"), "Goal", `${goal}.`)]);
  const { cleared, star, result } = level;
  return html("div", "goals", [
    row(
      cleared ? "met" : "missed",
      icon(cleared ? "tick" : "close"),
      cleared ? "Goal met" : "Goal not met",
      `${level.goal}. `,
      `${result}.`,
    ),
    level.star_goal &&
      row(
        star ? "star" : "",
        star ? picture("star") : icon("star"),
        star ? "Star earned" : "For the star",
        `${level.star_goal}.`,
      ),
  ]);
}

function drawConfetti() {
  const pieces = Array.from({ length: CONFETTI }, (_, index) => {
    const piece = html("i", `tone-${index % 6}`);
    piece.style.left = `${(100 * (index + Math.random())) / CONFETTI}%`;
    piece.style.animationDelay = `${0.5 * Math.random()}s`;
    piece.style.animationDuration = `${1.1 + Math.random()}s`;
    return piece;
  });
  return html("div", "confetti", pieces);
}
