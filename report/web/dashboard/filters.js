// The controls above the list. They show the address, and change nothing but the address.

const FILTER_STATUSES = ["pass", "fail", "undecided", "missing", "unreadable", "refused", "error"];

// `go(changes, {replace})` sets filters, and takes away those that are null.
function filterBar(models, go) {
  const search = h("input", {
    type: "search",
    placeholder: "Search names and reasons",
    "aria-label": "Search samples",
    // One step of history for a search, however many letters it has.
    oninput: () => go({ q: search.value || null }, { replace: currentQuery().has("q") }),
  });
  const [menus, chips] = [h("div", { class: "menus" }), h("div", { class: "chips" })];
  const element = h("div", { class: "filters" }, h("div", { class: "menus" }, search, menus), chips);

  function show(query, kinds, counts) {
    const focused = element.contains(document.activeElement) && document.activeElement.dataset.control;
    if (search.value !== (query.get("q") ?? "")) search.value = query.get("q") ?? "";
    const inTask = kinds.filter(({ task }) => !query.has("task") || query.getAll("task").includes(task));
    const gates = inTask.flatMap((kind) => kind.gates);
    const spellGate = (name) => gateName({ name, judged: gates.some((gate) => gate.judged && gate.name === name) });
    const setGate = (gate) => go({ gate, result: gate && (query.has("result") ? query.getAll("result") : "failed") });
    const shown = [
      filterMenu("model", models.map(({ label }) => label), query, (model) => go({ model, common: null })),
      filterMenu("task", distinct(kinds.map(({ task }) => task)).sort(), query, (task) => go({ task })),
      filterMenu("level", distinct(inTask.map(({ level }) => level)), query, (level) => go({ level })),
      filterMenu("factor", distinct(inTask.flatMap(({ factors }) => factors)).sort(), query, (factor) => go({ factor })),
      filterMenu("gate", distinct(gates.map(({ name }) => name)), query, setGate, spellGate),
      query.has("gate") && filterMenu("result", [...GATE_RESULTS.keys()], query, (result) => go({ result })),
    ];
    menus.replaceChildren(...shown.filter(Boolean));
    chips.replaceChildren(...statusChips(query, counts, go), ...narrowingChips(query, go));
    if (focused) element.querySelector(`[data-control="${focused}"]`)?.focus();
  }

  return { element, search, show };
}

function filterMenu(name, values, query, onchange, spell = (value) => value) {
  const chosen = query.getAll(name);
  if (values.length < 2 && !chosen.length) return null;
  const isListed = chosen.length === 1 && values.includes(chosen[0]);
  const options = [[null, `Any ${name}`], ...(chosen.length && !isListed ? [[chosen, chosen.join(name === "factor" ? " and " : " or ")]] : []), ...values.map((value) => [value, spell(value)])];
  const attributes = { "aria-label": name, "data-control": name, class: chosen.length ? "set" : null };
  const select = h("select", { ...attributes, onchange: () => onchange(options[select.selectedIndex][0]) }, options.map(([, text]) => h("option", null, text)));
  select.selectedIndex = isListed ? 1 + values.indexOf(chosen[0]) : Math.min(chosen.length, 1);
  return select;
}

function statusChips(query, counts, go) {
  const chosen = query.getAll("status");
  return FILTER_STATUSES.filter((status) => counts.has(status) || chosen.includes(status)).map((status) => {
    const isOn = chosen.includes(status);
    const onclick = () => go({ status: isOn ? chosen.filter((other) => other !== status) : [...chosen, status] });
    const attributes = { type: "button", class: `count ${status}`, "data-control": status, "aria-pressed": String(isOn), onclick };
    return h("button", attributes, `${grouped(counts.get(status) ?? 0)} ${status}`);
  });
}

// The filters that only a figure sets.
function narrowingChips(query, go) {
  const texts = { attempts: "Attempts only", common: "Common items", tries: `Items with ${query.get("tries")} or more samples` };
  const chips = Object.entries(texts)
    .filter(([name]) => query.has(name))
    .map(([name, text]) => h("button", { type: "button", class: "set", title: "Remove this filter", onclick: () => go({ [name]: null }) }, `${text} ×`));
  return [...query.keys()].some((name) => name !== "open") ? [...chips, h("a", { href: SAMPLES_HASH }, "Clear filters")] : chips;
}
