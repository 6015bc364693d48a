import { isObject, type Json, type JsonObject, member } from '../../../../core/documents/json-value.js';
import { itemsAt, type JsonNode } from '../../json-node.js';
import type { Example } from '../../rule.js';

export const packagesOf = (value: Json): JsonNode[] => itemsAt({ value, path: [] }, 'packages');
export const remotesOf = (value: Json): JsonNode[] => itemsAt({ value, path: [] }, 'remotes');

export function argumentsOf(pack: JsonNode): JsonNode[] {
  return [...itemsAt(pack, 'runtimeArguments'), ...itemsAt(pack, 'packageArguments')];
}

/** Every argument, environment variable and header, and the variables inside them. */
export function inputsOf(listing: Json): JsonNode[] {
  const remotes = remotesOf(listing);
  const outer = [
    ...packagesOf(listing).flatMap((pack) => [
      ...argumentsOf(pack),
      ...itemsAt(pack, 'environmentVariables'),
      ...itemsAt(pack, 'transport', 'headers'),
    ]),
    ...remotes.flatMap((remote) => itemsAt(remote, 'headers')),
  ];
  const inner = [...outer, ...remotes].flatMap((owner) =>
    variablesOf(owner).map(([name, value]) => ({ value, path: [...owner.path, 'variables', name] })),
  );
  return [...outer, ...inner];
}

export function variablesOf({ value }: JsonNode): [string, Json][] {
  const variables = member(value, 'variables');
  return isObject(variables) ? Object.entries(variables) : [];
}

/** A small listing with two sets of changes. */
export function listingExample(bad: JsonObject, good: JsonObject = {}): Example {
  const text = (changes: JsonObject): string =>
    `${JSON.stringify({ name: 'com.example/notes', description: 'Keeps notes', version: '1.0.0', ...withPackage({}), ...changes }, null, 2)}\n`;
  return { file: 'server.json', bad: text(bad), good: text(good) };
}

export function withPackage(changes: JsonObject): JsonObject {
  return {
    packages: [
      { registryType: 'npm', identifier: '@example/notes', version: '1.0.0', transport: { type: 'stdio' }, ...changes },
    ],
  };
}
