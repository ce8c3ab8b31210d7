// Shows the frames that Python works out. A frame is ready-made SVG path data.
// page.py joins this file and the ones that it uses into one module.

const STOPPED = "Python has been restarted or stopped. Run this cell again, and the ones above it.";
const RADII = { mouse: 8, finger: 13, fixed: 4.5 }; // of the start, in the screen's pixels
const KERNEL_GONE = ["restarting", "autorestarting", "dead"];

// Lettering and the start's circle keep their size on the screen, however small the panels are.
function fitToSize({ svgs, panels, handle, scene }) {
  const { width, height } = svgs[0].viewBox.baseVal;
  const scale = Math.min(svgs[0].clientWidth / width, svgs[0].clientHeight / height) || 1;
  panels.style.setProperty("--pixel", `${1 / scale}px`);
  const radius = scene.movable ? RADII[matchMedia("(any-pointer: coarse)").matches ? "finger" : "mouse"] : RADII.fixed;
  handle?.setAttribute("r", radius / Math.min(scale, 1));
}

// Every notebook program names its dark theme differently, but in all of them the ink is then light.
function followTheme(el) {
  const red = getComputedStyle(el).color.match(/[\d.]+/)?.[0]; // off the page, it has no colour
  el.classList.toggle("dark", red > 127);
}

function render({ model, el }) {
  const scene = model.get("opening");
  const controls = add(el, "div", "gdkit-controls");
  const root = add(el, "div", "gdkit-picture");
  say(add(root, "div", "stopped"), STOPPED);
  const [panels, rows, foot] = ["panels", "rows", "foot"].map((name) => add(root, "div", name));
  // All that one picture on the page knows, by the file that looks after it. Sealed, so that this is the whole list.
  const view = Object.seal({
    // view.js
    model,
    scene, // the sliders, as Python describes them
    keys: scene.keys.map(notchesIn),
    root,
    // controls.js
    controls,
    key: notchesIn(model.get("key")),
    step: scene.steps,
    showControls: null, // a function that moves the sliders to `key` and `step`
    button: null, // Play
    timer: null, // for Play's next step
    telling: null, // a timer, after which Python is told the key
    // frames.js
    frames: {},
    grounds: {},
    version: -1, // which start the frames in hand are for
    received: 0, // bytes, for this version
    waiting: [], // requests that Python has yet to answer
    sentAt: 0,
    overdue: null, // a timer, after which a request may be lost
    // paint.js
    panels,
    rows,
    hint: add(foot, "span", "hint"),
    progress: add(foot, "span", "progress"),
    frame: Object.values(scene.frames).find((item) => item.marks), // the one on show
    ground: null, // and its backgrounds
    svgs: [],
    paths: [], // one for each of the frame's marks
    kinds: null, // what those marks are
    axes: [], // the cost panel's ticks
    // drag.js
    handle: null, // the start's circle
    dragging: false,
    dragTo: null, // a new start that Python has yet to be told of
    queue: [], // replies to a drag that are waiting their turn
    isShowing: false, // whether that queue is being worked through
    // surface.js
    angles: OPENING_ANGLES, // kept here, so that they outlast the panels
    glideButton: null,
    glide: null, // the next frame of that button's animation
  });
  el.classList.add("gdkit-explorer");
  el.onkeydown = shareKey;
  addControls(view);
  keepFrames(view, scene);
  model.on("change:opening", () => hear(view, model.get("opening")));
  model.on("msg:custom", (reply, buffers) => hear(view, reply, buffers?.[0]));
  askForFrames(view, [view.key]); // the reply tells a reloaded page if the start has moved
  update(view);

  const onScreen = new ResizeObserver(() => {
    fitToSize(view);
    followTheme(el);
  });
  onScreen.observe(panels);
  const onTheme = new MutationObserver(() => followTheme(el));
  onTheme.observe(document.body, { attributes: true });
  const systemTheme = matchMedia("(prefers-color-scheme: dark)"); // which a saved page follows
  systemTheme.onchange = () => followTheme(el);
  const status = model.widget_manager?.kernel?.statusChanged; // only JupyterLab and its kin have one
  const notice = (_, state) => KERNEL_GONE.includes(state) && root.classList.add("no-kernel");
  status?.connect(notice);
  return () => {
    status?.disconnect(notice);
    clearTimeout(view.timer);
    clearTimeout(view.overdue);
    systemTheme.onchange = null;
    onScreen.disconnect();
    onTheme.disconnect();
  };
}

export default { render };
