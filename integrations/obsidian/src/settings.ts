/** What data.json holds, and the tab that edits it. */

import { PluginSettingTab, Setting, type Plugin } from "obsidian";

export interface Settings {
  url: string;
  key: string;
  namespace: string;
}

export function settingsFrom(data: unknown): Settings {
  const given: Partial<Record<string, unknown>> = { ...(data as object | null) };
  const text = (value: unknown, usual: string) => (typeof value === "string" && value.trim()) || usual;
  return {
    url: text(given.url, "http://127.0.0.1:7411"),
    key: text(given.key, ""),
    namespace: text(given.namespace, "default"),
  };
}

const FIELDS = [
  ["url", "Address", "Where Nightproof runs. Every note of this vault is sent there."],
  ["key", "Key", "It needs the role “write”. The command “nightproof connect obsidian” fills it in."],
  ["namespace", "Namespace", "Where this vault's memories are kept."],
] as const;

export class SettingsTab extends PluginSettingTab {
  constructor(
    plugin: Plugin,
    private readonly current: () => Settings,
    private readonly save: (settings: Settings) => Promise<void>,
  ) {
    super(plugin.app, plugin);
  }

  override display(): void {
    const draft = { ...this.current() };
    this.containerEl.replaceChildren();
    for (const [field, name, description] of FIELDS) {
      new Setting(this.containerEl)
        .setName(name)
        .setDesc(description)
        .addText((input) => {
          input.inputEl.type = field === "key" ? "password" : "text";
          input.setValue(draft[field]).onChange((value) => (draft[field] = value));
        });
    }
    // Saving at each keystroke would send the vault to every half-typed address and namespace.
    new Setting(this.containerEl).addButton((button) =>
      button
        .setButtonText("Connect")
        .setCta()
        .onClick(() => this.save(settingsFrom(draft))),
    );
  }
}
