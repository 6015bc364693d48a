import { hash } from 'node:crypto';
import type { Digest } from '../../core/plan/claim.js';

export const digest: Digest = (text) => hash('sha256', text);
