// Puts a frame on the page: its paths, its rows of text, and the line at the foot.

const SWATCH = '<svg class="swatch" viewBox="0 0 18 6"><path class="path" d="M1,3h16"/></svg>';

function update(view) {
  view.showControls();
  askForFrames(view);
  paint(view);
}

function paint(view) {
  const inHand = view.frames[view.key];
  const wanted = inHand && view.grounds[inHand.ground] ? inHand : null;
  view.frame = wanted ?? view.frame; // keep the last picture until the next is here: never a blank
  const { frame } = view;
  const ground = view.grounds[frame.ground] ?? view.ground;
  if (ground.ground !== view.ground?.ground) showGround(view, ground);
  paintMarks(view);
  if (view.handle && !view.dragging) set(view.handle, { cx: frame.start[0], cy: frame.start[1] });
  paintRows(view);
  paintFoot(view, Boolean(wanted));
}

function showGround(view, ground) {
  view.panels.innerHTML = ground.panels.join(""); // Python has escaped every label
  Object.assign(view, { ground, svgs: [...view.panels.children], paths: [], kinds: null, axes: [], dragging: false });
  view.panels.dataset.count = view.svgs.length;
  if (view.frame.start) addHandle(view);
  setUpSurface(view);
  fitToSize(view);
}

function lastStep(row) {
  return row.readouts.length - 1;
}

function paintMarks(view) {
  const { rows, marks, axes } = view.frame;
  const kinds = marks.map(({ panel, run, style }) => `${panel} ${run} ${style}`).join(); // a racer may drop out
  if (view.kinds !== kinds) {
    view.kinds = kinds;
    view.paths.forEach((path) => path.remove());
    view.paths = marks.map(({ panel, run, style }) => add(view.svgs[panel].querySelector(".marks"), "path", `${style} run${run}`));
  }
  marks.forEach(({ panel, run, pieces, trail }, i) => {
    const step = Math.min(view.step, lastStep(rows[run])); // a run that has ended stays at its last step
    const data = pieces.slice(trail ? 0 : step, step + 1).join("");
    view.paths[i].setAttribute("d", view.svgs[panel].project?.(data) ?? data);
  });
  axes?.forEach((ticks, i) => {
    if (ticks === view.axes[i]) return;
    const node = view.svgs.at(-1).querySelectorAll(".ticks")[i];
    node.classList.toggle("rescaled", Boolean(view.axes[i]) && !view.dragging);
    node.innerHTML = view.axes[i] = ticks;
  });
}

// The other notches of α are the trials. Until all of them are here, there is no advice.
function advice({ frame, frames, scene, key }) {
  if (!frame.rank?.[0]) return ""; // it has converged, or the advice is off
  const others = scene.sliders[0].readouts.map((_, notch) => frames[[notch, ...key.slice(1)]]);
  if (!others.every(Boolean)) return "";
  const ranks = others.map((other) => other.rank).filter(Boolean);
  return ranks.sort((a, b) => a[0] - b[0] || a[1] - b[1])[0][2];
}

function paintRows(view) {
  const { rows } = view.frame;
  if (view.rows.children.length !== rows.length) {
    const parts = `<span class="name"></span><span class="readout"></span>
      <span class="verdict" role="status"><strong class="outcome"></strong> <span class="reason"></span></span>`;
    view.rows.innerHTML = rows.map((_, run) => `<div class="row run${run}">${SWATCH}${parts}</div>`).join("");
    view.rows.classList.toggle("race", rows.length > 1);
    view.rows.style.setProperty("--longest-name", `${Math.max(...rows.map((row) => row.name.length)) + 2}ch`);
    view.panels.style.setProperty("--rows", rows.length);
  }
  const lengths = rows.flatMap((row) => row.readouts.map((readout) => readout.length));
  view.rows.style.setProperty("--longest-readout", `${Math.max(...lengths)}ch`);
  rows.forEach((row, run) => {
    const node = view.rows.children[run];
    const readout = row.readouts[Math.min(view.step, lastStep(row))];
    const words = { name: row.name, readout, outcome: row.outcome, reason: `${row.text} ${advice(view)}`.trim() };
    for (const [part, said] of Object.entries(words)) say(node.querySelector(`.${part}`), said);
    node.dataset.outcome = row.outcome;
    node.classList.toggle("under-way", view.step < lastStep(row));
  });
}

function paintFoot(view, isInHand) {
  const { scene, frame, keys } = view;
  let how = scene.offline ? "Drag the circle: it snaps to the nearest prepared start." : "Drag the circle, or click, to move it.";
  if (!scene.movable) how = "Moving it needs Python, so it is fixed here.";
  say(view.hint, `${view.handle ? `Start: ${frame.where}. ${how}` : ""} ${view.ground.note}`);
  const count = Object.keys(view.frames).length;
  const isFilling = count < keys.length && mayFetchAhead(view);
  const isStale = !isInHand && !view.dragging;
  const progress = isFilling ? `Preparing the sliders: ${count} of ${keys.length}` : isStale ? "Working…" : "";
  say(view.progress, scene.offline ? "" : progress);
  view.root.classList.toggle("stale", isStale);
  view.root.dataset.ready = isInHand && !isFilling && view.waiting.length === 0 && !view.dragTo;
}
