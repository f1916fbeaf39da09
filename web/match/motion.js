// The animations of one step. The page already shows the step's result, so ending them early loses nothing.

export function prefersStillness() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

export class Motion {
  /** @param {number} stretch real milliseconds to each of the schedule's */
  constructor(stretch) {
    this.stretch = stretch;
    /** @type {(() => void)[]} */
    this.cleanups = [];
  }

  /**
   * @param {Element} element
   * @param {Keyframe[]} keyframes
   * @param {{start: number, end: number}} span
   * @param {KeyframeAnimationOptions} options
   */
  play(element, keyframes, { start, end }, options = {}) {
    const timing = { delay: start * this.stretch, duration: Math.max(end - start, 0) * this.stretch };
    const animation = element.animate(keyframes, { easing: "ease-in-out", ...timing, ...options });
    this.onFinish(() => animation.cancel());
  }

  /**
   * Adds an element that is seen only while its keyframes play.
   * @param {Element} parent
   * @param {SVGElement | HTMLElement} element
   * @param {Keyframe[]} keyframes
   * @param {{start: number, end: number}} span
   * @param {string} easing
   */
  flash(parent, element, keyframes, span, easing = "ease-out") {
    element.style.visibility = "hidden";
    this.add(parent, element);
    this.play(
      element,
      keyframes.map((keyframe) => ({ ...keyframe, visibility: "visible" })),
      span,
      { easing },
    );
  }

  /**
   * Floats words up from where the element lies. They outlast the step, so that they can be read.
   * @param {Element} parent
   * @param {SVGElement | HTMLElement} element
   * @param {number} start
   * @param {number} rise in the parent's units
   */
  float(parent, element, start, rise) {
    const at = (/** @type {number} */ part, /** @type {number} */ scale) =>
      `translateY(${-part * rise}px) scale(${scale})`;
    const keyframes = [
      { transform: at(0, 0.4), opacity: 1, easing: "ease-out" },
      { transform: at(0.22, 1.2), opacity: 1, offset: 0.14 },
      { transform: at(0.36, 1), opacity: 1, offset: 0.28 },
      { transform: at(0.75, 1), opacity: 1, offset: 0.68 },
      { transform: at(1, 0.9), opacity: 0 },
    ];
    element.style.opacity = "0";
    parent.append(element);
    const animation = element.animate(keyframes, { delay: start * this.stretch, duration: 800 * this.stretch });
    animation.addEventListener("finish", () => element.remove());
  }

  /**
   * @param {Element} element
   * @param {number} time
   */
  hideUntil(element, time) {
    this.play(element, [{ opacity: 0 }, { opacity: 0 }], { start: 0, end: time });
  }

  /**
   * @param {Element} element
   * @param {number} time
   */
  hideFrom(element, time) {
    this.play(element, [{ opacity: 0 }, { opacity: 0 }], { start: time, end: time }, { fill: "forwards" });
  }

  /**
   * Adds an element for as long as the step plays.
   * @param {Element} parent
   * @param {Element} element
   */
  add(parent, element) {
    parent.append(element);
    this.onFinish(() => element.remove());
  }

  /**
   * Not called if the step is cut short.
   * @param {number} time
   * @param {() => void} action
   */
  at(time, action) {
    const timer = setTimeout(action, time * this.stretch);
    this.onFinish(() => clearTimeout(timer));
  }

  /** @param {() => void} cleanup */
  onFinish(cleanup) {
    this.cleanups.push(cleanup);
  }

  finish() {
    for (const cleanup of this.cleanups.splice(0)) cleanup();
  }
}
