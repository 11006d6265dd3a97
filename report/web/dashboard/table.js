// The parts of the page's tables.

// `columns` are [title, class] pairs.
function dataTable(kind, columns, rows) {
  const head = columns.map(([title, style]) => h("th", { scope: "col", class: style }, title));
  const table = h("table", { class: kind }, h("thead", null, h("tr", null, head)), h("tbody", null, rows.map((cells) => h("tr", null, cells))));
  return h("div", { class: "scroller" }, table);
}

function modelName(model, models) {
  const link = { query: { model: model.label }, count: model.score.samples, about: model.label };
  return h("span", { class: "model" }, modelKey(models.indexOf(model)), drill(h, link, model.label.split(/(?<=\/)/).map((part, at) => [at > 0 && h("wbr"), part])));
}

function modelCell(model, models, ...below) {
  return h("th", { scope: "row", class: "words" }, modelName(model, models), below);
}

function scoreLink(figure, query, subject) {
  if (!figure?.samples) return h("span", { class: "muted unmeasured" }, "not measured");
  return drill(h, { ...behind(figure, query, subject), class: figure.span ? null : "muted unmeasured" }, figure.text);
}

// One row's part of a plot that runs down a table. `ticks` are shares of its width.
function rowPlot(width, ticks, figure, shareOf, place, link) {
  const xOf = (share) => 8 + share * (width - 16);
  return svg(
    "svg",
    { class: "chart row-plot", viewBox: `0 0 ${width} 28`, width, height: 28 },
    ticks.map(([share, kind]) => svg("line", { class: kind, x1: xOf(share), x2: xOf(share), y1: -100, y2: 128 })),
    chanceMark(figure, (value) => [xOf(shareOf(value)), 14], [0, 11]),
    figure?.span && drill(svg, { ...link, tabindex: -1 }, estimateMark(figure, place, (value) => [xOf(shareOf(value)), 14])),
  );
}

function plotScale(width, ticks) {
  const texts = ticks.map(([share, text]) => svg("text", { class: "tick middle", x: 8 + share * (width - 16), y: 11 }, text));
  return svg("svg", { class: "chart row-plot", viewBox: `0 0 ${width} 14`, width, height: 14, "aria-hidden": "true" }, texts);
}
