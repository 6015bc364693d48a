import { createHash } from 'node:crypto';
import { findTarget } from '../../src/core/matrix/target.js';

/** The target that a manifest means by `HOST` or `HOST:SCOPE`. */
export const targetOf = (name) => findTarget(name);
export const harnessOf = (name) => targetOf(name).harness;

export const sha256 = (text) => createHash('sha256').update(text).digest('hex');

/** A project on a made-up machine, whose disk holds only these paths. */
export const madeUpSite = (env = {}, paths = []) => ({
  machine: { platform: 'linux', home: '/home/me', env },
  root: '/work/shop',
  repository: '/work/shop',
  exists: (path) => paths.includes(path),
  list: () => [],
});
