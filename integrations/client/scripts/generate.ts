/** Writes src/schema.ts from the application's OpenAPI file. With --check, fails if that would change it. */

import { execFileSync } from "node:child_process";
import { delimiter, join } from "node:path";
import openapiTS, { astToString } from "openapi-typescript";
import { emit, ROOT } from "../../generated.js";

const spec = execFileSync(join(ROOT, ".venv/bin/python"), [join(ROOT, "integrations/client/scripts/spec.py")], {
  encoding: "utf8",
  env: { ...process.env, PYTHONPATH: [ROOT, join(ROOT, "client")].join(delimiter) },
});
const types = astToString(await openapiTS(spec, { alphabetize: true, defaultNonNullable: false }));

// Most of the generator's lines say that something does not exist, or repeat the one shape of an error.
const terse = types
  .replace(/^ +headers: \{\n.*\n +\};\n/gm, "")
  .replace(/^ +\/\*\* @description .*\n( +)[45]\d\d: \{\n(.*\n)*?\1\};\n/gm, "")
  .replace(/^ +(get|put|post|delete|options|head|patch|trace|header|cookie|query|path|requestBody)\?: never;\n/gm, "")
  .replace(/^ +parameters: \{\n +\};\n/gm, "");
emit("integrations/client/src/schema.ts", `// Generated from the OpenAPI file by \`make typescript\`.\n\n${terse}`);
