// Pairs of models on their common items.

// Beyond this many pairs, one model's are shown at a time.
const PAIRS_MOST = 10;
const PAIRS_PLOT = 240;
const PAIRS_DOWNLOAD = 1200;

function comparisonsCard({ models, comparisons, tasks: allTasks, title }, heading) {
  if (!comparisons.length) return null;
  const findings = comparisons.flatMap((comparison) => comparison.findings);
  const tasks = allTasks.map(({ name }) => name).filter((name) => findings.some((finding) => finding.tasks.includes(name)));
  const each = models.map(({ label }) => [label, label]);
  const focuses = comparisons.length > PAIRS_MOST ? [...each, [null, "All pairs"]] : [];
  const shown = { focus: focuses[0]?.[0], measure: "passes", task: null };
  const holder = h("div");
  const redraw = () => holder.replaceChildren(comparisonsTable(models, askedPairs(comparisons, shown)));
  const choose = (name) => (value) => {
    shown[name] = value;
    redraw();
  };
  const controls = [
    chooser("Model", focuses, choose("focus")),
    chooser("On", distinct(findings.map(({ measure }) => measure)).map((measure) => [measure, measure]), choose("measure")),
    tasks.length > 1 && chooser("Task", [[null, "Overall"], ...tasks.map((task) => [task, task])], choose("task")),
  ];
  const download = downloadButton(`Comparisons, ${title}`, () => chartRoot(title, PAIRS_DOWNLOAD, comparisonsChart(askedPairs(comparisons, shown), shown)));
  redraw();
  return h("figure", { class: "card" }, cardHead(heading, controls, download), holder);
}

function askedPairs(comparisons, { focus, measure, task }) {
  const isAsked = (finding) => finding.measure === measure && (task === null ? finding.overall : finding.tasks.length === 1 && finding.tasks[0] === task);
  return comparisons
    .filter(({ first, second }) => !focus || focus === first || focus === second)
    .map(({ first, second, findings, refused }) => ({ first, second, finding: findings.find(isAsked), refused: refused.filter((name) => task === null || name === task) }));
}

function conclusionOf({ winner }, first) {
  return winner ? `${winner === first ? "First" : "Second"} is better` : "Cannot be told apart";
}

// A gap runs from -1 to 1.
function gapShare(gap) {
  return (gap + 1) / 2;
}

function comparisonsChart(pairs, { measure, task }) {
  const cellOf = ({ first, finding }) => {
    if (!finding) return { text: "not compared" };
    const marks = (xOf, y) => [
      svg("line", { class: "axis", x1: xOf(0.5), x2: xOf(0.5), y1: y - TRELLIS.row / 2, y2: y + TRELLIS.row / 2 }),
      svg("g", { class: finding.winner ? null : "unclear" }, estimateMark(finding.gap, 0, (gap) => [xOf(gapShare(gap)), y])),
    ];
    return { text: `${finding.gap.text}: ${conclusionOf(finding, first).toLowerCase()}`, reach: 1, marks };
  };
  const block = {
    title: `Gap on ${measure} (${task ?? "overall"}), in points, with 95% intervals. Only the conclusions allow for the number of comparisons.`,
    rows: pairs.map(({ first, second }) => ({ label: [first, second].map((label) => fitted(label, PAIRS_PLOT)).join(" − ") })),
    columns: [{ cells: pairs.map(cellOf), spell: (share) => `${200 * share - 100}` }],
    longestLabel: Infinity,
  };
  return drawTrellis([block], PAIRS_DOWNLOAD);
}

function comparisonsTable(models, pairs) {
  const nameOf = (label) => h("th", { scope: "row", class: "words" }, modelName(models.find((model) => model.label === label), models));
  const row = ({ first, second, finding, refused }) => {
    const why = refused.length ? `they ran on different sets of ${refused.join(", ")}` : "no common item has this measure";
    if (!finding) return [nameOf(first), nameOf(second), h("td", { colspan: 5, class: "words muted" }, `Not compared: ${why}.`)];
    const { gap, winner, measure } = finding;
    const query = { model: [first, second], task: finding.tasks, common: 1 };
    const subject = `${first} less ${second}, on ${measure}`;
    const link = behind(gap, query, subject);
    const plot = rowPlot(PAIRS_PLOT, [[0, "rule"], [0.5, "axis"], [1, "rule"]], gap, gapShare, 0, link);
    return [
      nameOf(first),
      nameOf(second),
      h("td", null, drill(h, { ...link, tabindex: -1 }, grouped(finding.items))),
      h("td", { class: "main" }, h("b", null, drill(h, link, gap.text)), h("small", null, intervalLink(gap, query, subject))),
      h("td", { class: `plot ${winner ? "" : "unclear"}` }, plot),
      h("td", null, drill(h, { ...link, tabindex: -1 }, finding.p)),
      h("td", { class: `words conclusion ${winner ? "" : "muted"}` }, conclusionOf(finding, first), refused.length > 0 && h("small", null, `Without ${refused.join(", ")}: different sets`)),
    ];
  };
  const scale = plotScale(PAIRS_PLOT, [[0, "−100"], [0.5, "0"], [1, "+100"]]);
  const columns = [["First", "words"], ["Second", "words"], ["Items"], ["Gap, points"], [scale, "plot"], ["p"], ["Conclusion", "words"]];
  return dataTable("pairs", columns, pairs.map(row));
}
