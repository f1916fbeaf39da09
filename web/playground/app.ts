/** The page as a whole: which pack is open, and what comes in from files and links. */

import { picture } from "../match/index.js";
import { button, el, fill } from "./dom.ts";
import type { Engine, Pack } from "./engine/engine.ts";
import { Refusal } from "./engine/pool.ts";
import type { ScriptFile } from "./engine/tasks.ts";
import { acceptDrops, asTabs, definesTurn, download, downloadBlob, identify, pickFiles, readScripts } from "./files.ts";
import { fetchPack, isHosted, linkTo, packUrl, takeShared } from "./links.ts";
import type { Offer, Packs } from "./packs.ts";
import { Screen } from "./screen.ts";
import { BACKUP_NAME, restoreBackup, writeBackup } from "./storage/backup.ts";
import type { Store, Trouble } from "./storage/store.ts";
import { tabState, updateTab } from "./storage/tab.ts";
import { themeButton } from "./theme.ts";
import { askForText } from "./views/dialogs.ts";
import { HandIn } from "./views/hand-in.ts";
import { menu, type MenuItem } from "./views/menu.ts";
import { attempt, notify } from "./views/notices.ts";
import { showPacks } from "./views/pack-chooser.ts";
import { showVersions } from "./views/versions.ts";

const TROUBLES: Record<Trouble, string> = {
  refused: "This browser won't let the page save. Back up your work before you leave.",
  full: "This browser's storage is full, so your latest work is not saved. Back it up before you leave.",
  cleared: "This browser's storage was cleared. The script on show is saved again, but back it up to be safe.",
};

export class App {
  private screen: Screen | undefined;
  private readonly packButton = button({ class: "opener pack-button", "aria-haspopup": "dialog" }, () =>
    this.choosePack(),
  );
  private readonly progress = el("div", "progress");
  private readonly saved = el("p", "saved");
  private readonly told = new Set<Trouble>();
  private hasUnexportedWork = false;

  constructor(
    private readonly engine: Engine,
    private readonly store: Store,
    private readonly packs: Packs,
  ) {}

  async start(): Promise<void> {
    const { packs, store } = this;
    store.onTrouble = (trouble) => this.warn(trouble);
    const handIn = () =>
      this.screen &&
      new HandIn(this.engine, store, this.screen.course, this.screen.work).begin(this.screen.editor.files);
    const actions = [
      menu(["Files"], () => this.commands()),
      button("primary", () => attempt(handIn), "Hand in"),
      themeButton(store),
    ];
    const header = el(
      "header",
      {},
      el("h1", {}, picture("warrior"), "rhaid"),
      this.packButton,
      this.progress,
      el("div", "actions", ...actions),
    );
    document.body.prepend(header);

    const address = packUrl();
    // A reload fetches it again, as it may have been mended, unless the user has gone on to another pack.
    if (address && !tabState().hasChosen) {
      fill(document.querySelector(".splash") as Element, el("h2", {}, "Fetching the pack…"));
      await attempt(() => this.openFetchedPack(address));
    }
    if (!this.screen) await attempt(() => this.open(packs.last));
    if (!this.screen) await this.open(packs.first);
    await attempt(() => this.openLink());

    acceptDrops((files) => attempt(() => this.openFiles(files)));
    addEventListener("hashchange", () => attempt(() => this.openLink()));
    addEventListener("beforeunload", (event) => !store.isSafe && this.hasUnexportedWork && event.preventDefault());
    addEventListener("keydown", (event) => {
      if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
      // From habit. The browser would save the page, without the script.
      event.preventDefault();
      if (store.isSafe)
        notify("Your script is saved in this browser as you type.", {
          action: { label: "Back up", run: () => this.backUp() },
        });
      else this.backUp();
    });
  }

  private async open(offer: Offer | undefined): Promise<void> {
    if (offer) this.show(await this.packs.open(offer));
  }

  private show(pack: Pack): void {
    this.screen?.destroy();
    const screen = (this.screen = new Screen(this.engine, this.store, pack));
    screen.onSave = () => ((this.hasUnexportedWork = true), this.showSaved());
    screen.stage.element.querySelector(".stage-bar")?.append(this.saved);
    document.querySelector("main")?.replaceWith(screen.element);
    document.title = `${pack.title} · rhaid`;
    fill(this.packButton, el("span", "unseen", "Pack: "), el("bdi", {}, pack.title));
    fill(this.progress, screen.trail.element, screen.trail.score);
    screen.start();
    this.showSaved();
    if (screen.work.wasCleared) {
      const action = { label: "Restore a backup", run: () => this.pick() };
      notify("This browser has cleared your saved work. If you have a backup or a handed-in file, open it.", {
        warning: true,
        action,
      });
    }
  }

  private choosePack(): void {
    const current = this.screen?.pack.source.key;
    showPacks(this.packs.offers, current, this.store, (offer) => {
      updateTab({ hasChosen: true });
      if (offer.key !== current) void attempt(() => this.open(offer));
    });
  }

  private commands(): MenuItem[] {
    const screen = this.screen;
    if (!screen) return [];
    const { pack, editor, work, stage } = screen;
    const match = stage.match;
    const items: (MenuItem | false | undefined)[] = [
      { label: "Open a script, pack or replay…", run: () => this.pick() },
      {
        label: "Download the script",
        run: async () => download(await this.engine.chores.run("download", { files: editor.files })),
      },
      match && {
        label: "Download this match's replay",
        run: async () => download(await this.engine.levels.run("save_replay", match, { urgent: true })),
      },
      isHosted && { label: "Copy a link to this script", run: () => this.copyLink(screen) },
      {
        label: "Earlier versions…",
        beginsGroup: true,
        run: () => showVersions(pack, work, (files) => screen.restore(files)),
      },
      {
        label: "Start again from the starter",
        run: () => screen.replace(pack.starter, "Before starting again", "Back to the starter."),
      },
      { label: "Back up everything", beginsGroup: true, run: () => this.backUp() },
      { label: "Restore a backup…", run: () => this.pick() },
    ];
    return items.filter((item) => !!item);
  }

  private async pick(): Promise<void> {
    await this.openFiles(await pickFiles());
  }

  private async openFiles(chosen: File[]): Promise<void> {
    const [file] = chosen;
    if (!file) return;
    if (chosen.length > 1) return this.openScripts(await readScripts(this.engine, chosen), `${chosen.length} files`);
    if (/\.json$/i.test(file.name)) return this.restore(file);
    const opened = await identify(this.engine, file);
    if (opened.kind === "pack") return this.openPack(file.name, opened.bytes);
    if (opened.kind === "scripts") return this.openScript(opened.files, file.name);
    this.screen?.stage.showReplay({
      ...opened,
      onOpenScript: () => attempt(() => this.openScripts(opened.files, "the replay's script")),
    });
  }

  /** A lone file of helpers goes into a tab of its own, and a script takes the first. */
  private async openScript(files: ScriptFile[], name: string): Promise<void> {
    const [file] = files;
    const tabs = this.screen?.editor.files ?? [];
    if (!file || files.length > 1) return this.openScripts(asTabs(files), name);
    const imports = tabs.slice(1).filter((tab) => tab.name !== file.name);
    const pack = await this.engine.chores.run("pack_of", { files });
    const isHelpers = !definesTurn(file) && /^ *(fn|export) /m.test(file.text) && file.name.endsWith(".rhai");
    const isImport = isHelpers && pack === null && file.name !== tabs[0]?.name;
    // The tabs on show don't belong with a script for another pack.
    if (pack !== null && pack !== this.screen?.pack.name) imports.length = 0;
    return this.openScripts(
      isImport ? [...tabs.slice(0, 1), ...imports, file] : asTabs([{ ...file, name: "bot.rhai" }, ...imports]),
      name,
    );
  }

  /** In the pack that the script names, if this page has it. */
  private async openScripts(files: ScriptFile[], name: string): Promise<void> {
    const named = await this.engine.chores.run("pack_of", { files });
    const offer = named === null || named === this.screen?.pack.name ? undefined : this.packs.named(named);
    await this.open(offer);
    this.screen?.replace(files, `Before opening ${name}`, `Opened ${name}.`);
  }

  private async openFetchedPack(address: string): Promise<void> {
    const file = await fetchPack(address);
    const opened = await identify(this.engine, file);
    if (opened.kind !== "pack")
      throw new Refusal(`${file.name} is not a pack; use the zip that \`rhaid pack build\` makes`);
    await this.openPack(file.name, opened.bytes);
  }

  /** `bytes` is in base 64. */
  private async openPack(name: string, bytes: string): Promise<void> {
    const { pack, isKept } = await this.packs.add(name, bytes);
    this.show(pack);
    if (!isKept)
      notify("This pack is too large to keep in the browser. Your work on it is kept; open the pack again next time.");
  }

  private async openLink(): Promise<void> {
    const shared = await takeShared();
    if (!shared) return;
    if (shared.pack !== this.screen?.pack.name) await this.open(this.packs.named(shared.pack));
    const screen = this.screen;
    if (!screen) return;
    const level = screen.course.find(shared.level);
    if (level) screen.course.select(level);
    const misfit =
      shared.pack === screen.pack.name
        ? ""
        : ` It was written for the pack “${shared.pack}”, which this page does not have.`;
    screen.replace(asTabs(shared.files), "Before opening a link", `Opened the script in the link.${misfit}`);
  }

  private async copyLink({ pack, course, editor }: Screen): Promise<void> {
    const link = await linkTo({ pack: pack.name, level: course.selected.level.id, files: editor.files });
    try {
      await navigator.clipboard.writeText(link);
      notify("Copied. Whoever opens the link gets a copy of your script.");
    } catch {
      askForText({
        title: "A link to this script",
        label: "Copy this",
        value: link,
        action: "Done",
        submit: () => undefined,
      });
    }
  }

  private backUp(): void {
    downloadBlob(BACKUP_NAME, new Blob([writeBackup(this.store)], { type: "application/json" }));
    this.hasUnexportedWork = false;
    notify(`Downloaded ${BACKUP_NAME}. Open it in any playground to get all your work back.`);
  }

  private async restore(file: File): Promise<void> {
    const restored = restoreBackup(this.store, file.name, await file.text());
    await this.open(this.packs.offers.find(({ key }) => key === this.screen?.pack.source.key));
    const screen = this.screen;
    // Something typed since the storage was lost would otherwise stay on show, as it is newer.
    const latest = screen?.work.latestOf(restored);
    if (latest) screen?.replace(latest.files, "Before restoring a backup", "Restored the backup.");
    else notify("Restored the backup. It holds no work on this pack.");
  }

  private warn(trouble: Trouble): void {
    if (trouble === "cleared") this.screen?.work.saveAgain();
    this.showSaved();
    if (this.told.has(trouble)) return;
    this.told.add(trouble);
    notify(TROUBLES[trouble], { warning: true, action: { label: "Back up", run: () => this.backUp() } });
  }

  /** A browser that was cleared between visits looks like a new one, so the way to a backup is always on show. */
  private showSaved(): void {
    const state = !this.store.isSafe ? "unsafe" : this.screen?.work.isUntouched ? "empty" : "saved";
    if (this.saved.dataset.state === state) return;
    this.saved.dataset.state = state;
    const words = {
      unsafe: "Not saved.",
      empty: "No work is saved in this browser.",
      saved: "Saved in this browser only.",
    }[state];
    const action =
      state === "empty"
        ? button("link", () => attempt(() => this.pick()), "Restore")
        : button("link", () => this.backUp(), "Back up");
    fill(this.saved, el("span", {}, words), " ", action);
  }
}
