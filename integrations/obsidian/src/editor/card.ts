/** What hovering over a mark shows. */

import { button, element, quotation, said } from "../elements.js";
import type { Mark } from "../service.js";
import { canApply, canDismiss, type Marker } from "./marker.js";

const HEADINGS: Record<Mark["state"], string> = {
  doubted: "The evidence is against this",
  conflicting: "Sources disagree about this",
  accepted: "Corrected in Nightproof, but not yet in this note",
};

export function card(mark: Mark, marker: Marker): HTMLElement {
  const { quote, replacement } = mark;
  return element(
    "section",
    "card",
    element("p", "heading", HEADINGS[mark.state]),
    replacement !== null && said(element("del", "", quote), " ", element("ins", "", replacement)),
    ...mark.evidence.map((each) => quotation(each)),
    element(
      "div",
      "actions",
      canApply(mark) && button("Apply", () => marker.apply(mark), true),
      canDismiss(mark) && button("Dismiss: it is right", () => marker.dismiss(mark)),
    ),
  );
}
