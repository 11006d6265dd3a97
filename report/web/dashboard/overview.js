// The sections of figures. Each has a card for each modality that has anything to show in it.

function overviewSections({ rankings }) {
  const factors = rankings.flatMap(({ models }) => models.flatMap(({ tasks }) => tasks.flatMap((task) => task.factors)));
  const hasTypes = factors.some(({ name }) => name.startsWith("type: "));
  return [
    ["leaderboard", "Leaderboard", "Leaderboard", leaderboardCard, "The share of samples that passed every gate, with its 95% interval. Any number, bar or point opens its samples."],
    ["questions", "Questions", "By level, type and frame", questionsCard, "Scores with 95% intervals, beside chance. A reply with no answer fails, and is counted apart."],
    ["strategy", "Scene graph", "The scene-graph strategy", strategyCard, "How often each confidence gate opened, of the samples that reached it, and why the strategy fell back. The two scores are of different questions, so their gap is not the graph's gain."],
    ["gates", "Gates", "Which gates fail", gatesCard, "How often each rule was broken. A sample can fail several. An outlined bar is the part that is undecided."],
    ["levels", "Levels", "By level", levelsCard, "Scores with 95% intervals. Where there is no mark, nothing was measured."],
    ["factors", "Factors", "By factor", factorsCard, hasTypes ? "Scores by type, and by any other factor that makes a task's items, with 95% intervals." : "Scores by each factor of navigation's cells, of a benchmark's folders or of a list's other columns, with 95% intervals."],
    ["abilities", "Abilities", "By ability", abilitiesCard, "The mean of the tasks that test each ability, with 95% intervals."],
    ["cost", "Cost", "Cost against score", costCard, "A model is on the frontier unless another scored as much for less, or more for the same. Only the comparisons tell which gaps are more than luck."],
    ["tries", "pass@k", "With several tries", triesCard, "The chance that at least one of k samples of an item passes, over the items that have k."],
    ["comparisons", "Comparisons", "Pairwise comparisons", comparisonsCard, "The first model less the second, on their common items. A winner must win even if all its unscored samples failed and all its rival's passed, and after allowing for the number of comparisons, which the intervals do not."],
  ];
}

function showOverview(report) {
  const bar = document.querySelector(".topbar");
  const hasChance = report.rankings.some(({ models }) => models.some(({ tasks }) => tasks.some(({ score }) => score.chance?.value != null)));
  const hasRange = report.rankings.some(({ models }) => models.some(({ score }) => score.span && score.span[0] < score.span[1]));
  document.getElementById("figures").classList.toggle("one-task", report.rankings.every(({ tasks }) => tasks.length === 1));
  for (const [id, short, title, card, lede] of overviewSections(report)) {
    const cards = report.rankings.map((ranking) => card(ranking, report.rankings.length > 1 ? ranking.title : null)).filter(Boolean);
    if (!cards.length) continue;
    const key = id === "leaderboard" && hasRange && " A thick band is the range that unscored samples leave open.";
    const dash = ["leaderboard", "levels", "abilities", "tries"].includes(id) && hasChance && " A dotted mark is chance.";
    document.getElementById("figures").append(h("section", { id }, h("h2", null, title), h("p", { class: "lede" }, lede, key, dash), h("div", { class: "cards" }, cards)));
    bar.append(h("a", { href: `#${id}` }, short));
  }
  for (const [id, short] of [["judges", "Judges"], ["paper", "Paper"], ["sets", "Sets"]]) {
    if (document.getElementById(id)) bar.append(h("a", { href: `#${id}` }, short));
  }
  bar.append(h("a", { href: "#tables" }, "Tables"), h("a", { href: SAMPLES_HASH, class: "all-samples" }, "Samples"));
  document.querySelector(".masthead").append(extentLine(report), ...report.runs.filter((run) => run.spending).map((run) => spendingLine(run, report.runs.length)));
}

function extentLine({ rankings, samples, runs }) {
  const models = rankings.flatMap((ranking) => ranking.models);
  const tasks = distinct(rankings.flatMap((ranking) => ranking.tasks.map(({ name }) => name)));
  const parts = [
    models.length > 1 && counted(models.length, "model"),
    tasks.length === 1 ? tasks[0] : counted(tasks.length, "task"),
    drill(h, { query: {}, count: samples.count, about: "All" }, counted(samples.count, "sample")),
    !runs.some((run) => run.spending) && samples.count > 0 && "cost unknown",
  ];
  return h("p", { class: "extent" }, parts.filter(Boolean).map((part, at) => [at > 0 && " · ", part]));
}

function spendingLine({ name, spending }, runs) {
  const held = spending.unknown && `, of which ${spending.unknown} is held for requests of unknown fate`;
  const judging = spending.judging && ` (${spending.judging} for judging)`;
  return h("p", { class: "aside" }, runs > 1 && `${name}: `, `${spending.charged} charged of a budget of ${spending.budget}`, judging, held, ".");
}
