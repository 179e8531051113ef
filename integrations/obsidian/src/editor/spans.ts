/** The marked spans of an editor, which follow its edits. */

import { StateEffect, StateField, type EditorState, type Text } from "@codemirror/state";
import { Decoration, EditorView, WidgetType } from "@codemirror/view";
import type { Mark } from "../service.js";

export interface Span {
  mark: Mark;
  from: number;
  to: number;
}

export const setSpans = StateEffect.define<Span[]>();

export const spans = StateField.define<Span[]>({
  create: () => [],

  update(before, { effects, docChanged, changes, newDoc }) {
    for (const effect of effects) if (effect.is(setSpans)) return effect.value;
    if (!docChanged) return before;
    return before
      .map(({ mark, from, to }) => ({ mark, from: changes.mapPos(from, 1), to: changes.mapPos(to, -1) }))
      .filter((span) => isIntact(span, newDoc));
  },

  provide: (field) => EditorView.decorations.from(field, (all) => Decoration.set(all.map(underline), true)),
});

/** The marks whose words are where the service says. It counts code points, and the editor UTF-16 units. */
export function placed(marks: readonly Mark[], doc: Text): Span[] {
  return marks.flatMap((mark) => {
    if (mark.line < 1 || mark.line > doc.lines) return [];
    const line = doc.line(mark.line);
    const points = Array.from(line.text);
    const at = (count: number) => line.from + points.slice(0, count).join("").length;
    const span = { mark, from: at(mark.start), to: at(mark.end) };
    return isIntact(span, doc) ? [span] : [];
  });
}

export function spansAt(state: EditorState, position: number): Span[] {
  return state.field(spans).filter(({ from, to }) => from <= position && position <= to);
}

function isIntact({ mark, from, to }: Span, doc: Text): boolean {
  return from <= to && doc.sliceString(from, to) === mark.quote;
}

/** A correction that only adds words has no text of its own to underline. */
class Gap extends WidgetType {
  constructor(private readonly className: string) {
    super();
  }

  toDOM(): HTMLElement {
    return Object.assign(document.createElement("span"), { className: this.className, textContent: "‸" });
  }

  override ignoreEvent(): boolean {
    return false;
  }
}

function underline({ mark, from, to }: Span) {
  const name = `nightproof-mark nightproof-${mark.state}`;
  return (from < to ? Decoration.mark({ class: name }) : Decoration.widget({ widget: new Gap(name) })).range(from, to);
}
