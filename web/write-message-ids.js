// Writes the ids and variables of the pages' English messages as a TypeScript type, so that `tsc` checks each use.
import { readFileSync, writeFileSync } from "node:fs";

/** An id in the first column, and then the rest of its line and every indented line after it. */
const MESSAGE = /^(web-[\w-]+) *=(.*(?:\n+ .*)*)/gm;
const VARIABLE = /(?<=\$)[a-z][\w-]*/gi;

const catalogue = readFileSync("../crates/askback-core/languages/en.ftl", "utf8");
const members = [...catalogue.matchAll(MESSAGE)].map(([, id, text]) => {
  const names = [...new Set(text.match(VARIABLE))].map((name) => `"${name}"`);
  return `  "${id}": ${names.join(" | ") || "never"};\n`;
});
writeFileSync(
  "src/language/ids.ts",
  `// Made from crates/askback-core/languages/en.ftl by \`npm run types\`. Do not edit.

/** The names of each message's variables, by its id. */
export interface VariablesOf {
${members.join("")}}
`,
);
