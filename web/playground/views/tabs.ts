/** A row of tabs, each with a panel. */

import { button, type Child, el, newId } from "../dom.ts";

export interface TabSpec<Name> {
  name: Name;
  label: Child[];
  panel: HTMLElement;
}

export class Tabs<Name extends string> {
  readonly list: HTMLElement;
  current: Name;
  onChange: () => void = () => undefined;
  private readonly tabs: (TabSpec<Name> & { button: HTMLButtonElement })[];

  constructor(label: string, specs: [TabSpec<Name>, ...TabSpec<Name>[]]) {
    this.tabs = specs.map((spec) => {
      spec.panel.id = newId();
      const tab = button(
        { role: "tab", id: newId(), "aria-controls": spec.panel.id },
        () => this.show(spec.name),
        ...spec.label,
      );
      spec.panel.setAttribute("role", "tabpanel");
      spec.panel.setAttribute("aria-labelledby", tab.id);
      return { ...spec, button: tab };
    });
    this.list = el(
      "div",
      { class: "tabs", role: "tablist", "aria-label": label },
      ...this.tabs.map((tab) => tab.button),
    );
    this.list.addEventListener("keydown", (event) => this.press(event));
    this.current = specs[0].name;
    this.show(this.current);
  }

  show(name: Name): void {
    this.current = name;
    for (const tab of this.tabs) {
      tab.panel.hidden = tab.name !== name;
      tab.button.setAttribute("aria-selected", String(tab.name === name));
      tab.button.tabIndex = tab.name === name ? 0 : -1;
    }
    this.onChange();
  }

  offer(name: Name, offered: boolean): void {
    for (const tab of this.tabs) if (tab.name === name) tab.button.hidden = !offered;
    if (!offered && this.current === name && this.tabs[0]) this.show(this.tabs[0].name);
  }

  private press(event: KeyboardEvent): void {
    const step = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
    if (!step) return;
    const offered = this.tabs.filter((tab) => !tab.button.hidden);
    const next = offered.at((offered.findIndex((tab) => tab.name === this.current) + step) % offered.length);
    if (next) this.show(next.name);
    next?.button.focus();
  }
}
