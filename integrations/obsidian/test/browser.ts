/** Opens the committed plug-in in Chromium. */

import { buildSync } from "esbuild";
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, type TestContext } from "node:test";
import { setTimeout } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { chromium, type Browser } from "playwright-core";
import { ROOT } from "../../generated.js";
import type { Settings } from "../src/settings.js";
import type { desk } from "./page/desk.js";

type Desk = typeof desk;
const PATIENCE_MS = 60_000;
const QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"];

const executablePath = ["chromium", "chromium-browser", "google-chrome"]
  .flatMap((name) => (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name)))
  .find((path) => existsSync(path));
const built = (name: string) => readFileSync(join(ROOT, "app/connect/obsidian_plugin", name), "utf8");
const script = buildSync({ entryPoints: [join(import.meta.dirname, "page/desk.ts")], bundle: true, write: false });
let browser: Promise<Browser> | undefined;
after(async () => (await browser)?.close());

export const needsChromium = { skip: !executablePath && "needs Chromium on PATH" };

/** The first of the notes is open. */
export async function openVault(t: TestContext, data: Partial<Settings> | null, notes: Record<string, string>) {
  const page = await (await (browser ??= chromium.launch({ executablePath, args: QUIET }))).newPage();
  const errors: Error[] = [];
  page.on("pageerror", (error) => errors.push(error));
  page.setDefaultTimeout(PATIENCE_MS);
  t.after(async () => {
    await page.close();
    assert.deepEqual(errors, []);
  });
  await page.route("**", (route) => route.abort());
  await page.clock.install();
  await page.exposeFunction("relay", async ({ url, ...request }: RequestInit & { url: string }) => {
    const reply = await fetch(url, request);
    return { status: reply.status, headers: Object.fromEntries(reply.headers), text: await reply.text() };
  });
  await page.addStyleTag({ content: built("styles.css") });
  await page.addScriptTag({ content: script.outputFiles[0]?.text });

  const act = <Name extends keyof Desk>(name: Name, ...given: Parameters<Desk[Name]>) =>
    page.evaluate<Awaited<ReturnType<Desk[Name]>>>(`desk.${name}(...${JSON.stringify(given)})`);
  for (const [path, text] of Object.entries(notes)) await act("write", path, text);
  await act("load", built("main.js"), data);
  await act("open", Object.keys(notes)[0] ?? "");

  return {
    page,
    act,
    marked: () => page.locator(".nightproof-mark").allTextContents(),
    told: (text: string | RegExp) => page.locator("output", { hasText: text }).first().waitFor(),
    press: (name: string) => page.getByRole("button", { name }).first().click(),
    /** Fires the debounces and retries. */
    wait: () => page.clock.fastForward(20_000),
    hover: async (text: string) => {
      await page.mouse.move(0, 0);
      await page.locator(".nightproof-mark", { hasText: text }).hover();
      await page.locator(".nightproof-cards").waitFor();
      return page.locator(".nightproof-cards");
    },
  };
}

export async function eventually<T>(read: () => T | Promise<T>, expected: T): Promise<void> {
  for (let tries = PATIENCE_MS / 20; tries > 0 && !isDeepStrictEqual(await read(), expected); tries--)
    await setTimeout(20);
  assert.deepEqual(await read(), expected);
}
