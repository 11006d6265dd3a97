// The scores, in the order of what is certain of them. Only a comparison names a winner.

const BOARD = { plot: 260, narrowPlot: 140, manyTasks: 5, download: 960, mostOpenNotes: 3 };

function leaderboardCard(ranking) {
  const { models, title } = ranking;
  const download = downloadButton(`Leaderboard, ${title}`, () => chartRoot(title, BOARD.download, leaderboardChart(ranking)));
  return h(
    "figure",
    { class: "card" },
    cardHead(title, download),
    models.length > 1 ? [h("p", { class: "finding" }, leadingSentence(ranking)), modelsTable(ranking)] : singleModel(models[0]),
    caveats(ranking),
  );
}

function leadingSentence({ models, comparisons, isRanked }) {
  if (!isRanked) return ["These models ran on ", h("a", { href: "#sets" }, "different sets"), ", so they are not ranked. Each score is on its own items."];
  const winners = comparisons.map(({ findings }) => findings.find(({ measure, overall }) => overall && measure === "passes")?.winner);
  const best = models.find(({ label }) => winners.filter((winner) => winner === label).length === models.length - 1);
  if (best) return [h("b", null, best.label), ` is better than ${models.length > 2 ? "every other model" : "the other model"}, on their common items.`];
  if (winners.some(Boolean)) return ["No model is shown to be better than all the others. ", h("a", { href: "#comparisons" }, "Some pairs differ.")];
  return "These models cannot be told apart on overall passes, so their order may be luck.";
}

function modelsTable({ models, tasks }) {
  const names = tasks.length > 1 ? tasks.map(({ name }) => name) : [];
  const isDense = names.length > BOARD.manyTasks;
  const plot = isDense ? BOARD.narrowPlot : BOARD.plot;
  const hasCost = !isDense && models.some((model) => model.cost);
  const typed = isDense ? [] : distinct(models.flatMap(typeMeans).map(({ name }) => name));
  const showsOutcome = !isDense && hasRules(tasks);
  const row = (model, place) => {
    const query = { model: model.label };
    return [
      modelCell(model, models, statusLinks(model, query)),
      scoreCells(model, query, model.label, place, plot),
      names.map((task) => taskCell(named(model.tasks, task)?.score, { ...query, task }, `${model.label}, ${task}`)),
      typed.map((task) => typeMeanCell(model, task)),
      showsOutcome && h("td", null, scoreLink(model.outcomeOnly, query, `${model.label}, outcome only`)),
      hasCost && h("td", null, costLink(model, query, "Cost per pass", "perPass")),
    ];
  };
  const columns = [["Model", "words"], ...scoreColumns(plot), ...names.map((name) => [name, "task"]), ...typed.map((name) => [["Mean over types", names.length > 0 && h("small", null, name)]]), showsOutcome && ["Outcome only"], hasCost && ["Cost per pass"]];
  return dataTable(`leaderboard ${isDense ? "dense" : ""}`, columns.filter(Boolean), models.map(row));
}

function singleModel(model) {
  const query = { model: model.label };
  const [only] = model.tasks.length === 1 ? model.tasks : [];
  const fact = (title, value) => h("div", null, h("dt", null, title), h("dd", null, value));
  const headline = h(
    "div",
    { class: "headline leaderboard" },
    h("div", null, modelName(model, [model]), h("div", { class: `score ${model.score.text.includes(" ") ? "long" : ""}` }, scoreLink(model.score, query, model.label)), statusLinks(model, query)),
    h(
      "div",
      null,
      model.score.span && h("div", { class: "gauge" }, scorePlot(model.score, query, model.label, 0, 480), scoreScale(480)),
      model.score.span && h("dl", { class: "facts" },
        fact("95% interval", intervalLink(model.score, query, model.label)),
        model.score.chance && fact("Chance", model.score.chance.text),
        typeMeans(model).map(({ name, overTypes }) => fact(only ? "Mean over types" : `Mean over types, ${name}`, [scoreLink(overTypes, { ...query, task: name }, "Mean over types"), chanceNote(overTypes)])),
        model.answers?.accuracy && fact("Relative accuracy", accuracyLink(model.answers, query, model.label)),
        hasRules(model.tasks) && fact("Outcome only", scoreLink(model.outcomeOnly, query, "Outcome only")),
        only?.progress && fact("Progress", scoreLink(only.progress, query, "Progress")),
        model.cost && fact("Cost per pass", costLink(model, query, "Cost per pass", "perPass")),
      ),
    ),
  );
  return [headline, model.tasks.length > 1 && tasksTable(model)];
}

function tasksTable(model) {
  const row = (task) => {
    const query = { model: model.label, task: task.name };
    return [
      h("th", { scope: "row", class: "words" }, h("span", { class: "model" }, task.name), statusLinks(task, query)),
      scoreCells(task, query, task.name, 0, BOARD.plot),
      hasRules(model.tasks) && [h("td", null, scoreLink(task.outcomeOnly, query, `${task.name}, outcome only`)), h("td", null, scoreLink(task.progress, query, `${task.name}, progress`))],
      model.cost && h("td", null, costLink(task, query, "Cost per pass", "perPass")),
    ];
  };
  const columns = [["Task", "words"], ...scoreColumns(BOARD.plot), ...(hasRules(model.tasks) ? [["Outcome only"], ["Progress"]] : []), model.cost && ["Cost per pass"]];
  return dataTable("leaderboard", columns.filter(Boolean), model.tasks.map(row));
}

// A question has one gate, so its outcome alone is its score.
function hasRules(tasks) {
  return !tasks.length || tasks.some(({ groups }) => !groups);
}

function scoreColumns(plot) {
  return [["Score"], [[h("span", { class: "unseen" }, "95% interval"), scoreScale(plot)], "plot"]];
}

function scoreScale(width) {
  return plotScale(width, [[0, "0%"], [0.5, "50%"], [1, "100%"]]);
}

function scorePlot(score, query, subject, place, width) {
  return rowPlot(width, [[0, "axis"], [0.25, "rule"], [0.5, "rule"], [0.75, "rule"], [1, "rule"]], score, (share) => share, place, behind(score, query, subject));
}

function scoreCells({ score }, query, subject, place, plot) {
  return [
    h("td", { class: "main" }, h("b", null, scoreLink(score, query, subject)), score.span && h("small", null, intervalLink(score, query, subject)), chanceNote(score)),
    h("td", { class: "plot" }, scorePlot(score, query, subject, place, plot)),
  ];
}

function intervalLink(figure, query, subject) {
  return drill(h, { ...behind(figure, query, subject), tabindex: -1 }, figure.intervalText);
}

function taskCell(score, query, subject) {
  return h("td", { class: "task", style: score?.span && `--share: ${score.span[0]}` }, scoreLink(score, query, subject), chanceNote(score));
}

function statusLinks({ counts, answers }, query) {
  const plain = (status, count) => drill(h, { query: { ...query, status }, count, about: status, class: `count ${status}` }, `${grouped(count)} ${status}`);
  const kinds = () => h("span", null, "(", failureLink(answers, "wrong", query, " wrong"), ", ", failureLink(answers, "noAnswer", query, " no answer"), ")");
  const link = ([status, count]) => [plain(status, count), status === "fail" && answers && kinds()];
  return h("div", { class: "counts" }, counts.length ? counts.map(link) : "No samples yet");
}

// An indented line is a detail of the one above it.
function caveats({ warnings, notes }) {
  const groups = [];
  for (const line of warnings) {
    if (line.startsWith(" ")) groups.at(-1).details.push(line.trim());
    else groups.push({ line, details: [] });
  }
  const warning = ({ line, details }) =>
    details.length ? h("details", { class: "warning" }, h("summary", null, withCode(line)), h("pre", null, details.join("\n"))) : h("p", { class: "warning" }, withCode(line));
  const lines = notes.map((note) => h("p", null, withCode(note)));
  const folded = notes.length > BOARD.mostOpenNotes ? h("details", null, h("summary", null, `${counted(notes.length, "note")} on the samples behind these scores`), lines) : lines;
  return groups.length + notes.length > 0 && h("div", { class: "caveats" }, groups.map(warning), folded);
}

function leaderboardChart({ models, title }) {
  const rows = models.length > 1 ? models : [models[0], ...(models[0].tasks.length > 1 ? models[0].tasks : [])];
  const cells = rows.map(({ score }, at) => scoreCell(score, models.length > 1 ? at : 0, {}, ""));
  const block = { title: `${title}: score and 95% interval`, rows: rows.map((row) => ({ label: row.label ?? row.name })), columns: [{ cells }] };
  return drawTrellis([block], BOARD.download);
}
