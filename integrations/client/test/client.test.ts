import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { inspect } from "node:util";
import { HANG_UP, never, refusal, serve } from "../../loopback.js";
import { Nightproof, NotFoundError, UnreachableError } from "../src/index.js";
import { discover } from "../src/node.js";

test("the namespace goes into the body or the query, and a call may name another", async (t) => {
  const { url, asked } = await serve(t, () => ({ results: [], next_cursor: null }));
  const client = new Nightproof({ url: `${url}/`, key: " secret\n", namespace: "ines" });
  await client.search("Where?", { namespace: undefined });
  await client.getAll({ namespace: "a&b", status: ["active", "flagged"], tag: null });
  assert.deepEqual(asked[0]?.body, { namespace: "ines", query: "Where?" });
  assert.deepEqual(asked[1]?.query, { namespace: "a&b", status: "active,flagged", limit: "1000" });
  assert.equal(asked[0].headers.authorization, "Bearer secret");
  assert.doesNotMatch(inspect(client, { depth: null }), /secret/);
});

test("an assistant's turn never becomes the user's, and reasoning and tools are nobody's word", async (t) => {
  const { url, asked } = await serve(t, () => ({ results: [] }));
  const chat = [
    { role: "system", content: "Be brief." },
    { role: "user", content: [{ type: "image" }, { type: "text", text: "I'm vegan." }] },
    {
      role: "assistant",
      content: [
        { type: "reasoning", text: "Hm." },
        { type: "text", text: "Noted." },
      ],
    },
    { role: "tool", content: "42" },
    { role: "assistant", content: null },
  ];
  await new Nightproof({ url }).add(chat, { speaker: "Ines", origin: "user" });
  assert.deepEqual(asked[0]?.body.memories, [
    { text: "I'm vegan.", origin: "user", speaker: "Ines" },
    { text: "Noted.", origin: "ai" },
  ]);
});

test("many memories go a thousand at a time, and come back page by page", async (t) => {
  const { url, asked } = await serve(t, ({ body, query }) =>
    body.memories ? { results: body.memories } : { results: Array(Number(query.limit)).fill({}), next_cursor: 7 },
  );
  const client = new Nightproof({ url });
  const drafts = Array.from({ length: 1001 }, (_, index) => ({ text: `${index}` }));
  assert.deepEqual((await client.addMany(drafts)).results, drafts);
  assert.equal((await client.getAll({ limit: 1002 })).results.length, 1002);
  assert.equal(asked.length, 4);
  assert.deepEqual(asked[3]?.query, { namespace: "default", limit: "2", cursor: "7" });
});

test("half an emoji is replaced, and a whole one kept", async (t) => {
  const { url, asked } = await serve(t, () => ({}));
  await new Nightproof({ url }).add("🎉 done 🎉".slice(0, -1));
  assert.equal(asked[0]?.body.text, "🎉 done \uFFFD");
});

test("an id stays within its route, and a namespace is never erased by omission", async (t) => {
  const { url, asked } = await serve(t, () => ({}));
  const client = new Nightproof({ url });
  for (const id of ["", "..", undefined]) await assert.rejects(client.delete(id as string), NotFoundError);
  await assert.rejects(client.deleteAll(""), /needs the name/);
  await client.get("a/b?c");
  assert.deepEqual(
    asked.map(({ path }) => path),
    ["/v1/memories/a%2Fb%3Fc"],
  );
});

test("each failure says what to do", async (t) => {
  const host = await serve(t, () => refusal(422, "text: must not be blank", "text"));
  const client = new Nightproof({ url: host.url });
  await assert.rejects(client.add(" "), { name: "ApiError", status: 422, field: "text" });
  host.reply = () => new Response("<h1>Bad gateway</h1>", { status: 502 });
  await assert.rejects(client.profile(), { status: 502, message: `${host.url}/v1/profile answered 502.` });
  host.reply = () => new Response("<h1>Hello</h1>");
  await assert.rejects(client.profile(), /another program on that port/);
  host.reply = () => HANG_UP;
  await assert.rejects(client.profile(), { name: "UnreachableError", message: /nightproof up/ });
  host.reply = () => ({ id: "s", state: "failed", error: "The disk is full." });
  await assert.rejects(client.sweep(), /The sweep failed: The disk is full/);
  await assert.rejects(client.add("x", { metadata: { big: 1n } }), /cannot be written as JSON/);
  assert.throws(() => new Nightproof({ url: "localhost:7411" }), /must look like/);
  assert.throws(() => new Nightproof({ key: "a\nb" }), /Copy it again/);
});

test("a call ends at its time limit or its signal, even with a fetch that ignores both", async () => {
  await assert.rejects(new Nightproof({ fetch: never, timeoutMs: 1 }).profile(), UnreachableError);
  const controller = new AbortController();
  const call = new Nightproof({ fetch: never }).profile({ signal: controller.signal });
  controller.abort();
  await assert.rejects(call, { name: "AbortError" });
});

test("it waits for a service that is returning from a purge", async (t) => {
  const returning = new Response(null, { status: 503, headers: { "Nightproof-Returning": "true" } });
  const replies = [returning, HANG_UP, { text: "back" }];
  const { url } = await serve(t, () => replies.shift());
  assert.equal((await new Nightproof({ url }).profile()).text, "back");
});

test("this machine's key is found, and is never offered to another", (t) => {
  for (const name of ["URL", "PORT", "API_KEY"]) process.env[`NIGHTPROOF_${name}`] = "";
  const home = mkdtempSync(join(tmpdir(), "nightproof-"));
  t.after(() => rmSync(home, { recursive: true }));
  assert.deepEqual(discover({ home }), { url: "http://127.0.0.1:7411", key: undefined });
  writeFileSync(join(home, "credentials.json"), '{"api_key": "own"}');
  writeFileSync(join(home, "service.json"), '{"url": "http://127.0.0.1:9000"}');
  assert.deepEqual(discover({ home }), { url: "http://127.0.0.1:9000", key: "own" });
  assert.equal(discover({ home, url: "https://localhost.example" }).key, undefined);
  assert.equal(discover({ home, url: "https://team.example", key: "given" }).key, "given");
});

test("the types refuse what the service would", async (t) => {
  const { url } = await serve(t, () => refusal(422, "No."));
  const client = new Nightproof({ url });
  // @ts-expect-error There is no such route.
  await assert.rejects(client.request("POST", "/v1/status"));
  // @ts-expect-error The query is missing.
  await assert.rejects(client.request("POST", "/v1/search", { body: {} }));
  // @ts-expect-error The id is missing.
  await assert.rejects(client.request("GET", "/v1/sweeps/{sweep_id}"));
  // @ts-expect-error There is no such verdict.
  await assert.rejects(client.search("x", { verdict: ["wrong"] }));
});
