// Draws the view that the address's fragment names. Text from the report only ever becomes text nodes.
const data = JSON.parse(document.getElementById('data').textContent);
const main = document.querySelector('main');

async function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('deflate'))).json();
}

const report = await unpack(data.report);
const rank = (verdict) => data.verdicts.indexOf(verdict);
report.findings.sort((a, b) =>
  (b.status === 'new') - (a.status === 'new') || rank(b.verdict) - rank(a.verdict) || b.samples - a.samples);
for (const item of [...report.runs, ...report.findings]) item.family = item.case.split('/')[0];
// The page takes a backend on an unusual host for another backend, as ids do.
for (const run of report.runs) if (run.unusualHost) run.backend += `@${run.host}`;
for (const finding of report.findings) if (/^[^:]*@/.test(finding.id)) finding.backend += `@${finding.host}`;
const fresh = report.findings.filter((finding) => finding.status === 'new');

// Pieces

function element(tag, attributes, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) if (value) node.setAttribute(name, value);
  for (const child of children.flat(2)) if (child) node.append(child);
  return node;
}

// Control characters, and those that turn the direction of text.
const visible = (text) => text.replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu,
  (character) => `\\u{${character.codePointAt(0).toString(16)}}`);
const commas = (number) => number.toLocaleString('en');
const sum = (items, valueOf) => items.reduce((total, item) => total + valueOf(item), 0);
const distinct = (items, key) => [...new Set(items.map((item) => item[key]))].sort();
const cell = (...children) => element('td', {}, ...children);
const numberCell = (number) => element('td', {class: 'number'}, commas(number));
const note = (...children) => element('p', {class: 'faint'}, ...children);
const heading = (text) => element('h2', {}, text);
const newTag = (count) => count > 0 && element('span', {class: 'tag new'}, `${commas(count)} new`);

const LEVELS = ['backend', 'arch', 'family', 'case', 'function'];
const upTo = (item, level) =>
  Object.fromEntries(LEVELS.slice(0, LEVELS.indexOf(level) + 1).map((key) => [key, item[key]]));
const within = (items, place) =>
  items.filter((item) => LEVELS.every((key) => !(key in place) || item[key] === place[key]));
const link = (place, ...children) => element('a', {href: `#${new URLSearchParams(place)}`}, ...children);

function choices(label, options, isCurrent) {
  return element('p', {class: 'choices'}, element('span', {class: 'faint'}, label), options.map(([text, place]) => {
    const choice = link(place, text);
    if (isCurrent(place)) choice.setAttribute('aria-current', 'true');
    return choice;
  }));
}

const VERDICT_HEAT = {
  'exact': 0, 'order-dependent': 1, 'missing-register': 1, 'wrong-register': 2, 'truncated': 3, 'overrun': 3,
  'wrong-frame': 4, 'timeout': 5, 'crash': 5,
};
const verdictTag = (verdict) => element('span', {class: `tag heat${VERDICT_HEAT[verdict]}`}, verdict);

const MEASURES = {'PCs right': (run) => run.pcsRight, 'exact': (run) => run.verdicts.exact};
const SHARE_STEPS = [[1, 'all'], [0.99, '99% or more'], [0.9, '90% or more'], [0.5, '50% or more'], [0, 'under 50%']];

// Rounded down: only all is 100%.
function shareCell(runs, measure, wrap = (text) => text) {
  const whole = sum(runs, (run) => run.samples + run.notChecked);
  const part = sum(runs, MEASURES[measure]);
  const text = part === whole ? '100%' : `${(Math.floor(part * 1000 / whole) / 10).toFixed(1)}%`;
  const heat = SHARE_STEPS.findIndex(([least]) => part >= least * whole);
  return element('td', {class: `number heat${heat}`, title: `${commas(part)} of ${commas(whole)} samples`}, wrap(text));
}

// Draws `step` rows at a time.
function table(kind, columns, items, rowOf, step = 200) {
  const body = element('tbody', {});
  const more = element('button', {});
  let shown = 0;
  more.onclick = () => {
    body.append(...items.slice(shown, shown += step).flatMap(rowOf));
    more.textContent = `Show more (${commas(items.length - shown)} left)`;
    more.hidden = shown >= items.length;
  };
  more.onclick();
  const head = element('thead', {}, element('tr', {}, columns.map((column) => element('th', {}, column))));
  return element('div', {class: 'scroll'}, element('table', {class: kind}, head, body), more);
}

function findingsTable(title, findings, step, withCommand = false) {
  const line = (label, text) => text && element('div', {}, label, visible(text));
  const clipped = (text) => text?.length > 100 ? `${text.slice(0, 100)}…` : text;
  const rowOf = (finding) => element('tr', {},
    cell(element('span', {class: `tag ${finding.status}`}, finding.status)),
    cell(verdictTag(finding.verdict)),
    cell(element('span', {class: 'tag'}, finding.cause)),
    cell(finding.status === 'fixed' ? visible(finding.function)
                                    : link(upTo(finding, 'function'), visible(finding.function)),
      element('div', {class: 'faint'}, visible(`${finding.backend} · ${finding.arch} · ${finding.case}`))),
    numberCell(finding.samples),
    cell(line('Registers: ', finding.registers.join(', ')), line('Worse by ', clipped(finding.worse)),
      line('Gone: ', clipped(finding.better)), line('', finding.mixUp), line('', finding.detail), line('', finding.reason),
      withCommand && element('code', {}, `unwindcheck explain ${finding.id}`)));
  return findings.length === 0 ? [] : [
    heading(`${title} (${commas(findings.length)})`),
    table('findings', ['Status', 'Verdict', 'Cause', 'Leaving', 'Samples', 'Notes'], findings, rowOf, step)];
}

// Views

function heatMap(measure) {
  const backends = distinct(report.runs, 'backend').map((backend) => within(report.runs, {backend}));
  const columns = backends.flatMap((runs) => distinct(runs, 'arch').map((arch, index) =>
    ({backend: runs[0].backend, arch, isFirst: index === 0, runs: within(runs, {arch})})));
  const cellOf = ({backend, arch, isFirst, runs}, family) => {
    const place = {backend, arch, family};
    const ofFamily = within(runs, place);
    const node = ofFamily.length === 0 ? cell() :
      shareCell(ofFamily, measure, (text) => link(place, text, newTag(within(fresh, place).length)));
    node.classList.toggle('first', isFirst);
    return node;
  };
  const backendHead = (runs) => element('th', {colspan: distinct(runs, 'arch').length, class: 'first'},
    visible(`${runs[0].backend} ${runs[0].version}`),
    !runs[0].capabilities.registers && element('div', {class: 'faint'}, 'reports no registers'));
  return element('div', {class: 'scroll'}, element('table', {class: 'map'},
    element('thead', {},
      element('tr', {}, cell(), backends.map(backendHead)),
      element('tr', {}, cell(), columns.map((column) => element('th', {class: column.isFirst && 'first'}, column.arch)))),
    element('tbody', {}, distinct(report.runs, 'family').map((family) => element('tr', {},
      element('th', {scope: 'row'}, visible(family)), columns.map((column) => cellOf(column, family)))))));
}

function overview(place) {
  const measure = place.measure === 'exact' ? 'exact' : 'PCs right';
  return [
    ...report.withoutBaseline.map(({backend, version}) => note(visible(`${backend} ${version} has no baseline.`))),
    ...data.limits.map((limit) => note(visible(limit))),
    ...findingsTable('New findings', fresh, 8),
    data.hosts && element('pre', {}, data.hosts),
    heading('Families'),
    choices('Share of samples:', Object.keys(MEASURES).map((name) => [name, {measure: name}]),
      (choice) => choice.measure === measure),
    heatMap(measure),
    element('p', {class: 'legend'}, SHARE_STEPS.map(([, text], heat) => element('span', {class: `heat${heat}`}, text))),
    ...findingsTable('Fixed', report.findings.filter((finding) => finding.status === 'fixed' || finding.better), 20),
  ];
}

function familyView(place) {
  const ratio = (run, measure) => MEASURES[measure](run) / (run.samples + run.notChecked);
  const findings = within(report.findings, place).filter((finding) => finding.status !== 'fixed');
  const rows = within(report.runs, place).map((run) => {
    const own = within(findings, {case: run.case});
    return {run, own, newCount: own.filter((finding) => finding.status === 'new').length};
  });
  rows.sort((a, b) => b.newCount - a.newCount || ratio(a.run, 'PCs right') - ratio(b.run, 'PCs right') ||
    ratio(a.run, 'exact') - ratio(b.run, 'exact'));
  const rowOf = ({run, own, newCount}) => element('tr', {},
    cell(link(upTo(run, 'case'), visible(run.case))), numberCell(run.samples),
    shareCell([run], 'PCs right'), shareCell([run], 'exact'), numberCell(own.length),
    cell(newTag(newCount), run.notChecked > 0 && ` ${commas(run.notChecked)} not checked`));
  return [heading('Cases'), table('cases', ['Case', 'Samples', 'PCs right', 'Exact', 'Findings', ''], rows, rowOf)];
}

// The instructions of a case, by function, with the marks of one backend. ../listings.cpp has the format.
async function functionsOf(place) {
  const functions = new Map();
  const packed = data.listings[`${place.arch}:${place.case}`];
  const listing = packed ? await unpack(packed) : {backends: []};
  const column = listing.backends.indexOf(place.backend);
  for (const [name, start, code, marks] of column < 0 ? [] : listing.blocks) {
    if (!functions.has(name)) functions.set(name, []);
    code.forEach(([offset, size, text], index) => {
      const [samples, failing, worst, ...badSteps] = marks[column][index];
      const address = BigInt(`0x${start}`) + BigInt(offset);
      functions.get(name).push({address, offset, size, text, samples, failing, worst, badSteps});
    });
  }
  return functions;
}

const noListing = () => note('This report holds no instructions of this case. Shards keep them if they run with ',
  element('code', {}, '--html'), '.');

async function caseView(place) {
  const findings = within(report.findings, place);
  const rows = [...await functionsOf(place)].map(([name, code]) => ({
    name,
    samples: sum(code, (instruction) => instruction.samples),
    failing: sum(code, (instruction) => instruction.failing),
    worst: code.reduce((worst, instruction) => Math.max(worst, instruction.worst), 0),
    own: within(findings, {function: name}).filter((finding) => finding.status !== 'fixed'),
  }));
  for (const row of rows) row.newCount = row.own.filter((finding) => finding.status === 'new').length;
  rows.sort((a, b) => b.newCount - a.newCount || b.own.length - a.own.length || b.failing - a.failing);
  const rowOf = (row) => element('tr', {},
    cell(link({...place, function: row.name}, visible(row.name))), numberCell(row.samples), numberCell(row.failing),
    cell(row.samples > 0 && verdictTag(data.verdicts[row.worst])), numberCell(row.own.length), cell(newTag(row.newCount)));
  return [...findingsTable('Findings', findings, 8), heading('Functions'), rows.length === 0 ? noListing() :
    table('functions', ['Function', 'Samples', 'Failing', 'Worst verdict', 'Findings', ''], rows, rowOf)];
}

async function functionView(place) {
  const findings = within(report.findings, place);
  const code = (await functionsOf(place)).get(place.function) ?? [];
  code.forEach((instruction, index) => {
    const before = code[index - 1];
    instruction.followsGap = before && before.address + BigInt(before.size) < instruction.address;
  });
  const stepOf = ([verdict, cause]) => element('div', {}, `◀ ${data.verdicts[verdict]} (${cause}) `,
    findings.some((finding) => finding.status === 'new' && rank(finding.verdict) === verdict && finding.cause === cause) &&
      element('span', {class: 'tag new'}, 'new'));
  const rowOf = ({address, offset, text, samples, failing, worst, badSteps, followsGap}) => {
    const verdict = data.verdicts[worst];
    const classes = `instruction ${samples > 0 ? `heat${VERDICT_HEAT[verdict]}` : ''} ${badSteps.length > 0 ? 'step' : ''}`;
    const row = element('tr', {class: classes},
      cell(address.toString(16)), cell(`+0x${offset.toString(16)}`), cell(text),
      cell(samples === 0 ? 'no sample' : `${failing > 0 ? '✗' : '✓'} ${verdict}`),
      element('td', {class: 'number'}, `${commas(failing)} / ${commas(samples)}`), cell(badSteps.map(stepOf)));
    return followsGap ? [element('tr', {class: 'faint'}, cell('⋮')), row] : [row];
  };
  return [...findingsTable('Findings', findings, 8, true), heading('Instructions that were sampled'),
    note('The verdict is the worst of the samples taken at the instruction; the fault may lie in a caller. ' +
      '◀ marks where a bad step leaves this function.'),
    code.length === 0 ? noListing() :
      table('code', ['Address', 'Offset', 'Instruction', 'Verdict', 'Failing', 'Bad step'], code, rowOf, 2000)];
}

function trail(place) {
  const steps = ['family', 'case', 'function'].filter((level) => level in place).map((level) =>
    link(upTo(place, level), visible(level === 'family' ? `${place.arch} · ${place.family}` : place[level])));
  steps.at(-1).setAttribute('aria-current', 'page');
  const backends = distinct(report.runs, 'backend').map((backend) => [visible(backend), {...place, backend}]);
  return [element('nav', {}, link({}, 'Overview'), steps),
    choices('Backend:', backends, (choice) => choice.backend === place.backend)];
}

async function draw() {
  const fragment = location.hash;
  const place = Object.fromEntries(new URLSearchParams(fragment.slice(1)));
  const view = !('family' in place) ? overview : !('case' in place) ? familyView :
    !('function' in place) ? caseView : functionView;
  const content = await view(place);
  if (fragment !== location.hash) return;
  main.replaceChildren(
    element('h1', {}, 'unwindcheck: ', element('span', {class: data.outcome}, data.outcome)),
    element('p', {}, data.counts, data.shard && ` This is only shard ${data.shard}.`),
    ...(view === overview ? [] : trail(place)), ...content);
  if (view !== overview) scrollTo(0, 0);
}

document.title = `unwindcheck: ${data.outcome}`;
addEventListener('hashchange', draw);
await draw();
