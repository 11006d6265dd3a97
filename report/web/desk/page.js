// What the served pages share: errors, waiting for the server, keys, and asking for a name.

function pageErrands() {
  const alert = h("p", { class: "trouble", role: "alert", hidden: true });
  let isBusy = false;

  function onTrouble(error) {
    alert.replaceChildren(...withCode(error.message));
    alert.hidden = false;
  }

  // One at a time, so that a key pressed twice cannot land on the next sample.
  async function attempt(action) {
    if (isBusy) return;
    document.body.ariaBusy = isBusy = true;
    try {
      await action();
      alert.hidden = true;
    } catch (error) {
      onTrouble(error);
    } finally {
      document.body.ariaBusy = isBusy = false;
    }
  }

  return { alert, attempt, onTrouble, isBusy: () => isBusy };
}

// False for a key that belongs to the browser, or to the control that has the focus.
function isPageKey(event) {
  const { key, target } = event;
  const isCommand = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
  const pressesControl = (key === "Enter" || key === " ") && target.matches("button, summary");
  return !(isCommand || pressesControl || target.matches("textarea, select, input[type=text], input[type=search]") || (key === "Enter" && event.repeat));
}

function listenForKeys(onKey) {
  document.addEventListener("keydown", onKey);
  // After the mouse has used a control, the keys are the page's again.
  document.addEventListener("click", ({ detail, target }) => detail > 0 && target.closest("button, summary")?.blur());
  document.addEventListener("change", ({ target }) => target.matches("select") && target.blur());
}

function keysDialog(groups) {
  const keys = (text) => text.split(" ").map((key) => [key === "…" ? key : h("kbd", null, key), " "]);
  const group = ([title, lines]) =>
    h("section", null, h("h2", null, title), h("dl", null, lines.map(([text, what]) => [h("dt", null, keys(text)), h("dd", null, what)])));
  const dialog = h("dialog", { class: "card keys", "aria-label": "Keys", onclick: () => dialog.close() }, Object.entries(groups).map(group));
  return dialog;
}

function keyButton(text, key, attributes) {
  return h("button", { type: "button", ...attributes }, text, " ", h("kbd", null, key));
}

function nameScreen([question, why], known, onName) {
  const input = h("input", { type: "text", id: "name", list: "names", required: true, autocomplete: "off" });
  const onsubmit = (event) => (event.preventDefault(), onName(input.value));
  return {
    element: h("main", { class: "notice card" },
      h("h1", null, h("label", { for: "name" }, question)),
      h("p", { class: "muted" }, why),
      h("form", { class: "actions", onsubmit }, input, h("button", { class: "primary" }, "Start")),
      h("datalist", { id: "names" }, known.map((name) => h("option", { value: name })))),
    focus: () => input.focus(),
  };
}

const optionLetter = (place) => String.fromCharCode(65 + place);
