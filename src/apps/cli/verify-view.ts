import type { VerifyReport } from '../../commands/verify.js';
import { SCOPES } from '../../core/matrix/scope.js';
import type { CheckStatus } from '../../io/probe/compare.js';
import type { LiveResult } from '../../io/probe/live.js';
import type { VerifiedServer } from '../../io/probe/report.js';
import { diagnosticLine, type Line, type Style } from './output.js';

const CHECKS: Record<CheckStatus, readonly [Style, string]> = {
  clean: ['green', 'clean'],
  missing: ['red', 'missing'],
  mismatch: ['red', 'mismatch'],
  literal: ['red', 'left literal'],
  'not-run': ['yellow', 'not run'],
  unknown: ['yellow', 'unknown'],
};
const SERVERS = { clean: 'green', warning: 'yellow', failed: 'red', skipped: 'yellow', disabled: 'dim' } as const;
const WIDEST_COLUMN = 40;

const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

export function verifyLines(report: VerifyReport): Line[] {
  const sections = new Map<string, VerifiedServer[]>();
  for (const server of report.servers) {
    const title = `${server.file} (${server.host}${SCOPES[server.scope].committed ? '' : `:${server.scope}`})`;
    const servers = sections.get(title) ?? [];
    servers.push(server);
    sections.set(title, servers);
  }
  return [
    ...[...sections].flatMap(([title, servers]): Line[] => [[['bold', title]], ...servers.flatMap(serverLines), '']),
    ...report.diagnostics.map(diagnosticLine),
    ...(report.diagnostics.length > 0 ? [''] : []),
    ...summary(report),
  ];
}

function serverLines({ name, status, delivery, checks, live }: VerifiedServer): Line[] {
  const width = (key: 'field' | 'declared'): number =>
    checks.reduce((widest, check) => Math.max(widest, Math.min(check[key].length, WIDEST_COLUMN)), 0);
  const [fields, declarations] = [width('field'), width('declared')];
  return [
    [`  ${name}: `, [SERVERS[status], status], ['dim', delivery === 'launcher' ? ' (through the launcher)' : '']],
    ...checks.map(({ field, declared, received, status: outcome }): Line => {
      const [style, word] = CHECKS[outcome];
      return [
        '    ',
        [style, word.padEnd(14)],
        `${field.padEnd(fields)}  ${declared.padEnd(declarations)}  -> ${received}`,
      ];
    }),
    ...(live ? liveLines(live) : []),
  ];
}

function liveLines({
  status,
  problem,
  name,
  version,
  tools = 0,
  milliseconds,
  noise,
  stderr = [],
}: LiveResult): Line[] {
  const greeting = [`${name} ${version}`.trim(), counted(tools, 'tool'), `${milliseconds} ms`]
    .filter(Boolean)
    .join(', ');
  const style = status === 'ok' ? 'green' : SERVERS[status];
  const quoted = (stream: string, text: string): Line => [['dim', `      ${stream}: `], text];
  return [
    ['    ', [style, `live ${status}`.padEnd(14)], problem ?? greeting],
    ...(noise ? [quoted(`stdout, ${counted(noise.lines, 'line')}`, noise.first)] : []),
    ...stderr.map((line) => quoted('stderr', line)),
  ];
}

function summary({ servers, hosts, diagnostics }: VerifyReport): string[] {
  const tally = Object.keys(SERVERS).flatMap((status) => {
    const count = servers.filter((server) => server.status === status).length;
    return count > 0 ? `${count} ${status === 'warning' ? 'with warnings' : status}` : [];
  });
  const totals = ['error', 'warning'].map((severity) =>
    counted(diagnostics.filter((each) => each.severity === severity).length, severity),
  );
  const ran = hosts.flatMap(({ host, version, status }) => (status === 'ran' ? `${host} ${version}` : []));
  const lines = [
    `${counted(servers.length, 'server')}${tally.length > 0 ? `: ${tally.join(', ')}` : ''}. ${totals.join(', ')}.`,
  ];
  if (ran.length > 0) lines.push(`Asked ${ran.join(', ')}, with marker values. Commands and folders are modelled.`);
  if (hosts.length === 0 && servers.some(({ basis }) => basis)) {
    lines.push("What arrives is modelled from each host's facts. --real-host asks the installed host.");
  }
  return lines;
}
