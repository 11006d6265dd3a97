// Cost against score.

const COST = { axis: 44, top: 26, foot: 46, leastPlot: 200, perModel: 26, logFrom: 12, freeSlot: 70, nudge: 9 };

function costCard(ranking, heading) {
  const priced = ranking.models.filter((model) => model.cost);
  if (!priced.length) return null;
  const placed = priced.filter((model) => model.score.span);
  const table = costTable(ranking);
  if (!placed.length) return h("figure", { class: "card" }, cardHead(heading), table);
  const draw = (width) => drawCosts(ranking, placed, width);
  const taskSets = distinct(placed.map(({ tasks }) => JSON.stringify(tasks.filter(({ items }) => items).map(({ name }) => name))));
  const unlike = taskSets.length > 1 && caveats({ warnings: ["Warning: these models have different tasks, so their points are not of the same work."], notes: [] });
  return chartCard({ name: `Cost against score, ${ranking.title}`, heading, draw }, table, unlike).element;
}

function costTable({ models, frontier }) {
  const columns = [["Cost", "total"], ["Per sample", "perSample"], ["Per pass", "perPass"]];
  const row = (model) => [
    modelCell(model, models),
    h("td", null, scoreLink(model.score, { model: model.label }, model.label), chanceNote(model.score)),
    columns.map(([title, name]) => h("td", null, costLink(model, { model: model.label }, title, name))),
    h("td", { class: "words" }, frontier.includes(model.label) && models.filter(({ cost, score }) => cost && score.span).length > 1 && "on the frontier"),
  ];
  return dataTable("costs", [["Model", "words"], ["Score"], ...columns.map(([title]) => [title]), [""]], models.map(row));
}

function costLink({ cost, score }, query, title, name) {
  if (!cost) return h("span", { class: "muted" }, score.samples ? "unknown" : "–");
  return drill(h, { query, count: score.samples, about: `${title}: ${cost[name]}` }, cost[name]);
}

// Logarithmic if prices are far apart. Free models then stand in a slot of their own.
function costScale(costs, left, right) {
  const paid = costs.filter((cost) => cost > 0);
  const [least, most] = [Math.min(...paid), Math.max(...paid, 0)];
  const roundsFrom = (low) => [0, 1, 2, 3, 4, 5, 6, 7, 8, 9].flatMap((up) => [1, 2, 5].map((digit) => digit * 10 ** (Math.floor(Math.log10(low)) + up)));
  const mostTicks = Math.max(2, Math.floor((right - left) / 90));
  if (!paid.length) return { xOf: () => left + COST.freeSlot / 2, ticks: [0] };
  if (most / least < COST.logFrom) {
    const end = most * 1.18;
    const step = roundsFrom(end / 20).find((size) => end / size <= Math.min(mostTicks, 7));
    const ticks = Array.from({ length: Math.floor(end / step) + 1 }, (_, at) => at * step);
    return { xOf: (cost) => left + 20 + (cost / end) * (right - left - 20), ticks };
  }
  const [low, high] = [least / 1.5, most * 1.7];
  const hasFree = paid.length < costs.length;
  const start = left + hasFree * COST.freeSlot;
  const xOf = (cost) => (cost ? start + (Math.log(cost / low) / Math.log(high / low)) * (right - start) : left + 20);
  const rounds = roundsFrom(low).filter((cost) => cost >= low && cost <= high / 1.15);
  const stride = rounds.length > mostTicks ? 3 * Math.ceil(rounds.length / mostTicks / 3) : 1;
  return { xOf, ticks: [...(hasFree ? [0] : []), ...rounds.filter((_, at) => at % stride === 0)], isLog: true };
}

function drawCosts({ models, frontier }, placed, width) {
  const frame = { left: COST.axis, right: width, top: COST.top, bottom: COST.top + COST.leastPlot + COST.perModel * placed.length };
  const yOf = (share) => frame.bottom - share * (frame.bottom - frame.top);
  const { xOf, ticks, isLog } = costScale(placed.map((model) => model.cost.each), frame.left, frame.right);
  const points = placed.map((model) => {
    // At one price, their intervals would hide each other.
    const alike = placed.filter((other) => other.cost.each === model.cost.each);
    const x = xOf(model.cost.each) + Math.min(COST.nudge, 36 / alike.length) * (alike.indexOf(model) - (alike.length - 1) / 2);
    return { model, x, y: yOf((model.score.span[0] + model.score.span[1]) / 2), text: model.label };
  });
  const corners = placed.length > 1 && frontier.length ? frontierCorners(frontier.map((label) => points.find(({ text }) => text === label)), yOf, frame) : [];
  const lines = [
    ...points.map(({ x, model }) => ({ left: x - 2, right: x + 2, top: yOf(model.score.interval[1]), bottom: yOf(model.score.interval[0]) })),
    ...corners.slice(1).map(([x, y], at) => ({ left: corners[at][0], right: x, top: y, bottom: corners[at][1] })),
  ];
  const boxes = placeLabels(points, lines, { ...frame, left: frame.left + 2, top: frame.top - LABEL.height / 2 });
  const price = (cost) => cost.toLocaleString("en-US", { style: "currency", currency: "USD", maximumFractionDigits: 8 });
  const parts = [
    svg("text", { class: "soft", x: 0, y: 10 }, "Score"),
    scoreGrid(frame.left, frame.right, yOf),
    ticks.filter((cost) => xOf(cost) < width - 20).map((cost) => [
      svg("line", { class: "axis", x1: xOf(cost), x2: xOf(cost), y1: frame.bottom, y2: frame.bottom + 5 }),
      svg("text", { class: "tick middle", x: xOf(cost), y: frame.bottom + 19 }, isLog && !cost ? "free" : price(cost)),
      isLog && !cost && svg("text", { class: "soft middle", x: frame.left + COST.freeSlot - 14, y: frame.bottom + 4 }, "//"),
    ]),
    svg("text", { class: "soft middle", x: (frame.left + frame.right) / 2, y: frame.bottom + 41 }, `Cost per sample${isLog ? " (log scale)" : ""}`),
    corners.length > 0 && [
      svg("polyline", { class: "frontier", points: corners.join(" ") }),
      svg("line", { class: "frontier", x1: width - 82, x2: width - 54, y1: 6, y2: 6 }),
      svg("text", { class: "soft end", x: width, y: 10 }, "frontier"),
    ],
    points.map((point, at) => costPoint(point, boxes[at], models.indexOf(point.model), yOf)),
  ];
  return { parts, height: frame.bottom + COST.foot };
}

// Steps, at the score that is certain for each price.
function frontierCorners(points, yOf, frame) {
  const corners = [];
  for (const { x, model } of points.sort((one, other) => one.x - other.x)) {
    const y = yOf(model.score.span[0]);
    const last = corners.at(-1)?.[1];
    if (last === undefined) corners.push([x, y]);
    else if (y < last) corners.push([x, last], [x, y]);
  }
  return [...corners, [frame.right, corners.at(-1)[1]]];
}

function costPoint({ model, x, y }, box, place, yOf) {
  const middle = (box.top + box.bottom) / 2;
  const isLeftward = box.tip < x;
  const isFar = Math.hypot(box.tip - x, middle - y) > LABEL.height;
  return drill(
    svg,
    behind(model.score, { model: model.label }, `${model.label}, at ${model.cost.perSample} a sample`),
    isFar && svg("line", { class: "leader", x1: x, y1: y, x2: box.tip + (isLeftward ? 2 : -2), y2: middle }),
    estimateMark(model.score, place, (share) => [x, yOf(share)]),
    svg("text", { class: `tag ${isLeftward ? "end" : ""}`, x: box.tip, y: middle + 4.5 }, fitted(model.label, box.right - box.left)),
  );
}
