// The scene-graph strategy: how often its gates opened, why it fell back, and its score each way.

function strategyCard({ models }, heading) {
  const parts = models.flatMap((model) => model.tasks.filter(({ strategy }) => strategy).map((task) => strategyPart(model, models, task)));
  return parts.length ? h("figure", { class: "card" }, heading && cardHead(heading), parts) : null;
}

function strategyPart(model, models, { name: task, strategy }) {
  const row = ({ name, samples, of, share, factor, score }) => {
    const query = { model: model.label, task, factor };
    const subject = `${model.label}, ${name}`;
    const count = grouped(samples);
    return [
      h("th", { scope: "row", class: "words" }, name),
      h("td", null, samples && factor ? drill(h, { query, count: samples, about: subject }, count) : count, ` of ${grouped(of)}`),
      h("td", null, share),
      h("td", { class: "main" }, score && [h("b", null, scoreLink(score, query, subject)), score.span && h("small", null, intervalLink(score, query, subject))]),
      score?.chance ? chanceCell(score.chance.text) : h("td"),
    ];
  };
  const columns = [["Step", "words"], ["Samples"], ["Share"], ["Score"], ["Chance"]];
  return [h("h4", null, modelName(model, models), ` on ${task}`), dataTable("groups", columns, strategy.map(row))];
}
