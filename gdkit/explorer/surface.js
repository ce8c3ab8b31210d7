// Draws the cost as a surface of tinted glass, over a floor that is the contour map beside it.
// Glass needs no sorting from back to front, and never quite hides the path: what is behind it is fainter.

const SURFACE_TONES = 40; // facets of one tone share a path, which keeps turning quick
const MAP_FADE_TILT = 72; // from here to straight down, the shading gives way to the map's own
const RING_SPACING = 5; // the least distance between the points of a ring, in the map's units
const SIGHT_SPACING = 12; // a long step is tested for being hidden at points this far apart

function addShape(parent, tag, className, attributes = {}) {
  const node = add(parent, tag, className, parent.namespaceURI);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  return node;
}

function addWords(parent, className, words, attributes) {
  const node = addShape(parent, "text", className, attributes);
  node.textContent = words;
  return node;
}

function numbersIn(text) {
  return text.split(",").map(Number);
}

function screenSpot([x, y]) {
  return `${Math.round(x * 10) / 10},${Math.round(y * 10) / 10}`;
}

// The map has one path for each level, so its contours need only lifting.
function liftedRings(map, shape) {
  return [...map.querySelectorAll(".contour")].flatMap((path, level) => {
    const lines = path.getAttribute("d").split("M").slice(1);
    return lines.map((line) => spacedOut(line.split(" ").map((spot) => [...numbersIn(spot), shape.rings[level]])));
  });
}

function spacedOut(points) {
  const kept = [points[0]];
  for (const point of points) {
    if (Math.hypot(point[0] - kept.at(-1)[0], point[1] - kept.at(-1)[1]) >= RING_SPACING) kept.push(point);
  }
  return [...kept, points.at(-1)];
}

function setUpSurface(view) {
  const svg = view.svgs.find((panel) => panel.dataset.surface);
  view.surface = null;
  if (!svg) return;
  view.angles ??= OPENING_ANGLES; // kept on the view, so that they outlast the panels
  view.sideAngles ??= OPENING_ANGLES;
  const map = view.svgs[0];
  const shape = JSON.parse(svg.dataset.surface);
  shape.mesh = shape.mesh.map((row) => row.map((height) => height ?? NaN));
  const { left, top, width, depth } = shape.area;
  const copy = (selector, parent) => parent.append(...[...map.querySelectorAll(selector)].map((node) => node.cloneNode(true)));
  svg.setAttribute("viewBox", map.getAttribute("viewBox"));
  svg.setAttribute("data-prevent-swipe", ""); // reveal.js
  const marks = svg.querySelector(".marks");

  const scenery = addShape(svg, "g", "scenery", { "aria-hidden": true });
  const floor = addShape(scenery, "g", "floor");
  const washes = addShape(floor, "g", "");
  copy(".wash", washes);
  addShape(floor, "rect", "axis", { x: left, y: top, width, height: depth });
  const rings = liftedRings(map, shape);
  addShape(floor, "path", "ring-shadows", { d: rings.map((ring) => `M${ring.map(screenSpot).join(" ")}`).join("") });
  const glass = addShape(scenery, "g", "glass");
  const tones = Array.from({ length: 2 * SURFACE_TONES }, (_, i) =>
    addShape(glass, "path", "", { "fill-opacity": 0.06 + (0.62 * (i % SURFACE_TONES)) / SURFACE_TONES }),
  );
  const ringPaths = [addShape(scenery, "path", "rings"), addShape(scenery, "path", "rings behind")];
  const rim = addShape(scenery, "path", "rim");
  const numbers = addShape(scenery, "g", "floor");
  copy(".level", numbers);
  copy(".minimum", floor);
  const axes = addSurfaceAxes(scenery, map, shape);
  addWords(scenery, "title", shape.title, { x: left, y: 11 });
  svg.append(marks);

  const frame = svg.viewBox.baseVal;
  const grip = addShape(svg, "rect", "grip", { x: 1, y: 1, width: frame.width - 2, height: frame.height - 2 });
  const button = addShape(svg, "g", "glide", { transform: `translate(${left + width - 94} 1)` });
  addShape(button, "rect", "reach", { x: -6, y: -1, width: 106, height: 36 }); // room for a finger
  addShape(button, "rect", "face", { width: 94, height: 20, rx: 10 });
  addWords(button, "", "", { x: 47, y: 10 });

  const points = meshPoints(shape);
  const parts = { svg, marks, floor, washes, glass, tones, ringPaths, rim, numbers, axes, grip, button };
  view.surface = { ...parts, shape, points, rings, facets: meshFacets(shape), camera: null };
  listenToTurning(view);
  drawScenery(view);
}

function addSurfaceAxes(parent, map, shape) {
  const ticksOf = (axis) =>
    [...map.querySelectorAll(`.${axis}-tick`)].map((tick) => ({
      at: Number(tick.getAttribute(axis)),
      label: addWords(parent, "floor-tick", tick.textContent),
    }));
  const upright = addShape(parent, "g", "upright");
  return {
    ticks: [ticksOf("x"), ticksOf("y")],
    names: shape.names.slice(0, 2).map((name) => addWords(parent, "name", name)),
    upright,
    pole: addShape(upright, "path", "axis"),
    costTicks: shape.ticks.map(([at, words]) => ({ at, label: addWords(upright, "cost-tick", words) })),
    costName: addWords(upright, "name", shape.names[2]),
  };
}

function putWords(node, [x, y], degrees = 0) {
  node.setAttribute("transform", `translate(${screenSpot([x, y])}) rotate(${degrees})`);
}

function fade(node, opacity) {
  node.style.opacity = opacity;
  node.style.display = opacity > 0 ? "" : "none";
}

// The parameters' ticks run along the floor's near edges, and the cost's stand at its leftmost corner.
function drawSurfaceAxes({ shape, axes, camera }, angles, mapness) {
  const { left, top, width, depth } = shape.area;
  const onFloor = (x, y) => camera.project([x, y, floorHeight(shape)]);
  const south = Math.abs(angles.turn) <= 90 ? 1 : -1;
  const east = angles.turn > 0 && mapness === 0 ? 1 : -1;
  const edgeY = top + (depth * (1 + south)) / 2;
  const edgeX = left + (width * (1 + east)) / 2;
  const edges = [
    { middle: left + width / 2, length: width, place: (at, out) => onFloor(at, edgeY + south * out) },
    { middle: top + depth / 2, length: depth, place: (at, out) => onFloor(edgeX + east * out, at) },
  ];
  edges.forEach(({ middle, length, place }, i) => {
    const from = place(middle - length / 2, 0);
    const to = place(middle + length / 2, 0);
    const seen = Math.hypot(to[0] - from[0], to[1] - from[1]);
    // Square to the edge on the screen, and away from the floor.
    let away = [(from[1] - to[1]) / seen, (to[0] - from[0]) / seen];
    const outside = place(middle, length);
    if (away[0] * (outside[0] - from[0]) + away[1] * (outside[1] + 1 - from[1]) < 0) away = [-away[0], -away[1]];
    const beside = (at, gap) => place(at, 0).map((value, axis) => value + gap * away[axis]);
    const ticks = axes.ticks[i];
    const letters = Math.max(...ticks.map(({ label }) => label.textContent.length));
    const halfLabel = 3.5 * letters * Math.abs(away[0]) + 6 * Math.abs(away[1]);
    const room = 7 * letters * Math.abs(away[1]) + 14 * Math.abs(away[0]);
    const every = Math.ceil((room * ticks.length) / seen);
    const endOn = !(seen > length / 6);
    ticks.forEach(({ at, label }, n) => {
      fade(label, endOn || n % every ? 0 : 1);
      if (!endOn) putWords(label, beside(at, 7 + halfLabel));
    });
    fade(axes.names[i], endOn ? 0 : 1);
    const slant = (Math.atan((to[1] - from[1]) / (to[0] - from[0])) * 180) / Math.PI;
    if (!endOn) putWords(axes.names[i], beside(middle, 19 + 2 * halfLabel), Math.abs(slant) > 89 ? -90 : slant);
  });

  const corners = [left, left + width].flatMap((x) => [top, top + depth].map((y) => [x, y]));
  const [corner] = corners.sort((a, b) => onFloor(...a)[0] - onFloor(...b)[0]);
  const atHeight = (height, gap = 0) => camera.project([...corner, height]).map((value, axis) => (axis ? value : value - gap));
  const notches = axes.costTicks.map(({ at }) => `M${screenSpot(atHeight(at))}h-4`).join("");
  axes.pole.setAttribute("d", `M${screenSpot(onFloor(...corner))}L${screenSpot(atHeight(shape.tall))}${notches}`);
  axes.costTicks.forEach(({ at, label }) => putWords(label, atHeight(at, 6)));
  const letters = Math.max(0, ...shape.ticks.map(([, words]) => words.length));
  const [x, y] = atHeight(shape.tall / 2, 18 + 7 * letters);
  putWords(axes.costName, [Math.max(x, 9), y], -90);
  fade(axes.upright, Math.min(1, (SQUARING_TILT + 5 - angles.tilt) / 10)); // seen end on, its numbers would pile up
}

// Path data for these lines: the parts in plain sight, and the parts behind the glass.
function splitBySight({ shape, camera }, lines) {
  const data = { seen: "", behind: "" };
  for (const line of lines) {
    const spots = line.map((point) => screenSpot(camera.project(point)));
    let previous = null;
    for (let i = 1; i < line.length; i++) {
      const part = isHidden(shape, camera, line[i]) ? "behind" : "seen";
      data[part] += part === previous ? `L${spots[i]}` : `M${spots[i - 1]}L${spots[i]}`;
      previous = part;
    }
  }
  return [data.seen, data.behind];
}

// The floor is flat, so one matrix puts anything from the map on it.
function floorMatrix({ shape, camera }) {
  const [origin, east, south] = [[0, 0], [1, 0], [0, 1]].map((at) => camera.project([...at, floorHeight(shape)]));
  return `matrix(${[east[0] - origin[0], east[1] - origin[1], south[0] - origin[0], south[1] - origin[1], ...origin]})`;
}

// Neighbours of one tone are drawn as one strip. Undersides have paths of their own: in one path, a fold
// would cancel what it covers.
function drawGlass({ facets, tones, camera }, spots) {
  const data = tones.map(() => "");
  const pathOf = facets.map((facet) => {
    const tone = Math.min(Math.floor(facet.tone * SURFACE_TONES), SURFACE_TONES - 1);
    return showsUnderside(facet, camera) ? SURFACE_TONES + tone : tone;
  });
  let there = "";
  let back = "";
  facets.forEach(({ corners: [a, b, c, d] }, i) => {
    there += ` ${spots[a]}`;
    back = ` ${spots[d]}${back}`;
    if (pathOf[i + 1] === pathOf[i] && facets[i + 1].corners[0] === b) return;
    data[pathOf[i]] += `M${there} ${spots[b]} ${spots[c]}${back}Z`;
    there = "";
    back = "";
  });
  tones.forEach((path, i) => {
    if (path.getAttribute("d") !== data[i]) path.setAttribute("d", data[i]);
  });
}

function drawScenery(view) {
  const { surface, angles } = view;
  const { shape, rings } = surface;
  const camera = surfaceCamera(shape, angles);
  surface.camera = camera;
  const mapness = Math.max(0, (angles.tilt - MAP_FADE_TILT) / (FROM_ABOVE.tilt - MAP_FADE_TILT));
  surface.svg.style.setProperty("--mapness", mapness);
  for (const layer of [surface.floor, surface.numbers]) layer.setAttribute("transform", floorMatrix(surface));
  fade(surface.washes, mapness);
  fade(surface.numbers, mapness ** 4);
  fade(surface.glass, 1 - mapness);

  const spots = surface.points.map((point) => screenSpot(camera.project(point)));
  drawGlass(surface, spots);
  splitBySight(surface, rings).forEach((d, i) => surface.ringPaths[i].setAttribute("d", d));
  const rim = meshEdges(shape).filter((ends) => ends.every((end) => !Number.isNaN(surface.points[end][2])));
  surface.rim.setAttribute("d", rim.map(([a, b]) => `M${spots[a]} ${spots[b]}`).join(""));
  drawSurfaceAxes(surface, angles, mapness);

  const words = isFromAbove(view) ? "Side view" : "From above";
  say(surface.button.querySelector("text"), words);
  surface.button.setAttribute("aria-label", words);
}

// The lines and the steps' ends in the text that surface_panel.py wrote.
function readSolid(text) {
  const lines = [];
  const ends = [];
  for (const [, letter, numbers] of text.matchAll(/([MLE])([^MLE]+)/g)) {
    const point = numbersIn(numbers);
    if (letter === "L" || lines.length === 0) ends.push(point);
    if (letter === "M") lines.push([point]);
    else lines.at(-1).push(...pointsAlong(lines.at(-1).at(-1), point));
  }
  return { lines, ends };
}

function pointsAlong(from, to) {
  const count = Math.ceil(Math.hypot(to[0] - from[0], to[1] - from[1]) / SIGHT_SPACING) || 1;
  return Array.from({ length: count }, (_, n) => from.map((value, axis) => value + ((n + 1) / count) * (to[axis] - value)));
}

// Draws each run as far as the scrubber has got.
function paintSurface(view) {
  const { surface, frame } = view;
  if (!surface || !frame) return;
  const spot = (point) => screenSpot(surface.camera.project(point));
  const dots = (points) => points.map((point) => `M${spot(point)}h0`).join("");
  const drawn = [];
  for (const { panel, run, style, pieces, trail } of frame.marks) {
    const isShadow = panel === 0 && style === "path";
    if (style !== "solid" && !isShadow) continue;
    const step = shownStep(view, frame.rows[run]);
    const text = pieces.slice(trail ? 0 : step, step + 1).join("");
    if (isShadow) {
      drawn.push({ style: `path shadow run${run}`, d: text, transform: floorMatrix(surface) });
      continue;
    }
    const { lines, ends } = readSolid(text);
    if (trail) {
      const [seen, behind] = splitBySight(surface, lines);
      drawn.push({ style: `path run${run}`, d: seen }, { style: `path behind run${run}`, d: behind });
      drawn.push({ style: `dots run${run}`, d: dots(ends) });
    } else {
      const below = ends.map(([x, y]) => [x, y, floorHeight(surface.shape)]);
      drawn.push({ style: `plumb run${run}`, d: ends.map((end, i) => `M${spot(end)}L${spot(below[i])}`).join("") });
      drawn.push({ style: `now shadow run${run}`, d: dots(below) }, { style: `now run${run}`, d: dots(ends) });
    }
  }
  const { marks } = surface;
  while (marks.children.length > drawn.length) marks.lastChild.remove();
  drawn.forEach(({ style, d, transform = "" }, i) => {
    const path = marks.children[i] ?? addShape(marks, "path", style);
    path.setAttribute("class", style);
    path.setAttribute("transform", transform);
    path.setAttribute("d", d);
  });
}

function drawSurface(view) {
  drawScenery(view);
  paintSurface(view);
}
