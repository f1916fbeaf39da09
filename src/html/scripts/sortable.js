// Sorts a `table.sortable` by the heading clicked. A cell's `data-sort` stands in for its text.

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
 * @param {HTMLTableCellElement} heading
 */
function sortBy(table, heading) {
  const direction = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  for (const sorted of table.querySelectorAll("[aria-sort]")) sorted.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
  for (const body of table.tBodies) {
    const rows = [...body.rows].map((row) => ({ row, key: sortKey(row.cells[heading.cellIndex]) }));
    rows.sort((a, b) => direction * compareKeys(a.key, b.key));
    for (const { row } of rows) body.append(row);
  }
}

for (const table of document.getElementsByTagName("table")) {
  if (!table.classList.contains("sortable")) continue;
  for (const heading of table.tHead?.rows[0]?.cells ?? []) {
    const button = document.createElement("button");
    button.append(...heading.childNodes);
    button.addEventListener("click", () => sortBy(table, heading));
    heading.append(button);
  }
}
