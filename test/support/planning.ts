import { compileServer } from '../../src/core/compile/compile-server.js';
import { EXAMPLE_MACHINE } from '../../src/core/compile/compiled.js';
import { orFail } from '../../src/core/diagnostics/diagnostic.js';
import { parseManifest } from '../../src/core/manifest/parse.js';
import { manifest } from './manifests.js';

/** Each declaration as a parsed server, with what it compiles to for the target. */
export function wantedFor(target, declarations) {
  const text = JSON.stringify(manifest([target.harness.id], declarations));
  const { servers, variables } = orFail(parseManifest('mcpform.yaml', text));
  const context = { variables, personal: EXAMPLE_MACHINE };
  return servers.map((server) => ({ server, compiled: compileServer(server, [target], context) }));
}
