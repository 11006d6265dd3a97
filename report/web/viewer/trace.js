// What the scene-graph strategy found on the way to a reply.

function tracePanel({ trace }) {
  if (!trace) return null;
  const fact = (title, ...value) => h("div", null, h("dt", null, title), h("dd", null, value));
  const gate = (title, check) => check && fact(title, h("span", { class: `badge ${check.is_open ? "pass" : "undecided"}` }, check.is_open ? "open" : "shut"), " ", check.reason);
  const ending = {
    answer: "With the graph",
    guided: [`On fallback, view by view: ${trace.fallback}`, trace.fault && ` (${trace.fault})`],
  };
  return h(
    "section",
    { class: "question trace" },
    h("p", { class: "aside" }, "Scene graph"),
    h(
      "dl",
      null,
      trace.anchor !== null && fact("Anchor", `${trace.anchor.toFixed(1)} s, with ${trace.people} ${trace.people === 1 ? "person" : "people"}`),
      gate("Coverage gate", trace.coverage),
      trace.targets && fact("Target", trace.targets.join(", ") || "everyone"),
      gate("Similarity gate", trace.similarity),
      fact("Answered", ending[trace.step] ?? `Not yet: it stopped at the ${trace.step} step`),
    ),
    trace.graph && h("pre", { class: "writing" }, trace.graph),
  );
}
