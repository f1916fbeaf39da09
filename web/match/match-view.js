// A recorded match: its scene, the controls that play it, and the banner at its end.

import { Banner } from "./banner.js";
import { clamp, html, printable } from "./dom.js";
import { SceneView } from "./scene-view.js";
import { Timeline } from "./timeline.js";
import { Transport } from "./transport.js";

/** @import { Command } from "./transport.js" */
/** @import { LevelSummary, MatchData, Step } from "./types.js" */

/** Above this speed an animation would be a flicker, so frames are shown still, and skipped if need be. */
const FASTEST_ANIMATED = 4;
/** In milliseconds at normal speed: of a frame that is not animated, and of the look at the board before play. */
const STILL_FRAME = 400;
const OPENING_PAUSE = 600;

export class MatchView {
  /**
   * @param {HTMLElement} container
   * @param {object} options
   * @param {(step: Step) => void} [options.onStep]
   * @param {() => void} [options.onFault] called when the reader asks for the error
   * @param {HTMLElement} [options.keysFrom] an ancestor in which the keys should work too
   * @param {string[][]} [options.moreKeys] the page's own keys and their meanings, for the list of keys
   */
  constructor(container, { onStep, onFault, keysFrom, moreKeys = [] } = {}) {
    this.onStep = onStep;
    this.onFault = onFault;
    this.scene = new SceneView();
    this.transport = new Transport(this, moreKeys);
    this.narration = html("div", { class: "unseen", "aria-live": "polite" });
    this.element = html("div", {
      class: "match-part match-view",
      role: "group",
      "aria-label": "The match",
      tabindex: 0,
    });
    this.banner = new Banner(this.element);
    this.element.append(
      html("div", "scene-box", [this.scene.element, this.banner.element]),
      this.transport.element,
      this.narration,
    );
    container.append(this.element);

    /** @type {Timeline | undefined} */
    this.timeline = undefined;
    this.position = 0;
    /** @type {{level?: LevelSummary | null, onNextLevel?: () => void}} */
    this.offers = {};
    /** @type {number | undefined} While playing, the request for the next tick. */
    this.ticker = undefined;
    /** When the frame on show has had its time. */
    this.due = 0;
    /** @type {ReturnType<typeof setTimeout> | undefined} */
    this.bannerTimer = undefined;
    this.listening = new AbortController();
    const press = (/** @type {KeyboardEvent} */ event) => this.transport.press(event) && event.preventDefault();
    (keysFrom ?? this.element).addEventListener("keydown", press, { signal: this.listening.signal });
  }

  destroy() {
    this.pause();
    clearTimeout(this.bannerTimer);
    this.listening.abort();
    this.scene.destroy();
    this.element.remove();
  }

  focus() {
    this.element.focus({ preventScroll: true });
  }

  get playing() {
    return this.ticker !== undefined;
  }

  get speed() {
    return this.transport.speed;
  }

  set speed(speed) {
    this.transport.speed = speed;
  }

  /**
   * @param {MatchData} data
   * @param {{autoplay?: boolean, position?: number | "end" | "fault", level?: LevelSummary | null,
   *   onNextLevel?: () => void}} options
   */
  show(data, { autoplay = true, position = 0, level, onNextLevel } = {}) {
    this.pause();
    const timeline = (this.timeline = new Timeline(data));
    this.offers = { level, onNextLevel };
    this.scene.seat(data);
    const named = { end: timeline.last, fault: timeline.faultFrame < 0 ? timeline.last : timeline.faultFrame };
    this.display(typeof position === "number" ? position : named[position], false);
    if (autoplay && this.position < timeline.last) this.play(OPENING_PAUSE);
  }

  /**
   * @param {LevelSummary | null} level
   * @param {() => void} [onNextLevel]
   */
  setLevel(level, onNextLevel = this.offers.onNextLevel) {
    this.offers = { level, onNextLevel };
    if (this.banner.shown) this.showBanner();
  }

  /** @param {number} frame */
  seek(frame) {
    this.pause();
    this.display(frame, frame === this.position + 1);
    const events = this.timeline?.data.frames.events[this.position] ?? [];
    this.narration.textContent = printable(events.map(({ text }) => text).join(" "));
  }

  /** @param {number} round */
  goToRound(round) {
    if (this.timeline) this.seek(this.timeline.frameOfRound(round));
  }

  /** @param {Command} command */
  run(command) {
    if (!this.timeline) return;
    const { last, faultFrame } = this.timeline;
    if (command === "toggle") return this.playing ? this.pause() : this.play();
    if (command === "fault" && faultFrame < 0) return;
    const [here, leap] = [this.position, Math.max(Math.round(last / 10), 1)];
    const frames = {
      back: here - 1,
      forward: here + 1,
      leapBack: here - leap,
      leapForward: here + leap,
      start: 0,
      end: last,
      fault: faultFrame,
    };
    this.seek(frames[command]);
    if (command === "fault") this.onFault?.();
  }

  /** @param {number} delay milliseconds before the first step */
  play(delay = 0) {
    const { timeline } = this;
    if (!timeline || this.playing) return;
    if (this.position === timeline.last) {
      this.display(0, false);
      delay = OPENING_PAUSE;
    }
    this.due = performance.now() + delay / this.speed;
    const tick = () => {
      const now = performance.now();
      // A match that is out of sight waits for its reader.
      if (now >= this.due && this.element.getClientRects().length > 0) this.advance(now);
      if (this.position === timeline.last) this.pause();
      if (this.playing) this.ticker = requestAnimationFrame(tick);
    };
    this.ticker = requestAnimationFrame(tick);
    this.transport.showPlaying(true);
  }

  pause() {
    if (this.ticker === undefined) return;
    cancelAnimationFrame(this.ticker);
    this.ticker = undefined;
    this.transport.showPlaying(false);
  }

  /** @param {number} now */
  advance(now) {
    if (this.speed <= FASTEST_ANIMATED) {
      this.due = now + this.display(this.position + 1, true);
      return;
    }
    const interval = STILL_FRAME / this.speed;
    // A tab that was in the background carries on from where it was.
    const late = Math.min(now - this.due, 250);
    this.display(this.position + 1 + Math.floor(late / interval), false);
    this.due = now + interval - (late % interval);
  }

  /**
   * Returns the milliseconds that the frame deserves on screen.
   * @param {number} wanted
   * @param {boolean} isNext whether to animate the way there
   */
  display(wanted, isNext) {
    const { timeline } = this;
    if (!timeline) return 0;
    const frame = clamp(Math.floor(wanted) || 0, 0, timeline.last);
    const isAnimated = isNext && frame === wanted;
    this.position = frame;
    const speed = Math.min(this.speed, FASTEST_ANIMATED);
    const length = this.scene.paint(
      timeline.scene(frame),
      isAnimated ? { cues: timeline.data.frames.cues[frame], speed } : undefined,
    );
    const step = timeline.step(frame);
    this.transport.show(step);
    clearTimeout(this.bannerTimer);
    if (!step.isLast) this.banner.hide();
    else if (isAnimated) this.bannerTimer = setTimeout(() => this.showBanner(), length);
    else this.showBanner();
    this.onStep?.(step);
    return length;
  }

  showBanner() {
    if (!this.timeline) return;
    const again = this.timeline.last > 0 ? { label: "Watch again", action: () => this.play() } : undefined;
    this.banner.show(this.timeline.data, { ...this.offers, again });
  }
}
