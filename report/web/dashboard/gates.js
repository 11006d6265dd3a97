// Which gates fail.

// The width of window from which a single model's bars also give their counts.
const GATE_COUNTS_FROM = 600;

function gatesCard({ models, tasks, title }, heading) {
  const names = tasks.map(({ name }) => name).filter((task) => gateFacets(models, task).length);
  if (!names.length) return null;
  let among = "verdicts";
  const control = chooser("Among", [["verdicts", "all verdicts"], ["attempts", "attempts only"]], (value) => {
    among = value;
    card.redraw();
  });
  const blockOf = (task) => {
    const cellOf = (model, { name }) => gateCell(model, task, name, among, models.length === 1 && innerWidth > GATE_COUNTS_FROM);
    return facetBlock(among === "attempts" ? `${task}, among attempts` : task, models, gateFacets(models, task), cellOf);
  };
  const card = taskTrellisCard({ name: `Gate failures, ${title}`, heading, control, tasks: names, models, blockOf });
  return card.element;
}

function gateName({ name, judged }) {
  return judged ? `${name} (${judged === true ? "judged" : judged})` : name;
}

function gateFacets(models, task) {
  const gates = models.flatMap((model) => named(model.tasks, task)?.gates ?? []);
  return distinct(gates.map(({ name }) => name)).map((name) => {
    const judged = distinct(gates.filter((gate) => gate.name === name && gate.judged).map((gate) => gate.judged));
    const flag = judged.some((words) => words.startsWith("judged")) ? "judged" : judged[0];
    return { name, flag, note: judged.join("; ") || named(gates, name).kind };
  });
}

function gateCell(model, task, gate, among, hasRoom) {
  const { [among]: rate, judged } = named(named(model.tasks, task)?.gates ?? [], gate) ?? {};
  if (!rate) return { text: "not measured" };
  const link = (result, count) => ({
    query: { model: model.label, task, gate, result, attempts: among === "attempts" ? 1 : null },
    count,
    about: `${model.label}, ${task}, ${gateName({ name: gate, judged })}: ${[result].flat().join(" or ")} in ${grouped(count)} of ${grouped(rate.samples)} ${among}`,
  });
  const marks = (xOf, y) =>
    [["failed", 0, rate.span[0]], ["undecided", ...rate.span]].map(([result, from, to]) => {
      const box = { x: xOf(from), y: y - 9, width: Math.max(xOf(to) - xOf(from), 2), height: 18 };
      const tabindex = rate.undecided ? null : -1;
      return rate[result] > 0 && drill(svg, { ...link(result, rate[result]), tabindex }, svg("rect", { class: result, ...box }));
    });
  const text = hasRoom && !rate.undecided ? `${rate.text} (${grouped(rate.failed)} of ${grouped(rate.samples)})` : rate.text;
  return { text, reach: rate.span[1], marks, link: link(rate.undecided ? ["failed", "undecided"] : "failed", rate.failed + rate.undecided) };
}
