import type { Json } from '../../../../core/documents/json-value.js';
import { findSecretsInText } from '../../../../core/secrets/detect.js';
import { BRACED_NAME } from '../../../import/listing/inputs.js';
import { textAt } from '../../json-node.js';
import type { Rule } from '../../rule.js';
import { inputsOf, listingExample, withPackage } from './parts.js';

export const listedCredential: Rule<Json> = {
  code: 'listing/credential',
  example: listingExample(
    withPackage({ environmentVariables: [{ name: 'NOTES_TOKEN', default: ['k3J9x2Lq', '8Zr7Vw1N'].join('') }] }),
    withPackage({ environmentVariables: [{ name: 'NOTES_TOKEN', isSecret: true }] }),
  ),
  *check(listing) {
    for (const input of inputsOf(listing)) {
      for (const key of ['value', 'default']) {
        const text = textAt(input, key)?.replace(BRACED_NAME, '${VARIABLE}') ?? '';
        if (findSecretsInText(text, { key: textAt(input, 'name') }).length > 0)
          yield {
            message:
              'Remove this credential and rotate it. Mark the input with "isSecret", and clients will ask for it.',
            path: [...input.path, key],
          };
      }
    }
  },
};
