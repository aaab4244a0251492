import { execFile } from 'node:child_process';
import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { root } from '../../scripts/lib/shell.mjs';
import { Project } from '../support/project.js';

const project = new Project();
const node = async (...args) =>
  (await promisify(execFile)(process.execPath, args, { cwd: project.folder })).stdout;
const sections = readFileSync(join(root, 'docs/walk-throughs.md'), 'utf8').split('\n## ').slice(1);
const blocksOf = (section, language) =>
  Array.from(
    section.matchAll(new RegExp(`^\`\`\`${language}\\n([^]*?)^\`\`\``, 'gm')),
    ([, text]) => text,
  ).join('');

/** The words, without the figures that a finer method may move. */
const wordsOf = (output) => output.replace(/<?\d[\d.,e-]*|[█-▏]+/g, '').replace(/ +/g, ' ');

beforeAll(async () => {
  mkdirSync(join(project.folder, 'node_modules'));
  symlinkSync(root, join(project.folder, 'node_modules/infogain'));
  await node(join(root, 'examples/write-tables.js'));
});
afterAll(() => project.remove());

test.each([
  [
    'The drivers of churn',
    /exit_survey .*leak[^]*tenure .*falling[^]*\(48, Inf\] months: \d% leave/,
  ],
  ['A scorecard', /-999: -[^]*debt_ratio: information value 0\.[2-9]/],
  ['A wide gene table', /Findings: G1, G2, G3, G4, G5\n/],
])('%s prints what the manual shows', async (title, finding) => {
  const section = sections.find((text) => text.startsWith(title));
  const output = await node('--input-type=module', '--eval', blocksOf(section, 'js'));
  expect(output).toMatch(finding);
  expect(wordsOf(output)).toBe(wordsOf(blocksOf(section, 'text')));
});
