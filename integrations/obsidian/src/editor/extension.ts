/** The editor's part, as one CodeMirror extension. */

import type { Extension } from "@codemirror/state";
import { hoverTooltip, ViewPlugin } from "@codemirror/view";
import { element } from "../elements.js";
import { card } from "./card.js";
import { Marker, type Host } from "./marker.js";
import { setSpans, spans, spansAt } from "./spans.js";

export function marking(host: Host): Extension {
  const markers = ViewPlugin.define((view) => new Marker(view, host));
  const cards = hoverTooltip(
    (view, position) => {
      const [marker, found] = [view.plugin(markers), spansAt(view.state, position)];
      if (!marker || !found.length) return null;
      return {
        pos: Math.min(...found.map(({ from }) => from)),
        end: Math.max(...found.map(({ to }) => to)),
        create: () => ({ dom: element("div", "cards", ...found.map(({ mark }) => card(mark, marker))) }),
      };
    },
    { hideOnChange: true, hideOn: ({ effects }) => effects.some((effect) => effect.is(setSpans)) },
  );
  return [spans, markers, cards];
}
