// The geometry of the surface: where a point lands on the screen, what hides it, and how it is lit.
// A point is [x, y, height]: its place on the contour map, and its height as surface_panel.py gives it.

const SURFACE_RISE = 0.62; // from the lowest ground to the highest, as a share of the map's depth
const FLOOR_DROP = 0.45; // from the lowest ground down to the floor, as a share of that rise
const SURFACE_LIGHT = [-0.55, 0.25, 0.8]; // the way to the lamp: east, south and up
const SIGHT_CLEARANCE = 0.012; // ground hides a point only if it is this share of the rise above the line of sight

function floorHeight(shape) {
  return -FLOOR_DROP * shape.tall;
}

// The length of one unit of height, in the map's units.
function heightUnit(shape) {
  return (SURFACE_RISE * shape.area.depth) / shape.tall;
}

// A view with no perspective, from angles in degrees. At tilt 90 and turn 0, each point is where the map has it.
function surfaceCamera(shape, { turn, tilt }) {
  const { left, top, width, depth } = shape.area;
  const cosTurn = Math.cos((turn * Math.PI) / 180);
  const sinTurn = Math.sin((turn * Math.PI) / 180);
  const cosTilt = Math.cos((tilt * Math.PI) / 180);
  const sinTilt = Math.sin((tilt * Math.PI) / 180);
  const unit = heightUnit(shape);
  const upright = (shape.tall - floorHeight(shape)) * unit * cosTilt;

  // From the side, leave room for any turn, so that the size holds still. From above, fill the map's frame.
  const diagonal = Math.hypot(width, depth);
  const roomy = Math.min(width / diagonal, (1.04 * depth) / (diagonal * sinTilt + upright));
  const across = width * Math.abs(cosTurn) + depth * Math.abs(sinTurn);
  const along = width * Math.abs(sinTurn) + depth * Math.abs(cosTurn);
  const snug = Math.min(width / across, depth / (along * sinTilt + upright));
  const zoom = roomy + (snug - roomy) * sinTilt ** 8;

  const middle = [left + width / 2, top + depth / 2, (shape.tall + floorHeight(shape)) / 2];
  function project([x, y, height]) {
    const right = (x - middle[0]) * cosTurn - (y - middle[1]) * sinTurn;
    const near = (x - middle[0]) * sinTurn + (y - middle[1]) * cosTurn;
    const up = (height - middle[2]) * unit;
    return [middle[0] + zoom * right, middle[1] + zoom * (near * sinTilt - up * cosTilt)];
  }
  const toEye = [sinTurn * cosTilt, cosTurn * cosTilt, sinTilt / unit];
  return { project, toEye };
}

// The ground's height between the points of the mesh. NaN in a hole, or off the map.
function groundHeight({ area, mesh }, x, y) {
  const cells = mesh.length - 1;
  const u = ((x - area.left) / area.width) * cells;
  const v = ((y - area.top) / area.depth) * cells;
  if (!(u >= 0 && v >= 0 && u < cells && v < cells)) return NaN;
  const column = Math.floor(u);
  const row = Math.floor(v);
  const upper = mesh[row][column] + (u - column) * (mesh[row][column + 1] - mesh[row][column]);
  const lower = mesh[row + 1][column] + (u - column) * (mesh[row + 1][column + 1] - mesh[row + 1][column]);
  return upper + (v - row) * (lower - upper);
}

// Walk from the point toward the eye. It is hidden if the walk passes through the ground.
function isHidden(shape, { toEye }, [x, y, height]) {
  const stride = shape.area.depth / shape.mesh.length;
  const clearance = SIGHT_CLEARANCE * shape.tall;
  const base = Math.max(height, groundHeight(shape, x, y) || 0); // the mesh is only roughly the ground
  let side = 0;
  for (let far = stride; base + far * toEye[2] < shape.tall; far += stride) {
    const gap = base + far * toEye[2] - groundHeight(shape, x + far * toEye[0], y + far * toEye[1]);
    if (Number.isNaN(gap)) return false;
    if (Math.abs(gap) < clearance) continue;
    if (gap * side < 0) return true;
    side = gap;
  }
  return false;
}

function meshPoints({ area, mesh }) {
  const cells = mesh.length - 1;
  return mesh.flatMap((heights, row) =>
    heights.map((height, column) => [area.left + (column / cells) * area.width, area.top + (row / cells) * area.depth, height]),
  );
}

// The short lines round the mesh's four sides, each as its ends' places in meshPoints.
function meshEdges({ mesh }) {
  const side = mesh.length;
  const along = (first, stride) => mesh.slice(1).map((_, i) => [first + i * stride, first + (i + 1) * stride]);
  return [...along(0, 1), ...along(side * (side - 1), 1), ...along(0, side), ...along(side - 1, side)];
}

// Each whole cell of the mesh: its corners' places in meshPoints, its slopes, and a tone from 0 to 1.
function meshFacets(shape) {
  const { area, mesh, tall } = shape;
  const side = mesh.length;
  const heights = mesh.flat();
  const unit = heightUnit(shape);
  const facets = [];
  for (let row = 0; row < side - 1; row++) {
    for (let column = 0; column < side - 1; column++) {
      const first = row * side + column;
      const corners = [first, first + 1, first + side + 1, first + side];
      const [a, b, c, d] = corners.map((corner) => heights[corner]);
      if (Number.isNaN(a + b + c + d)) continue;
      const east = ((b + c - a - d) / 2) * ((side - 1) / area.width);
      const south = ((c + d - a - b) / 2) * ((side - 1) / area.depth);
      const normal = [-east * unit, -south * unit, 1];
      const lit = normal.reduce((sum, part, i) => sum + part * SURFACE_LIGHT[i], 0) / Math.hypot(...normal);
      const lowness = 1 - (a + b + c + d) / 4 / tall; // as on the map, stronger blue is lower
      facets.push({ corners, east, south, tone: 0.6 * lowness + 0.4 * Math.min(1, Math.max(0, 1 - lit)) });
    }
  }
  return facets;
}

function showsUnderside({ east, south }, { toEye }) {
  return toEye[2] < east * toEye[0] + south * toEye[1];
}
