/** Chat messages as memories. */

import type { Schemas } from "./routes.js";

export type Details = Omit<Schemas["Draft"], "text">;

export interface Message {
  role: string;
  content?: string | readonly { type?: string; text?: string }[] | null;
  name?: string;
}

/** Instructions and tool output are nobody's statements. */
export function draftsOf(messages: readonly Message[], details: Details): Schemas["Draft"][] {
  return messages.flatMap((message): Schemas["Draft"][] => {
    const { role, name } = message;
    const text = textOf(message);
    if (!text.trim()) return [];
    if (role === "user")
      return [{ ...details, text, origin: details.origin ?? "user", speaker: name || details.speaker }];
    // An assistant's words never become the user's, whatever the caller says of the conversation.
    return role === "assistant" ? [{ ...details, text, origin: "ai", speaker: name || undefined }] : [];
  });
}

/** A model's reasoning has a `text` too, but was not said. */
export function textOf({ content }: Message): string {
  if (typeof content === "string") return content;
  const said = (content ?? []).filter(({ type = "text", text }) => text && /^(input_|output_)?text$/.test(type));
  return said.map(({ text }) => text).join("\n");
}
