// Questions: chance, the scores by level, type and frame, and failures told apart.

const QUESTION_PLOT = 220;
const REPLY_FILTERS = { wrong: "reply: answered", noAnswer: "reply: no answer", numeric: "answer: a number" };

function questionsCard({ models, tasks }, heading) {
  const asked = tasks.filter(({ groups }) => groups);
  if (!asked.length) return null;
  const part = (task) => [h("h4", null, task.name), models.length > 1 ? modelsByGroup(models, task) : oneByGroup(models[0], task)];
  return h("figure", { class: "card" }, heading && cardHead(heading), asked.map(part));
}

function oneByGroup(model, { name: task }) {
  const { groups } = named(model.tasks, task);
  const hasNumbers = groups.some(({ answers }) => answers.accuracy);
  const row = (group) => {
    const query = { model: model.label, task, ...group.query };
    const subject = `${task}, ${group.name}`;
    return [
      groupCell(group),
      h("td", null, grouped(group.items)),
      h("td", { class: "main" }, h("b", null, scoreLink(group.score, query, subject)), group.score.span && h("small", null, intervalLink(group.score, query, subject))),
      chanceCell(group.score.chance.text),
      h("td", { class: "plot" }, scorePlot(group.score, query, subject, 0, QUESTION_PLOT)),
      ["wrong", "noAnswer"].map((kind) => h("td", null, failureLink(group.answers, kind, query, ""))),
      hasNumbers && h("td", null, accuracyLink(group.answers, query, subject)),
    ];
  };
  const columns = [["Group", "words"], ["Items"], ["Score"], ["Chance"], [scoreScale(QUESTION_PLOT), "plot"], ["Wrong"], ["No answer"], hasNumbers && ["Relative accuracy"]];
  return dataTable("groups", columns.filter(Boolean), groups.map(row));
}

// Models with different items may face different chances, and then each has its own.
function modelsByGroup(models, { name: task, groups: names }) {
  const entered = models.filter((model) => named(model.tasks, task)?.groups);
  const row = (name) => {
    const groups = entered.map((model) => named(named(model.tasks, task).groups, name));
    const present = groups.filter(Boolean);
    const chances = distinct(present.map(({ score }) => score.chance.text));
    const sizes = distinct(present.map(({ items }) => items)).sort((one, other) => one - other);
    const cell = (group, at) => {
      if (!group) return h("td", { class: "task" }, scoreLink(null));
      const query = { model: entered[at].label, task, ...group.query };
      const subject = `${entered[at].label}, ${task}, ${name}`;
      const { score, answers } = group;
      return h(
        "td",
        { class: "task", style: score.span && `--share: ${score.span[0]}` },
        h("b", null, scoreLink(score, query, subject)),
        score.span && h("small", null, intervalLink(score, query, subject)),
        chances.length > 1 && chanceNote(score),
        answers.noAnswer > 0 && h("small", null, failureLink(answers, "noAnswer", query, " no answer")),
        answers.accuracy && h("small", null, "rel. accuracy ", accuracyLink(answers, query, subject)),
      );
    };
    const items = distinct([sizes[0], sizes.at(-1)]).map(grouped).join(" to ");
    return [groupCell(present[0]), h("td", null, items), chanceCell(chances.length > 1 ? "differs" : chances[0]), groups.map(cell)];
  };
  return dataTable("groups", [["Group", "words"], ["Items"], ["Chance"], ...entered.map((model) => [modelName(model, models), "task"])], names.map(row));
}

// Its one gate's name says less than its reason does.
function isReply({ factors }) {
  return factors.includes(REPLY_FILTERS.wrong) || factors.includes(REPLY_FILTERS.noAnswer);
}

function groupCell({ by, value }) {
  return h("th", { scope: "row", class: "words" }, h("span", { class: "group" }, value === null ? h("b", null, by) : [h("span", { class: "muted" }, `${by}: `), value]));
}

function chanceCell(text) {
  const [share, extent] = text.split(/ (?=\()/);
  return h("td", { class: "chance" }, share, extent && h("small", null, ` ${extent}`));
}

function failureLink(answers, kind, query, words) {
  const factor = [query.factor ?? [], REPLY_FILTERS[kind]].flat();
  const link = { query: { ...query, status: "fail", factor }, count: answers[kind], about: kind === "wrong" ? "Wrong" : "No answer" };
  return answers[kind] ? drill(h, { ...link, class: "count fail" }, `${grouped(answers[kind])}${words}`) : `0${words}`;
}

function accuracyLink({ accuracy }, query, subject) {
  return accuracy ? scoreLink(accuracy, { ...query, factor: [query.factor ?? [], REPLY_FILTERS.numeric].flat() }, `${subject}, relative accuracy`) : "–";
}

function chanceNote(figure) {
  // On two lines, so that a partial chance does not widen its column.
  return figure?.chance && h("small", { class: "chance" }, `chance ${figure.chance.text.replace(" (", "\n(")}`);
}

// A dash across a scale. `at(value)` gives [x, y], and `across` the half of the dash as [dx, dy].
function chanceMark(figure, at, [dx, dy]) {
  if (figure?.chance?.value == null) return null;
  const [x, y] = at(figure.chance.value);
  return svg("line", { class: "chance", x1: x - dx, y1: y - dy, x2: x + dx, y2: y + dy }, svg("title", null, `Chance: ${figure.chance.text}`));
}

// SpaceCast-Bench's headline, for each task that has one.
function typeMeans(model) {
  return model.tasks.filter(({ overTypes }) => overTypes);
}

function typeMeanCell(model, task) {
  const mean = named(model.tasks, task)?.overTypes;
  return h("td", null, scoreLink(mean, { model: model.label, task }, `${model.label}, ${task}, mean over types`), chanceNote(mean));
}
