import type { Personal } from '../../core/compile/compiled.js';
import type { Manifest } from '../../core/manifest/manifest.js';
import type { Matrix } from '../../core/matrix/schema.js';
import type { Project } from '../../io/workspace/project.js';
import type { Selection } from '../../io/workspace/server-maps.js';

/** What stays the same through one install, however often it has to plan again. */
export interface Run {
  readonly project: Project;
  readonly matrix: Matrix;
  readonly manifest: Manifest;
  readonly personal: Personal;
  readonly selection: Selection;
  readonly force: boolean;
  readonly inlineSecrets: boolean;
  /** The result must not depend on this machine's variables or on the user's own files, as in CI. */
  readonly committedOnly: boolean;
}
