import type { Document } from '../documents/document.js';
import { findSecretsInText, type TextFinding } from './detect.js';

/** The spans are within the file. */
export function findSecretsInComments(document: Document): (TextFinding & { readonly value: string })[] {
  return document.notation().comments.flatMap((comment) => {
    const text = document.text.slice(comment.start, comment.end);
    return findSecretsInText(text).map(({ inDefault: _, start, end, ...finding }) => ({
      ...finding,
      value: text.slice(start, end),
      start: comment.start + start,
      end: comment.start + end,
    }));
  });
}
