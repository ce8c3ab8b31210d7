// Moves the start, by pointer or by the arrow keys.

// These radii are in the screen's pixels, however small the panel is.
const HANDLE_RADIUS = 8;
const FINGER_HANDLE_RADIUS = 13;
const FINGER_REACH = 28; // a touch this near the start takes hold of it
const FIXED_HANDLE_RADIUS = 4.5;
const MOST_DRAG_FRAMES = 2; // a longer queue would trail behind the hand
const KEY_PIXELS = 5;
const ARROW_KEYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

function plottingArea(svg) {
  const { x, y, width, height } = svg.querySelector("rect");
  return { left: x.baseVal.value, top: y.baseVal.value, width: width.baseVal.value, height: height.baseVal.value };
}

function sizeHandle(view) {
  let radius = matchMedia("(any-pointer: coarse)").matches ? FINGER_HANDLE_RADIUS : HANDLE_RADIUS;
  if (view.scene.fixedStart) radius = FIXED_HANDLE_RADIUS;
  const scale = view.svgs[0].getScreenCTM()?.a || 1; // there is none until the panel is on the page
  view.handle.setAttribute("r", radius / Math.min(scale, 1));
}

function isNearHandle(view, event) {
  const { x, y, width, height } = view.handle.getBoundingClientRect();
  return Math.hypot(event.clientX - x - width / 2, event.clientY - y - height / 2) <= FINGER_REACH;
}

function within(value, low, span) {
  return Math.min(Math.max(value, low), low + span);
}

function moveStart(view, x, y) {
  const { left, top, width, height } = plottingArea(view.svgs[0]);
  // On a curve the hand chooses only w: the height comes from Python.
  const handleY = view.scene.curve ? (view.frame?.start[1] ?? y) : within(y, top, height);
  placeHandle(view, within(x, left, width), handleY);
  view.dragTo = [(x - left) / width, 1 - (y - top) / height];
  view.root.dataset.ready = false;
  askForFrames(view);
}

function queueDragFrame(view, frame) {
  view.dragFrames = [...view.dragFrames, frame].slice(-MOST_DRAG_FRAMES);
}

// Replies often come in pairs. Each gets a refresh of the screen to itself, or the first would never be seen.
function showDragFrame(view) {
  view.showingDrag = view.dragFrames.length > 0;
  if (!view.showingDrag) return;
  view.frame = view.dragFrames.shift();
  paint(view);
  requestAnimationFrame(() => setTimeout(() => showDragFrame(view)));
}

function followPointer(view, event) {
  const toSvg = view.svgs[0].getScreenCTM().inverse();
  const at = new DOMPoint(event.clientX, event.clientY).matrixTransform(toSvg);
  moveStart(view, at.x, at.y);
}

function listenToPointer(view, onRelease) {
  const svg = view.svgs[0];
  svg.classList.add("draggable");
  svg.onpointerdown = (event) => {
    const mainButton = event.button === 0;
    const scrolling = event.pointerType === "touch" && !isNearHandle(view, event);
    if (!mainButton || scrolling) return;
    view.dragging = true;
    svg.setPointerCapture(event.pointerId);
    followPointer(view, event);
  };
  // CSS's touch-action has no effect on a part of an SVG, so the scroll is refused here.
  const holdPageStill = (event) => {
    if (view.dragging) event.preventDefault();
  };
  svg.addEventListener("touchstart", holdPageStill, { passive: false });
  // A touch that scrolls is cancelled, so one that ends here is a tap.
  svg.onpointerup = (event) => {
    if (event.pointerType === "touch" && !view.dragging) followPointer(view, event);
  };
  svg.onpointermove = (event) => {
    if (view.dragging) followPointer(view, event);
  };
  svg.onlostpointercapture = () => {
    view.dragging = false;
    onRelease();
  };
}

function listenToArrowKeys(view) {
  const { handle } = view;
  handle.setAttribute("tabindex", 0);
  handle.setAttribute("data-gdkit-keys", Object.keys(ARROW_KEYS).join(" "));
  handle.setAttribute("role", "application");
  handle.setAttribute("aria-label", "Start point. The arrow keys move it.");
  handle.onkeydown = (event) => {
    if (!ARROW_KEYS[event.key] || isShortcut(event)) return;
    event.preventDefault();
    const [across, down] = ARROW_KEYS[event.key];
    moveStart(view, handle.cx.baseVal.value + KEY_PIXELS * across, handle.cy.baseVal.value + KEY_PIXELS * down);
  };
}
