import { error, type Place } from '../../core/diagnostics/diagnostic.js';
import { Failure } from '../../core/diagnostics/failure.js';
import type { Manifest } from '../../core/manifest/manifest.js';
import type { Matrix } from '../../core/matrix/schema.js';
import { demandTargetName, resolveTarget, type Target, type TargetName, targetText } from '../../core/matrix/target.js';

export function manifestTargets(manifest: Manifest, matrix: Matrix, global: boolean): Target[] {
  return manifest.targets.map((name, index) => resolve(name, matrix, global, () => manifest.place(['targets', index])));
}

/** From `--target`, which also takes a list with commas. */
export function namedTargets(texts: readonly string[], matrix: Matrix, global: boolean): Target[] {
  return texts
    .flatMap((text) => text.split(','))
    .map((text) => {
      const name = demandTargetName(matrix, text.trim(), 'target/unknown');
      return resolve(name, matrix, global, () => ({}));
    });
}

function resolve(name: TargetName, matrix: Matrix, global: boolean, place: () => Place): Target {
  const target = resolveTarget(matrix, name, global);
  if (target && (!global || target.scope.global)) return target;
  const message = `${targetText(name)} belongs to a project, so --global cannot install to it. Remove it.`;
  throw new Failure(error('target/not-global', message, place()));
}
