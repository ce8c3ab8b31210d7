// Puts a frame on the page: its paths, its rows of text, and the line at the foot.

const MOST_START_DOTS = 200; // more prepared starts than this would hide the ground

function paint(view) {
  const inHand = view.frames[currentKey(view)];
  const wanted = inHand && groundOf(view, inHand) ? inHand : null;
  view.frame = wanted ?? view.frame; // keep the last picture until the next is here: never a blank
  paintProgress(view, Boolean(wanted));
  if (!view.frame) return;
  paintGround(view);
  paintPreparedStarts(view);
  paintMarks(view);
  paintSurface(view);
  if (!view.dragging) placeHandle(view, ...view.frame.start);
  paintHint(view);
  paintRows(view);
}

function paintProgress(view, haveFrame) {
  const count = Object.keys(view.frames).length;
  const filling = count < view.keys.length && mayFetchAhead(view);
  let words = "";
  if (view.scene.offline) words = ""; // a saved page has every frame, and takes only a moment to unpack them
  else if (filling) words = `Preparing the sliders: ${count} of ${view.keys.length}`;
  else if (!haveFrame && !view.dragging) words = "Working…";
  say(view.progress, words);
  view.root.classList.toggle("stale", !haveFrame && view.draggedAt !== keyAndStep(view));
  view.root.dataset.ready = haveFrame && !filling && view.waiting === 0 && !view.dragTo;
}

function paintGround(view) {
  const ground = groundOf(view, view.frame);
  const onShow = view.svgs[0].dataset.ground ?? view.scene.ground;
  if (!ground || view.frame.ground === onShow) return;
  view.dragging = false; // the panel that held the pointer is about to go
  const { svgs, handle, paths, surface } = view;
  paths.forEach((path) => path.remove());
  view.setAside[onShow] = { svgs, handle, surface, angles: JSON.stringify(view.angles) };
  const built = view.setAside[view.frame.ground];
  if (built) bringBack(view, built);
  else showPanels(view, ground.panels);
  view.svgs[0].dataset.ground = view.frame.ground;
}

// Much quicker than building the panels again, above all for a surface.
function bringBack(view, { svgs, handle, surface, angles }) {
  view.panels.replaceChildren(...svgs);
  Object.assign(view, { svgs, handle, surface, paths: [] });
  if (surface && angles !== JSON.stringify(view.angles)) drawScenery(view);
}

// On a saved page, a dot for each place that the start can go. Under a curve they lie along the axis.
function paintPreparedStarts(view) {
  const { starts, fixedStart } = view.scene;
  const svg = view.svgs[0];
  if (!starts || fixedStart || starts.length > MOST_START_DOTS || svg.querySelector(".prepared")) return;
  const { left, top, width, height } = plottingArea(svg);
  const dots = add(svg.firstChild, "path", "prepared", svg.namespaceURI);
  dots.setAttribute("d", starts.map(([x, y]) => `M${left + x * width},${top + (1 - y) * height}h0`).join(""));
}

function lastStep(row) {
  return row.readouts.length - 1;
}

// A run that has ended stays at its last step.
function shownStep(view, row) {
  return Math.min(view.model.get("step"), lastStep(row));
}

function paintMarks(view) {
  const { rows } = view.frame;
  const marks = view.frame.marks.filter((mark) => mark.style !== "solid"); // surface.js projects those
  const kinds = marks.map(({ panel, run, style }) => `${panel} ${run} ${style}`).join(); // a racer may drop out
  if (view.paths.length !== marks.length || view.panels.dataset.kinds !== kinds) {
    view.panels.dataset.kinds = kinds;
    view.paths.forEach((path) => path.remove());
    view.paths = marks.map(({ panel, run, style }) => {
      const layer = view.svgs[panel].querySelector(".marks");
      return add(layer, "path", `${style} run${run}`, layer.namespaceURI);
    });
  }
  marks.forEach(({ run, pieces, trail }, i) => {
    const step = shownStep(view, rows[run]);
    const first = trail ? 0 : step;
    view.paths[i].setAttribute("d", pieces.slice(first, step + 1).join(""));
  });
}

function placeHandle(view, x, y) {
  view.handle.setAttribute("cx", x);
  view.handle.setAttribute("cy", y);
}

function howToMove(scene) {
  if (scene.fixedStart) return "Moving it needs Python, so it is fixed here.";
  if (scene.offline) return "Drag the circle, or click: it snaps to the nearest prepared start.";
  return "Drag the circle, or click, to move it.";
}

function paintHint(view) {
  const { note } = groundOf(view, view.frame) ?? view.scene;
  view.hint.classList.toggle("fault", Boolean(note));
  say(view.hint, note || `Start: ${view.frame.where}. ${howToMove(view.scene)}`);
}

function addRow(parent, run) {
  const row = add(parent, "div", `row run${run}`);
  add(row, "span", "name");
  add(row, "span", "readout");
  const verdict = add(row, "span", "verdict");
  verdict.setAttribute("role", "status");
  add(verdict, "strong", "outcome");
  add(verdict, "span", "reason");
}

// The other notches of α are the trials. Until all of them are here, there is no advice.
function advice(view, row) {
  if (!row.offer || row.outcome === "converged") return "";
  const settings = currentKey(view).slice(1);
  const frames = view.scene.sliders[0].readouts.map((_, notch) => view.frames[[notch, ...settings]]);
  if (!frames.every(Boolean)) return "";
  const offers = frames.map((frame) => frame.rows[0].offer).filter(Boolean);
  offers.sort((a, b) => a.tier - b.tier || a.score - b.score);
  return offers[0]?.words ?? "";
}

function paintRows(view) {
  const { rows } = view.frame;
  if (view.rows.children.length !== rows.length) {
    view.rows.replaceChildren();
    rows.forEach((_, run) => addRow(view.rows, run));
  }
  view.root.style.setProperty("--rows", rows.length);
  view.rows.classList.toggle("race", rows.length > 1);
  view.rows.style.setProperty("--longest-name", `${Math.max(...rows.map((row) => row.name.length))}ch`);
  rows.forEach((row, run) => {
    const node = view.rows.children[run];
    const step = shownStep(view, row);
    say(node.querySelector(".name"), row.name);
    say(node.querySelector(".readout"), row.readouts[step]);
    say(node.querySelector(".outcome"), row.outcome);
    say(node.querySelector(".reason"), `${row.text} ${advice(view, row)}`.trim());
    node.dataset.outcome = row.outcome;
    node.classList.toggle("under-way", step < lastStep(row));
  });
}
