// A match played by hand: the scene, and the choices that the game offers, by mouse, touch or keys.

import { icon } from "./art/icons.js";
import { Banner } from "./banner.js";
import { button, html, spotName, withCode } from "./dom.js";
import { SceneView } from "./scene-view.js";
import { Timeline } from "./timeline.js";
import { isTaken } from "./transport.js";

/** @import { Choice, Controls, Key, MatchData } from "./types.js" */

/** @type {Record<string, string>} */
const KEY_CAPS = { Left: "←", Right: "→", Up: "↑", Down: "↓", Enter: "Enter" };
/** With more frames than this to catch up on, the earlier ones are skipped. */
const MOST_ANIMATED = 12;
/** Keys pressed while the game is still answering wait their turn, up to this many. */
const MOST_TYPED_AHEAD = 4;
/** A person's own move should answer sooner than a replay's. */
const SPEED = 1.3;

export class HandPlay {
  /**
   * @param {HTMLElement} container
   * @param {{onChoice: (choice: Choice) => void, onBack?: () => void, onRestart?: () => void}} options
   */
  constructor(container, options) {
    this.options = options;
    this.scene = new SceneView();
    this.news = html("div", { class: "news", "aria-live": "polite" });
    this.prompt = html("div", { class: "prompt", "aria-live": "polite" });
    this.choices = html("div", "choices");
    this.element = html("div", {
      class: "match-part hand-play",
      role: "group",
      "aria-label": "Play by hand",
      tabindex: 0,
    });
    this.banner = new Banner(this.element);
    this.element.append(
      html("div", "scene-box", [this.scene.element, this.banner.element]),
      html("div", "menu", [this.news, this.prompt, this.choices]),
    );
    container.append(this.element);

    /** @type {Timeline | undefined} */
    this.timeline = undefined;
    this.position = 0;
    /** @type {Controls | null} Null from a choice until the game has answered it. */
    this.controls = null;
    /** @type {ReturnType<typeof setTimeout> | undefined} While frames are still to be shown. */
    this.timer = undefined;
    /** Whether the last button was pressed by keyboard. */
    this.usesKeyboard = false;
    /** @type {string[]} */
    this.typedAhead = [];
    this.element.addEventListener("keydown", (event) => this.press(event) && event.preventDefault());
    this.scene.element.addEventListener("click", (event) => this.click(event));
  }

  destroy() {
    clearTimeout(this.timer);
    this.scene.destroy();
    this.element.remove();
  }

  focus() {
    this.element.focus({ preventScroll: true });
  }

  /**
   * @param {MatchData} data the match so far
   * @param {Controls | null} controls
   */
  show(data, controls) {
    const [before, timeline] = [this.timeline, new Timeline(data)];
    const goesOn = before !== undefined && before.data.title === data.title && timeline.last > before.last;
    this.timeline = timeline;
    clearTimeout(this.timer);
    this.banner.hide();
    this.scene.seat(data);
    const told = timeline.log.slice(goesOn ? before.log.length : (timeline.logLengths[timeline.last - 1] ?? 0));
    this.news.replaceChildren(
      ...withCode(
        told
          .slice(-4)
          .map(({ text }) => text.trim())
          .join(" "),
      ),
    );
    const start = goesOn ? Math.max(before.last, timeline.last - MOST_ANIMATED) : timeline.last;
    if (!goesOn || start !== this.position) this.scene.paint(timeline.scene(start));
    this.position = start;
    this.ask(controls);
    this.catchUp();
  }

  /** Animates the next frame that has not been shown, and so on to the last. */
  catchUp() {
    const { timeline } = this;
    if (!timeline) return;
    if (this.position === timeline.last) {
      const { onRestart } = this.options;
      return this.banner.show(timeline.data, { again: onRestart && { label: "Play again", action: onRestart } });
    }
    this.position += 1;
    const length = this.scene.paint(timeline.scene(this.position), {
      cues: timeline.data.frames.cues[this.position],
      speed: SPEED,
    });
    this.markSpots();
    this.timer = setTimeout(() => this.catchUp(), length);
  }

  /**
   * @param {Controls | null} controls
   * @param {string} [refusal] why the last choice was not played
   */
  ask(controls, refusal) {
    this.controls = controls;
    const focused = [...this.choices.children].findIndex((child) => child === document.activeElement);
    if (focused >= 0) this.focus();
    this.choices.classList.remove("waiting");
    this.prompt.replaceChildren(
      ...(refusal ? [html("span", "refusal", withCode(refusal))] : []),
      html("b", "", [controls?.prompt]),
      html("code", "draft", [controls?.draft]),
    );
    const { onBack } = this.options;
    const buttons = (controls?.choices ?? []).map((choice) => this.drawChoice(choice));
    if (controls && onBack)
      buttons.push(button({ class: "choice back", title: "Backspace" }, [icon("back"), "Back"], onBack));
    this.choices.replaceChildren(...buttons);
    // Someone who moves between the buttons by keyboard keeps their place. After a click, Enter is the game's again.
    if (focused >= 0 && this.usesKeyboard)
      buttons[Math.min(focused, buttons.length - 1)]?.focus({ preventScroll: true });
    this.markSpots();
    const typed = this.typedAhead.splice(0);
    // Later, so that the caller is not asked again before this call has returned.
    if (controls && !refusal) queueMicrotask(() => typed.forEach((key) => this.type(key)));
  }

  /** @param {Choice} choice */
  drawChoice(choice) {
    const { key, label, effect, spot } = choice;
    const code = "Play" in effect ? effect.Play : "";
    const cap =
      key &&
      html("kbd", label && (key === "Enter" || typeof key !== "string") ? "needs-keyboard" : "", [
        typeof key === "string" ? KEY_CAPS[key] : key.Char,
      ]);
    const element = button({ class: key === "Enter" ? "choice main" : "choice", title: code }, [cap, label], () =>
      this.choose(choice),
    );
    element.addEventListener("click", ({ detail }) => (this.usesKeyboard = detail === 0), { capture: true });
    // Pointing at a choice shows the Rhai that makes it, and the place on the board that it means.
    const point = (/** @type {boolean} */ isPointed) => {
      this.prompt.querySelector(".draft")?.replaceChildren((isPointed && code) || (this.controls?.draft ?? ""));
      if (spot)
        this.scene.element.querySelector(`[data-spot="${spotName(spot)}"]`)?.classList.toggle("pointed", isPointed);
    };
    for (const type of ["pointerenter", "focus"]) element.addEventListener(type, () => point(true));
    for (const type of ["pointerleave", "blur"]) element.addEventListener(type, () => point(false));
    element.addEventListener("focus", () => spot && this.scene.painter?.reveal?.(spot));
    return element;
  }

  /** Spots belong to the last frame's scene, so none is marked before that is on show. */
  markSpots() {
    const controls = this.position === this.timeline?.last ? this.controls : null;
    const offered = controls?.choices.flatMap(({ spot }) => spot ?? []) ?? [];
    const [offeredNames, chosenNames] = [offered, controls?.marked ?? []].map((spots) => new Set(spots.map(spotName)));
    for (const element of this.scene.element.querySelectorAll("[data-spot]")) {
      const name = element.getAttribute("data-spot") ?? "";
      element.classList.toggle("offered", offeredNames.has(name));
      element.classList.toggle("chosen", chosenNames.has(name));
      element.classList.remove("pointed");
    }
    const first = controls?.marked[0] ?? offered[0];
    if (first) this.scene.painter?.reveal?.(first);
  }

  /** @param {Choice | undefined} choice */
  choose(choice) {
    if (!choice || !this.controls) return;
    this.controls = null;
    this.choices.classList.add("waiting");
    this.options.onChoice(choice);
  }

  /** @param {Key} key */
  choiceFor(key) {
    return this.controls?.choices.find((choice) => JSON.stringify(choice.key) === JSON.stringify(key));
  }

  /**
   * A second click on a piece that has been picked up puts it down again.
   * @param {MouseEvent} event
   */
  click(event) {
    const isPickedUp = event.target instanceof Element && event.target.closest(".spot.chosen:not(.offered)");
    if (isPickedUp && this.controls) this.options.onBack?.();
    else this.choose(this.choiceAt(event));
  }

  /**
   * A click on a spot chooses it. On a map, a click stands for the arrow key that leads towards it.
   * @param {MouseEvent} event
   */
  choiceAt({ target, clientX, clientY }) {
    if (!(target instanceof Element)) return undefined;
    const name = target.closest(".offered")?.getAttribute("data-spot");
    if (name) return this.controls?.choices.find(({ spot }) => spot && spotName(spot) === name);
    const feet = target.closest(".camera > svg")?.querySelector(".followed .shadow")?.getBoundingClientRect();
    if (!feet) return undefined;
    const [dx, dy] = [clientX - (feet.x + feet.width / 2), clientY - (feet.y - feet.height)];
    if (Math.max(Math.abs(dx), Math.abs(dy)) < feet.width * 0.7) return undefined;
    return this.choiceFor(Math.abs(dx) > Math.abs(dy) ? (dx < 0 ? "Left" : "Right") : dy < 0 ? "Up" : "Down");
  }

  /**
   * Returns whether the key was one of its own.
   * @param {KeyboardEvent} event
   */
  press(event) {
    if (isTaken(event) || this.banner.shown) return false;
    // A key that is held down must not go on playing after it is let go.
    return (event.repeat && !this.controls && event.key !== "Tab") || this.type(event.key);
  }

  /**
   * Returns whether the key was one of its own.
   * @param {string} key as in `KeyboardEvent.key`
   */
  type(key) {
    if (!this.controls) {
      const isWaiting = this.choices.classList.contains("waiting") && /^(.|Arrow.*|Enter|Backspace)$/.test(key);
      if (isWaiting && this.typedAhead.length < MOST_TYPED_AHEAD) this.typedAhead.push(key);
      return isWaiting;
    }
    if ((key === "Backspace" || key === "Escape") && this.options.onBack) {
      this.options.onBack();
      return true;
    }
    const choice = this.choiceFor(key.length === 1 ? { Char: key } : /** @type {Key} */ (key.replace("Arrow", "")));
    this.choose(choice);
    if (choice || !key.startsWith("Arrow")) return choice !== undefined;
    // Arrows that the game does not use move between the buttons.
    const buttons = [...this.choices.querySelectorAll("button")];
    const here = buttons.findIndex((candidate) => candidate === document.activeElement);
    const isBack = key === "ArrowLeft" || key === "ArrowUp";
    const inNextRow = key === "ArrowUp" || key === "ArrowDown" ? this.inNextRow(here, isBack ? -1 : 1) : undefined;
    buttons.at(inNextRow ?? (isBack ? Math.max(here, 0) - 1 : (here + 1) % buttons.length))?.focus();
    return true;
  }

  /**
   * On a board of squares, the place in the list of the choice that lies nearest above or below another.
   * @param {number} from
   * @param {-1 | 1} direction 1 is down
   */
  inNextRow(from, direction) {
    const boxes = (this.controls?.choices ?? []).map(({ spot }) => {
      const area = spot && this.scene.element.querySelector(`.spot[data-spot="${spotName(spot)}"] .area`);
      return area?.getBoundingClientRect();
    });
    const start = boxes[from];
    const ahead = boxes.flatMap((box, place) => {
      if (!box || !start) return [];
      const rows = Math.round((direction * (box.y - start.y)) / (0.75 * start.height));
      return rows > 0 ? { place, rows, across: Math.abs(box.x - start.x) } : [];
    });
    return ahead.sort((one, other) => one.rows - other.rows || one.across - other.across).at(0)?.place;
  }
}
