/** The packs that this page offers: its own, and those that the user has opened. */

import { fingerprint } from "./bytes.ts";
import type { Engine, Pack } from "./engine/engine.ts";
import type { PackSource } from "./engine/tasks.ts";
import { isPageEntry, isStoredPack, type StoredPack } from "./storage/entries.ts";
import type { Store } from "./storage/store.ts";
import { tabState, updateTab } from "./storage/tab.ts";

/** A larger pack would crowd the user's scripts out of the storage. */
const MOST_STORED_CHARACTERS = 600_000;

const OPENED = "Opened from files";

export interface Offer extends PackSource {
  title: string;
  /** These two are known only of a built-in pack. */
  description?: string | null;
  levels?: number;
  /** The heading that it is listed under, if any. */
  group?: string;
  /** The pack's own `name`, where it is known without loading it. */
  packName?: string;
}

/** A pack as `rhaid web` writes it into the page. */
interface Embedded {
  name: string;
  title: string;
  zip: string;
}

export class Packs {
  private constructor(
    private readonly engine: Engine,
    private readonly store: Store,
    /** The key of this page's entry. Files opened from a disk share one storage. */
    private readonly page: string,
    private readonly own: Offer[],
    /** Whether a teacher chose the page's packs, so that those opened in other pages don't belong here. */
    private readonly isChosen: boolean,
  ) {}

  /** `json` lists the page's packs. With none, it has the built-in ones. */
  static async load(engine: Engine, store: Store, json: string): Promise<Packs> {
    const embedded = (JSON.parse(json) as Embedded[]).map(({ name, title, zip }) => ({
      key: `own/${name}`,
      name: `${name}.zip`,
      packName: name,
      title,
      bytes: zip,
    }));
    const builtIn = async () =>
      (await engine.chores.run("built_in_packs", {})).map((pack) => ({ ...pack, key: pack.name, packName: pack.name }));
    return new Packs(
      engine,
      store,
      `page/${fingerprint(json)}`,
      embedded.length > 0 ? embedded : await builtIn(),
      embedded.length > 0,
    );
  }

  get offers(): Offer[] {
    const stored = [...this.store.all("pack/", isStoredPack)].filter(([key]) => !this.isChosen || key === this.lastKey);
    const others = stored
      .map(([key, pack]) => ({ ...pack, key, group: OPENED }))
      .filter(({ key }) => !this.own.some((offer) => offer.key === key));
    return [...this.own, ...others];
  }

  /** The page's first pack. */
  get first(): Offer {
    return this.own[0] as Offer;
  }

  /** The pack that was last open. */
  get last(): Offer | undefined {
    return this.offers.find(({ key }) => key === this.lastKey);
  }

  named(name: string): Offer | undefined {
    return this.offers.find(({ packName }) => packName === name);
  }

  async open(offer: Offer): Promise<Pack> {
    const pack = await this.engine.open(offer);
    this.remember(offer.key);
    return pack;
  }

  /** Opens a file's pack, and keeps it for the next visit if it is small enough. */
  async add(name: string, bytes: string): Promise<{ pack: Pack; isKept: boolean }> {
    const key = `pack/${fingerprint(bytes)}`;
    const pack = await this.engine.open({ key, name, bytes });
    const offer = { key, name, bytes, title: pack.title, packName: pack.name, group: OPENED };
    const isKept = bytes.length <= MOST_STORED_CHARACTERS;
    // A newer edition takes the older one's place. The work on it is stored apart, and stays.
    for (const [older, stored] of this.store.all("pack/", isStoredPack)) {
      if (isKept && stored.packName === pack.name && stored.title === pack.title) this.store.remove(older);
    }
    if (isKept) this.store.set(key, { name, bytes, title: pack.title, packName: pack.name } satisfies StoredPack);
    if ((this.isChosen || !isKept) && !this.own.some((it) => it.key === key)) this.own.push(offer);
    this.remember(key);
    return { pack, isKept };
  }

  private remember(key: string): void {
    updateTab({ pack: key });
    this.store.set(this.page, { pack: key });
  }

  private get lastKey(): string | undefined {
    return tabState().pack ?? this.store.get(this.page, isPageEntry)?.pack;
  }
}
