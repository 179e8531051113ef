/** As much of Obsidian's API as the plug-in calls. The `obsidian` package has only types. */

import { StateField, type Extension } from "@codemirror/state";
import type * as Real from "obsidian";

declare global {
  /** Carried out by the test's own process, as Obsidian's is outside the window. */
  function relay(
    request: Real.RequestUrlParam,
  ): Promise<{ status: number; headers: Record<string, string>; text: string }>;
}

export const registered = {
  data: null as unknown,
  extensions: [] as Extension[],
  commands: new Map<string, Real.Command>(),
  views: new Map<string, (leaf: { app: unknown }) => ItemView>(),
};

export function append<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, parent: Element = document.body) {
  return parent.appendChild(document.createElement(tag));
}

export class Plugin {
  constructor(readonly app: unknown) {}
  loadData = () => Promise.resolve(registered.data);
  saveData = (data: unknown) => Promise.resolve((registered.data = data));
  addStatusBarItem = () => append("footer");
  addRibbonIcon = () => append("i");
  addCommand = (command: Real.Command) => registered.commands.set(command.id, command);
  addSettingTab = (tab: { display(): void }) => tab.display();
  registerEditorExtension = (extension: Extension) => registered.extensions.push(extension);
  registerView = (type: string, create: () => ItemView) => registered.views.set(type, create);
  registerDomEvent = (target: EventTarget, name: string, listener: () => void) =>
    target.addEventListener(name, listener);
  registerEvent = () => undefined;
  registerInterval = () => undefined;
}

export class ItemView {
  readonly app: unknown;
  readonly contentEl = append("aside");
  constructor(leaf: { app: unknown }) {
    this.app = leaf.app;
  }
  onOpen() {
    return Promise.resolve();
  }
}

export class MarkdownView {
  constructor(
    readonly file: { path: string },
    readonly editor: { getValue(): string },
    readonly save: () => void,
  ) {}
}

export class Notice {
  private readonly shown = append("output");
  constructor(message: string) {
    this.shown.textContent = message;
  }
  hide = () => this.shown.remove();
}

export class PluginSettingTab {
  readonly containerEl = append("nav");
}

export class Setting {
  private readonly row: HTMLElement;
  constructor(parent: HTMLElement) {
    this.row = append("div", parent);
  }
  setName = (name: string) => ((this.row.title = name), this);
  setDesc = () => this;

  addText(build: (input: unknown) => void) {
    const inputEl = Object.assign(append("input", this.row), { ariaLabel: this.row.title });
    const onChange = (listener: (value: string) => void) => (inputEl.oninput = () => listener(inputEl.value));
    build({ inputEl, setValue: (value: string) => ((inputEl.value = value), { onChange }) });
  }

  addButton(build: (button: unknown) => void) {
    const made = append("button", this.row);
    const onClick = (listener: () => void) => (made.onclick = listener);
    build({ setButtonText: (text: string) => ((made.textContent = text), { setCta: () => ({ onClick }) }) });
  }
}

export const editorInfoField = StateField.define<MarkdownView | null>({ create: () => null, update: (info) => info });
export const normalizePath = (path: string) => path;

export async function requestUrl(request: Real.RequestUrlParam) {
  const { text, ...reply } = await relay(request);
  if (reply.status >= 400 && request.throw !== false) throw new Error(`Request failed, status ${reply.status}`);
  return { ...reply, arrayBuffer: new TextEncoder().encode(text).buffer };
}
