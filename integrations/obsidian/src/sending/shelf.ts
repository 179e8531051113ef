/** The vault, as the outbox reads it. */

import { normalizePath, type App } from "obsidian";
import type { Ledger, Shelf } from "./outbox.js";

/** They say which notes are templates or excluded, and how a note's name gives its date. */
const SETTINGS = [
  "app.json",
  "daily-notes.json",
  "templates.json",
  "zk-prefixer.json",
  "plugins/periodic-notes/data.json",
  "plugins/templater-obsidian/data.json",
];
const LEDGER = "nightproof-sent";

export function shelfOf(app: App): Shelf {
  const { vault } = app;
  return {
    files: () => vault.getMarkdownFiles(),

    async read(path) {
      const file = vault.getFileByPath(path);
      if (!file) throw new Error(`${path} is gone.`);
      return vault.cachedRead(file);
    },

    async settings() {
      const found: Record<string, string> = {};
      for (const name of SETTINGS) {
        const path = normalizePath(`${vault.configDir}/${name}`);
        if (await vault.adapter.exists(path)) found[name] = await vault.adapter.read(path);
      }
      return found;
    },

    // Kept on this device: in a synced file, it would report as gone the notes that have not arrived yet.
    load: () => app.loadLocalStorage(LEDGER) as Ledger | null,
    save: (ledger) => app.saveLocalStorage(LEDGER, ledger),
  };
}
