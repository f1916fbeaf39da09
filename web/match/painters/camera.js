// A window on a drawing. It shows the whole if that can be read, and otherwise follows the action.
// The reader can zoom, and drag the drawing about.

import { icon } from "../art/icons.js";
import { button, clamp, html, svg } from "../dom.js";

/** @import { Point } from "../types.js" */
/** @typedef {{left: number, top: number, right: number, bottom: number}} Box */

const ZOOM_STEP = 1.4;
/** In pixels: a press that moves less is a click. */
const DRAG_THRESHOLD = 6;
/** In pixels: how far past an edge the window may go, so that the tools cover nothing there. */
const EDGE_MARGIN = 30;
/** The share of the window, from its middle, in which the focus may move before the window follows. */
const SLACK = 0.2;

export class Camera {
  /**
   * @param {object} scales
   * @param {number} scales.least pixels to a unit: the least at which the whole can be read
   * @param {number} scales.usual for following the action, when the whole can't be
   * @param {number} scales.most
   * @param {number} scales.headroom pixels at the top that captions may cover
   * @param {() => void} onMove called when the reader, or a new size, has changed what is in view
   */
  constructor(scales, onMove = () => {}) {
    this.scales = scales;
    this.onMove = onMove;
    /** What to draw on. */
    this.world = svg("g", { class: "world" });
    this.drawing = svg("svg", { role: "img" }, [this.world]);
    const tool = (/** @type {string} */ name, /** @type {string} */ label, /** @type {() => void} */ action) =>
      button({ class: `zoom-${name}`, "aria-label": label, title: label }, [icon(name)], action);
    this.tools = {
      in: tool("plus", "Zoom in", () => this.zoomTo(this.scale * ZOOM_STEP)),
      out: tool("minus", "Zoom out", () => this.zoomTo(this.scale / ZOOM_STEP)),
      whole: tool("fit", "Show the whole board", () => this.zoomTo(0)),
      follow: tool("follow", "Follow the action", () => this.zoomTo(undefined)),
    };
    this.element = html("div", "camera", [this.drawing, html("div", "board-tools", Object.values(this.tools))]);
    /** @type {Box} */
    this.bounds = { left: 0, top: 0, right: 1, bottom: 1 };
    this.focus = { x: 0, y: 0 };
    this.centre = { x: 0, y: 0 };
    this.size = { width: 0, height: 0 };
    this.scale = 1;
    /** @type {number | undefined} The reader's own scale. */
    this.zoom = undefined;
    this.observer = new ResizeObserver(([{ contentRect }]) => {
      this.size = { width: contentRect.width, height: Math.max(contentRect.height - scales.headroom, 0) };
      this.zoomTo(this.zoom);
    });
    this.observer.observe(this.element);
    this.listen();
  }

  destroy() {
    this.observer.disconnect();
  }

  /** @param {Box} bounds all that there is to see of a new drawing */
  frame(bounds) {
    this.zoom = undefined;
    this.bounds = bounds;
  }

  /**
   * @param {Point} focus
   * @param {boolean} glides
   */
  follow(focus, glides) {
    this.focus = focus;
    const [across, down] = [this.size.width, this.size.height].map((length) => (length * SLACK) / this.scale);
    const { x, y } = this.centre;
    this.look({ x: clamp(x, focus.x - across, focus.x + across), y: clamp(y, focus.y - down, focus.y + down) }, glides);
  }

  /**
   * Whether a point is in view, or within `margin` of it.
   * @param {Point} point
   * @param {number} margin
   */
  shows({ x, y }, margin) {
    const [across, down] = [this.size.width, this.size.height].map((length) => length / 2 / this.scale + margin);
    return Math.abs(x - this.centre.x) <= across && Math.abs(y - this.centre.y) <= down;
  }

  /** @param {number | undefined} zoom nothing to let the camera choose */
  zoomTo(zoom) {
    this.zoom = zoom;
    this.look(this.focus, false);
    this.onMove();
  }

  /**
   * @param {Point} centre
   * @param {boolean} glides
   */
  look(centre, glides) {
    const { bounds, scales, size } = this;
    if (size.width === 0 || size.height === 0) return void (this.centre = centre);
    const whole = Math.min(
      size.width / (bounds.right - bounds.left),
      size.height / (bounds.bottom - bounds.top),
      scales.most,
    );
    const [usual, largest] = [whole >= scales.least ? whole : scales.usual, scales.most * ZOOM_STEP];
    const scale = (this.scale = clamp(this.zoom ?? usual, whole, largest));
    /** @type {(wanted: number, low: number, high: number, half: number) => number} */
    const within = (wanted, low, high, half) => {
      const margin = EDGE_MARGIN / scale;
      return high - low <= 2 * half + 1 ? (low + high) / 2 : clamp(wanted, low + half - margin, high - half + margin);
    };
    const x = within(centre.x, bounds.left, bounds.right, size.width / 2 / scale);
    const y = within(centre.y, bounds.top, bounds.bottom, size.height / 2 / scale);
    this.centre = { x, y };
    this.world.classList.toggle("gliding", glides);
    this.world.style.transform = `translate(${size.width / 2 - x * scale}px, ${scales.headroom + size.height / 2 - y * scale}px) scale(${scale})`;
    this.element.classList.toggle("windowed", scale > whole);
    this.element.classList.toggle("distant", scale < 0.6);
    // A board that is whole and large needs no tools.
    this.element.classList.toggle("roomy", this.zoom === undefined && whole >= scales.usual);
    // A button that goes passes the keyboard's focus on.
    const { tools } = this;
    const focused = document.activeElement;
    tools.whole.hidden = scale === whole;
    tools.follow.hidden = scale > whole || usual === whole;
    if ([tools.whole, tools.follow].some((tool) => tool.hidden && tool === focused)) {
      [tools.whole, tools.follow, tools.in].find((tool) => !tool.hidden)?.focus();
    }
  }

  listen() {
    const { drawing } = this;
    /** @type {{pointer: Point, centre: Point} | undefined} */
    let press;
    drawing.addEventListener("pointerdown", ({ clientX, clientY }) => {
      press = { pointer: { x: clientX, y: clientY }, centre: this.centre };
    });
    drawing.addEventListener("pointermove", ({ clientX, clientY, buttons, pointerId }) => {
      if (!press || buttons !== 1 || !this.element.classList.contains("windowed")) return;
      const [dx, dy] = [clientX - press.pointer.x, clientY - press.pointer.y];
      if (!this.element.classList.contains("dragged") && Math.hypot(dx, dy) < DRAG_THRESHOLD) return;
      this.element.classList.add("dragged");
      drawing.setPointerCapture(pointerId);
      this.look({ x: press.centre.x - dx / this.scale, y: press.centre.y - dy / this.scale }, false);
      this.onMove();
    });
    // The click that ends a drag chooses nothing.
    drawing.addEventListener(
      "click",
      (event) => this.element.classList.contains("dragged") && event.stopPropagation(),
      true,
    );
    drawing.addEventListener("lostpointercapture", () => setTimeout(() => this.element.classList.remove("dragged")));
    // A pinch on a touchpad arrives as the wheel with Ctrl. The plain wheel is left to scroll the page.
    const pinch = (/** @type {WheelEvent} */ event) => {
      if (!event.ctrlKey) return;
      event.preventDefault();
      this.zoom = this.scale * Math.exp(-clamp(event.deltaY, -30, 30) / 100);
      this.look(this.centre, false);
      this.onMove();
    };
    drawing.addEventListener("wheel", pinch, { passive: false });
  }
}

/**
 * The least box that holds the points, widened by a margin.
 * @param {Point[]} points
 * @param {number} across
 * @param {number} down
 * @returns {Box}
 */
export function boxAround(points, across, down) {
  const { x, y } = points[0] ?? { x: 0, y: 0 };
  const box = { left: x, top: y, right: x, bottom: y };
  for (const { x, y } of points) {
    [box.left, box.right] = [Math.min(box.left, x), Math.max(box.right, x)];
    [box.top, box.bottom] = [Math.min(box.top, y), Math.max(box.bottom, y)];
  }
  return { left: box.left - across, top: box.top - down, right: box.right + across, bottom: box.bottom + down };
}
