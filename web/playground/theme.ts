/** Light or dark: the system's choice, until the user makes one. */

import { icon, switchTheme } from "../match/index.js";
import { button } from "./dom.ts";
import { isUser } from "./storage/entries.ts";
import type { Store } from "./storage/store.ts";

export function applyTheme(store: Store): void {
  const theme = store.get("user", isUser)?.theme;
  if (theme) document.documentElement.dataset.theme = theme;
}

export function themeButton(store: Store): HTMLElement {
  const change = () => {
    switchTheme();
    store.set("user", { ...store.get("user", isUser), theme: document.documentElement.dataset.theme });
  };
  const words = "Switch between light and dark";
  return button({ class: "icon-button", "aria-label": words, title: words }, change, icon("theme"));
}
