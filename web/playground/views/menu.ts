/** A button that opens a list of commands. */

import { button, type Child, el, fill, newId } from "../dom.ts";
import { attempt } from "./notices.ts";

export interface MenuItem {
  label: string;
  /** As in `Mod-Shift-f`, where `Mod` is Ctrl or, on a Mac, Cmd. */
  keys?: string;
  /** Whether a rule is drawn above it. */
  beginsGroup?: boolean;
  run(): unknown;
}

function spelled(keys: string): string {
  const modifier = /Mac|iP/.test(navigator.userAgent) ? "Cmd" : "Ctrl";
  return keys
    .replace("Mod", modifier)
    .replace(/-(?=.)/g, "+")
    .replace(/.$/, (key) => key.toUpperCase());
}

/** `items` is called each time that the menu opens. */
export function menu(label: Child[], items: () => MenuItem[]): HTMLElement {
  const list = el("div", { class: "commands", popover: "auto", id: newId() });
  const opener = el("button", { type: "button", class: "opener", popovertarget: list.id }, ...label);
  const entry = ({ label, keys, beginsGroup, run }: MenuItem) =>
    button(
      beginsGroup ? "row group" : "row",
      () => (list.hidePopover(), attempt(run)),
      label,
      keys && el("kbd", {}, spelled(keys)),
    );
  list.addEventListener("beforetoggle", (event) => {
    if (event.newState !== "open") return;
    fill(list, ...items().map(entry));
    const { bottom, right } = opener.getBoundingClientRect();
    const fromRight = Math.max(8, Math.min(innerWidth - right, innerWidth - 328));
    list.style.cssText = `top: ${bottom + 4}px; right: ${fromRight}px; max-height: ${innerHeight - bottom - 12}px`;
  });
  const holder = el("div", "menu-holder", opener, list);
  holder.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step || !list.matches(":popover-open")) return;
    event.preventDefault();
    const buttons = [...list.querySelectorAll("button")];
    buttons.at((buttons.indexOf(document.activeElement as HTMLButtonElement) + step) % buttons.length)?.focus();
  });
  return holder;
}
