import fs from 'node:fs';
import { expect, test } from 'vitest';
import { applyChanges } from '../../../src/io/workspace/apply.js';
import { sandbox } from '../../support/sandbox.js';

const change = (box, name, after, more = {}) => ({
  file: box.at(name),
  before: box.exists(name) ? box.read(name) : undefined,
  after,
  ...more,
});
const modeOf = (box, name) => fs.statSync(box.at(name)).mode & 0o777;
const failureWith = (code) => expect.objectContaining({ diagnostics: [expect.objectContaining({ code })] });

/** Applies the changes and returns the files that were written, in order. */
function apply(makeChanges) {
  const written = [];
  applyChanges(
    () => ({ changes: makeChanges() }),
    (file) => written.push(file),
  );
  return written;
}

test('creates, replaces and removes in order, skips what is equal, and leaves nothing else', () => {
  const box = sandbox({ old: '1', gone: '1', same: '1' });
  const wanted = { old: '2', same: '1', 'a/b/new': '2', gone: undefined };
  const written = apply(() => Object.entries(wanted).map(([name, after]) => change(box, name, after)));
  expect(written).toEqual(['old', 'a/b/new', 'gone'].map(box.at));
  expect(box.snapshot()).toEqual({ 'project/old': '2', 'project/same': '1', 'project/a/b/new': '2' });
});

test('one file may change twice, as the lock does around the files that it covers', () => {
  const box = sandbox();
  const second = { file: box.at('lock'), before: 'during', after: 'after' };
  const written = apply(() => [change(box, 'lock', 'during'), change(box, 'host', 'x'), second]);
  expect([written, box.read('lock')]).toEqual([['lock', 'host', 'lock'].map(box.at), 'after']);
});

test('a file keeps its mode unless the change names one', () => {
  const box = sandbox({ kept: '1', tightened: '1' });
  fs.chmodSync(box.at('kept'), 0o640);
  apply(() => [
    change(box, 'kept', '2'),
    change(box, 'new', '2', { mode: 0o600 }),
    change(box, 'tightened', '1', { mode: 0o600, newMode: true }),
  ]);
  expect(['kept', 'new', 'tightened'].map((name) => modeOf(box, name))).toEqual([0o640, 0o600, 0o600]);
});

test('a link stays a link, also if nothing is behind it yet', () => {
  const box = sandbox();
  fs.symlinkSync('real', box.at('link'));
  apply(() => [change(box, 'link', 'x')]);
  expect([fs.readlinkSync(box.at('link')), box.read('real')]).toEqual(['real', 'x']);
});

test('what another program writes meanwhile is not lost', () => {
  const box = sandbox({ file: 'first' });
  let attempts = 0;
  apply(() => {
    const changes = [change(box, 'file', `${box.read('file')}, ours`)];
    if (++attempts === 1) box.write('file', 'first, theirs');
    return changes;
  });
  expect([box.read('file'), attempts]).toEqual(['first, theirs, ours', 2]);
});

test('gives up on a file that never stays the same', () => {
  const box = sandbox({ file: '' });
  const outrun = () => {
    const changes = [change(box, 'file', 'ours')];
    box.write('file', `${box.read('file')}+`);
    return changes;
  };
  expect(() => apply(outrun)).toThrow(failureWith('file/busy'));
  expect(box.snapshot()).toEqual({ 'project/file': expect.stringMatching(/^\++$/) });
});

test('if one file cannot be written, none is', () => {
  const box = sandbox({ first: '1', plain: 'no folder' });
  const before = box.snapshot();
  const changes = () => [change(box, 'first', '2'), change(box, 'plain/second', '2')];
  expect(() => apply(changes)).toThrow(failureWith('file/unwritable'));
  expect(box.snapshot()).toEqual(before);
});
