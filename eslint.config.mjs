// Lint rules for all TypeScript and JavaScript in the repository.
import { createRequire } from "node:module";

// The linter is installed with the client tests, so that the top of the repository needs no package.json.
const require = createRequire(new URL("tests/node/", import.meta.url));

export default [
  { ignores: ["target/", "**/.venv/", "crates/askback/assets/web/", "web/src/api/schema.ts"] },
  require("@eslint/js").configs.recommended,
  ...require("typescript-eslint").configs.recommended,
  { languageOptions: { globals: require("globals").node } },
];
