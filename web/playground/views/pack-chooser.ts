/** The packs that the page offers, each with what it teaches and how far the user has come. */

import { button, count, el } from "../dom.ts";
import type { Offer } from "../packs.ts";
import type { Store } from "../storage/store.ts";
import { clearedLevels } from "../storage/work.ts";
import { openDialog } from "./dialogs.ts";

function progress({ packName, title, levels }: Offer, store: Store): string | undefined {
  const cleared = packName ? clearedLevels(store, packName, title) : 0;
  if (levels === undefined) return cleared > 0 ? `✓ ${count(cleared, "level")}` : undefined;
  // An earlier edition may have had more levels.
  return cleared > 0 ? `✓ ${Math.min(cleared, levels)} of ${levels}` : count(levels, "level");
}

/** `current` is the key of the pack that is open. */
export function showPacks(
  offers: Offer[],
  current: string | undefined,
  store: Store,
  onChoice: (offer: Offer) => void,
): void {
  const card = (offer: Offer) => {
    const words = progress(offer, store);
    return button(
      { class: "pack-card", "aria-current": offer.key === current && "true", autofocus: offer.key === current },
      () => (dialog.close(), onChoice(offer)),
      el("strong", {}, offer.title),
      words && el("small", words.startsWith("✓") ? "begun" : "", words),
      offer.description && el("span", {}, offer.description),
    );
  };
  const section = (group: string | undefined) => [
    group && el("h3", {}, group),
    el("div", "pack-cards", ...offers.filter((offer) => offer.group === group).map(card)),
  ];
  const groups = [...new Set(offers.map(({ group }) => group))];
  const isLong = offers.some(({ description }) => description);
  const dialog: HTMLDialogElement = openDialog(
    "Choose a pack",
    isLong ? "packs wide" : "packs",
    ...groups.flatMap(section),
    el("p", "muted", "Each pack keeps its own script, so you can come back to it."),
  );
}
