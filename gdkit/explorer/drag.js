// Moves the start, by pointer or by the arrow keys.

const FINGER_REACH = 28; // screen pixels: a touch this near the start takes hold of it
const MOST_QUEUED = 2; // a longer queue of frames would trail behind the hand
const KEY_MOVE = 1 / 60; // of the map

function plottingArea(svg) {
  const { x, y, width, height } = svg.querySelector("rect");
  return [x, y, width, height].map((length) => length.baseVal.value);
}

// Its middle and size, in the pointer's pixels. A browser with no currentCSSZoom forgets that a slide was shrunk.
function placeOnScreen(node) {
  const zoom = node.currentCSSZoom ? 1 : getComputedStyle(node).getPropertyValue("--zoom") || 1;
  const { x, y, width, height } = node.getBoundingClientRect();
  return [x + width / 2, y + height / 2, width, height].map((length) => length * zoom);
}

function moveStart(view, x, y) {
  const [left, top, width, height] = plottingArea(view.svgs[0]);
  const [across, down] = [(x - left) / width, (y - top) / height].map((share) => Math.min(Math.max(share, 0), 1));
  // On a curve the hand chooses only w: the height comes from Python.
  set(view.handle, { cx: left + across * width, cy: view.scene.curve ? view.frame.start[1] : top + down * height });
  view.dragTo = [across, 1 - down];
  view.root.dataset.ready = false;
  askForFrames(view);
}

// Replies often come in pairs. Each gets a refresh of the screen to itself, or the first would never be seen.
function queueDragged(view, frame) {
  function showNext() {
    view.isShowing = view.queue.length > 0;
    if (!view.isShowing) return;
    view.frame = view.queue.shift();
    paint(view);
    requestAnimationFrame(() => setTimeout(showNext));
  }
  view.queue = [...view.queue, frame].slice(-MOST_QUEUED);
  if (!view.isShowing) showNext();
}

function addHandle(view) {
  const svg = view.svgs[0];
  const handle = (view.handle = add(svg, "circle", "start"));
  if (!view.scene.movable) return;
  svg.classList.add("draggable");
  set(handle, { tabindex: 0, role: "application", "aria-label": "Start point. The arrow keys move it." });
  handle.onArrow = (across, down) => {
    const [, , width, height] = plottingArea(svg);
    const [right, lower] = view.scene.gaps ?? [KEY_MOVE, KEY_MOVE];
    moveStart(view, handle.cx.baseVal.value + across * right * width, handle.cy.baseVal.value + down * lower * height);
  };
  // Safari's getScreenCTM leaves out a slide's scale. The drawing is centred in its box, as large as fits.
  function follow({ clientX, clientY }) {
    const [x, y, boxWidth, boxHeight] = placeOnScreen(svg);
    const { width, height } = svg.viewBox.baseVal;
    const scale = Math.min(boxWidth / width, boxHeight / height);
    moveStart(view, width / 2 + (clientX - x) / scale, height / 2 + (clientY - y) / scale);
  }
  svg.onpointerdown = (event) => {
    const [x, y] = placeOnScreen(handle);
    const distance = Math.hypot(event.clientX - x, event.clientY - y);
    if (event.button !== 0 || (event.pointerType === "touch" && distance > FINGER_REACH)) return; // it scrolls
    view.dragging = true;
    svg.setPointerCapture(event.pointerId);
    follow(event);
  };
  // CSS's touch-action has no effect on a part of an SVG, so the scroll is refused here.
  svg.addEventListener("touchstart", (event) => view.dragging && event.preventDefault(), { passive: false });
  // A touch that scrolls is cancelled, so one that ends here is a tap.
  svg.onpointerup = (event) => event.pointerType === "touch" && !view.dragging && follow(event);
  svg.onpointermove = (event) => view.dragging && follow(event);
  svg.onlostpointercapture = () => {
    view.dragging = false;
    update(view);
  };
}
