/** A vault in memory and a real CodeMirror editor, into which the built plug-in is loaded as Obsidian loads it. */

import { history, historyKeymap } from "@codemirror/commands";
import * as state from "@codemirror/state";
import * as view from "@codemirror/view";
import type { Editor, MarkdownView } from "obsidian";
import * as obsidian from "./obsidian.js";

const { registered } = obsidian;
const files = new Map<
  string,
  { path: string; basename: string; text: string; stat: { mtime: number; size: number } }
>();
const config = new Map([[".obsidian/templates.json", '{"folder": "Templates"}']]);
const storage = new Map<string, unknown>();
const events = new EventTarget();
const leaves: { view: obsidian.ItemView }[] = [];
const editor = new view.EditorView({ parent: document.body });
let clock = Date.UTC(2025, 0, 1);

const emit = (name: string, ...detail: unknown[]) => events.dispatchEvent(new CustomEvent(name, { detail }));
const fileAt = (path: string) => files.get(path) ?? null;

const app = {
  vault: {
    configDir: ".obsidian",
    adapter: { exists: (path: string) => config.has(path), read: (path: string) => config.get(path) },
    getName: () => "Vault",
    getMarkdownFiles: () => [...files.values()],
    getFileByPath: fileAt,
    cachedRead: ({ text }: { text: string }) => text,
    on: (name: string, listener: (...detail: unknown[]) => void) =>
      events.addEventListener(name, (event) => listener(...(event as CustomEvent<unknown[]>).detail)),
  },
  workspace: {
    layoutReady: true,
    onLayoutReady: (start: () => void) => start(),
    getLeaf: () => ({ openFile: ({ path }: { path: string }) => desk.open(path) }),
    getLeavesOfType: () => leaves,
    async ensureSideLeaf(type: string) {
      const panel = leaves.length ? undefined : registered.views.get(type)?.({ app });
      if (panel) leaves.push({ view: panel });
      await panel?.onOpen();
    },
  },
  loadLocalStorage: (key: string) => storage.get(key) ?? null,
  saveLocalStorage: (key: string, data: unknown) => storage.set(key, data),
};

export const desk = {
  async load(bundle: string, data: unknown) {
    const modules: Record<string, unknown> = { obsidian, "@codemirror/state": state, "@codemirror/view": view };
    const module = {} as { exports: { default: new (app: unknown) => { onload(): Promise<void> } } };
    // eslint-disable-next-line @typescript-eslint/no-implied-eval -- The bundle is a CommonJS module.
    const run = new Function("module", "require", bundle) as (...given: unknown[]) => void;
    run(module, (name: string) => modules[name]);
    registered.data = data;
    await new module.exports.default(app).onload();
  },

  write(path: string, text: string) {
    const event = files.has(path) ? "modify" : "create";
    const basename = path.replace(/^.*\/|\.md$/g, "");
    files.set(path, { path, basename, text, stat: { mtime: (clock += 1000), size: text.length } });
    emit(event, fileAt(path));
  },

  rename(old: string, path: string) {
    const file = fileAt(old);
    if (!file) throw new Error(`There is no ${old}.`);
    files.delete(old);
    files.set(path, Object.assign(file, { path }));
    emit("rename", file, old);
  },

  remove(path: string) {
    files.delete(path);
    emit("delete", { path });
  },

  open(path: string) {
    const file = fileAt(path);
    if (!file) throw new Error(`There is no ${path}.`);
    const info = new obsidian.MarkdownView(file, { getValue: () => desk.text() }, () =>
      desk.write(file.path, desk.text()),
    );
    const extensions = [
      obsidian.editorInfoField.init(() => info),
      history(),
      view.keymap.of(historyKeymap),
      registered.extensions,
    ];
    editor.setState(state.EditorState.create({ doc: file.text, extensions }));
  },

  /** Whether the command was on offer. */
  async run(id: string) {
    const command = registered.commands.get(id);
    const info = editor.state.field(obsidian.editorInfoField, false);
    const where = [info?.editor as Editor, info as unknown as MarkdownView] as const;
    if (command?.editorCheckCallback)
      return command.editorCheckCallback(true, ...where) && command.editorCheckCallback(false, ...where);
    await (command?.callback?.() ?? command?.editorCallback?.(...where));
    return Boolean(command);
  },

  text: () => editor.state.doc.toString(),
  data: () => registered.data,
  edit: (from: number, to: number, insert: string) => editor.dispatch({ changes: { from, to, insert } }),
  select: (anchor: number) => editor.dispatch({ selection: { anchor } }),
};

Object.assign(window, { desk });
