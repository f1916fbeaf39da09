// The controls of each replay on the page. A replay is unpacked when it first comes into view.

const FRAMES_A_SECOND = 2.5;
/** Above this speed an animation would not finish before the next frame. */
const FASTEST_ANIMATED = 2;

/** @type {Record<string, string>} By `KeyboardEvent.key`. */
const KEYS = {
  " ": "toggle",
  ArrowLeft: "back",
  ArrowRight: "forward",
  PageUp: "leapBack",
  PageDown: "leapForward",
  Home: "start",
  End: "end",
  f: "fault",
  t: "theme",
  "+": "faster",
  "=": "faster",
  "-": "slower",
};

class Player {
  /**
   * @param {HTMLElement} root
   * @param {Reel} reel
   */
  constructor(root, reel) {
    this.root = root;
    this.reel = reel;
    this.alone = root.classList.contains("alone");
    this.stage = new Stage(part(root, ".stage"));
    this.source = new SourceView(part(root, ".source"), reel.match.files);
    this.scrubber = /** @type {HTMLInputElement} */ (part(root, ".scrubber"));
    this.speed = /** @type {HTMLSelectElement} */ (part(root, ".speed"));
    this.frame = 0;
    /** @type {number | undefined} While playing, the request for the next tick. */
    this.ticker = undefined;

    this.scrubber.max = String(reel.last);
    part(root, "[data-command=fault]").hidden = reel.faultFrame < 0;
    paintVerdict(part(root, ".verdict"), reel.match);
    this.listen();
    this.show(this.linkedFrame() ?? 0);
  }

  /** The first frame of the round that the address names, as in `#round-12`. */
  linkedFrame() {
    const round = this.alone ? /^#round-(\d+)$/.exec(location.hash)?.[1] : undefined;
    if (!round) return undefined;
    const frame = this.reel.rounds.findIndex((begun) => begun >= Number(round));
    return frame < 0 ? this.reel.last : frame;
  }

  listen() {
    const leap = Math.max(Math.round(this.reel.last / 10), 1);
    /** @type {Record<string, () => void>} */
    const commands = {
      toggle: () => (this.ticker === undefined ? this.play() : this.pause()),
      back: () => this.seek(this.frame - 1),
      forward: () => this.seek(this.frame + 1),
      leapBack: () => this.seek(this.frame - leap),
      leapForward: () => this.seek(this.frame + leap),
      start: () => this.seek(0),
      end: () => this.seek(this.reel.last),
      fault: () => this.reel.faultFrame >= 0 && this.seek(this.reel.faultFrame),
      faster: () => (this.speed.selectedIndex = Math.min(this.speed.selectedIndex + 1, this.speed.length - 1)),
      slower: () => (this.speed.selectedIndex = Math.max(this.speed.selectedIndex - 1, 0)),
      theme: switchTheme,
    };
    this.root.addEventListener("click", ({ target }) => {
      const clicked = target instanceof Element ? target.closest("[data-command], [data-frame]") : null;
      if (!(clicked instanceof HTMLElement)) return;
      const { command, frame } = clicked.dataset;
      if (command) commands[command]();
      else if (getSelection()?.isCollapsed) this.seek(Number(frame));
    });
    this.scrubber.addEventListener("input", () => this.seek(this.scrubber.valueAsNumber));
    (this.alone ? document.body : this.root).addEventListener("keydown", (event) => {
      const command = commandOf(event);
      if (!command) return;
      event.preventDefault();
      commands[command]();
    });
    const log = part(this.root, ".log");
    new ResizeObserver(() => (log.scrollTop = log.scrollHeight)).observe(log);
    if (this.alone) addEventListener("hashchange", () => this.seek(this.linkedFrame() ?? this.frame));
  }

  /** @param {number} frame */
  seek(frame) {
    this.pause();
    this.show(frame);
  }

  play() {
    if (this.frame === this.reel.last) this.show(0);
    let before = performance.now();
    // Nearly a whole frame, so that the first step answers the key at once.
    let owed = 0.8;
    const tick = () => {
      const now = performance.now();
      // A tab that was in the background carries on from where it was.
      owed += (Math.min(now - before, 250) / 1000) * FRAMES_A_SECOND * Number(this.speed.value);
      before = now;
      if (owed >= 1) this.show(this.frame + Math.floor(owed));
      owed %= 1;
      const over = this.frame === this.reel.last || !this.root.checkVisibility();
      this.setTicker(over ? undefined : requestAnimationFrame(tick));
    };
    this.setTicker(requestAnimationFrame(tick));
  }

  pause() {
    if (this.ticker !== undefined) cancelAnimationFrame(this.ticker);
    this.setTicker(undefined);
  }

  /** @param {number | undefined} ticker */
  setTicker(ticker) {
    const playing = ticker !== undefined;
    if (playing !== (this.ticker !== undefined)) {
      part(this.root, "[data-command=toggle] use").setAttribute("href", playing ? "#control-pause" : "#control-play");
    }
    this.ticker = ticker;
  }

  /** @param {number} wanted */
  show(wanted) {
    const { reel, root } = this;
    const frame = Math.min(Math.max(wanted, 0), reel.last);
    const lively = frame === this.frame + 1 && Number(this.speed.value) <= FASTEST_ANIMATED;
    this.frame = frame;
    this.stage.paint(reel.scene(frame), lively);

    const [round, rounds] = [frame, reel.last].map((at) => reel.rounds[at].toLocaleString("en"));
    const clock = `Round ${round} of ${rounds}`;
    part(root, ".clock").textContent = clock;
    part(root, ".clock").style.minWidth = `${`Round ${rounds} of ${rounds}`.length}ch`;
    this.scrubber.value = String(frame);
    this.scrubber.setAttribute("aria-valuetext", clock);
    part(root, ".verdict").hidden = frame < reel.last;

    const turn = reel.turns[frame];
    const fault = turn?.call.faulted ? reel.match.fault : null;
    paintTurn(part(root, ".turn"), turn, fault);
    paintLog(part(root, ".log"), reel, frame);
    const how = turn?.frame === frame ? "chosen" : "earlier";
    this.source.point(fault?.origin ?? turn?.call.origin ?? null, fault ? "faulty" : how);
  }
}

/**
 * Leaves the browser its shortcuts, and a focused list or listing the keys that work it.
 * @param {KeyboardEvent} event
 */
function commandOf({ key, target, ctrlKey, metaKey, altKey }) {
  if (ctrlKey || metaKey || altKey || !(target instanceof Element)) return undefined;
  const taken = (key === " " && target.matches("select")) || (key.startsWith("Page") && target.matches(".listing"));
  return taken ? undefined : KEYS[key.length === 1 ? key.toLowerCase() : key];
}

function switchTheme() {
  const { style } = document.documentElement;
  const dark = style.colorScheme ? style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = dark ? "light" : "dark";
}

/** @param {HTMLElement} root */
async function startPlayer(root) {
  const notice = part(root, ".notice");
  notice.textContent = "Loading…";
  try {
    const reel = await Reel.unpack(part(root, ".reel").textContent ?? "");
    notice.remove();
    new Player(root, reel);
    root.classList.add("ready");
  } catch (error) {
    notice.textContent = "This replay can't be shown: the page is incomplete, or the browser is older than 2024.";
    part(root, ".main").replaceChildren(notice);
    throw error;
  }
}

const lookout = new IntersectionObserver((sightings) => {
  for (const { target, isIntersecting } of sightings) {
    if (!isIntersecting || !(target instanceof HTMLElement)) continue;
    lookout.unobserve(target);
    startPlayer(target);
  }
});
for (const root of document.querySelectorAll(".replay")) lookout.observe(root);
