import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { openAsBlob, readFileSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { get } from 'node:http';
import { join } from 'node:path';
import { csvParse } from 'd3-dsv';
import * as infogain from 'infogain';
import { root } from '../../scripts/lib/shell.mjs';
import { launchChromium } from '../support/browser.js';
import { Explorer } from '../support/explorer.js';
import { shopFiles } from '../support/files.js';
import { Project } from '../support/project.js';
import { seeded, times } from '../support/random.js';

const project = new Project();
const inProject = (path) => join(project.folder, path);
const iris = join(root, 'tests/fixtures/iris.csv');

const random = seeded(1);
const loans = times(1200, () => {
  const [age, a, b, grade] = [
    20 + random.below(50),
    random.normal(),
    random.normal(),
    random.pick([...'ABC']),
  ];
  const risk = 0.05 + (age < 35 ? 0.3 : 0) + (grade === 'C' ? 0.15 : 0) + (a * b > 0 ? 0.3 : 0);
  return [random.below(10) ? age : -999, a, b, grade, random.uniform() < risk ? 'bad' : 'good'];
});
const loansText = ['age,a,b,grade,status', ...loans].join('\n');

beforeAll(async () => {
  await project.installTarball();
  project.write({ 'loans.csv': loansText });
});
afterAll(() => (project.remove(), infogain.shutdown()));

const start = (args, env) =>
  spawn(inProject('node_modules/.bin/infogain'), args, { cwd: project.folder, env });

async function outcomeOf(child) {
  const output = { stdout: '', stderr: '' };
  for (const name of Object.keys(output))
    child[name].setEncoding('utf8').on('data', (text) => (output[name] += text));
  const [code] = await once(child, 'close');
  return { code, ...output };
}

/** Runs a command line whose words have no spaces. */
function run(line, input = '') {
  const child = start(line.split(' ').filter(Boolean));
  child.stdin.on('error', () => undefined).end(input);
  return outcomeOf(child);
}

const printed = async (...given) => {
  const { code, stdout, stderr } = await run(...given);
  expect([code, code === 0 ? '' : stderr]).toEqual([0, '']);
  return stdout;
};
const onLoans = (line) => printed(`${line.replace(' ', ' loans.csv --target status ')}`);
const byApi = (name, options) =>
  infogain[name](new Blob([loansText]), { target: 'status', ...options });

test('rank prints the table of formatRanking, and nothing else', async () => {
  const ranking = await infogain.rankFeatures(await openAsBlob(iris), { target: 'Species' });
  const expected = { stdout: `${infogain.formatRanking(ranking)}\n`, stderr: '' };
  expect(await project.run('npx', '--no', 'infogain', 'rank', iris, '--target', 'Species')).toEqual(
    expected,
  );
});

test.each([
  [
    'rank --fdr 0.01 --exclude a,b --positive good --no-groups --missing -999',
    'rankFeatures',
    { fdr: 0.01, exclude: ['a', 'b'], positive: 'good', groups: false, csv: { missing: ['-999'] } },
  ],
  [
    'select -k 2 --method=cmim --no-adjust --types age=categorical',
    'selectFeatures',
    { k: 2, method: 'cmim', adjust: false, types: { age: 'categorical' } },
  ],
  ['pairs --top 2 --unit bit', 'findInteractions', { top: 2, unit: 'bit' }],
  ['describe --feature age --cuts -1,35', 'describeFeature', { feature: 'age', cuts: [-1, 35] }],
  [
    'bin --method optimal --max-bins 3 --monotone --special age=-999,20 --as woe',
    'discretize',
    { method: 'optimal', maxBins: 3, monotone: true, special: { age: [-999, 20] }, as: 'woe' },
  ],
])('%s --json is the result of %s', async (line, name, options) => {
  expect(JSON.parse(await onLoans(`${line} --json`))).toEqual(await byApi(name, options));
});

test.each([
  ['select --method mrmr', /^1 +age +█+/m, 'rank,attribute,importance'],
  ['pairs --top 3', /^1 +a +b +█+ .*e-\d+$/m, 'first,second,pValue'],
  [
    'describe grade',
    /^C +\d+ +\d+\.\d% +█+ +[\d.]+% to [\d.]+%$/m,
    'bin,rows,rate,low,high,bad,good',
  ],
  [
    'bin --cuts age=0,35',
    /^age: information value 0\.\d+\n[^]*^\(0,35\] +\d+ +\d+\.\d% +█+ +-0\.\d+$/m,
    'age,a,b,grade,status',
  ],
])('%s prints a table, or CSV', async (line, table, header) => {
  expect(await onLoans(line)).toMatch(table);
  expect((await onLoans(`${line} --csv`)).slice(0, header.length)).toBe(header);
});

test('describe lists labels by their effect', async () => {
  const rates = csvParse(await onLoans('describe grade --csv')).map(({ rate }) => Number(rate));
  expect(rates).toEqual(rates.toSorted((a, b) => b - a));
  expect(await onLoans('describe grade --positive good')).toMatch(/^C .*\n\(all\)/m);
});

test('bin saves a model, applies it to other rows, and prints its SQL', async () => {
  const sql = await onLoans('bin --method optimal --save model.json --sql --as index');
  const model = JSON.parse(readFileSync(inProject('model.json'), 'utf8'));
  expect(sql).toBe(`${infogain.toSql(model, { table: 'loans', as: 'index' })}\n`);
  expect(await printed('bin --model model.json --sql --as index --table loans')).toBe(sql);
  const [row] = csvParse(
    await printed('bin - --model model.json --csv', 'age,a,b,grade\n30,0,0,Z\n'),
  );
  expect(row.grade).toBe('(unseen)');
});

test('every format gives the same ranking, from a file or from a pipe', async () => {
  const folder = join(root, 'tests/fixtures/formats');
  const expected = await printed(`rank ${folder}/shops.csv --target price`);
  for (const name of shopFiles.filter((file) => file.includes('pandas'))) {
    expect(await printed(`rank ${folder}/${name} --target price`)).toBe(expected);
    expect(await printed('rank - --target price', readFileSync(join(folder, name)))).toBe(expected);
  }
  execFileSync('mkfifo', [inProject('pipe')]);
  const writing = writeFile(inProject('pipe'), readFileSync(join(folder, 'shops.csv')));
  expect(await printed('rank pipe --target price')).toBe(expected);
  await writing;
});

test('warnings go to standard error, and name flags', async () => {
  const { code, stdout, stderr } = await run(
    'rank - --target y --json',
    ['id,y', ...times(50, (i) => `c${i},${i % 2}`)].join('\n'),
  );
  expect([code, JSON.parse(stdout).rows]).toEqual([0, 50]);
  expect(stderr).toMatch(/^warning: Column "id" .* --types\.\n$/);
});

test("a file's text is no code to a terminal, and no formula to a spreadsheet", async () => {
  const names = ['=1+1', '@x', 'red\x1b[31m\x9b\x07', 'y'];
  const text = [
    names,
    ...times(40, (i) => [i % 2, `+cmd${i % 2}`, `\x1b]0;title${i}\x07`, `\x1b[2J${i % 2}`]),
  ].join('\n');
  for (const line of ['rank', 'pairs', 'describe @x', 'bin --method auto', 'rank --exclude red'])
    for (const format of ['', '--json', '--csv']) {
      const { stdout, stderr } = await run(
        `${line.replace(/ |$/, ' - --target y ')} ${format}`,
        text,
      );
      expect(stdout + stderr).not.toMatch(/^$|[^\P{Cc}\n]/u);
      if (format === '--csv') expect(stdout).not.toMatch(/(^|,)"?[=+@]/m);
    }
});

test.each([
  ['', 2, /^Usage: infogain/],
  ['rnak loans.csv', 2, /no command "rnak".*"rank"/],
  ['rank loans.csv --targte status', 2, /no flag "--targte".*"--target"/],
  ['rank loans.csv --target --json', 2, /--target needs a value/],
  ['rank loans.csv', 2, /no target.*--target/],
  ['rank --target status', 2, /Name a file/],
  ['rank loans.csv --target Status', 2, /"status"\?/],
  ['rank loans.csv --target status --fdr lots', 2, /--fdr takes a number/],
  ['rank loans.csv --target status --target-bins 1', 2, /--target-bins must be/],
  ['rank loans.csv --target status --json --csv', 2, /only one/],
  ['bin loans.csv --target status --as woe', 2, /--as goes with/],
  ['rank absent.csv --target y', 1, /^error: "absent.csv": no such file or directory\n$/],
  ['rank . --target y', 1, /directory/],
  ['rank - --target y', 1, /empty|no rows/],
  ['bin loans.csv --model loans.csv', 1, /not JSON/],
])('infogain %s exits with %d', async (line, code, message) => {
  expect(await run(line)).toEqual({ code, stdout: '', stderr: expect.stringMatching(message) });
});

test('there is help for each command, and a version', async () => {
  for (const command of ['rank', 'select', 'pairs', 'describe', 'bin', 'explore']) {
    expect(await printed('--help')).toContain(`  ${command} `);
    const help = await printed(`${command} --help`);
    expect(help).toMatch(/--target COLUMN[^]*--skip-rows N/);
    expect(await printed(`help ${command}`)).toBe(help);
    expect(help).not.toMatch(/.{101}/);
  }
  expect(await printed('--version')).toMatch(/^\d+\.\d+\.\d+\n$/);
});

test('a reader that stops early is no error', async () => {
  const child = start(['bin', '-', '--cuts', '5', '--csv']);
  child.stdin.end(`x\n${'1\n'.repeat(200_000)}`);
  child.stdout.once('data', () => child.stdout.destroy());
  expect(await outcomeOf(child)).toMatchObject({ code: 0, stderr: '' });
});

test('Ctrl-C stops it, with the usual code', async () => {
  const child = start(['rank', '-', '--target', 'y']);
  // The write ends only once the command is reading.
  await new Promise((resolve) => child.stdin.write('x,y\n'.repeat(1 << 20), resolve));
  child.kill('SIGINT');
  expect(await outcomeOf(child)).toEqual({ code: 130, stdout: '', stderr: '' });
});

test('a terminal gets a progress bar, which is gone at the end', async () => {
  const asTerminal = '--import=data:text/javascript,process.stderr.isTTY=true';
  const child = start(['rank', '-', '--target', 'y'], { ...process.env, NODE_OPTIONS: asTerminal });
  await new Promise((resolve) =>
    child.stdin.write(`x,y\n${'1,2\n3,4\n'.repeat(1 << 18)}`, resolve),
  );
  // A command that ends at once shows none.
  setTimeout(() => child.stdin.end(), 300);
  const { stdout, stderr } = await outcomeOf(child);
  expect(stdout).toMatch(/^y: 524,288 rows/);
  expect(stderr.replaceAll('\x1b[K', '')).toMatch(/^(\r\w+ +[█-▏·]{24} \d+%)+\r$/);
});

describe('explore', () => {
  const servers = [];
  let browser, address;
  async function served(line) {
    servers.push(start(['explore', ...line.split(' ')]));
    return new URL(/http\S+/.exec(await once(servers.at(-1).stdout, 'data'))[0]);
  }
  async function opened(line) {
    const explorer = await Explorer.open(browser, (await served(line)).href);
    await explorer.page.locator('.headline, [role=alert]').waitFor();
    await explorer.settled();
    return explorer;
  }
  beforeAll(async () => {
    [browser, address] = await Promise.all([launchChromium(), served('loans.csv')]);
  });
  afterAll(() => (servers.forEach((server) => server.kill('SIGINT')), browser?.close()));

  test('serves the explorer with the file open, and threads', async () => {
    const explorer = await opened('loans.csv --target grade');
    expect([await explorer.text('h1'), await explorer.target()]).toEqual(['loans.csv', 'grade']);
    expect(await explorer.page.evaluate(() => crossOriginIsolated)).toBe(true);
    expect(explorer.faults).toEqual([]);
  });

  test('passes every choice on, also to a file that first needs another encoding', async () => {
    await writeFile(inProject('old.csv'), loansText.replace('grade', 'catégorie'), 'latin1');
    const explorer = await opened(
      'old.csv --target status --positive good --groups age --exclude a --types b=categorical',
    );
    await explorer.press(/^Read as Western/);
    expect((await explorer.names()).sort()).toEqual(['b', 'catégorie']);
    expect(await explorer.text('.headline')).toContain('in 51 groups by age');
    expect(await explorer.text('.effects h3')).toBe('Rate of status = good');
    expect(await explorer.text('[role=row]:has([title=b]) .icon title')).toBe('Label');
    expect(await explorer.texts('.guess, .banner .notice')).toEqual([]);
  });

  test('says which of the names that it was given the table lacks', async () => {
    const explorer = await opened(
      'loans.csv --target Stat --positive ok --groups id --exclude a,z',
    );
    expect(await explorer.text('.banner strong')).toBe('Stat, id, ok, z');
    expect([await explorer.target(), await explorer.text('.guess')]).toEqual(['status', 'a guess']);
    await explorer.show('Select');
    expect(await explorer.texts('[role=alert], .excluded .name')).toEqual(['a']);
  });

  test('gives the file only for its key, and only under a local name', async () => {
    const statusOf = async (path, host = address.host) => {
      const [response] = await once(
        get({ host: '127.0.0.1', port: address.port, path, headers: { host } }),
        'response',
      );
      return response.resume().statusCode;
    };
    const file = `/file${address.search}`;
    expect(
      await Promise.all([
        statusOf(file),
        statusOf('/file'),
        statusOf('/loans.csv'),
        statusOf(file, 'elsewhere.test'),
      ]),
    ).toEqual([200, 404, 404, 403]);
  });

  test('says so if its port is taken', async () => {
    expect(await run(`explore --port ${address.port}`)).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/port \d+: address already in use/),
    });
  });
});
