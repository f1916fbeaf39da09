// Shows the record, the replay and the command of the two scripts that are chosen on a tournament's page.

/** @typedef {{ panel: HTMLElement, grid: HTMLTableElement, selects: HTMLSelectElement[] }} Pairing */

/**
 * The cell of one script against another, unless either is beyond the grid.
 * @param {HTMLTableElement} grid
 * @param {number[]} rows
 */
function cellOf(grid, [row = 0, column = 0]) {
  // The first row and column hold the headings.
  return grid.rows[row + 1]?.cells[column + 1];
}

/**
 * @param {HTMLSelectElement[]} selects
 * @param {HTMLTableCellElement | undefined} cell
 * @returns {(Node | string)[]}
 */
function recordOf(selects, cell) {
  const [first = "", second = ""] = selects.map((select) =>
    Object.assign(document.createElement("bdi"), { textContent: select.selectedOptions[0]?.text }),
  );
  if (!cell) return [];
  if (!cell.textContent) return [first, " and ", second, " never met in this tournament."];
  return [first, ` took ${cell.textContent}% of the points against `, second, "."];
}

/** @param {Pairing} pairing */
function commandOf({ panel, selects }) {
  const { command, scripts, separator, flags } = panel.dataset;
  const seated = Array.from({ length: Number(scripts) }, (_, seat) => selects[seat % 2]?.value);
  return `${command} ${seated.join(separator)} ${flags}`;
}

/** @param {Pairing} pairing */
function showChoice(pairing) {
  const { panel, grid, selects } = pairing;
  const rows = selects.map((select) => select.selectedIndex);
  const cell = cellOf(grid, rows);
  grid.querySelector(".picked")?.classList.remove("picked");
  cell?.classList.add("picked");
  panel.querySelector(".record")?.replaceChildren(...recordOf(selects, cell));
  panel.querySelector(".command code")?.replaceChildren(commandOf(pairing));
  for (const match of panel.querySelectorAll(".shown-match")) {
    const players = match.getAttribute("data-rows")?.split(" ").map(Number) ?? [];
    match.toggleAttribute("hidden", !players.every((row) => rows.includes(row)));
  }
  const hasReplay = panel.querySelector(".shown-match:not([hidden])") !== null;
  panel.querySelector(".no-replay")?.toggleAttribute("hidden", hasReplay);
}

/** @param {Pairing} pairing */
function listen(pairing) {
  const { panel, grid, selects } = pairing;
  let rows = selects.map((select) => select.selectedIndex);
  /** @param {number[]} chosen */
  const choose = (chosen) => {
    // A script can't play itself, so choosing its rival's name swaps the two.
    rows = chosen[0] === chosen[1] ? rows.reverse() : chosen;
    selects.forEach((select, side) => (select.selectedIndex = rows[side] ?? 0));
    showChoice(pairing);
  };
  for (const select of selects) {
    select.addEventListener("change", () => choose(selects.map((each) => each.selectedIndex)));
  }
  grid.addEventListener("click", ({ target }) => {
    // Only the cells of pairs that met have any text.
    if (!(target instanceof HTMLTableCellElement) || target.tagName !== "TD" || !target.textContent) return;
    if (!(target.parentElement instanceof HTMLTableRowElement)) return;
    choose([target.parentElement.rowIndex - 1, target.cellIndex - 1]);
    panel.scrollIntoView({ block: "nearest" });
  });
  showChoice(pairing);
}

const panel = document.querySelector(".pairing");
const grid = document.querySelector(".crosstable");
if (panel instanceof HTMLElement && grid instanceof HTMLTableElement) {
  const selects = [...panel.querySelectorAll(".two-scripts select")].filter((each) => each instanceof HTMLSelectElement);
  listen({ panel, grid, selects });
}
