// Which samples an address means.

const GATE_RESULTS = new Map([["failed", false], ["undecided", null], ["passed", true]]);

function selectSamples({ kinds, samples }, query) {
  const allows = (name, value) => !query.has(name) || query.getAll(name).includes(value);
  const hasFactors = (kind) => query.getAll("factor").every((factor) => kind.factors.includes(factor));
  const inScope = (kind) => kind.models.some(({ label }) => allows("model", label)) && allows("task", kind.task) && allows("level", kind.level) && hasFactors(kind);
  const scope = new Set(kinds.filter(inScope));
  const fitting = new Set([...scope].filter((kind) => (kind.attempted || !query.has("attempts")) && (!query.has("gate") || askedGate(kind.gates, query))));
  const items = query.has("tries") || query.has("common") ? askedItems(samples.filter(({ kind }) => scope.has(kind)), query) : null;
  const words = (query.get("q") ?? "").toLowerCase().split(/\s+/).filter(Boolean);
  const found = samples.filter((sample) => fitting.has(sample.kind) && (!items || items.has(sample.item)) && words.every((word) => searchText(sample).includes(word)));
  // Counted before the filter of status, so that each status shows what choosing it would give.
  const counts = new Map();
  for (const { kind } of found) counts.set(kind.status, (counts.get(kind.status) ?? 0) + 1);
  const statuses = query.getAll("status");
  return { counts, samples: statuses.length ? found.filter(({ kind }) => statuses.includes(kind.status)) : found };
}

// Among a kind's gates or a verdict's.
function askedGate(gates, query) {
  const results = query.getAll("result").map((result) => GATE_RESULTS.get(result));
  return gates.find(({ name, passed }) => query.getAll("gate").includes(name) && (!results.length || results.includes(passed)));
}

// The items of which each chosen model has enough samples: k for pass@k, and one for a comparison.
function askedItems(samples, query) {
  const least = Number(query.get("tries") ?? 1);
  const held = new Map();
  for (const { item, kind } of samples) {
    if (!held.has(item)) held.set(item, new Map());
    for (const { label } of kind.models) held.get(item).set(label, (held.get(item).get(label) ?? 0) + 1);
  }
  const chosen = query.getAll("model");
  const hasEnough = (counts) => (chosen.length ? chosen : [...counts.keys()]).every((label) => counts.get(label) >= least);
  return new Set([...held].filter(([, counts]) => hasEnough(counts)).map(([item]) => item));
}

function searchText(sample) {
  const { kind } = sample;
  kind.text ??= [...kind.models.map(({ label }) => label), kind.task, kind.level, kind.status, ...troubledGates(kind).map(({ name }) => name)].join("\n");
  return (sample.text ??= [sample.item, sample.sample, sample.output, sample.reason, kind.text].join("\n").toLowerCase());
}

function troubledGates(kind) {
  return kind.gates.filter(({ passed }) => passed !== true);
}
