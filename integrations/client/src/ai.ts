/** A middleware for Vercel's AI SDK: recall before a model's call, remember after it. */

import type { LanguageModelMiddleware } from "ai";
import { draftsOf, textOf } from "./chat.js";
import type { Nightproof } from "./client.js";
import { UnreachableError } from "./errors.js";
import type { Schemas } from "./routes.js";
import { within } from "./waiting.js";

const QUERY_CHARACTERS = 2000;

type Params = Parameters<NonNullable<LanguageModelMiddleware["transformParams"]>>[0]["params"];

export interface MemoryOptions {
  /** Whose memories these are. Unset: the client's. */
  namespace?: string;
  /** The conversation. Each turn is then read in the light of the one before. */
  thread?: string;
  /** The user's name. */
  speaker?: string;
  /** Fields of `POST /v1/context`, or false to recall nothing. */
  recall?: Omit<Schemas["ContextRequest"], "query" | "namespace"> | false;
  /** Whose turns are stored. Both by default. */
  remember?: "both" | "user" | false;
  /** The most that recalling, and that remembering, may add to a call. 3000 by default. */
  timeoutMs?: number;
  /** Takes the write, so that the answer does not wait for it: a serverless platform's function of that name. */
  waitUntil?: (writing: Promise<void>) => void;
  /** Hears of each failure, none of which reaches the call. By default it is a warning on the console. */
  onError?: (error: unknown, step: "recall" | "remember") => void;
}

export function withMemory(client: Nightproof, options: MemoryOptions = {}): LanguageModelMiddleware {
  const {
    namespace,
    thread,
    speaker,
    recall = {},
    remember = "both",
    timeoutMs = 3000,
    waitUntil,
    onError = warn,
  } = options;
  const late = () => new UnreachableError(`Nightproof at ${client.url} did not answer within ${timeoutMs} ms.`);

  async function recalled({ prompt, abortSignal }: Params): Promise<string> {
    const asked = prompt.findLast(({ role }) => role === "user");
    const query = asked ? gist(textOf(asked).trim()) : "";
    if (!recall || !query) return "";
    try {
      const block = await within(timeoutMs, late, abortSignal, (signal) =>
        client.context(query, { ...recall, namespace, signal }),
      );
      return block.text;
    } catch (error) {
      if (!abortSignal?.aborted) onError(error, "recall");
      return "";
    }
  }

  async function store({ prompt, responseFormat }: Params, model: string, answer: string): Promise<void> {
    // The earlier turns were stored by earlier calls, and in a loop of tool calls the question by its first step.
    const asked = prompt.slice(prompt.findLastIndex(({ role }) => role !== "user") + 1);
    const isProse = remember === "both" && responseFormat?.type !== "json";
    const drafts = [
      ...draftsOf(asked, { thread, speaker }),
      ...draftsOf(isProse ? [{ role: "assistant", content: answer }] : [], { thread, model }),
    ];
    const failed = (error: unknown) => onError(error, "remember");
    await within(timeoutMs, late, undefined, async (signal) => {
      // One by one, so that a turn that is too long does not take the other with it.
      for (const draft of drafts) {
        await client.addMany([draft], { namespace, signal }).catch((error: unknown) => {
          if (error instanceof UnreachableError || signal.aborted) throw error;
          failed(error);
        });
      }
    }).catch(failed);
  }

  async function keep(params: Params, model: string, answer: string): Promise<void> {
    if (!remember) return;
    const writing = store(params, model, answer);
    if (waitUntil) waitUntil(writing);
    else await writing;
  }

  return {
    specificationVersion: "v3",

    async transformParams({ params }) {
      const content = await recalled(params);
      if (!content) return params;
      // Some providers take system messages only at the start.
      const start = params.prompt.findIndex(({ role }) => role !== "system");
      return { ...params, prompt: params.prompt.toSpliced(start, 0, { role: "system", content }) };
    },

    async wrapGenerate({ doGenerate, params, model }) {
      const result = await doGenerate();
      const answer = textOf({ role: "assistant", content: result.content });
      await keep(params, model.modelId, isWhole(result.finishReason) ? answer : "");
      return result;
    },

    async wrapStream({ doStream, params, model }) {
      const result = await doStream();
      const texts = new Map<string, string>();
      const stream = result.stream.pipeThrough<typeof result.stream extends ReadableStream<infer Part> ? Part : never>(
        new TransformStream({
          async transform(part, controller) {
            if (part.type === "text-delta") texts.set(part.id, (texts.get(part.id) ?? "") + part.delta);
            if (part.type === "finish") {
              await keep(params, model.modelId, isWhole(part.finishReason) ? [...texts.values()].join("\n") : "");
            }
            controller.enqueue(part);
          },
        }),
      );
      return { ...result, stream };
    },
  };
}

/** An answer that was cut off may end in half a fact. */
function isWhole({ unified }: { unified: string }): boolean {
  return !["length", "error", "content-filter"].includes(unified);
}

/** In a long message, the question stands before or after what was pasted. */
function gist(text: string): string {
  const half = QUERY_CHARACTERS / 2;
  return text.length > QUERY_CHARACTERS ? `${text.slice(0, half)}\n${text.slice(-half)}` : text;
}

function warn(error: unknown, step: string): void {
  console.warn(`Nightproof could not ${step}: ${error instanceof Error ? error.message : String(error)}`);
}
