// Sorts a `table.sortable` by the heading clicked. A cell's `data-sort` stands in for its text.
// An `input[data-filters=ID]` hides the rows of that table that lack its words, and an
// `output[data-counts=ID]` says how many are left. Back and Reload keep both the order and the filter.

/** @typedef {{ column: number, direction: 1 | -1 }} Order */
/** @typedef {{ orders: Order[], filter: string }} View  The last order decides, and earlier ones break its ties. */

const COLLATOR = new Intl.Collator(undefined, { numeric: true });

/**
 * A cell's value: a number if it reads as one, such as `1,200` or `−3.5%`.
 * @param {HTMLTableCellElement | undefined} cell
 */
function sortKey(cell) {
  const text = (cell?.dataset.sort ?? cell?.textContent ?? "").trim();
  const number = text === "" ? NaN : Number(text.replace(/[,%]/g, "").replace("−", "-"));
  return Number.isNaN(number) ? text : number;
}

/**
 * Numbers come before words.
 * @param {string | number} a
 * @param {string | number} b
 */
function compareKeys(a, b) {
  if (typeof a === "string") return typeof b === "string" ? COLLATOR.compare(a, b) : 1;
  return typeof b === "string" ? -1 : a - b;
}

/**
 * @param {HTMLTableElement} table
 * @param {Order} order
 */
function sort(table, { column, direction }) {
  for (const sorted of table.querySelectorAll("[aria-sort]")) sorted.removeAttribute("aria-sort");
  table.tHead?.rows[0]?.cells[column]?.setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
  for (const body of table.tBodies) {
    const rows = [...body.rows].map((row) => ({ row, key: sortKey(row.cells[column]) }));
    // Cells without a number, such as a missing mark, stay below those with one.
    rows.sort((a, b) => (typeof a.key === typeof b.key ? direction : 1) * compareKeys(a.key, b.key));
    for (const { row } of rows) body.append(row);
  }
}

/**
 * In lower case and without accents.
 * @param {string} text
 */
function plain(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

/**
 * Only the cells that say who a row is about are searched, so that an id is not found among the marks.
 * @param {HTMLTableElement} table
 * @param {string} text
 */
function filter(table, text) {
  const words = plain(text).split(/\s+/);
  const rows = [...table.tBodies].flatMap((body) => [...body.rows]);
  for (const row of rows) {
    const cells = [...row.querySelectorAll(":scope > :not(.number, .level)")];
    const said = plain(cells.map((cell) => cell.textContent).join(" "));
    row.hidden = !words.every((word) => said.includes(word));
  }
  const shown = rows.filter((row) => !row.hidden).length;
  const counter = document.querySelector(`output[data-counts="${table.id}"]`);
  if (counter) counter.textContent = shown < rows.length ? `${shown} of ${rows.length} match “${text.trim()}”` : "";
}

/**
 * @param {HTMLTableElement} table
 * @param {string} key Under which the browser's history keeps this table's view.
 */
function enhance(table, key) {
  /** @type {View} */
  const view = history.state?.[key] ?? { orders: [], filter: "" };
  const remember = () => history.replaceState({ ...history.state, [key]: view }, "");
  for (const heading of table.tHead?.rows[0]?.cells ?? []) {
    const button = document.createElement("button");
    button.append(...heading.childNodes);
    button.addEventListener("click", () => {
      /** @type {Order} */
      const order = { column: heading.cellIndex, direction: heading.ariaSort === "ascending" ? -1 : 1 };
      view.orders = [...view.orders.filter(({ column }) => column !== order.column), order];
      sort(table, order);
      remember();
    });
    heading.append(button);
    // Chromium prints a button's text only on the first sheet of a heading that repeats.
    addEventListener("beforeprint", () => heading.replaceChildren(...button.cloneNode(true).childNodes));
    addEventListener("afterprint", () => heading.replaceChildren(button));
  }
  for (const order of view.orders) sort(table, order);

  const input = document.querySelector(`input[data-filters="${table.id}"]`);
  if (!(input instanceof HTMLInputElement)) return;
  input.value = view.filter;
  filter(table, view.filter);
  input.addEventListener("input", () => {
    view.filter = input.value;
    filter(table, view.filter);
    remember();
  });
}

for (const [index, table] of [...document.getElementsByTagName("table")].entries()) {
  if (table.classList.contains("sortable")) enhance(table, `table-${index}`);
}
