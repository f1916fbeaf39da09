/** What one tab was showing. It lies in the tab's history entry, so it outlives a reload and no other tab sees it. */

export interface TabState {
  /** The key of the open pack. */
  pack?: string;
  /** By shelf, the key of the version in the editor. */
  versions?: Record<string, string>;
  /** By shelf. */
  levels?: Record<string, string>;
}

export function tabState(): TabState {
  return (history.state as TabState | null) ?? {};
}

/** `url` replaces the address too. */
export function updateTab(change: TabState, url?: string): void {
  const { versions, levels, pack } = tabState();
  const state = {
    pack: change.pack ?? pack,
    versions: { ...versions, ...change.versions },
    levels: { ...levels, ...change.levels },
  };
  try {
    history.replaceState(state, "", url);
  } catch {
    // A sandbox may forbid it. A reload then opens the newest version, which is nearly always the same.
  }
}
