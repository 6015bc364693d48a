import { readConfigFile } from '../../core/host-config/config-file.js';
import type { EditorText, Hover } from './editor-text.js';
import { hoverInHostFile } from './hover-host.js';
import { hoverInManifest } from './hover-manifest.js';

export function hoverAt({ file, text, options }: EditorText, offset: number): Hover | undefined {
  const { document, inspection, host } = readConfigFile(file, text, options);
  if (document && inspection?.manifest) return hoverInManifest(document, inspection.manifest, options, offset);
  return host && hoverInHostFile(host, options, offset);
}
