// Rows of horizontal marks on a scale from 0% to 100%, in columns that wrap.
//
// A block is {title, rows: [{label, note}], columns: [{title, note, cells}]}. A cell is
// {text, marks(xOf, y), reach, link}. Its text follows the marks, which end at the share `reach`.

const TRELLIS = { row: 23, gap: 22, textGap: 9, leastTrack: 104, longestLabel: 260, pairedWidth: 900, mostRows: 20 };

// A block for each task. If all of them would be a long scroll, it starts with the first alone.
function taskTrellisCard({ name, heading, control, tasks, models, blockOf }) {
  const each = tasks.map((task) => [[task], task]);
  const all = tasks.length > 1 ? [[tasks, "All tasks"]] : [];
  const choices = tasks.length * models.length > TRELLIS.mostRows ? [...each, ...all] : [...all, ...each];
  let [[shown]] = choices;
  const choice = chooser("Task", choices, (chosen) => {
    shown = chosen;
    card.redraw();
  });
  const card = chartCard({ name, heading, controls: [choice, control], draw: (width) => drawTrellis(shown.map(blockOf), width) });
  return card;
}

function drawTrellis(blocks, width) {
  const isPaired = blocks.length > 1 && width >= TRELLIS.pairedWidth && blocks.every(({ columns }) => columns.length === 1);
  const across = isPaired ? 2 : 1;
  const pitch = (width + 2 * TRELLIS.gap) / across;
  // The least room after a scale that holds every text, even on the shortest scale.
  const overhang = ({ text, reach = 0 }) => textWidth(text) + TRELLIS.textGap - (1 - reach) * TRELLIS.leastTrack;
  const values = Math.max(0, ...blocks.flatMap(({ columns }) => columns.flatMap(({ cells }) => cells.map(overhang))));
  const parts = [];
  let top = 0;
  for (let first = 0; first < blocks.length; first += across) {
    const drawn = blocks.slice(first, first + across).map((block, at) => trellisBlock(block, { left: at * pitch, top, width: pitch - 2 * TRELLIS.gap, values }));
    parts.push(drawn.map((block) => block.parts));
    top = Math.max(...drawn.map((block) => block.bottom)) + TRELLIS.gap;
  }
  return { parts, height: Math.max(top - TRELLIS.gap, 0) };
}

function trellisBlock({ title, rows, columns, longestLabel = TRELLIS.longestLabel }, { left, top, width, values }) {
  const labels = rows.map(({ label, note }) => (note ? `${label} (${note})` : label));
  const margin = Math.min(widest(labels), longestLabel, 0.45 * width) + 16;
  const room = width - margin + TRELLIS.gap;
  const least = Math.max(TRELLIS.leastTrack + values, widest(columns.map((column) => column.title ?? ""), 600)) + TRELLIS.gap;
  const bands = Math.ceil(columns.length / Math.max(1, Math.floor(room / least)));
  const across = Math.ceil(columns.length / bands);
  const pitch = room / across;
  const parts = [];
  let y = top;
  if (title) {
    parts.push(chartLabel(title, width / 1.2, { class: "panel-title", x: left, y: y + 14 }, 600));
    parts.push(svg("line", { class: "axis", x1: left, x2: left + width, y1: y + 24, y2: y + 24 }));
    y += 32;
  }
  for (let first = 0; first < columns.length; first += across) {
    const band = columns.slice(first, first + across);
    const head = (band[0].title ? 22 : 0) + (band.some((column) => column.note) ? 13 : 0);
    const baseline = (at) => y + head + TRELLIS.row * (at + 0.5) + 4.5;
    parts.push(
      rows.map((row, at) => rowLabel(row, margin - 16, left, baseline(at))),
      band.map((column, at) => trellisColumn(column, { left: left + margin + at * pitch, top: y, head, width: pitch - TRELLIS.gap, values })),
    );
    y += head + TRELLIS.row * rows.length + 32;
  }
  return { parts, bottom: y - 10 };
}

// The name gives way to its note, which may say that a model judged the gate.
function rowLabel({ label, note }, room, x, y) {
  const suffix = note ? ` (${note})` : "";
  const text = chartLabel(label, room - textWidth(suffix), { x, y });
  if (note) text.append(svg("tspan", { class: "soft" }, suffix));
  return text;
}

function trellisColumn({ title, note, cells, spell = (share) => `${100 * share}%` }, { left, top, head, width, values }) {
  const track = Math.max(width - values, TRELLIS.leastTrack / 2);
  const xOf = (share) => left + share * track;
  const [first, last] = [top + head, top + head + TRELLIS.row * cells.length];
  const ticks = track > 260 ? [0, 0.25, 0.5, 0.75, 1] : track > 130 ? [0, 0.5, 1] : [0, 1];
  const anchor = (share) => (share === 0 ? "" : share === 1 ? "end" : "middle");
  return [
    title && chartLabel(title, width, { class: "strong", x: left, y: top + 13 }, 600),
    note && chartLabel(note, width * 1.15, { class: "tick", x: left, y: top + 29 }),
    cells.map((_, at) => svg("rect", { class: "track", x: left, y: first + TRELLIS.row * (at + 0.5) - 9, width: track, height: 18 })),
    ticks.map((share) => [
      svg("line", { class: "axis", x1: xOf(share), x2: xOf(share), y1: last - 2, y2: last + 2 }),
      svg("text", { class: `tick ${anchor(share)}`, x: xOf(share), y: last + 15 }, spell(share)),
    ]),
    cells.map(({ text, reach = 0, marks, link }, at) => {
      const y = first + TRELLIS.row * (at + 0.5);
      const value = svg("text", { class: reach ? null : "soft", x: xOf(reach) + TRELLIS.textGap, y: y + 4.5 }, text);
      return [marks?.(xOf, y), link ? drill(svg, link, value) : value];
    }),
  ];
}

function scoreCell(figure, place, query, subject) {
  if (!figure?.span) return { text: "not measured", link: figure?.samples > 0 && behind(figure, query, subject) };
  const link = behind(figure, query, subject);
  // The number beside it is the keyboard's stop.
  const marks = (xOf, y) => [chanceMark(figure, (share) => [xOf(share), y], [0, 9]), drill(svg, { ...link, tabindex: -1 }, estimateMark(figure, place, (share) => [xOf(share), y]))];
  const text = figure.chance ? `${figure.text}, chance ${figure.chance.text}` : figure.text;
  return { text, reach: Math.max(figure.interval[1], figure.chance?.value ?? 0), link, marks };
}

// Facets are columns beside several models, and the rows of a single one.
function facetBlock(title, models, facets, cellOf) {
  if (models.length === 1) {
    const rows = facets.map(({ name, flag }) => ({ label: name, note: flag }));
    return { title, rows, columns: [{ cells: facets.map((facet) => cellOf(models[0], facet)) }] };
  }
  const columns = facets.map((facet) => ({ title: facet.name, note: facet.note, cells: models.map((model) => cellOf(model, facet)) }));
  return { title, rows: models.map(({ label }) => ({ label })), columns };
}
