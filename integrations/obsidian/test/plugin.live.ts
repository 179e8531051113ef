/** Run by tests/integrations/test_obsidian.py, against the real service. */

import { Nightproof } from "nightproof-client";
import { discover } from "nightproof-client/node";
import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, openVault } from "./browser.js";

const namespace = process.env.NAMESPACE ?? assert.fail();
const owner = new Nightproof({ ...discover(), namespace });
const APPLE = "# Firms\n\n- 🍎 **Apple** was founded in 1985.\n- I like their keyboards.\n";
const TOWER = "The Eiffel Tower is 530 metres tall.\n";
const CURIE = "Marie Curie was born in 1876.\n";

test("notes are sent, checked, corrected, renamed and deleted", { timeout: 200_000 }, async (t) => {
  const data = { url: owner.url, namespace, key: await owner.addKey(namespace, "write", [namespace]) };
  t.after(() => owner.revokeKey(namespace));
  const notes = { "Firms.md": APPLE, "Tower.md": TOWER, "Curie.md": CURIE, "Templates/Day.md": "The weather is fine." };
  const { page, act, marked, hover, press, told, wait } = await openVault(t, data, notes);
  const held = async () => (await owner.getAll()).results;
  const places = async () => (await held()).map(({ metadata }) => metadata.note).sort();

  await act("run", "check");
  await told("Firms: 1 place is marked.");
  assert.deepEqual(await places(), ["Vault/Curie.md", "Vault/Firms.md", "Vault/Firms.md", "Vault/Tower.md"]);
  assert.match(await (await hover("1985")).innerText(), /1 April 1976/);
  await press("Apply");
  await eventually(() => act("text"), APPLE.replace("1985", "1976"));
  await act("run", "check");
  await told("Firms: no evidence against it was found.");
  assert.deepEqual(
    (await held()).filter(({ text }) => text.includes("Apple")).map(({ origin }) => origin),
    ["corrected"],
  );

  await owner.sweep();
  await act("open", "Curie.md");
  await hover("1876");
  await press("Dismiss");
  await eventually(async () => (await owner.reviews()).length, 1);
  assert.deepEqual([await marked(), await act("text")], [[], CURIE]);

  await act("run", "questions");
  await press("Open Tower");
  await press("Accept the change");
  await page.getByText("No questions are waiting.").waitFor();
  await page.locator(".nightproof-accepted").waitFor();
  await hover("530");
  await press("Apply");
  await eventually(() => act("text"), TOWER.replace("530", "330"));

  const curie = async () => (await held()).find(({ text }) => text.includes("Curie"))?.id;
  const id = await curie();
  await act("rename", "Curie.md", "People/Curie.md");
  await act("remove", "Firms.md");
  await wait();
  await eventually(places, ["Vault/People/Curie.md", "Vault/Tower.md"]);
  assert.equal(await curie(), id);
});
