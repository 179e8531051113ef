import { generateText, Output, stepCountIs, streamText, tool, wrapLanguageModel } from "ai";
import * as seven from "ai-7";
import { MockLanguageModelV4 } from "ai-7/test";
import { MockLanguageModelV3 } from "ai/test";
import assert from "node:assert/strict";
import { test, type TestContext } from "node:test";
import { z } from "zod";
import { HANG_UP, never, refusal, serve, type Replier } from "../../loopback.js";
import { withMemory, type MemoryOptions } from "../src/ai.js";
import { Nightproof, type Draft } from "../src/index.js";
import { generated, saying } from "./model.js";

const BLOCK = "<memories>…</memories>";
const [QUESTION, ANSWER] = ["Where do I live?", "You live in Ghent."];

async function chat(t: TestContext, options: MemoryOptions = {}, mock = new MockLanguageModelV3(saying(ANSWER))) {
  const host = await serve(t, () => ({ text: BLOCK, results: [] }));
  const failures: string[] = [];
  const middleware = withMemory(new Nightproof({ url: host.url }), {
    timeoutMs: 60_000,
    onError: (_, step) => failures.push(step),
    ...options,
  });
  const stored = () => host.asked.flatMap(({ body }) => (body.memories ?? []) as Draft[]);
  const texts = () => stored().map(({ text }) => text);
  return { host, mock, middleware, failures, stored, texts, model: wrapLanguageModel({ model: mock, middleware }) };
}

for (const [name, call] of Object.entries({ generateText, streamText })) {
  test(`${name} recalls for the last question, and stores only the new turns`, async (t) => {
    const { host, mock, model, stored } = await chat(t, { namespace: "ines", thread: "c1", speaker: "Ines" });
    const result = await call({
      model,
      system: "Be brief.",
      messages: [
        { role: "user", content: "Hello." },
        { role: "assistant", content: "Hi." },
        { role: "user", content: QUESTION },
      ],
    });
    assert.equal(await result.text, ANSWER);
    const prompt = [...mock.doGenerateCalls, ...mock.doStreamCalls][0]?.prompt ?? [];
    assert.deepEqual(
      prompt.slice(0, 2).map(({ role, content }) => [role, content]),
      [
        ["system", "Be brief."],
        ["system", BLOCK],
      ],
    );
    assert.deepEqual(host.asked[0]?.body, { namespace: "ines", query: QUESTION });
    assert.ok(host.asked.every(({ body }) => body.namespace === "ines"));
    assert.deepEqual(stored(), [
      { text: QUESTION, origin: "user", speaker: "Ines", thread: "c1" },
      { text: ANSWER, origin: "ai", model: "mock", thread: "c1" },
    ]);
  });

  for (const [state, reply] of Object.entries<Replier>({ down: () => HANG_UP, silent: never })) {
    test(`${name} answers while the service is ${state}`, async (t) => {
      const { host, model, failures } = await chat(t, { timeoutMs: 50 });
      host.reply = reply;
      assert.equal(await (await call({ model, prompt: QUESTION })).text, ANSWER);
      assert.deepEqual(failures, ["recall", "remember"]);
    });
  }
}

test("it works with version 7 of the SDK", async (t) => {
  const { middleware, texts } = await chat(t);
  const mock = new MockLanguageModelV4(saying(ANSWER));
  // Here the middleware's type is version 6's. In an application it is that of the one version installed.
  const model = seven.wrapLanguageModel({ model: mock, middleware: middleware as seven.LanguageModelMiddleware });
  assert.equal((await seven.generateText({ model, prompt: "One?" })).text, ANSWER);
  assert.equal(await seven.streamText({ model, prompt: "Two?" }).text, ANSWER);
  assert.equal(mock.doStreamCalls[0]?.prompt[0]?.content, BLOCK);
  assert.deepEqual(texts(), ["One?", ANSWER, "Two?", ANSWER]);
});

test("a loop of tool calls stores the question once, and no tool's output", async (t) => {
  const steps = [
    generated([{ type: "tool-call", toolCallId: "1", toolName: "look", input: "{}" }], "tool-calls"),
    saying(ANSWER).doGenerate,
  ];
  const mock = new MockLanguageModelV3({ doGenerate: () => Promise.resolve(steps.shift() ?? assert.fail()) });
  const { model, texts } = await chat(t, {}, mock);
  const tools = { look: tool({ inputSchema: z.object({}), execute: () => "51.05 N" }) };
  await generateText({ model, prompt: QUESTION, tools, stopWhen: stepCountIs(2) });
  assert.deepEqual(texts(), [QUESTION, ANSWER]);
  assert.deepEqual(
    mock.doGenerateCalls.map(({ prompt }) => prompt[0]?.content),
    [BLOCK, BLOCK],
  );
});

test("an answer that was cut off, or is JSON, is not stored", async (t) => {
  const cut = await chat(
    t,
    {},
    new MockLanguageModelV3({ doGenerate: generated([{ type: "text", text: "In 19" }], "length") }),
  );
  await generateText({ model: cut.model, prompt: QUESTION });
  const json = await chat(t, {}, new MockLanguageModelV3(saying("{}")));
  await generateText({ model: json.model, prompt: QUESTION, output: Output.json() });
  assert.deepEqual([cut.texts(), json.texts()], [[QUESTION], [QUESTION]]);
});

test("a model's own failure is thrown, and nothing is stored", async (t) => {
  const { model, texts } = await chat(
    t,
    {},
    new MockLanguageModelV3({ doGenerate: () => Promise.reject(new Error("No credit.")) }),
  );
  await assert.rejects(generateText({ model, prompt: QUESTION }), /No credit/);
  assert.deepEqual(texts(), []);
});

test("a turn that is too long still recalls by its ends, and does not cost the answer", async (t) => {
  const { host, model, texts, failures } = await chat(t);
  host.reply = ({ body }) =>
    JSON.stringify(body).length > 20_000 ? refusal(422, "Too long.") : { text: "", results: [] };
  await generateText({ model, prompt: `${"log ".repeat(6000)}${QUESTION}` });
  assert.ok(String(host.asked[0]?.body.query).endsWith(QUESTION));
  assert.deepEqual([texts().at(-1), failures], [ANSWER, ["remember"]]);
});

test("either half can be switched off", async (t) => {
  const writer = await chat(t, { recall: false, remember: "user" });
  await generateText({ model: writer.model, prompt: QUESTION });
  assert.deepEqual([writer.host.asked.length, writer.texts()], [1, [QUESTION]]);
  const reader = await chat(t, { recall: { max_tokens: 200 }, remember: false });
  await generateText({ model: reader.model, prompt: QUESTION });
  assert.deepEqual(
    reader.host.asked.map(({ body }) => body.max_tokens),
    [200],
  );
});

test("with waitUntil the answer does not wait for the write", async (t) => {
  const writes: Promise<void>[] = [];
  const { model, texts } = await chat(t, { waitUntil: (writing) => writes.push(writing) });
  await generateText({ model, prompt: QUESTION });
  assert.ok(!texts().includes(ANSWER));
  await Promise.all(writes);
  assert.deepEqual(texts(), [QUESTION, ANSWER]);
});
