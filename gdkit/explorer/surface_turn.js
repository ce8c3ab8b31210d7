// Turns the surface: by pointer, by the arrow keys, and by the button that glides to the map and back.

const OPENING_ANGLES = { turn: 25, tilt: 28 }; // in degrees
const FROM_ABOVE = { turn: 0, tilt: 90 };
const SQUARING_TILT = 60; // above this the turn unwinds, so that straight down is always the map's way up
const DEGREES_ACROSS = 220; // for a drag across the whole panel
const GLIDE_MILLISECONDS = 1100;
const TURN_KEYS = { ArrowLeft: [-8, 0], ArrowRight: [8, 0], ArrowUp: [0, -6], ArrowDown: [0, 6] };

function isFromAbove(view) {
  return view.angles.tilt === FROM_ABOVE.tilt;
}

// As if a hand held the near edge, and moved right and down by these many degrees.
function turnSurface(view, right, down) {
  cancelAnimationFrame(view.glide);
  const freedom = (tilt) => Math.min(1, (FROM_ABOVE.tilt - tilt) / (FROM_ABOVE.tilt - SQUARING_TILT));
  const before = view.angles;
  const tilt = Math.min(Math.max(before.tilt + down, 0), FROM_ABOVE.tilt);
  let turn = before.turn - right * freedom(tilt);
  turn -= 360 * Math.round(turn / 360);
  if (tilt > before.tilt) turn *= freedom(tilt) / freedom(before.tilt);
  view.angles = { turn, tilt };
  drawSurface(view);
}

function glideSurface(view) {
  cancelAnimationFrame(view.glide);
  const from = view.angles;
  const to = isFromAbove(view) ? view.sideAngles : FROM_ABOVE;
  if (from.tilt <= SQUARING_TILT) view.sideAngles = from;
  const began = performance.now();
  const atOnce = matchMedia("(prefers-reduced-motion: reduce)").matches;
  function advance() {
    const time = (performance.now() - began) / GLIDE_MILLISECONDS;
    const arrived = atOnce || time >= 1;
    const eased = (1 - Math.cos(Math.PI * time)) / 2;
    const between = (name) => from[name] + eased * (to[name] - from[name]);
    view.angles = arrived ? to : { turn: between("turn"), tilt: between("tilt") };
    drawSurface(view);
    if (!arrived) view.glide = requestAnimationFrame(advance);
  }
  advance();
}

function takeKeys(node, label, keys, act) {
  node.setAttribute("tabindex", 0);
  node.setAttribute("aria-label", label);
  node.setAttribute("data-gdkit-keys", keys.join(" "));
  node.onkeydown = (event) => {
    const key = event.key === " " ? "Space" : event.key;
    if (!keys.includes(key) || event.shiftKey || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    event.stopPropagation();
    act(key);
  };
}

function listenToTurning(view) {
  const { svg, grip, button, shape } = view.surface;
  const [x, y] = shape.names;
  const about = `A surface: the cost over ${x} and ${y}. The arrow keys turn and tilt it.`;
  grip.setAttribute("role", "application");
  takeKeys(grip, about, Object.keys(TURN_KEYS), (key) => turnSurface(view, ...TURN_KEYS[key]));
  button.setAttribute("role", "button");
  takeKeys(button, "", ["Enter", "Space"], () => glideSurface(view));
  button.onclick = () => glideSurface(view);

  let last = null; // the latest event of the pointer that holds the surface
  svg.onpointerdown = (event) => {
    if (event.button !== 0 || !event.isPrimary || button.contains(event.target)) return;
    svg.setPointerCapture(event.pointerId);
    last = event;
  };
  svg.onpointermove = (event) => {
    if (event.pointerId !== last?.pointerId) return;
    const degrees = DEGREES_ACROSS / svg.getBoundingClientRect().width;
    turnSurface(view, degrees * (event.clientX - last.clientX), degrees * (event.clientY - last.clientY));
    last = event;
  };
  svg.onpointerup = svg.onpointercancel = () => (last = null);
  svg.addEventListener("touchmove", (event) => event.stopPropagation(), { passive: true }); // a deck would change slide
}
