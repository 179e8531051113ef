/** The side panel with the morning's questions. */

import type { Memory, Question } from "nightproof-client";
import { ItemView, type WorkspaceLeaf } from "obsidian";
import { element, messageOf } from "../elements.js";
import type { VaultService } from "../service.js";
import { questionCard } from "./question.js";

export const PANEL = "nightproof-questions";
export const ICON = "moon-star";

export interface PanelHost {
  /** Throws, with what to do, where there is none. */
  connected(): VaultService;
  ruled(): void;
}

export class Panel extends ItemView {
  private readonly status = Object.assign(element("p", "label"), { role: "status" });
  private readonly list = element("div", "questions");
  private cards = new Map<string, HTMLElement>();
  private epoch = 0;

  constructor(
    leaf: WorkspaceLeaf,
    private readonly host: PanelHost,
  ) {
    super(leaf);
  }

  getViewType(): string {
    return PANEL;
  }

  getDisplayText(): string {
    return "Nightproof questions";
  }

  override getIcon(): string {
    return ICON;
  }

  override onOpen(): Promise<void> {
    this.contentEl.replaceChildren(this.status, this.list);
    void this.refresh();
    return Promise.resolve();
  }

  async refresh(): Promise<void> {
    const epoch = ++this.epoch;
    try {
      const { results, total } = await this.host.connected().client.request("GET", "/v1/reviews");
      if (epoch !== this.epoch) return;
      this.status.textContent = total ? `${results.length} of ${total} open` : "No questions are waiting.";
      this.show(results);
    } catch (error) {
      if (epoch === this.epoch) this.status.textContent = messageOf(error);
    }
  }

  /** A card that stays is not touched, and so keeps its focus and what was typed into it. */
  private show(questions: Question[]): void {
    const cards = new Map(questions.map((each) => [each.id, this.cards.get(each.id) ?? this.card(each)]));
    for (const [id, card] of this.cards) if (!cards.has(id)) card.remove();
    this.list.append(...[...cards.values()].filter((card) => !card.parentNode));
    this.cards = cards;
  }

  private card(question: Question): HTMLElement {
    const card = questionCard(question, {
      noteOf: (memory) => this.noteOf(memory),
      answer: async ({ ruling, ...fields }) => {
        await this.host.connected().client.rule(question.id, ruling, fields);
        // The card, and not its first button: one more press of a key must not answer a question unread.
        (card.nextElementSibling as HTMLElement | null)?.focus();
        card.remove();
        this.cards.delete(question.id);
        this.host.ruled();
      },
    });
    return card;
  }

  private noteOf({ metadata: { note } }: Memory) {
    const { vault, workspace } = this.app;
    const prefix = `${vault.getName()}/`.normalize();
    const file = typeof note === "string" && note.startsWith(prefix) && vault.getFileByPath(note.slice(prefix.length));
    return file ? { name: file.basename, open: () => workspace.getLeaf().openFile(file) } : null;
  }
}
