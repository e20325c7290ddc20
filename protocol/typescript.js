// Writes the page's types from the JSON Schema on standard input. With --check, fails if the file differs.

import { readFile, writeFile } from 'node:fs/promises';
import { json } from 'node:stream/consumers';
import { compile } from 'json-schema-to-typescript';
import { format, resolveConfig } from 'prettier';

/** @typedef {Record<string, any>} Schema */

const [path, flag] = process.argv.slice(2);
const schema = /** @type {Schema} */ (await json(process.stdin));
const types = schema.$defs;

/** Every schema within one, and those that it refers to. @param {unknown} node @param {Set<Schema>} found */
function within(node, found = new Set()) {
  if (typeof node !== 'object' || node === null || found.has(node)) return found;
  found.add(node);
  if ('$ref' in node) within(types[String(node.$ref).split('/').at(-1)], found);
  for (const child of Object.values(node)) within(child, found);
  return found;
}

/** One object with a field for each variant, so that the page can pick the one it expects. @param {string} name @param {boolean} required */
function mergeVariants(name, required) {
  /** @type {Schema} */
  const properties = Object.assign({}, ...types[name].oneOf.map((/** @type {Schema} */ one) => one.properties));
  types[name] = { type: 'object', properties, required: required ? Object.keys(properties) : [] };
}

// The schema says what may be left out. The server leaves out only extra fields, and writes null for the rest.
const inRequests = within(types.ClientMessage);
for (const node of within(types.ServerMessage)) {
  if (node.type !== 'object' || !node.properties || inRequests.has(node)) continue;
  node.required = Object.keys(node.properties).filter((name) => !node.properties[name]['x-extra']);
}
for (const node of within(schema)) {
  delete node.description;
  // Beside a reference these would make a copy of its type.
  if (node.$ref) ['default', 'x-extra'].forEach((key) => delete node[key]);
  if (node.$ref && node.properties) [node.allOf, node.$ref] = [[{ $ref: node.$ref }, { properties: node.properties }]];
  if (node.allOf) ['$ref', 'properties'].forEach((key) => delete node[key]);
}
mergeVariants('Reply', true);
mergeVariants('Event', false);
mergeVariants('ServerMessage', false);

const options = { bannerComment: '', additionalProperties: false, format: false };
const declarations = (await compile({ ...schema, title: 'Frame' }, 'Frame', options)).replaceAll('export ', '');
const text = await format(
  `// Generated from the wire's schema by \`npm run wire-types\`. Do not edit.
  declare namespace Wire {${declarations}}`,
  { ...(await resolveConfig(path)), filepath: path, objectWrap: 'collapse' },
);

if (flag !== '--check') await writeFile(path, text);
else if (text !== (await readFile(path, 'utf8'))) {
  console.error(`${path} is stale; run \`npm run wire-types\`.`);
  process.exitCode = 1;
}
