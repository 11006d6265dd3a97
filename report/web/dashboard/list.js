// The page of the list that holds the open sample. The rest of the list is in no element.

const LIST_PAGE = 50;

// `open(position)` is asked to open another sample.
function sampleList(showsModel, open) {
  const total = h("b", { class: "total", role: "status" });
  const range = h("span", { class: "muted" });
  const rows = h("ol", { class: "rows" });
  const turn = (text, title, pages) => h("button", { type: "button", "aria-label": title, onclick: () => open(shown.first + pages * LIST_PAGE) }, text);
  const [back, forth] = [turn("‹", "Previous page", -1), turn("›", "Next page", 1)];
  let shown = {};

  function row(sample, position) {
    const { status, task, level, models } = sample.kind;
    const gates = troubledGates(sample.kind).filter(({ judged }) => judged || !isReply(sample.kind)).map(gateName);
    const button = h(
      "button",
      { type: "button", class: "row", tabindex: -1, onclick: () => open(position) },
      h("span", { class: "name" }, sample.item, sample.sample !== null && h("span", { class: "muted" }, ` · ${sample.sample}`)),
      h("span", { class: `badge ${status}` }, status),
      h("span", { class: "about" }, [showsModel && models[0].label, task, level].filter(Boolean).join(" · ")),
      (gates.length > 0 || sample.reason) && h("span", { class: "about cause" }, gates.join(", ") || withCode(sample.reason)),
    );
    return h("li", null, button);
  }

  function show(samples, position) {
    const first = Math.max(0, Math.floor(position / LIST_PAGE)) * LIST_PAGE;
    const hadFocus = rows.contains(document.activeElement);
    if (shown.samples !== samples || shown.first !== first) {
      shown = { samples, first };
      rows.replaceChildren(...samples.slice(first, first + LIST_PAGE).map((sample, at) => row(sample, first + at)));
      total.textContent = counted(samples.length, "sample");
      range.textContent = `${grouped(first + 1)}–${grouped(first + rows.children.length)}`;
      for (const part of [range, back, forth]) part.hidden = samples.length <= LIST_PAGE;
      back.disabled = first === 0;
      forth.disabled = first + LIST_PAGE >= samples.length;
    }
    [...rows.children].forEach(({ firstChild: button }, at) => {
      const isOpen = first + at === position;
      button.setAttribute("aria-current", isOpen);
      button.tabIndex = isOpen ? 0 : -1;
      if (isOpen && hadFocus) button.focus({ preventScroll: true });
      if (isOpen) reveal(button);
    });
  }

  // Only the list scrolls: in a narrow window, the page must stay on the viewer below it.
  function reveal({ offsetTop, offsetHeight }) {
    rows.scrollTop = Math.min(offsetTop, Math.max(rows.scrollTop, offsetTop + offsetHeight - rows.clientHeight));
  }

  return { show, element: h("div", { class: "card listing" }, h("div", { class: "pager" }, total, range, back, forth), rows) };
}
