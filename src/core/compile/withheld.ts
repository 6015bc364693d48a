// What a host keeps from servers on purpose is reported, and passed only when the manifest asks for the launcher.
import { dropsEnvKey, withholding } from '../host-config/field-facts.js';
import type { Server } from '../manifest/manifest.js';
import type { Target } from '../matrix/target.js';
import { referencesOf, slotName, slotPath } from '../template/launch.js';
import type { CompileContext, Delivered, Remark } from './compiled.js';
import { comesFromEnvironment } from './express-value.js';

const code = 'placeholder/withheld';

export function withheldRemarks(
  server: Server,
  delivery: Delivered['delivery'],
  target: Target,
  context: CompileContext,
): Remark[] {
  const { harness } = target;
  if (harness.withheld.length === 0) return [];
  const remarks: Remark[] = [];
  for (const { slot, variable } of referencesOf(server.launch)) {
    const rule = withholding(harness, variable.name, slot.field);
    if (!rule || !comesFromEnvironment(variable.name, target, context)) continue;
    if (rule.inherited && server.delivery === 'launcher') continue;
    const fact = `${harness.name} withholds ${variable.name} from ${slotName(slot)} of "${server.name}"`;
    const fix = `Use a variable of another name, or ${rule.inherited ? '"delivery: launcher"' : '"from: store"'}.`;
    const path = slotPath(slot);
    if (rule.inherited && delivery === 'launcher') {
      const message = `${fact}, and the launcher that this server needs would get around that. ${fix}`;
      remarks.push({ code, severity: 'error', message, path });
    } else remarks.push({ code, severity: 'warning', message: `${fact}, so it will not arrive. ${fix}`, path });
  }
  const keys = server.launch.kind === 'local' && server.delivery !== 'launcher' ? [...server.launch.env.keys()] : [];
  for (const key of keys.filter((each) => dropsEnvKey(harness, each))) {
    const message = `${harness.name} drops env.${key} of "${server.name}". Remove it, or set "delivery: launcher".`;
    remarks.push({ code, severity: 'warning', message, path: ['env', key] });
  }
  return remarks;
}
