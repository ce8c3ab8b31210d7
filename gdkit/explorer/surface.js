// Projects the points that surface.py gives as "x,y,height", and turns them by pointer, key or button.

const [TALL, FLOOR] = [170, -76]; // as in surface.py
const SOLID_POINT = /(-?[\d.]+),(-?[\d.]+),(-?[\d.]+)/g;
const OPENING_ANGLES = { turn: -25, tilt: 28 }; // in degrees
const FROM_ABOVE = { turn: 0, tilt: 90 };
const SQUARING_TILT = 60; // above this the turn unwinds, so that straight down is always the map's way up
const DEGREES_ACROSS = 220; // for a drag across the whole panel
const KEY_DEGREES = 6;
const GLIDE_MS = 1100;

// A view with no perspective. At tilt 90 and turn 0, each point is where the map has it.
function camera([left, top, width, depth], angles) {
  const [turn, tilt] = [angles.turn, angles.tilt].map((degrees) => (degrees * Math.PI) / 180);
  const [cosTurn, sinTurn, cosTilt, sinTilt] = [Math.cos(turn), Math.sin(turn), Math.cos(tilt), Math.sin(tilt)];
  // From the side, leave room for any turn, so that the size holds still. From above, fill the map's frame.
  const diagonal = Math.hypot(width, depth);
  const roomy = Math.min(width / diagonal, depth / (diagonal * sinTilt + (TALL - FLOOR) * cosTilt));
  const zoom = roomy + (1 - roomy) * sinTilt ** 24;
  const [middleX, middleY] = [left + width / 2, top + depth / 2];
  return (x, y, height) => {
    const right = (x - middleX) * cosTurn - (y - middleY) * sinTurn;
    const near = (x - middleX) * sinTurn + (y - middleY) * cosTurn;
    return [middleX + zoom * right, middleY + zoom * (near * sinTilt - (height - (TALL + FLOOR) / 2) * cosTilt)];
  };
}

function setUpSurface(view) {
  const svg = view.panels.querySelector(".surface");
  if (!svg) return;
  const button = (view.glideButton ??= add(view.controls, "button", "glide"));
  const isFromAbove = () => view.angles.tilt === FROM_ABOVE.tilt;

  function show(angles) {
    view.angles = angles;
    const place = camera(plottingArea(svg), angles);
    const spot = (_, x, y, height) => place(x, y, height).map((value) => Math.round(10 * value) / 10);
    svg.project = (data) => data.replace(SOLID_POINT, spot);
    for (const node of svg.querySelectorAll("[data-solid]")) {
      node.setAttribute(node.tagName === "path" ? "d" : "transform", svg.project(node.dataset.solid));
    }
    // The floor is flat, so one matrix puts the whole map on it.
    const [origin, ...axes] = [place(0, 0, FLOOR), place(1, 0, FLOOR), place(0, 1, FLOOR)];
    const matrix = [...axes.flatMap(([x, y]) => [x - origin[0], y - origin[1]]), ...origin];
    set(svg.querySelector(".floor"), { transform: `matrix(${matrix})` });
    svg.style.setProperty("--mapness", Math.max(0, (angles.tilt - SQUARING_TILT) / (FROM_ABOVE.tilt - SQUARING_TILT)));
    say(button, isFromAbove() ? "Side view" : "From above");
    paintMarks(view);
  }

  // As if a hand held the near edge, and moved right and down by these many degrees.
  function turnBy(right, down) {
    cancelAnimationFrame(view.glide);
    const freedom = (tilt) => Math.min(1, (FROM_ABOVE.tilt - tilt) / (FROM_ABOVE.tilt - SQUARING_TILT));
    const tilt = Math.min(Math.max(view.angles.tilt + down, 0), FROM_ABOVE.tilt);
    let turn = view.angles.turn - right * freedom(tilt);
    turn -= 360 * Math.round(turn / 360);
    if (tilt > view.angles.tilt) turn *= freedom(tilt) / freedom(view.angles.tilt);
    show({ turn, tilt });
  }

  button.onclick = () => {
    cancelAnimationFrame(view.glide);
    const [from, to] = [view.angles, isFromAbove() ? OPENING_ANGLES : FROM_ABOVE];
    const end = performance.now() + (matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : GLIDE_MS);
    (function advance() {
      const left = Math.max(0, end - performance.now()) / GLIDE_MS;
      const between = (name) => to[name] + (from[name] - to[name]) * left * left; // it slows as it arrives
      show({ turn: between("turn"), tilt: between("tilt") });
      if (left > 0) view.glide = requestAnimationFrame(advance);
    })();
  };
  set(svg, { tabindex: 0, role: "application", "aria-label": "The cost as a surface. The arrow keys turn it." });
  svg.onArrow = (across, down) => turnBy(KEY_DEGREES * across, KEY_DEGREES * down);
  let last = null; // the latest event of the pointer that holds the surface
  svg.onpointerdown = (event) => {
    if (event.button !== 0 || !event.isPrimary) return;
    svg.setPointerCapture(event.pointerId);
    last = event;
  };
  svg.onpointermove = (event) => {
    if (event.pointerId !== last?.pointerId) return;
    const [, , width] = placeOnScreen(svg);
    const degrees = DEGREES_ACROSS / width;
    turnBy(degrees * (event.clientX - last.clientX), degrees * (event.clientY - last.clientY));
    last = event;
  };
  svg.onlostpointercapture = () => (last = null);
  show(view.angles);
}
