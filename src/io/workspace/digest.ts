import { hash } from 'node:crypto';
import type { Digest } from '../../core/plan/fingerprint.js';

export const digest: Digest = (text) => hash('sha256', text);
