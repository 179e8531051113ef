import assert from "node:assert/strict";
import { describe, test, type TestContext } from "node:test";
import { HANG_UP, refusal, serve } from "../../loopback.js";
import type { Mark } from "../src/service.js";
import { eventually, needsChromium, openVault } from "./browser.js";

const NOTE = "# Apple\n\n🍎🍏 It was founded in 1985 in Reno.\n";
const AT = NOTE.indexOf("1985");
const YEAR: Mark = {
  memory_id: "m1",
  review_id: "r1",
  state: "doubted",
  line: 3,
  start: 21,
  end: 25,
  quote: "1985",
  replacement: "1976",
  evidence: [{ quote: "inception: 1 April 1976", url: "https://example.org/apple", title: "Apple Inc." }],
};
const PLACE: Mark = { ...YEAR, start: 29, end: 33, quote: "Reno", replacement: "Los Altos" };

const memory = (id: string, text: string) => ({ id, text, metadata: { note: "Vault/Other.md" } });
const QUESTIONS = [
  {
    id: "q1",
    reason: "A source disagrees.",
    memory: memory("m1", "<b>In 1985.</b>"),
    proposal: "In 1976.",
    evidence: [],
  },
  {
    id: "q2",
    reason: "Both cannot hold.",
    memory: memory("m2", "200 seats."),
    other: memory("m3", "350 seats."),
    evidence: [],
  },
];

async function vault(t: TestContext, marks: Mark[], key = "key") {
  const service = {
    marks,
    questions: QUESTIONS,
    sweeps: ["running", "completed"],
    rule: (): unknown => ({}),
    isUp: true,
  };
  const host = await serve(t, ({ path, body }) => {
    if (!service.isUp) return HANG_UP;
    if (path === "/v1/notes") return { failed: [] };
    if (path === "/v1/notes/marks") return { results: body.path === "Apple.md" ? service.marks : [] };
    if (path === "/v1/notes/check") return { id: "s1" };
    if (path === "/v1/sweeps/s1") return { state: service.sweeps.shift(), error: "The disk is full." };
    if (path === "/v1/reviews") return { results: service.questions, total: service.questions.length };
    service.questions = service.questions.filter(({ id }) => !path.endsWith(id));
    return service.rule();
  });
  const opened = await openVault(
    t,
    { url: host.url, key, namespace: "notes" },
    { "Apple.md": NOTE, "Other.md": NOTE + "." },
  );
  const bodies = (route: string) => host.asked.filter(({ path }) => path.startsWith(route)).map(({ body }) => body);
  const parcels = () => host.asked.filter(({ path }) => path === "/v1/notes").map(({ body }) => body);
  const sent = () => parcels().map(({ notes, gone }) => [(notes as { path: string }[]).map(({ path }) => path), gone]);
  return {
    ...opened,
    host,
    service,
    parcels,
    sent,
    bodies,
    rulings: () => bodies("/v1/reviews/").map(({ ruling }) => ruling),
  };
}

describe("the editor", needsChromium, () => {
  test("a span after emoji is underlined, shows its evidence, and is corrected as one step of undo", async (t) => {
    const { page, act, marked, hover, press, bodies } = await vault(t, [YEAR]);
    const card = await hover("1985");
    assert.deepEqual(await marked(), ["1985"]);
    const style = await page.locator(".nightproof-mark").evaluate((mark) => getComputedStyle(mark).textDecoration);
    assert.match(style, /underline wavy/);
    assert.match(await card.innerText(), /1985 1976\s+inception: 1 April 1976\s+Apple Inc\. · example\.org/);
    await press("Apply");
    await eventually(() => act("text"), NOTE.replace("1985", "1976"));
    assert.deepEqual(bodies("/v1/reviews/r1"), [{ ruling: "accept", namespace: "notes" }]);
    assert.deepEqual([await marked(), await card.count()], [[], 0]);
    await page.keyboard.press("ControlOrMeta+z");
    assert.equal(await act("text"), NOTE);
  });

  test("evidence is text, and only a web address is a link", async (t) => {
    const urls = [
      "javascript:alert(1)",
      "obsidian://open",
      "file:///notes",
      "not an address",
      null,
      "http://example.org/",
    ];
    const evidence = urls.map((url) => ({ quote: "<img src=x>", title: "<i>Title</i>", url }));
    const card = await (await vault(t, [{ ...YEAR, replacement: "<img src=y>", evidence }])).hover("1985");
    assert.equal(await card.locator("img, i").count(), 0);
    assert.equal(await card.getByText("<img src=x>").count(), urls.length);
    assert.equal(await card.locator("a").getAttribute("href"), "http://example.org/");
  });

  test("dismissing confirms the memory, and leaves the text", async (t) => {
    const { act, marked, hover, press, rulings, service } = await vault(t, [
      { ...YEAR, state: "conflicting", replacement: null },
    ]);
    assert.deepEqual(await (await hover("1985")).getByRole("button").allTextContents(), ["Dismiss: it is right"]);
    service.marks = [];
    await press("Dismiss");
    await eventually(marked, []);
    assert.deepEqual([rulings(), await act("text")], [["confirm"], NOTE]);
  });

  test("a mark follows edits around it, ends with one within it, and is never put on other words", async (t) => {
    const { act, marked, service } = await vault(t, [YEAR, PLACE, { ...YEAR, start: 20 }, { ...YEAR, line: 99 }]);
    await eventually(marked, ["1985", "Reno"]);
    service.isUp = false;
    await act("edit", AT + 4, AT + 4, ",");
    await act("edit", 0, 0, "A new line.\n");
    assert.deepEqual(await marked(), ["1985", "Reno"]);
    await act("edit", AT + 13, AT + 14, "7");
    assert.deepEqual(await marked(), ["Reno"]);
  });

  for (const [name, meanwhile, expected] of [
    ["typing elsewhere moves the correction", ["edit", 0, 0, "New. "], `New. ${NOTE.replace("1985", "1976")}`],
    ["retyped words are left alone", ["edit", AT, AT + 4, "1977"], NOTE.replace("1985", "1977")],
    ["another note is left alone", ["open", "Other.md"], `${NOTE}.`],
  ] as const) {
    test(`while the service answers, ${name}`, async (t) => {
      const { act, hover, press, told, service } = await vault(t, [YEAR]);
      service.rule = async () => {
        await (meanwhile[0] === "open"
          ? act("open", meanwhile[1])
          : act("edit", meanwhile[1], meanwhile[2], meanwhile[3]));
        return {};
      };
      await hover("1985");
      await press("Apply");
      if (!expected.includes("1976")) await told("nothing was replaced");
      await eventually(() => act("text"), expected);
    });
  }

  test("a refused ruling changes no text", async (t) => {
    const { act, hover, press, told, service } = await vault(t, [YEAR]);
    service.rule = () => refusal(409, "This question is already answered.");
    await hover("1985");
    await press("Apply");
    await told("already answered");
    assert.equal(await act("text"), NOTE);
  });

  test("from the keyboard, two spans of one question take one ruling", async (t) => {
    const { act, marked, rulings, service } = await vault(t, [YEAR, PLACE]);
    await eventually(marked, ["1985", "Reno"]);
    assert.equal(await act("run", "apply"), false);
    service.marks = [{ ...PLACE, state: "accepted" }];
    await act("select", AT);
    await act("run", "apply");
    await eventually(marked, ["Reno"]);
    await act("select", NOTE.indexOf("Reno"));
    assert.equal(await act("run", "dismiss"), false);
    await act("run", "apply");
    await eventually(() => act("text"), NOTE.replace("1985 in Reno", "1976 in Los Altos"));
    assert.deepEqual(rulings(), ["accept"]);
  });

  test("a correction that only adds words has a mark too", async (t) => {
    const { act, hover, press } = await vault(t, [{ ...YEAR, end: 21, quote: "", replacement: "April " }]);
    await hover("‸");
    await press("Apply");
    await eventually(() => act("text"), NOTE.replace("1985", "April 1985"));
  });

  test("checking a note sends what is unsaved, waits for the sweep, and marks the result", async (t) => {
    const { act, marked, told, service, parcels } = await vault(t, []);
    await act("edit", NOTE.length, NOTE.length, "Unsaved.");
    service.marks = [YEAR];
    await act("run", "check");
    await told("Apple: 1 place is marked.");
    assert.match(JSON.stringify(parcels().at(-1)), /Unsaved/);
    assert.deepEqual(service.sweeps, []);
    await eventually(marked, ["1985"]);
    service.sweeps = ["failed"];
    await act("run", "check");
    await told("The disk is full.");
  });
});

describe("the vault", needsChromium, () => {
  test("notes are sent at the start and as they change, and again after an outage", async (t) => {
    const { page, act, wait, sent, parcels, service, host } = await vault(t, []);
    await eventually(sent, [[["Apple.md", "Other.md"], []]]);
    assert.deepEqual(parcels()[0]?.settings, { "templates.json": '{"folder": "Templates"}' });
    assert.deepEqual([parcels()[0]?.folder, host.asked[0]?.headers.authorization], ["Vault", "Bearer key"]);
    service.isUp = false;
    await act("rename", "Other.md", "Old/Other.md");
    await act("remove", "Apple.md");
    await act("write", "New.md", "Hello.");
    await wait();
    await page.getByText("notes not sent").waitFor();
    service.isUp = true;
    await wait();
    await page.getByText("notes not sent").waitFor({ state: "detached" });
    assert.deepEqual(sent().at(-1), [
      ["Old/Other.md", "New.md"],
      ["Other.md", "Apple.md"],
    ]);
  });

  test("without a key nothing is sent, until the settings are saved", async (t) => {
    const { page, act, wait, told, press, host, parcels } = await vault(t, [], "");
    await act("run", "check");
    await told("nightproof connect obsidian");
    await page.getByLabel("Key").fill("typed");
    await wait();
    assert.equal(host.asked.length, 0);
    await press("Connect");
    await told("Connected.");
    await eventually(() => parcels().length, 1);
    assert.deepEqual(await act("data"), { url: host.url, key: "typed", namespace: "notes" });
  });
});

describe("the panel", needsChromium, () => {
  test("questions are shown as text and answered, and what was typed into another stays", async (t) => {
    const { page, act, press, bodies } = await vault(t, []);
    await act("run", "questions");
    await page.getByText("<b>In 1985.</b>").waitFor();
    await press("Open Other");
    assert.equal(await act("text"), `${NOTE}.`);
    await page.getByText("Write it myself").first().click();
    await page.getByLabel("The right text").first().fill("In April 1976.");
    await press("Keep the older");
    await page.getByText("1 of 1 open").waitFor();
    await press("Save");
    await page.getByText("No questions are waiting.").waitFor();
    assert.deepEqual(bodies("/v1/reviews/"), [
      { ruling: "accept", keep: "m2", namespace: "notes" },
      { ruling: "correct", text: "In April 1976.", namespace: "notes" },
    ]);
  });

  test("a refused answer is explained in its card, and can be given again", async (t) => {
    const { page, act, press, service, rulings } = await vault(t, []);
    service.rule = () => refusal(403, "This needs a key with the role `write`.");
    await act("run", "questions");
    await press("It was right");
    await page.getByRole("alert").getByText("needs a key").waitFor();
    await press("Ignore");
    await eventually(rulings, ["confirm", "ignore"]);
  });
});
