// Shows the frames that Python works out. There is no mathematics here: a frame is ready-made SVG path data.
// assets.py joins this file and the ones that it uses into one module.

const STOPPED = "Python has been restarted or stopped. Run this cell again, and the ones above it.";
const KERNEL_GONE = ["restarting", "autorestarting", "dead"];

// All that one picture on the page knows. The functions in these files take it as `view`.
function newView(model, el) {
  const root = add(el, "div", "gdkit-picture");
  add(root, "div", "stopped").textContent = STOPPED;
  const panels = add(root, "div", "panels");
  const rows = add(root, "div", "rows");
  const foot = add(root, "div", "foot");
  return {
    id: Math.random(), // several views of one explorer all hear Python's replies
    model,
    el,
    root,
    panels,
    rows,
    hint: add(foot, "span", "hint"),
    progress: add(foot, "span", "progress"),
    scene: null, // the panels and sliders, as Python describes them
    keys: [], // every position of the sliders
    svgs: [],
    paths: [], // an element for each mark of the frame
    handle: null, // the circle at the start
    frame: null, // the one on show
    frames: {}, // those in hand, by key
    grounds: {}, // the panels' backgrounds for other settings of the cost, by key
    setAside: {}, // the panels built from them, while another ground is on show
    version: -1, // which start they are for
    received: 0, // their size in bytes
    waiting: 0, // requests that Python has yet to answer
    dragging: false,
    dragTo: null, // a new start that Python has yet to be told of
    draggedAt: null, // the key and step of the last drag, whose frame has only that step
    dragFrames: [], // replies to a drag that are waiting their turn
    showingDrag: false, // one of them has yet to reach the screen
    timer: null, // for Play
  };
}

function buildPanels(view) {
  const scene = view.model.get("background");
  view.scene = scene;
  view.keys = everyKey(scene.sliders);
  view.root.classList.toggle("fixed-start", Boolean(scene.fixedStart));
  view.hint.classList.toggle("fault", Boolean(scene.note));
  showPanels(view, scene.panels);
}

// `panels` holds the SVG of each panel's background.
function showPanels(view, panels) {
  view.panels.innerHTML = panels.join(""); // Python has escaped every label
  view.svgs = [...view.panels.children];
  view.paths = [];
  view.panels.dataset.count = view.svgs.length;
  view.handle = add(view.svgs[0], "circle", "start", view.svgs[0].namespaceURI);
  sizeHandle(view);
  if (!view.scene.fixedStart) {
    listenToPointer(view, () => update(view));
    listenToArrowKeys(view);
  }
  setUpSurface(view);
}

// ipywidgets leaves a slider's handle unnamed, and gives it the notch's number as its value.
function nameSliders(view) {
  const explorer = view.el.closest(".gdkit-explorer");
  if (!explorer) return;
  explorer.onkeydown = shareKey;
  const key = currentKey(view);
  explorer.querySelectorAll(SLIDERS).forEach((node, i) => {
    const slider = view.scene.sliders[i]; // the scrubber comes last, and is not one of these
    node.setAttribute("aria-label", slider?.label ?? "step k");
    node.setAttribute("aria-valuetext", slider?.readouts[key[i]] ?? view.model.get("step"));
  });
}

function update(view) {
  askForFrames(view);
  paint(view);
  requestAnimationFrame(() => nameSliders(view));
}

async function hear(view, reply, bytes) {
  let frames = {};
  if (reply.oneStep) queueDragFrame(view, JSON.parse(new TextDecoder().decode(bytes))); // shown once, and not kept
  else frames = await unpack(bytes);
  takeReply(view, reply, frames, bytes.byteLength);
  if (reply.oneStep) askForFrames(view);
  else update(view);
  if (!view.showingDrag) showDragFrame(view);
}

function listenToModel(view) {
  const { model } = view;
  for (const control of ["notch0", "notch1", "notch2", "step"]) {
    model.on(`change:${control}`, () => update(view));
  }
  model.on("change:background", () => {
    buildPanels(view);
    update(view);
  });
  model.on("change:first", () => {
    keepFrames(view, model.get("first"));
    update(view);
  });
  model.on("change:playing", () => playOrPause(view));
  model.on("msg:custom", (reply, [bytes]) => hear(view, reply, bytes));
}

// Returns a function that ends the watch. Only JupyterLab and its kin have a kernel to watch.
function watchKernel(view) {
  const status = view.model.widget_manager?.kernel?.statusChanged;
  const notice = (_, state) => {
    if (KERNEL_GONE.includes(state)) view.root.classList.add("no-kernel");
  };
  status?.connect(notice);
  return () => status?.disconnect(notice);
}

function render({ model, el }) {
  const view = newView(model, el);
  listenToModel(view);
  buildPanels(view);
  keepFrames(view, model.get("first"));
  view.frame = Object.values(view.frames)[0];
  update(view);
  // Only once the picture is on screen do the sliders beside it exist.
  const onScreen = new ResizeObserver(() => {
    nameSliders(view);
    sizeHandle(view);
  });
  onScreen.observe(view.root);
  // Ask at least once: the reply tells us if the start has moved.
  if (view.waiting === 0 && !view.scene.offline) request(view, [currentKey(view)]);
  playOrPause(view); // the page may have been reloaded during Play
  const stopWatching = watchKernel(view);
  return () => {
    stopWatching();
    clearTimeout(view.timer);
    onScreen.disconnect();
  };
}

export default { render };
