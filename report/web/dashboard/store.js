// The samples, loaded when they are first needed. A page on a disk cannot fetch, but may run scripts.

const STORE_KEPT_FILES = 6;

class SideFileError extends Error {}

function loadRecords({ src }) {
  return new Promise((resolve, reject) => {
    const end = () => {
      script.remove();
      if (script.records) resolve(script.records);
      else reject(new SideFileError(`${src} cannot be loaded. Keep the folder report-files beside this page, and reload it if the report was written anew.`));
    };
    const script = h("script", { src, onload: end, onerror: end });
    document.head.append(script);
  });
}

async function loadAll(files) {
  return (await Promise.all(files.map(loadRecords))).flat().map((record) => JSON.parse(record));
}

function sampleStore({ rankings, samples }) {
  const models = rankings.flatMap((ranking) => ranking.models);
  const details = new Map();
  let list = null;

  // Samples of one kind are alike to every filter but the search.
  async function loadList() {
    const [records, lines] = await Promise.all([loadAll(samples.kinds), loadAll(samples.list)]);
    const kinds = records.map(([places, task, level, status, attempted, gates, factors]) => ({
      models: places.map((place) => models[place]),
      gates: gates.map(([name, passed, judged]) => ({ name, passed, judged })),
      ...{ task, level, status, attempted, factors },
    }));
    return { kinds, samples: lines.map(([kind, item, sample, output, reason], number) => ({ number, kind: kinds[kind], item, sample, output, reason })) };
  }

  async function exhibit({ number }) {
    let [file, line] = [0, number];
    while (line >= samples.details[file].count) line -= samples.details[file++].count;
    const records = details.get(file) ?? (await loadRecords(samples.details[file]));
    details.delete(file);
    details.set(file, records);
    if (details.size > STORE_KEPT_FILES) details.delete(details.keys().next().value);
    return JSON.parse(records[line]);
  }

  function listed() {
    list ??= loadList().catch((error) => {
      list = null;
      throw error;
    });
    return list;
  }

  return { models, listed, exhibit };
}

// Unlike its number, this still names the sample once the run has grown.
function sampleKey({ kind, item, sample, output }) {
  return [kind.models[0].label, item, output ?? sample ?? ""].join("|");
}
