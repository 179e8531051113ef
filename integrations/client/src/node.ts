/** Finds the service on this machine, and its key, as the Python client does. */

import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { DEFAULT_PORT } from "./transport.js";

export interface Address {
  url: string;
  key?: string;
}

export function discover(given: Partial<Address> & { home?: string } = {}): Address {
  const { NIGHTPROOF_URL, NIGHTPROOF_PORT, NIGHTPROOF_API_KEY } = process.env;
  const home = given.home ?? defaultHome();
  const service = read(join(home, "service.json"));
  const usual = `http://127.0.0.1:${NIGHTPROOF_PORT || DEFAULT_PORT}`;
  const url = (given.url || NIGHTPROOF_URL || service.url || usual).replace(/\/+$/, "");
  const key = given.key || NIGHTPROOF_API_KEY || undefined;
  // This machine's key is never sent to another.
  if (key || !(isLoopback(url) || url === service.url)) return { url, key };
  return { url, key: service.key || read(join(home, "credentials.json")).api_key };
}

/** The folder that platformdirs gives the service. */
function defaultHome(): string {
  const { NIGHTPROOF_HOME, LOCALAPPDATA = "", XDG_DATA_HOME = "" } = process.env;
  if (NIGHTPROOF_HOME) return NIGHTPROOF_HOME.replace(/^~(?=$|[/\\])/, homedir);
  if (process.platform === "win32") return join(LOCALAPPDATA, "nightproof", "nightproof");
  const usual = process.platform === "darwin" ? "Library/Application Support" : ".local/share";
  return join(XDG_DATA_HOME.trim() || join(homedir(), usual), "nightproof");
}

function isLoopback(url: string): boolean {
  return URL.canParse(url) && ["127.0.0.1", "localhost", "[::1]"].includes(new URL(url).hostname);
}

function read(file: string): Partial<Record<string, string>> {
  try {
    return { ...(JSON.parse(readFileSync(file, "utf8")) as object) };
  } catch {
    return {};
  }
}
