// A verdict's gates and metrics.

function gateOutcome(gate) {
  return gate.passed === null ? "undecided" : gate.passed ? "pass" : "fail";
}

function gateTitle(gate) {
  return gate.method === "judge" ? `${gate.name} (judged)` : gate.name;
}

// Who had the last word on a gate that is not measured.
function gateJudge(gate, { versions }) {
  if (gate.method !== "judge") return null;
  if (versions?.judge) return `judged by ${versions.judge}${versions.judge_mode === "only" ? " alone" : ""}`;
  return gate.passed === null ? "left for a judge" : "judged";
}

// Those that did not pass and name a frame, the earliest first.
function brokenGates(verdict) {
  const broken = (verdict?.gates ?? []).filter((gate) => gate.passed !== true && gate.frame != null);
  return broken.sort((one, other) => one.frame - other.frame);
}

// `seek` is null for an output that has no frames to go to.
function gateList(verdict, seek) {
  return h(
    "div",
    { class: "gates" },
    verdict.gates.map((gate) => {
      const jumps = seek !== null && gate.frame != null;
      const judge = gateJudge(gate, verdict);
      const action = jumps && { type: "button", onclick: () => seek(gate.frame) };
      return h(
        jumps ? "button" : "div",
        { class: "gate", "data-gate": gate.name, ...action },
        h("span", { class: `badge ${gateOutcome(gate)}` }, gateOutcome(gate)),
        h("code", { title: `${gate.kind} gate, decided by ${gate.method}` }, judge?.startsWith("judged") ? gateTitle(gate) : gate.name),
        h("span", { class: "why" }, withCode(gate.reason), judge && judge !== "judged" && h("small", { class: "judge" }, judge)),
        jumps && h("span", { class: "jump" }, `frame ${gate.frame} →`),
        !jumps && verdict.frames_checked > 1 && gate.frame != null && h("span", { class: "muted" }, `frame ${gate.frame}`),
      );
    }),
  );
}

function metricList(verdict) {
  const spelled = (value) => (typeof value === "boolean" ? (value ? "yes" : "no") : String(Number(value.toFixed(3))));
  const metrics = Object.entries(verdict.metrics).filter(([, value]) => value !== null);
  return h(
    "dl",
    { class: "metrics" },
    metrics.map(([name, value]) => h("div", null, h("dt", null, name.replaceAll("_", " ")), h("dd", null, spelled(value)))),
  );
}
