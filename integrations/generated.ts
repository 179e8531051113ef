/** Files that are generated, and committed so that Python users need no Node. */

import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

export const ROOT = join(import.meta.dirname, "..");

/** Writes a file of the repository. With --check it only compares. */
export function emit(path: string, content: string): void {
  const file = join(ROOT, path);
  if (!process.argv.includes("--check")) {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, content);
  } else if (!existsSync(file) || readFileSync(file, "utf8") !== content) {
    console.error(`${path} is stale. Run \`make typescript\`, and commit it.`);
    process.exitCode = 1;
  }
}
