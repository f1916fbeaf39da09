// The row of controls under a match, and the keys that do the same.

import { icon } from "./art/icons.js";
import { button, grouped, html, scroller } from "./dom.js";

/** @import { Step } from "./types.js" */

/**
 * @typedef {"toggle" | "back" | "forward" | "leapBack" | "leapForward" | "start" | "end" | "fault"} Command
 * @typedef {{run(command: Command): void, seek(frame: number): void, goToRound(round: number): void}} Listener
 */

const SPEEDS = [0.25, 0.5, 1, 2, 4, 16, 128];

/** @type {Record<string, Command | undefined>} By `KeyboardEvent.key`. */
const COMMANDS = {
  " ": "toggle",
  ArrowLeft: "back",
  ArrowRight: "forward",
  PageUp: "leapBack",
  PageDown: "leapForward",
  Home: "start",
  End: "end",
  f: "fault",
};

const KEY_LIST = [
  ["Space", "Play or pause"],
  ["← →", "One step back or forward"],
  ["PgUp PgDn", "A tenth of the match"],
  ["Home End", "The start, the end"],
  ["G", "Go to a round"],
  ["F", "Go to the error"],
  ["+ −", "Faster, slower"],
  ["?", "This list"],
];

export class Transport {
  /**
   * @param {Listener} listener
   * @param {string[][]} moreKeys those of the page around it, for the list
   */
  constructor(listener, moreKeys) {
    this.listener = listener;
    /** @type {(command: Command, picture: string, label: string, key: string) => HTMLElement} */
    const control = (command, picture, label, key) =>
      button({ "data-command": command, "aria-label": label, title: `${label} (${key})` }, [icon(picture)], () =>
        listener.run(command),
      );
    this.toggle = control("toggle", "play", "Play", "Space");
    this.fault = control("fault", "fault", "Go to the error", "F");

    this.scrubber = html("input", {
      class: "scrubber",
      type: "range",
      min: 0,
      "aria-label": "Position in the match",
      autocomplete: "off",
    });
    this.scrubber.addEventListener("input", () => listener.seek(this.scrubber.valueAsNumber));
    this.round = html("input", {
      class: "round",
      inputmode: "numeric",
      "aria-label": "Round",
      title: "Go to a round (G)",
      autocomplete: "off",
    });
    this.round.addEventListener("focus", () => {
      listener.seek(this.scrubber.valueAsNumber);
      this.round.select();
    });
    this.round.addEventListener("change", () => {
      const typed = this.round.value.replace(/[,\s]/g, "");
      if (/^\d+$/.test(typed)) listener.goToRound(Number(typed));
      else listener.seek(this.scrubber.valueAsNumber);
    });
    this.rounds = html("span", "rounds");

    const options = SPEEDS.map((speed) =>
      html("option", { value: speed }, [`${{ 0.25: "¼", 0.5: "½" }[speed] ?? speed}×`]),
    );
    this.speeds = html(
      "select",
      { class: "speed", "aria-label": "Speed", title: "Speed (+ and −)", autocomplete: "off" },
      options,
    );
    this.speed = 1;

    const rows = [...KEY_LIST, ...moreKeys].flatMap(([keys, meaning]) => [
      html(
        "dt",
        "",
        keys.split(" ").map((key) => html("kbd", "", [key])),
      ),
      html("dd", "", [meaning]),
    ]);
    this.keyList = scroller("key-list", "Keys", [html("dl", "", rows)]);
    this.keyButton = button({ class: "keys", "aria-label": "Keys", title: "Keys (?)" }, [icon("keys")], () =>
      this.showKeys(this.keyList.hidden === true),
    );
    this.showKeys(false);

    this.element = html("div", "transport", [
      control("start", "start", "To the start", "Home"),
      control("back", "back", "Step back", "←"),
      this.toggle,
      control("forward", "forward", "Step forward", "→"),
      control("end", "end", "To the end", "End"),
      this.fault,
      this.scrubber,
      html("span", "clock", [html("span", "word", ["Round"]), this.round, this.rounds]),
      this.speeds,
      this.keyButton,
      this.keyList,
    ]);
  }

  get speed() {
    return Number(this.speeds.value);
  }

  /** The slowest on offer that is at least this fast. */
  set speed(speed) {
    this.speeds.value = String(SPEEDS.find((offered) => offered >= speed) ?? SPEEDS.at(-1));
  }

  /** @param {Step} step */
  show({ frame, round, timeline }) {
    const rounds = grouped(timeline.data.frames.rounds[timeline.last]);
    this.scrubber.max = String(timeline.last);
    this.scrubber.value = String(frame);
    this.scrubber.style.setProperty("--played", `${(100 * frame) / (timeline.last || 1)}%`);
    this.scrubber.setAttribute("aria-valuetext", `Round ${grouped(round)} of ${rounds}`);
    this.round.value = grouped(round);
    this.round.style.width = `${rounds.length + 1.8}ch`;
    this.rounds.textContent = `of ${rounds}`;
    this.fault.hidden = timeline.faultFrame < 0;
  }

  /** @param {boolean} isPlaying */
  showPlaying(isPlaying) {
    const label = isPlaying ? "Pause" : "Play";
    this.toggle.replaceChildren(icon(label.toLowerCase()));
    this.toggle.setAttribute("aria-label", label);
    this.toggle.title = `${label} (Space)`;
  }

  /** @param {boolean} isShown */
  showKeys(isShown) {
    this.keyList.hidden = !isShown;
    this.keyButton.setAttribute("aria-expanded", String(isShown));
  }

  /**
   * Returns whether the key was one of its own.
   * @param {KeyboardEvent} event
   */
  press(event) {
    if (isTaken(event)) return false;
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const command = COMMANDS[key];
    if (command) this.listener.run(command);
    else if (key === "+" || key === "=") this.speed *= 2;
    else if (key === "-") this.speed = SPEEDS.findLast((offered) => offered < this.speed) ?? this.speed;
    else if (key === "g") this.round.focus();
    else if (key === "?") this.showKeys(this.keyList.hidden === true);
    else if (key === "Escape" && !this.keyList.hidden) this.showKeys(false);
    else return false;
    return true;
  }
}

/**
 * Leaves the browser its shortcuts, and whatever has the focus the keys that work it.
 * @param {KeyboardEvent} event
 */
export function isTaken({ key, target, ctrlKey, metaKey, altKey }) {
  if (ctrlKey || metaKey || altKey || !(target instanceof Element)) return true;
  if (target.matches("input:not([type=range])")) return true;
  if (key === " " || key === "Enter") return target.matches("button, select, summary, a");
  return key.startsWith("Page") && target.matches("[role=group][tabindex='0']:not(.match-part)");
}
