// The keys that a new file starts with, such as `$schema` or a plugin's name.
import type { Edit } from '../documents/document.js';
import { isObject } from '../documents/json-value.js';
import { type Claims, type Digest, hashOf } from './claim.js';
import type { Section } from './section.js';

/** They are written once, and removed only together with the last entry of a file that holds nothing else. */
export function planSeeds(
  { document, seeds, owned, readers }: Section,
  endsEmpty: boolean,
  digest: Digest,
): { readonly edits: Edit[]; readonly claims: Claims } {
  if (document.absent) {
    const members = endsEmpty ? [] : Object.entries(seeds);
    return {
      edits: members.map(([key, value]) => ({ path: [key], value })),
      claims: new Map(members.map(([key, value]) => [key, [{ hash: hashOf(value, digest) }]])),
    };
  }
  if (!endsEmpty) return { edits: [], claims: owned.seeds };
  const { rootKey, prompts } = readers[0].harness;
  const members = Object.entries(isObject(document.value) ? document.value : {});
  const rest = members.filter(([key]) => key !== rootKey && key !== prompts?.key);
  const allOurs = rest.every(([key, value]) => owned.seeds.get(key)?.[0]?.hash === hashOf(value, digest));
  return { edits: allOurs ? rest.map(([key]) => ({ path: [key], value: undefined })) : [], claims: new Map() };
}
