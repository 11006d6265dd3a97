// A question with its options and key, what was read from the reply, and the way to the key.

function questionPanel({ question, verdict }) {
  if (!question) return null;
  const given = [verdict?.reading.answer ?? []].flat();
  const option = ({ letter, text, is_key: isKey }) =>
    h(
      "li",
      { class: isKey ? "keyed" : null },
      h("b", null, letter),
      h("span", null, text),
      given.includes(letter) && h("span", { class: `badge ${isKey ? "pass" : "fail"}` }, "given"),
      isKey && h("span", { class: "badge" }, "key"),
    );
  const fact = (title, ...value) => h("div", null, h("dt", null, title), h("dd", null, value));
  const source = question.labels === "model-labelled" ? h("span", { class: "badge undecided" }, "model-labelled") : h("span", { class: "muted" }, `(${question.labels})`);
  return h(
    "section",
    { class: "question" },
    h("p", { class: "aside" }, [question.type, question.frame && `${question.frame} frame`].filter(Boolean).join(" · ")),
    h("p", { class: "asked" }, question.text),
    question.options.length > 0 && h("ol", { class: "options" }, question.options.map(option)),
    h(
      "dl",
      null,
      verdict && fact("Read from the reply", given.length ? given.join(", ") : h("span", { class: "muted" }, "no answer")),
      fact(question.kind === "route" ? "One valid route" : "Key", question.key, " ", source),
      question.chain.length > 0 && fact("Reasoning", h("ol", { class: "chain" }, question.chain.map((step) => h("li", null, step)))),
      (verdict?.reading.graders ?? []).map(gradingFact).map(([title, ...value]) => fact(title, value)),
    ),
  );
}

function gradingFact({ model, passed, reason, counts }) {
  return [`Grader ${model}`, h("span", { class: `badge ${gateOutcome({ passed })}` }, gateOutcome({ passed })), " ", reason, !counts && h("span", { class: "muted" }, " (set aside)")];
}
