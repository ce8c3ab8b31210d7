// The sliders and the Play button, and which keys they keep from JupyterLab or the slides.

const TELL_PYTHON_MS = 150; // after the last move. Every message makes JupyterLab redraw its toolbar.
const FIRST_PAUSE_MS = 600; // Play starts slowly and speeds up: the first steps are the ones to watch
const SHORTEST_PAUSE_MS = 30;
const STEPS_PER_STRIDE = 100; // after each this many steps, a tick moves one step further
const ARROW_KEYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const OTHER_KEYS = { INPUT: ["Home", "End", "PageUp", "PageDown"], BUTTON: ["Enter", " "] };

// A child of an SVG element is one too.
function add(parent, tag, className = "", attributes = {}) {
  const node = document.createElementNS(parent.namespaceURI, tag);
  set(node, { class: className, ...attributes });
  return parent.appendChild(node);
}

function set(node, attributes) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
}

function say(node, words) {
  if (node.textContent !== words) node.textContent = words; // or a screen reader would repeat it
}

// Returns a function that moves it. With only one notch there is nothing to move, so it is just words.
function addSlider(parent, { label, readouts }, onMove) {
  const holder = add(parent, "label");
  say(add(holder, "span"), label);
  const input = add(holder, "input", "", { type: "range", max: readouts.length - 1, "aria-label": label });
  const readout = add(holder, "span", "value", { "aria-hidden": true });
  input.oninput = () => onMove(input.valueAsNumber);
  if (readouts.length === 1) (label ? input : holder).remove();
  return (notch) => {
    input.value = notch;
    set(input, { "aria-valuetext": readouts[notch] });
    say(readout, String(readouts[notch]));
  };
}

function addControls(view) {
  const { model, scene, controls: parent } = view;
  const movers = scene.sliders.map((slider, i) =>
    addSlider(parent, slider, (notch) => {
      view.key[i] = notch;
      update(view);
      clearTimeout(view.telling);
      view.telling = setTimeout(() => tellPython(view), TELL_PYTHON_MS);
    }),
  );
  parent.addEventListener("focusout", () => tellPython(view)); // the next cell may read ui.alpha
  view.showControls = () => movers.forEach((move, i) => move([...view.key, view.step][i]));
  model.on("change:key", () => {
    view.key = notchesIn(model.get("key"));
    update(view);
  });
  if (!scene.steps) return;
  const readouts = [...Array(scene.steps + 1).keys()];
  movers.push(addSlider(parent, { label: "step k", readouts }, (step) => showStep(view, step)));
  view.button = add(parent, "button");
  view.button.onclick = () => play(view, !view.timer);
  play(view, false);
}

function notchesIn(key) {
  return key.split(",").map(Number);
}

function tellPython({ model, key }) {
  if (model.get("key") === String(key)) return;
  model.set("key", String(key));
  model.save_changes();
}

function showStep(view, step) {
  view.step = step;
  update(view);
}

function play(view, isOn) {
  const end = () => (view.frames[view.key] ? Math.max(...view.frame.rows.map(lastStep)) : view.scene.steps);
  function tick() {
    if (view.step >= end()) {
      showStep(view, view.scene.steps); // so that the next α shows its whole run too
      return play(view, false);
    }
    showStep(view, Math.min(view.step + 1 + Math.floor(view.step / STEPS_PER_STRIDE), end()));
    view.timer = setTimeout(tick, Math.max(SHORTEST_PAUSE_MS, FIRST_PAUSE_MS / (1 + view.step / 2)));
  }
  clearTimeout(view.timer);
  view.timer = isOn && setTimeout(tick, FIRST_PAUSE_MS);
  say(view.button, isOn ? "Pause" : "Play");
  if (isOn && view.step >= end()) showStep(view, 0);
}

// A control keeps the keys that it uses. One in a picture is moved by its onArrow.
function shareKey(event) {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || (event.shiftKey && key === "Enter")) return;
  if (ARROW_KEYS[key] && target.onArrow) {
    event.preventDefault();
    target.onArrow(...ARROW_KEYS[key]);
  }
  if ((ARROW_KEYS[key] && target.tagName !== "BUTTON") || OTHER_KEYS[target.tagName]?.includes(key)) {
    event.stopPropagation();
  } else if (key === "Escape") {
    target.blur();
    target.closest(".jp-Cell")?.focus({ preventScroll: true });
  }
}
