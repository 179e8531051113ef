import { Nightproof } from "nightproof-client";
import assert from "node:assert/strict";
import { test, type TestContext } from "node:test";
import { refusal, serve } from "../../loopback.js";
import { Outbox, type Ledger, type Shelf } from "../src/sending/outbox.js";
import { VaultService, type Parcel } from "../src/service.js";

async function vault(t: TestContext, paths: string[]) {
  const host = await serve(t, () => ({ failed: [] }));
  const stats = new Map(paths.map((path, mtime) => [path, { mtime, size: 10 }]));
  const disk = { ledger: null as Ledger | null, settings: {} as Record<string, string>, locked: "", rounds: 0 };
  const refused: string[] = [];
  const shelf: Shelf = {
    files: () => [...stats].map(([path, stat]) => ({ path, stat })),
    read: (path) => (path === disk.locked ? Promise.reject(new Error("Locked.")) : Promise.resolve(`Text of ${path}`)),
    settings: () => (disk.rounds++, Promise.resolve(disk.settings)),
    load: () => disk.ledger,
    save: (ledger) => (disk.ledger = ledger),
  };

  function start(destination = "here") {
    const service = new VaultService(new Nightproof({ url: host.url }), "Vault", () => shelf.settings());
    const outbox = new Outbox(service, destination, shelf, {
      ended: () => undefined,
      sent: () => undefined,
      refused: (where) => refused.push(where),
    });
    t.after(() => outbox.stop());
    return outbox;
  }

  /** The requests of one round. */
  async function round(outbox = start(), everything = false) {
    host.asked.length = 0;
    await outbox.flush(everything);
    return host.asked
      .map(({ body }) => body as unknown as Parcel)
      .map(({ notes, gone }) => ({ notes: notes.map(({ path }) => path), gone }));
  }

  function move(old: string, path: string, mtime?: number) {
    stats.set(path, { size: 10, mtime: mtime ?? stats.get(old)?.mtime ?? 0 });
    stats.delete(old);
  }

  return { host, stats, disk, refused, start, round, move };
}

const numbered = (count: number) => Array.from({ length: count }, (_, index) => `${index}.md`);

test("a start sends only what changed while Obsidian was closed", async (t) => {
  const { stats, round } = await vault(t, ["a.md", "b.md", "c.md"]);
  await round();
  assert.deepEqual(await round(), []);
  stats.set("a.md", { mtime: 99, size: 10 }).delete("b.md");
  assert.deepEqual(await round(), [{ notes: ["a.md"], gone: ["b.md"] }]);
});

test("all is sent again to a new place, under new settings, or on request", async (t) => {
  const { disk, start, round } = await vault(t, ["a.md"]);
  const all = [{ notes: ["a.md"], gone: [] }];
  await round();
  assert.deepEqual(await round(start(), true), all);
  disk.settings = { "templates.json": "{}" };
  assert.deepEqual(await round(), all);
  assert.deepEqual(await round(start("elsewhere")), all);
});

test("in a large move, each new path travels with its old one", async (t) => {
  const { start, round, move } = await vault(t, numbered(250));
  const outbox = start();
  await round(outbox);
  for (const path of numbered(250).slice(1)) move(path, `Old/${path}`);
  move("0.md", "Old/0.md", 999);
  outbox.noteRename("between.md", "0.md");
  outbox.noteRename("Old/0.md", "between.md");
  const parcels = await round(outbox);
  assert.deepEqual(
    parcels.map(({ notes }) => notes.length),
    [100, 100, 50],
  );
  for (const { notes, gone } of parcels)
    assert.deepEqual(
      notes,
      gone.map((path) => `Old/${path}`),
    );
});

test("large notes go in smaller requests", async (t) => {
  const { stats, round } = await vault(t, numbered(3));
  for (const stat of stats.values()) stat.size = 2_000_000;
  assert.deepEqual(
    (await round()).map(({ notes }) => notes.length),
    [2, 1],
  );
});

test("after a failure, a round goes on from where it stopped", async (t) => {
  const { host, round } = await vault(t, numbered(150));
  host.reply = () => (host.asked.length > 1 ? refusal(503, "Neo4j is down.") : { failed: [] });
  await assert.rejects(round(), /Neo4j is down/);
  assert.deepEqual(await round(), [{ notes: numbered(150).slice(100), gone: [] }]);
});

test("a refused note is named once, and holds up no other", async (t) => {
  const { host, refused, round } = await vault(t, numbered(5));
  host.reply = ({ body }) =>
    JSON.stringify(body).includes("3.md") ? refusal(422, "Too long.", "notes.0.path") : { failed: [] };
  const taken = (await round()).filter(({ notes }) => !notes.includes("3.md")).flatMap(({ notes }) => notes);
  assert.deepEqual([taken, refused], [["0.md", "1.md", "2.md", "4.md"], ["3.md"]]);
  assert.deepEqual(await round(), []);
});

test("a bad namespace is not blamed on the notes", async (t) => {
  const { host, disk, round } = await vault(t, numbered(5));
  host.reply = () => refusal(422, "namespace: too long", "namespace");
  await assert.rejects(round(), /namespace/);
  assert.deepEqual([host.asked.length, disk.ledger], [1, null]);
});

test("a note that cannot be read is not gone, and is sent when it can be", async (t) => {
  const { disk, round } = await vault(t, ["a.md", "b.md"]);
  disk.locked = "a.md";
  assert.deepEqual(await round(), [{ notes: ["b.md"], gone: [] }]);
  disk.locked = "";
  assert.deepEqual(await round(), [{ notes: ["a.md"], gone: [] }]);
});

test("a round waits until the typing has paused, and none follows a stop", async (t) => {
  const { disk, start } = await vault(t, []);
  const outbox = start();
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const roundsAfter = async (ms: number) => {
    outbox.noteChange();
    t.mock.timers.tick(ms);
    await new Promise(setImmediate);
    return disk.rounds;
  };
  assert.deepEqual([await roundsAfter(4000), await roundsAfter(4000), await roundsAfter(5000)], [0, 0, 1]);
  outbox.stop();
  assert.equal(await roundsAfter(5000), 1);
});
