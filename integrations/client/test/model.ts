/** Replies for the AI SDK's mock models. */

import { simulateReadableStream } from "ai";

const usage = {
  inputTokens: { total: 1, noCache: 1, cacheRead: 0, cacheWrite: 0 },
  outputTokens: { total: 1, text: 1, reasoning: 0 },
};

export function generated<const Part>(content: Part[], unified: "stop" | "length" | "tool-calls" = "stop") {
  return { content, finishReason: { unified, raw: unified }, usage, warnings: [] };
}

/** A model's options for answering `text`, whole or streamed. */
export function saying(text: string) {
  const chunks = [
    { type: "reasoning-start", id: "r" } as const,
    { type: "reasoning-delta", id: "r", delta: "Hm." } as const,
    { type: "reasoning-end", id: "r" } as const,
    { type: "text-start", id: "t" } as const,
    ...text.split(/(?= )/).map((delta) => ({ type: "text-delta", id: "t", delta }) as const),
    { type: "text-end", id: "t" } as const,
    { type: "finish", finishReason: { unified: "stop", raw: "stop" }, usage } as const,
  ];
  return {
    modelId: "mock",
    doGenerate: generated([
      { type: "reasoning", text: "Hm." },
      { type: "text", text },
    ]),
    doStream: () => Promise.resolve({ stream: simulateReadableStream({ chunks }) }),
  };
}
