// Draws the frames that Python works out. There is no mathematics here: a frame is ready-made SVG path data.

const AHEAD_BYTES = 600_000; // past this, frames are fetched only when a slider reaches them

function add(parent, tag, className, namespace) {
  const node = namespace ? document.createElementNS(namespace, tag) : document.createElement(tag);
  node.setAttribute("class", className);
  return parent.appendChild(node);
}

function say(node, words) {
  if (node.textContent !== words) node.textContent = words; // or a screen reader would repeat it
}

function unpack(bytes) {
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

function render({ model, el }) {
  const id = Math.random(); // several views of one explorer all hear Python's replies
  const root = add(el, "div", "gdkit-picture");
  const [panels, rows, foot] = ["panels", "rows", "foot"].map((name) => add(root, "div", name));
  const [hint, progress] = ["hint", "progress"].map((name) => add(foot, "span", name));
  let scene, keys, svgs, paths, handle, frame, timer;
  let frames = {}, version = -1, received = 0, waiting = 0, dragging = false, dragTo = null, glimpsed;

  const notches = () => scene.sliders.map((_, i) => model.get(`notch${i}`));

  function build() {
    scene = model.get("background");
    keys = scene.sliders.reduce((all, s) => all.flatMap((key) => s.readouts.map((_, i) => [...key, i])), [[]]);
    panels.innerHTML = scene.panels.join(""); // Python has escaped every label
    [svgs, paths] = [[...panels.children], []];
    panels.dataset.count = svgs.length;
    handle = add(svgs[0], "circle", "start", svgs[0].namespaceURI);
    handle.setAttribute("r", scene.offline ? 4.5 : 8);
    root.classList.toggle("offline", Boolean(scene.offline));
    hint.classList.toggle("fault", Boolean(scene.note));
    if (!scene.offline) makeDraggable();
  }

  function draw() {
    const wanted = frames[notches()];
    frame = wanted ?? frame; // keep the last picture until the next is here: never a blank
    root.classList.toggle("stale", !wanted && glimpsed !== `${notches()} ${model.get("step")}`);
    const have = Object.keys(frames).length;
    const filling = have < keys.length && received < AHEAD_BYTES && !dragging;
    say(progress, filling ? `Preparing the sliders: ${have} of ${keys.length}` : wanted || dragging ? "" : "Working…");
    root.dataset.ready = Boolean(wanted) && !filling && !waiting && !dragTo;
    if (!frame) return;
    const step = model.get("step");
    const last = (run) => Math.min(step, frame.rows[run].readouts.length - 1);
    if (paths.length !== frame.marks.length) {
      paths.forEach((path) => path.remove());
      paths = frame.marks.map(({ panel, run, style }) =>
        add(svgs[panel].querySelector(".marks"), "path", `${style} run${run}`, svgs[panel].namespaceURI),
      );
    }
    frame.marks.forEach(({ run, pieces, trail }, i) =>
      paths[i].setAttribute("d", pieces.slice(trail ? 0 : last(run), last(run) + 1).join("")),
    );
    if (!dragging) place(...frame.start);
    const help = scene.offline ? "Moving it needs Python, so it is fixed here." : "Drag the circle, or click, to move it.";
    say(hint, scene.note || `Start: ${frame.where}. ${help}`);

    if (rows.children.length !== frame.rows.length) {
      rows.replaceChildren();
      frame.rows.forEach((_, i) => {
        const row = add(rows, "div", `row run${i}`);
        add(row, "span", "name");
        add(row, "span", "readout");
        const verdict = add(row, "span", "verdict");
        verdict.setAttribute("role", "status");
        add(verdict, "strong", "outcome");
        add(verdict, "span", "reason");
      });
    }
    rows.classList.toggle("race", frame.rows.length > 1);
    frame.rows.forEach(({ name, readouts, outcome, text }, i) => {
      const words = { name, readout: readouts[last(i)], outcome, reason: text };
      for (const part in words) say(rows.children[i].querySelector(`.${part}`), words[part]);
      rows.children[i].dataset.outcome = outcome;
      rows.children[i].classList.toggle("under-way", last(i) < readouts.length - 1);
    });
  }

  // A drag keeps two requests under way, so that Python works on one while the other travels.
  // Never more: a fast hand skips positions and builds no queue.
  function ask() {
    if (waiting > (dragTo ? 1 : 0)) return;
    const here = notches();
    const away = (key) => key.reduce((sum, notch, i) => sum + Math.abs(notch - here[i]), 0);
    let want = dragTo || (!frames[here] && !dragging) ? [here] : [];
    if (!want.length && !dragging && received < AHEAD_BYTES)
      want = keys.filter((key) => !frames[key]).sort((a, b) => away(a) - away(b)).slice(0, 40);
    if (!want.length) return;
    waiting++;
    model.send({ from: id, want: want.map(String), drag: dragTo, step: model.get("step") });
    if (dragTo) glimpsed = `${here} ${model.get("step")}`;
    dragTo = null;
  }

  function update() {
    ask();
    draw();
    requestAnimationFrame(nameSliders);
  }

  function take(batch, bytes = 0) {
    if (batch.version > version) [version, frames, received] = [batch.version, {}, 0];
    if (batch.version === version) Object.assign(frames, batch.frames);
    received += bytes;
  }

  async function hear(reply, [bytes]) {
    if (reply.glimpse) frame = JSON.parse(new TextDecoder().decode(bytes)); // shown once, and not kept
    take({ version: reply.version, frames: reply.glimpse ? {} : await unpack(bytes) }, bytes.byteLength);
    if (reply.to === id) waiting--;
    update();
  }

  function place(x, y) {
    handle.setAttribute("cx", x);
    handle.setAttribute("cy", y);
  }

  function makeDraggable() {
    const svg = svgs[0];
    const [left, top, width, height] = ["x", "y", "width", "height"].map(
      (name) => svg.querySelector("rect")[name].baseVal.value,
    );
    const spot = () => [handle.cx.baseVal.value, handle.cy.baseVal.value];
    const within = (value, low, span) => Math.min(Math.max(value, low), low + span);
    function moveTo(x, y) {
      place(within(x, left, width), scene.curve ? (frame?.start[1] ?? y) : within(y, top, height));
      dragTo = [(x - left) / width, 1 - (y - top) / height];
      root.dataset.ready = false;
      ask();
    }
    function follow(event) {
      const at = new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());
      moveTo(at.x, at.y);
    }
    svg.classList.add("draggable");
    svg.onpointerdown = (event) => {
      if (event.button || (event.pointerType === "touch" && event.target !== handle)) return; // a finger scrolls
      dragging = true;
      svg.setPointerCapture(event.pointerId);
      follow(event);
    };
    svg.onpointermove = (event) => dragging && follow(event);
    svg.onlostpointercapture = () => {
      dragging = false;
      update();
    };
    handle.setAttribute("tabindex", 0);
    handle.setAttribute("role", "application");
    handle.setAttribute("aria-label", "Start point. The arrow keys move it.");
    handle.onkeydown = (event) => {
      const way = { ArrowLeft: [-5, 0], ArrowRight: [5, 0], ArrowUp: [0, -5], ArrowDown: [0, 5] }[event.key];
      if (!way) return;
      event.preventDefault();
      moveTo(spot()[0] + way[0], spot()[1] + way[1]);
    };
  }

  // ipywidgets leaves a slider's handle unnamed, and gives it the notch's number as its value.
  function nameSliders() {
    const explorer = el.closest(".gdkit-explorer");
    explorer?.setAttribute("data-lm-suppress-shortcuts", "true"); // arrow keys are ours, not JupyterLab's
    explorer?.querySelectorAll("[role=slider], input[type=range]").forEach((slider, i) => {
      slider.setAttribute("aria-label", scene.sliders[i]?.label ?? "step k");
      slider.setAttribute("aria-valuetext", scene.sliders[i]?.readouts[notches()[i]] ?? model.get("step"));
    });
  }

  function set(name, value) {
    model.set(name, value);
    model.save_changes();
  }

  function play() {
    clearTimeout(timer);
    if (!model.get("playing")) return;
    const end = () => (frames[notches()] ? Math.max(...frame.rows.map((row) => row.readouts.length - 1)) : scene.steps);
    function tick() {
      const step = model.get("step");
      if (step >= end()) {
        set("step", scene.steps); // so that the next α shows its whole run too
        return set("playing", false);
      }
      set("step", Math.min(step + 1 + Math.floor(step / 100), end()));
      timer = setTimeout(tick, Math.max(30, 600 / (1 + step / 2))); // the first steps are the ones to watch
    }
    if (model.get("step") >= end()) set("step", 0);
    timer = setTimeout(tick, 600);
  }

  const listeners = {
    "change:notch0 change:notch1 change:notch2 change:step": update,
    "change:background": () => (build(), update()),
    "change:first": () => (take(model.get("first")), update()),
    "change:playing": play,
    "msg:custom": hear,
  };
  for (const events in listeners) events.split(" ").forEach((event) => model.on(event, listeners[events]));
  build();
  take(model.get("first"));
  frame = Object.values(frames)[0];
  update();
  // Once on screen, the sliders beside the picture exist. Asking then also tells us if the start has moved.
  const shown = new ResizeObserver(nameSliders);
  shown.observe(root);
  if (!waiting && !scene.offline) {
    waiting++;
    model.send({ from: id, want: [String(notches())] });
  }
  return () => (clearTimeout(timer), shown.disconnect());
}

export default { render };
