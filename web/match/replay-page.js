// The script of a page that holds replays. Each is unpacked, and plays, when it first comes into view.

import { icon } from "./art/icons.js";
import { button, html, switchTheme } from "./dom.js";
import { Inspector } from "./inspector.js";
import { MatchView } from "./match-view.js";
import { SourceView } from "./source-view.js";
import { isTaken } from "./transport.js";

/** @import { MatchData } from "./types.js" */

/** In milliseconds. Browsers limit how often a page may change its address. */
const ADDRESS_INTERVAL = 500;

/**
 * @param {string} packed as src/html/player.rs wrote it
 * @returns {Promise<MatchData>}
 */
function unpack(packed) {
  const binary = atob(packed);
  const bytes = new Uint8Array(binary.length).map((_, index) => binary.charCodeAt(index));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate-raw"))).json();
}

/**
 * @param {HTMLElement} root
 * @param {Element} parts
 * @param {MatchData} data
 */
function mount(root, parts, data) {
  const isAlone = root.classList.contains("alone");
  const [viewBox, sourceBox, inspectorBox] = ["view", "source", "inspector"].map((name) =>
    html("div", `replay-${name}`),
  );
  const source = data.files.length > 0 ? new SourceView(sourceBox, data.files) : undefined;
  parts.replaceChildren(viewBox, ...(source ? [sourceBox] : []), inspectorBox);
  const inspector = new Inspector(inspectorBox, {
    onSeek: (frame) => view.seek(frame),
    onPlace: (place) => source?.point(place),
  });
  /** @type {(() => void) | undefined} */
  let notePlace;
  const view = new MatchView(viewBox, {
    keysFrom: isAlone ? document.body : root,
    moreKeys: isAlone ? [["T", "Light or dark"]] : [],
    onStep(step) {
      inspector.show(step);
      source?.point(step.place);
      notePlace?.();
    },
    onFault() {
      source?.reveal();
      inspector.element.querySelector(".fault")?.scrollIntoView({ block: "nearest" });
    },
  });
  view.show(data);
  if (isAlone) {
    notePlace = keepPlaceInAddress(view);
    offerThemes(root);
  }
}

/**
 * Goes where the address says, as in `#round-12` or `#step-30`, and returns what writes the place back.
 * @param {MatchView} view
 */
function keepPlaceInAddress(view) {
  const follow = (/** @type {string} */ address) => {
    const [, unit, number] = /#(round|step)-(\d+)$/.exec(address) ?? [];
    if (unit === "round") view.goToRound(Number(number));
    if (unit === "step") view.seek(Number(number));
  };
  follow(location.hash);
  // The event has the address that the reader asked for, which a write below may have replaced by now.
  addEventListener("hashchange", ({ newURL }) => follow(newURL));
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  const write = () => history.replaceState(null, "", `#step-${view.position}`);
  // The first step of a burst is written at once, and the last when the interval is over.
  return () => {
    if (timer !== undefined) return;
    write();
    timer = setTimeout(() => {
      timer = undefined;
      write();
    }, ADDRESS_INTERVAL);
  };
}

/** @param {HTMLElement} root */
function offerThemes(root) {
  const attributes = { class: "theme", "aria-label": "Light or dark", title: "Light or dark (T)" };
  root.querySelector(".replay-heading")?.append(button(attributes, [icon("theme")], switchTheme));
  document.body.addEventListener(
    "keydown",
    (event) => event.key.toLowerCase() === "t" && !isTaken(event) && switchTheme(),
  );
}

/** @param {HTMLElement} root */
async function start(root) {
  const parts = root.querySelector(".replay-parts");
  const notify = (/** @type {string} */ words) => parts?.replaceChildren(html("p", "replay-notice muted", [words]));
  notify("Loading…");
  try {
    const data = await unpack(root.querySelector(".replay-data")?.textContent ?? "");
    if (parts) mount(root, parts, data);
    root.classList.add("ready");
  } catch (error) {
    notify("This replay can't be shown: the page is incomplete, or the browser is older than 2024.");
    throw error;
  }
}

const observer = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) {
    if (!isIntersecting || !(target instanceof HTMLElement)) continue;
    observer.unobserve(target);
    start(target);
  }
});
for (const root of document.querySelectorAll(".replay")) observer.observe(root);
