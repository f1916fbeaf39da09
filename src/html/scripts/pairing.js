// Shows the command that plays any two scripts of a tournament again.

/** @param {HTMLFormElement} form */
function showPairingCommand(form) {
  const scripts = [...form.getElementsByTagName("select")].map((select) => select.value);
  const seats = Number(form.dataset.seats);
  const seated = Array.from({ length: seats }, (_, seat) => scripts[seat % 2]);
  const players = seats === 1 ? scripts.join(" ") : seated.join(" --vs ");
  form.querySelector("pre code")?.replaceChildren(`rhaid run ${players} ${form.dataset.flags}`);
}

/**
 * @param {HTMLFormElement} form
 * @param {EventTarget | null} cell
 */
function choosePairing(form, cell) {
  if (!(cell instanceof HTMLTableCellElement && cell.parentElement instanceof HTMLTableRowElement)) return;
  // The first row and column hold the headings.
  const places = [cell.parentElement.rowIndex - 1, cell.cellIndex - 1];
  if (places.includes(-1)) return;
  [...form.getElementsByTagName("select")].forEach((select, side) => (select.selectedIndex = places[side] ?? 0));
  showPairingCommand(form);
  form.scrollIntoView({ block: "nearest" });
}

for (const form of document.forms) {
  if (!form.classList.contains("pairing")) continue;
  form.addEventListener("change", () => showPairingCommand(form));
  document.querySelector(".crosstable")?.addEventListener("click", (event) => choosePairing(form, event.target));
  showPairingCommand(form);
}
