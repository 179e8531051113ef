/** Keeps one editor's marks fresh, and acts on them. */

import type { EditorState } from "@codemirror/state";
import type { EditorView, PluginValue, ViewUpdate } from "@codemirror/view";
import { messageOf } from "../elements.js";
import type { Mark, VaultService } from "../service.js";
import { placed, setSpans, spans, type Span } from "./spans.js";

const QUIET_MS = 1000;

export interface Host {
  service(): VaultService | null;
  pathOf(state: EditorState): string | undefined;
  tell(message: string): void;
  /** A question was answered, which may change any editor and the panel. */
  ruled(): void;
  readonly markers: Set<Marker>;
}

export function canApply(mark: Mark): boolean {
  return mark.replacement !== null;
}

export function canDismiss(mark: Mark): boolean {
  return openReview(mark) !== null;
}

function openReview({ state, review_id }: Mark): string | null {
  return state === "accepted" ? null : review_id;
}

export class Marker implements PluginValue {
  path: string | undefined;
  private timer?: ReturnType<typeof setTimeout>;
  /** Counts all that outdates a reply on its way. */
  private epoch = 0;
  private isRuling = false;

  constructor(
    readonly view: EditorView,
    private readonly host: Host,
  ) {
    this.path = host.pathOf(view.state);
    host.markers.add(this);
    this.refreshSoon(0);
  }

  update({ state, docChanged }: ViewUpdate): void {
    const path = this.host.pathOf(state);
    if (docChanged || path !== this.path) this.refreshSoon(path === this.path ? QUIET_MS : 0);
    this.path = path;
  }

  destroy(): void {
    this.epoch++;
    clearTimeout(this.timer);
    this.host.markers.delete(this);
  }

  /** While the service is away, the marks stay as they are. */
  refreshSoon(ms = 0): void {
    this.epoch++;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.refresh().catch(() => undefined), ms);
  }

  async apply(mark: Mark): Promise<void> {
    if (mark.replacement === null) return;
    if (!this.find(mark)) {
      this.host.tell("These words have changed since they were checked.");
      return;
    }
    const { path } = this;
    if (!(await this.rule(mark, "accept"))) return;
    // The user may have typed, or opened another note, while the service answered.
    const span = this.host.markers.has(this) && this.path === path && this.find(mark);
    if (span) {
      const changes = { from: span.from, to: span.to, insert: mark.replacement };
      this.view.dispatch({ effects: setSpans.of(this.after(mark, span)) });
      this.view.dispatch({ changes, userEvent: "input.correction" });
      this.view.focus();
    } else {
      this.host.tell("The correction is accepted. The words changed meanwhile, so nothing was replaced here.");
    }
    this.host.ruled();
  }

  async dismiss(mark: Mark): Promise<void> {
    if (!canDismiss(mark) || !(await this.rule(mark, "confirm"))) return;
    if (this.host.markers.has(this)) {
      const others = this.view.state.field(spans).filter((span) => span.mark.review_id !== mark.review_id);
      this.view.dispatch({ effects: setSpans.of(others) });
    }
    this.host.ruled();
  }

  private async refresh(): Promise<void> {
    const { epoch } = this;
    const { doc } = this.view.state;
    const service = this.host.service();
    const path = (this.path = this.host.pathOf(this.view.state));
    const marks = service && path ? await service.marks(path, doc.toString()) : [];
    if (epoch !== this.epoch || this.isRuling) return;
    const fresh = placed(marks, doc);
    // Setting them closes an open card.
    if (JSON.stringify(fresh) !== JSON.stringify(this.view.state.field(spans))) {
      this.view.dispatch({ effects: setSpans.of(fresh) });
    }
  }

  private find(mark: Mark): Span | undefined {
    return this.view.state.field(spans).find((span) => span.mark === mark);
  }

  /** One question may cover several spans. The others are accepted with it, and wait to be applied. */
  private after({ review_id }: Mark, applied: Span): Span[] {
    return this.view.state
      .field(spans)
      .filter((span) => span !== applied)
      .map((span) =>
        review_id && span.mark.review_id === review_id ? { ...span, mark: { ...span.mark, state: "accepted" } } : span,
      );
  }

  /** Whether the ruling stands. */
  private async rule(mark: Mark, ruling: "accept" | "confirm"): Promise<boolean> {
    const [service, review] = [this.host.service(), openReview(mark)];
    if (this.isRuling || !service) return false;
    this.isRuling = true;
    try {
      if (review) await service.client.rule(review, ruling);
      return true;
    } catch (error) {
      this.host.tell(messageOf(error));
      this.refreshSoon();
      return false;
    } finally {
      this.isRuling = false;
    }
  }
}
