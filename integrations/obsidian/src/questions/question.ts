/** One question, with its answers. */

import type { Memory, Question, Schemas } from "nightproof-client";
import { button, element, messageOf, quotation, said } from "../elements.js";

export type Answer = Omit<Schemas["Ruling"], "namespace">;

export interface Actions {
  answer(answer: Answer): Promise<void>;
  /** The note that a memory came from, if it is in this vault. */
  noteOf(memory: Memory): { name: string; open(): unknown } | null;
}

export function questionCard(question: Question, actions: Actions): HTMLElement {
  const { memory, other, proposal } = question;
  const problem = Object.assign(element("p", "problem"), { role: "alert" });
  const controls = element("fieldset", "controls");

  async function answer(given: Answer): Promise<void> {
    controls.disabled = true;
    try {
      await actions.answer(given);
    } catch (error) {
      problem.textContent = messageOf(error);
      controls.disabled = false;
    }
  }

  function side(label: string, told: Memory): HTMLElement {
    const note = actions.noteOf(told);
    return element(
      "div",
      "side",
      label && element("p", "label", label),
      said(textOf(told)),
      note && button(`Open ${note.name}`, () => note.open()),
    );
  }

  const own = element("textarea", "");
  Object.assign(own, { value: proposal ?? textOf(other ?? memory), rows: 3, dir: "auto", ariaLabel: "The right text" });
  controls.append(
    element(
      "div",
      "actions",
      ...choices(question).map(([label, given], index) =>
        button(label, () => answer(given), index === 0 && Boolean(proposal ?? other)),
      ),
    ),
    element(
      "details",
      "",
      element("summary", "", "Write it myself"),
      own,
      button("Save", () => answer({ ruling: "correct", text: own.value })),
    ),
  );

  const card = element(
    "article",
    "question",
    element("p", "heading", other ? "Which holds?" : proposal ? "Change this?" : "Is this right?"),
    element("p", "label", question.reason),
    side(other ? "Older" : "", memory),
    other && side("Later", other),
    proposal &&
      element("div", "side", element("p", "label", other ? "Proposed for the older" : "Proposed"), said(proposal)),
    ...question.evidence
      .filter(({ judge }) => judge !== "user")
      .map(({ evidence, stance }) => quotation(evidence, stance === "contradicts" ? "Against:" : "For:")),
    controls,
    problem,
  );
  card.tabIndex = -1;
  return card;
}

function textOf(memory: Memory): string {
  return memory.current_text ?? memory.text;
}

function choices({ memory, other, proposal }: Question): [string, Answer][] {
  const ignore: [string, Answer] = ["Ignore", { ruling: "ignore" }];
  if (!other) {
    return [
      [proposal ? "Accept the change" : "Retract it", { ruling: "accept" }],
      ["It was right", { ruling: "confirm" }],
      ignore,
    ];
  }
  const wording: [string, Answer][] = proposal ? [["Accept the wording", { ruling: "accept" }]] : [];
  return [
    ...wording,
    ["Keep the later", { ruling: "accept", keep: other.id }],
    ["Keep the older", { ruling: "accept", keep: memory.id }],
    ["Both are right", { ruling: "confirm" }],
    ignore,
  ];
}
