import { readHostConfig } from '../../core/host-config/identify.js';
import { inspectManifest } from '../../core/manifest/parse.js';
import { isManifest } from '../lint/lint-manifest.js';
import { hoverInHostFile } from './hover-host.js';
import { hoverInManifest } from './hover-manifest.js';
import type { Hover, Source } from './source.js';

export function hoverAt({ file, text, options }: Source, offset: number): Hover | undefined {
  if (isManifest(file, text, options)) {
    const { document, manifest } = inspectManifest(file, text, options.matrix);
    return document && manifest && hoverInManifest(document, manifest, options, offset);
  }
  const read = readHostConfig(file, text, { ...options, prefer: options.manifest?.targets });
  return read?.ok ? hoverInHostFile(read.value, options, offset) : undefined;
}
