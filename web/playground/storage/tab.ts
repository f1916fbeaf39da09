/** What one tab was showing. It lies in the tab's history entry, so it outlives a reload and no other tab sees it. */

export interface TabState {
  /** The key of the open pack. */
  pack?: string;
  /** Whether the user chose it from the list. */
  hasChosen?: boolean;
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
  const { versions, levels, ...rest } = tabState();
  const state = {
    ...rest,
    ...change,
    versions: { ...versions, ...change.versions },
    levels: { ...levels, ...change.levels },
  };
  try {
    history.replaceState(state, "", url);
  } catch {
    // A sandbox may forbid it. A reload then opens the newest version, which is nearly always the same.
  }
}
