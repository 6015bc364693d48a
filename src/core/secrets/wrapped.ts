// Told to fill in `<YOUR_TOKEN>` or `${YOUR_TOKEN}`, people leave the brackets around the token.
import { isDummy } from './dummy.js';
import { findShapes, type Shaped } from './shapes.js';

/** The credentials inside text that has the form of a reference. A name such as `sk-ant-key-for-production` has no digit. */
export function credentialsIn(reference: string): Shaped[] {
  return findShapes(reference).filter(({ start, end }) => {
    const token = reference.slice(start, end);
    return /\d/.test(token) && !isDummy(token);
  });
}

/** Whether the credential is all that stands between the brackets. */
export function fillsBrackets(reference: string, { start, end }: Shaped): boolean {
  return (
    /^[${<% ]{1,4}(?:(?:env|input):)?$/.test(reference.slice(0, start)) && /^[}>% ]{0,3}$/.test(reference.slice(end))
  );
}
