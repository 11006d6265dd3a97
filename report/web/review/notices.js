// The screens that show no sample: the end of the queue, and the keys.

const NOTICE_KEYS = {
  Label: [
    ["A", "Pass every gate that has no answer"],
    ["1 … 9", "Fail that gate, or take it back"],
    ["Shift 1 … 9", "Cannot tell"],
    ["P F U", "Pass, fail or cannot tell, and go one gate down"],
    ["↑ ↓", "Choose the gate"],
    ["M", "The failed gate breaks at this frame"],
    ["X", "Clear the answers"],
    ["Enter", "Save and reveal; then, next"],
    ["E N", "Edit the label; write a note"],
  ],
  Watch: [
    ["Space", "Play or pause"],
    ["← →", "One frame; with Shift, ten"],
    ["Home End", "First and last frame"],
    ["[ ]", "Slower, faster"],
    ["Z", "The output alone, or a question's sheet, larger"],
  ],
  Move: [
    ["B", "Back one place"],
    ["S", "Skip, or forward one place"],
    ["G", "Agreement, and back"],
    ["?", "These keys"],
  ],
};

const NOTICE_NAME = ["Who is reviewing?", "Your labels are saved under this name. Give it again to go on where you stopped."];

function endScreen(skipped, { onSkipped, onAgreement }) {
  const onward = skipped ? onSkipped : onAgreement;
  return {
    element: h("main", { class: "notice card end" },
      h("h1", null, skipped ? "The end of the queue" : "Everything is labelled"),
      h("p", { class: "muted" }, skipped ? `You skipped ${skipped}. Skipping the hard ones biases the figures; "cannot tell" does not.` : "Every label is saved in the run."),
      h("div", { class: "actions" }, keyButton(skipped ? "Label the skipped" : "See the agreement", "Enter", { class: "primary", onclick: onward }))),
    handleKey: ({ key }) => key === "Enter" && (onward(), true),
  };
}
