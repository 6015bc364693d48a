// Names from a file, for messages. People paste credentials into keys too.
import { formatPath, type KeyPath } from '../documents/json-value.js';
import { redact } from './redact.js';

const LONGEST_NAME = 80;

export function quote(name: string): string {
  const shown = redact(name, []);
  return `"${shown.length > LONGEST_NAME ? `${shown.slice(0, LONGEST_NAME)}…` : shown}"`;
}

export function shownPath(path: KeyPath): string {
  return formatPath(path.map((step) => (typeof step === 'string' ? redact(step, []) : step)));
}
