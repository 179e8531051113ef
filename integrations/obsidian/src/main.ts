/** Joins the outbox, the editor's marks and the panel to Obsidian. */

import { Nightproof, NightproofError } from "nightproof-client";
import { editorInfoField, MarkdownView, Notice, Plugin, type Editor, type MarkdownFileInfo } from "obsidian";
import { marking } from "./editor/extension.js";
import { canApply, canDismiss, type Marker } from "./editor/marker.js";
import { spansAt } from "./editor/spans.js";
import { messageOf } from "./elements.js";
import { obsidianFetch } from "./fetch.js";
import { ICON, Panel, PANEL } from "./questions/panel.js";
import { Outbox } from "./sending/outbox.js";
import { shelfOf } from "./sending/shelf.js";
import { VaultService, type Mark } from "./service.js";
import { settingsFrom, SettingsTab, type Settings } from "./settings.js";

const REFRESH_MS = 300_000;
const REFUSALS_TOLD = 3;
const NO_KEY = "There is no key. Run `nightproof connect obsidian`, or enter one in the plug-in's settings.";

interface Link {
  service: VaultService;
  outbox: Outbox;
  ending: AbortController;
}

export default class NightproofPlugin extends Plugin {
  private given = settingsFrom(null);
  /** Or why there is none. */
  private link: Link | string = "Obsidian is still opening the vault.";
  private readonly markers = new Set<Marker>();
  private status?: HTMLElement;
  private isLoaded = false;

  override async onload(): Promise<void> {
    this.isLoaded = true;
    this.given = settingsFrom(await this.loadData());
    this.status = this.addStatusBarItem();
    const ruled = () => this.refresh();
    this.registerEditorExtension(
      marking({
        service: () => this.live()?.service ?? null,
        pathOf: (state) => state.field(editorInfoField, false)?.file?.path,
        markers: this.markers,
        tell,
        ruled,
      }),
    );
    this.registerView(PANEL, (leaf) => new Panel(leaf, { connected: () => this.connected().service, ruled }));
    this.addRibbonIcon(ICON, "Nightproof questions", () => this.showQuestions());
    this.addSettingTab(
      new SettingsTab(
        this,
        () => this.given,
        (settings) => this.save(settings),
      ),
    );
    this.addCommands();
    // Until then the vault lists only some of its notes, and the others would be reported as gone.
    this.app.workspace.onLayoutReady(() => this.start());
  }

  override onunload(): void {
    this.isLoaded = false;
    this.disconnect("The plug-in is switched off.");
  }

  override async onExternalSettingsChange(): Promise<void> {
    this.given = settingsFrom(await this.loadData());
    this.connect();
  }

  private start(): void {
    if (!this.isLoaded) return;
    const { vault } = this.app;
    const changed = () => this.live()?.outbox.noteChange();
    this.registerEvent(vault.on("create", changed));
    this.registerEvent(vault.on("modify", changed));
    this.registerEvent(vault.on("delete", changed));
    this.registerEvent(vault.on("rename", ({ path }, old) => this.live()?.outbox.noteRename(path, old)));
    // The night's sweep, and rulings made elsewhere, come without any event.
    this.registerDomEvent(window, "focus", () => this.refresh());
    this.registerInterval(window.setInterval(() => this.refresh(), REFRESH_MS));
    this.connect();
  }

  private addCommands(): void {
    this.addCommand({ id: "questions", name: "Show the questions", callback: () => this.showQuestions() });
    this.addCommand({ id: "send", name: "Send all notes again", callback: () => this.sendAll() });
    this.addCommand({
      id: "check",
      name: "Check this note",
      editorCallback: (editor, info) => this.check(editor, info),
    });
    this.addMarkCommand("apply", "Apply the correction at the cursor", canApply);
    this.addMarkCommand("dismiss", "Dismiss the doubt at the cursor", canDismiss);
  }

  private addMarkCommand(id: "apply" | "dismiss", name: string, isPossible: (mark: Mark) => boolean): void {
    const editorCheckCallback = (checking: boolean, editor: Editor) => {
      for (const marker of this.markers) {
        const { state } = marker.view;
        if (state.field(editorInfoField, false)?.editor !== editor) continue;
        const span = spansAt(state, state.selection.main.head).find(({ mark }) => isPossible(mark));
        if (span && !checking) void marker[id](span.mark);
        if (span) return true;
      }
      return false;
    };
    this.addCommand({ id, name, editorCheckCallback });
  }

  private connect(): void {
    if (!this.isLoaded || !this.app.workspace.layoutReady) return;
    this.disconnect(NO_KEY);
    const { url, key, namespace } = this.given;
    try {
      if (!key) throw new NightproofError(NO_KEY);
      const shelf = shelfOf(this.app);
      const client = new Nightproof({ url, key, namespace, fetch: obsidianFetch });
      const service = new VaultService(client, this.app.vault.getName(), () => shelf.settings());
      // A new key may be a new installation's, which has none of the notes.
      const destination = JSON.stringify([url, namespace, service.folder, key.slice(-4)]);
      let refusals = 0;
      const outbox = new Outbox(service, destination, shelf, {
        sent: () => this.markers.forEach((marker) => marker.refreshSoon()),
        refused: (where, reason) => {
          console.warn(`Nightproof did not take ${where}: ${reason}`);
          if (++refusals <= REFUSALS_TOLD) tell(`${where} was not taken: ${reason}`);
        },
        ended: (error) => {
          refusals = 0;
          this.showProblem(error === undefined ? "" : messageOf(error));
        },
      });
      this.link = { service, outbox, ending: new AbortController() };
      outbox.flush().catch(() => undefined); // The status bar has the reason.
    } catch (error) {
      this.link = messageOf(error);
      this.showProblem(this.link);
    }
    this.refresh();
  }

  private disconnect(reason: string): void {
    this.live()?.outbox.stop();
    this.live()?.ending.abort(new NightproofError("The connection was closed before the check ended."));
    this.link = reason;
  }

  private live(): Link | undefined {
    return typeof this.link === "string" ? undefined : this.link;
  }

  private connected(): Link {
    if (typeof this.link === "string") throw new NightproofError(this.link);
    return this.link;
  }

  private showProblem(problem: string): void {
    if (!this.status) return;
    this.status.textContent = problem && "Nightproof: notes not sent";
    this.status.title = problem;
  }

  private refresh(): void {
    for (const marker of this.markers) marker.refreshSoon();
    for (const { view } of this.app.workspace.getLeavesOfType(PANEL)) if (view instanceof Panel) void view.refresh();
  }

  private save(settings: Settings): Promise<void> {
    return telling("Connecting…", async () => {
      await this.saveData((this.given = settings));
      this.connect();
      await this.connected().service.client.reviews({ limit: 1 });
      return "Connected.";
    });
  }

  private sendAll(): Promise<void> {
    return telling("Sending all notes…", async () => {
      await this.connected().outbox.flush(true);
      return "The notes are sent.";
    });
  }

  private async check(editor: Editor, info: MarkdownFileInfo): Promise<void> {
    const { file } = info;
    if (!file) return;
    await telling(`Checking ${file.basename}…`, async () => {
      const { service, outbox, ending } = this.connected();
      if (info instanceof MarkdownView) await info.save();
      const text = editor.getValue();
      await outbox.flush();
      await service.check(file.path, ending.signal);
      const { length } = await service.marks(file.path, text);
      this.refresh();
      // Finding nothing against a note does not show that it is right.
      const found =
        length === 1
          ? "1 place is marked"
          : length
            ? `${length} places are marked`
            : "no evidence against it was found";
      return `${file.basename}: ${found}.`;
    });
  }

  private async showQuestions(): Promise<void> {
    await this.app.workspace.ensureSideLeaf(PANEL, "right", { active: true, reveal: true });
    this.refresh();
  }
}

function tell(message: string): void {
  new Notice(`Nightproof: ${message}`);
}

/** Shows `meanwhile` until the work ends, and then its result or its error. */
async function telling(meanwhile: string, work: () => Promise<string>): Promise<void> {
  const notice = new Notice(`Nightproof: ${meanwhile}`, 0);
  tell(await work().catch(messageOf));
  notice.hide();
}
