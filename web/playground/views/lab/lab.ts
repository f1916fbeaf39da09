/** The tools for serious scripts, in one tab that a beginner need never open. */

import { el } from "../../dom.ts";
import { Tabs } from "../tabs.ts";
import { CompareTool } from "./compare.ts";
import { CostTool } from "./cost.ts";
import type { Parts, Tool } from "./parts.ts";
import { TestsTool } from "./tests.ts";
import { TuneTool } from "./tune.ts";

export type ToolName = "cost" | "tests" | "tune" | "compare";

export class Lab {
  readonly element: HTMLElement;
  private readonly tools: Record<ToolName, Tool>;
  private readonly tabs: Tabs<ToolName>;
  private isInSight = false;

  constructor(parts: Parts) {
    const tools = (this.tools = {
      cost: new CostTool(parts),
      tests: new TestsTool(parts),
      tune: new TuneTool(parts),
      compare: new CompareTool(parts),
    });
    this.tabs = new Tabs("Tools of the lab", [
      { name: "cost", label: ["Cost"], panel: tools.cost.element },
      { name: "tests", label: ["Tests"], panel: tools.tests.element },
      { name: "tune", label: ["Tune"], panel: tools.tune.element },
      { name: "compare", label: ["Compare"], panel: tools.compare.element },
    ]);
    this.tabs.onChange = () => this.update(this.isInSight);
    const panels = Object.values(tools).map((tool) => tool.element);
    this.element = el("div", "lab", el("div", "bar", this.tabs.list), ...panels);
  }

  update(isInSight: boolean): void {
    this.isInSight = isInSight;
    for (const [name, tool] of Object.entries(this.tools)) tool.update(isInSight && name === this.tabs.current);
  }

  show(name: ToolName): void {
    this.tabs.show(name);
    this.tools[name].element.focus();
  }

  destroy(): void {
    for (const tool of Object.values(this.tools)) tool.stop();
  }
}
