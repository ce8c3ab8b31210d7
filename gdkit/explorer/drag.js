// Moves the start, by pointer or by the arrow keys.

const KEY_PIXELS = 5;
const ARROW_KEYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

function plottingArea(svg) {
  const { x, y, width, height } = svg.querySelector("rect");
  return { left: x.baseVal.value, top: y.baseVal.value, width: width.baseVal.value, height: height.baseVal.value };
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
    const scrolling = event.pointerType === "touch" && event.target !== view.handle;
    if (!mainButton || scrolling) return;
    view.dragging = true;
    svg.setPointerCapture(event.pointerId);
    followPointer(view, event);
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
  handle.setAttribute("role", "application");
  handle.setAttribute("aria-label", "Start point. The arrow keys move it.");
  handle.onkeydown = (event) => {
    if (!ARROW_KEYS[event.key]) return;
    event.preventDefault();
    const [across, down] = ARROW_KEYS[event.key];
    moveStart(view, handle.cx.baseVal.value + KEY_PIXELS * across, handle.cy.baseVal.value + KEY_PIXELS * down);
  };
}
