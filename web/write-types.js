// Writes the API's TypeScript types from the JSON Schema of the Rust ones.
import { readFileSync, writeFileSync } from "node:fs";
import { compile } from "json-schema-to-typescript";

/**
 * A schema with only a description allows any value, but the compiler would take it for an object.
 * @param {string} _key
 * @param {unknown} value
 * @returns {unknown}
 */
function markUntyped(_key, value) {
  const isUntyped = value instanceof Object && Object.keys(value).join() === "description";
  return isUntyped ? { ...value, tsType: "unknown" } : value;
}

const schema = JSON.parse(readFileSync("../schema/web-api.json", "utf8"), markUntyped);
const types = await compile(schema, "WebApi", {
  bannerComment: "// Made from schema/web-api.json by `npm run types`. Do not edit.",
  unreachableDefinitions: true,
  additionalProperties: false,
  style: { printWidth: 120 },
});
writeFileSync("src/api/schema.ts", types);
