/** Builds the plug-in into the Python package. With --check, fails if that would change it. */

import { build } from "esbuild";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { emit, ROOT } from "../../generated.js";

const source = join(ROOT, "integrations/obsidian");
const target = "app/connect/obsidian_plugin";

const { outputFiles } = await build({
  absWorkingDir: source,
  entryPoints: ["src/main.ts"],
  bundle: true,
  // Obsidian supplies these. A second copy of CodeMirror would not work with its editor.
  external: ["obsidian", "@codemirror/state", "@codemirror/view"],
  format: "cjs",
  target: "es2022",
  banner: { js: "// Built from integrations/obsidian by `make typescript`." },
  write: false,
});

emit(`${target}/main.js`, outputFiles.map(({ text }) => text).join(""));
for (const name of ["manifest.json", "styles.css"]) emit(`${target}/${name}`, readFileSync(join(source, name), "utf8"));
