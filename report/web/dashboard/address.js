// The hash is the page's whole state: `#gates` is a section, and `#samples?task=maze` a list.

const SAMPLES_HASH = "#samples";

// `query` maps a filter to a value or to several, of which a sample must have one.
function samplesAddress(query) {
  const pairs = Object.entries(query).flatMap(([name, values]) => [values ?? []].flat().map((value) => [name, value]));
  return addressOf(new URLSearchParams(pairs));
}

function addressOf(query) {
  const text = query.toString();
  return text ? `${SAMPLES_HASH}?${text}` : SAMPLES_HASH;
}

// Null outside the list.
function currentQuery() {
  const [name, ...rest] = location.hash.split("?");
  return name === SAMPLES_HASH ? new URLSearchParams(rest.join("?")) : null;
}

// A link from a figure to the `count` samples behind it. `build` is `h` or `svg`.
function drill(build, { query, count, about, ...attributes }, ...children) {
  const hint = `${about} · ${counted(count, "sample")}`;
  const link = { href: samplesAddress(query), "data-count": count, "aria-label": hint, ...attributes };
  return build === svg ? svg("a", link, svg("title", null, hint), children) : h("a", { ...link, title: hint }, children);
}

// What `drill` needs for a score or a gap. `subject` names it to someone who cannot see the chart.
function behind(figure, query, subject) {
  const interval = figure.span ? ` (95% interval ${figure.intervalText})` : "";
  return { query, count: figure.samples, about: `${subject}: ${figure.text}${interval}${figure.chance ? `, chance ${figure.chance.text}` : ""}` };
}
