// Scores along an ordered axis, with a panel for each task: by level, and by the number of tries.

const SERIES = { axis: 44, gap: 28, plot: 190, head: 28, foot: 44, leastSlot: 7, leastPanel: 250 };
// More lines would tangle, and a single one says less than its numbers. Both get rows instead.
const SERIES_MOST_LINES = 5;

function levelsCard({ models, tasks, title }, heading) {
  const panels = tasks.map(({ name: task, levels }) => ({
    task,
    steps: levels.map((level) => ({
      name: level,
      query: { task, level },
      scores: models.map((model) => named(named(model.tasks, task)?.levels ?? [], level)?.score),
    })),
  }));
  return seriesCard(`Levels, ${title}`, heading, models, panels.filter(({ steps }) => steps.length));
}

function triesCard({ models, tasks, title }, heading) {
  const panels = tasks.map(({ name: task }) => {
    const tries = models.map((model) => named(model.tasks, task)?.tries ?? []);
    const ks = distinct(tries.flat().map(({ k }) => k)).sort((one, other) => one - other);
    const scoresAt = (k) => tries.map((own) => own.find((found) => found.k === k)?.score);
    return { task, steps: ks.map((k) => ({ name: `pass@${k}`, short: `@${k}`, query: { task, tries: k }, scores: scoresAt(k) })) };
  });
  return seriesCard(`Pass at k, ${title}`, heading, models, panels.filter(({ steps }) => steps.length > 1));
}

// Factors have no order, so they get rows and never lines.
function factorsCard({ models, tasks, title }, heading) {
  const panels = tasks.map(({ name: task }) => {
    const factors = models.map((model) => named(model.tasks, task)?.factors ?? []);
    const step = (name) => ({ name, query: { task, factor: name }, scores: factors.map((own) => named(own, name)?.score) });
    return { task, steps: distinct(factors.flat().map(({ name }) => name)).map(step) };
  });
  const filled = panels.filter(({ steps }) => steps.length);
  return filled.length ? rowsCard(`Factors, ${title}`, heading, models, filled) : null;
}

function seriesCard(name, heading, models, panels) {
  if (!panels.length) return null;
  if (models.length > 1 && models.length <= SERIES_MOST_LINES) return chartCard({ name, heading, draw: (width) => drawSeries(models, panels, width) }).element;
  return rowsCard(name, heading, models, panels);
}

function rowsCard(name, heading, models, panels) {
  const blockOf = (task) =>
    facetBlock(task, models, panels.find((panel) => panel.task === task).steps, (model, step) => {
      const place = models.indexOf(model);
      return scoreCell(step.scores[place], place, { model: model.label, ...step.query }, `${model.label}, ${task}, ${step.name}`);
    });
  return taskTrellisCard({ name, heading, tasks: panels.map(({ task }) => task), models, blockOf }).element;
}

function drawSeries(models, panels, width) {
  const legend = chartLegend(models, width);
  const steps = Math.max(...panels.map((panel) => panel.steps.length));
  const room = width - SERIES.axis + SERIES.gap;
  const least = Math.max(SERIES.leastPanel, (steps * models.length * SERIES.leastSlot) / 0.75) + SERIES.gap;
  const rows = Math.ceil(panels.length / Math.max(1, Math.floor(room / least)));
  const across = Math.ceil(panels.length / rows);
  const pitch = room / across;
  const rise = SERIES.head + SERIES.plot + SERIES.foot;
  const parts = panels.map((panel, at) =>
    seriesPanel(panel, models, {
      left: SERIES.axis + (at % across) * pitch,
      top: legend.height + Math.floor(at / across) * rise,
      width: pitch - SERIES.gap,
      isFirst: at % across === 0,
    }),
  );
  return { parts: [legend.parts, parts], height: legend.height + rows * rise - 16 };
}

function seriesPanel({ task, steps }, models, { left, top, width, isFirst }) {
  const yOf = (share) => top + SERIES.head + (1 - share) * SERIES.plot;
  const step = width / steps.length;
  const slot = Math.min((0.75 * step) / models.length, 11);
  const xOf = (at, place) => left + step * (at + 0.5) + slot * (place - (models.length - 1) / 2);
  const centre = (at) => left + step * (at + 0.5);
  const isCramped = widest(steps.map(({ name }) => name)) > step - 4;

  // From step to step: a line between points, and a ribbon where a score is a range.
  function trend(place) {
    const ends = steps.map(({ scores }, at) => scores[place]?.span?.map((share) => `${xOf(at, place)} ${yOf(share)}`));
    const pieces = ends.slice(1).map((to, at) => (to && ends[at] ? `M${[ends[at][0], ...to, ends[at][1]].join("L")}Z` : ""));
    return pieces.some(Boolean) && svg("path", { class: `trend ${seriesClass(place)}`, d: pieces.join("") });
  }

  function mark({ name, query, scores }, at, place) {
    const score = scores[place];
    if (!score?.span) return null;
    const link = behind(score, { model: models[place].label, ...query }, `${models[place].label}, ${task}, ${name}`);
    const pointAt = (share) => [xOf(at, place), yOf(share)];
    return [chanceMark(score, pointAt, [slot / 2, 0]), drill(svg, link, estimateMark(score, place, pointAt))];
  }

  return [
    chartLabel(task, width / 1.2, { class: "panel-title", x: left, y: top + 12 }, 600),
    scoreGrid(left, left + width, yOf, isFirst),
    steps.map(({ name, short, scores }, at) => [
      chartLabel(isCramped ? (short ?? name) : name, step - 4, { class: "soft middle", x: centre(at), y: yOf(0) + 20 }),
      !scores.some((score) => score?.span) && chartLabel("not measured", step * 1.1, { class: "tick middle", x: centre(at), y: yOf(0.6) }),
    ]),
    models.map((_, place) => svg("g", { class: "series" }, trend(place), steps.map((of, at) => mark(of, at, place)))),
  ];
}
