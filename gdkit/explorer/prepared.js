// The starts that a saved page holds, and a stand-in for Python that answers from them.

const SQUEEZED_NUMBER = /0{1,7}(?:\.0{1,7})?/g; // as in squeeze.py
const SIDEWAYS_COST = 3; // an arrow key prefers a start straight ahead to a nearer one off to the side

function unsqueezeLines([shapes, changes]) {
  const latest = changes.map(() => 0);
  const used = changes.map(() => 0);
  return shapes.map((shape) => {
    let place = 0;
    return shape.replace(SQUEEZED_NUMBER, (zeros) => {
      latest[place] += changes[place][used[place]++];
      const point = zeros.indexOf(".");
      const digits = String(latest[place++]).padStart(zeros.replace(".", "").length, "0");
      return point < 0 ? digits : `${digits.slice(0, point)}.${digits.slice(point)}`;
    });
  });
}

function unsqueeze(frame) {
  const marks = frame.marks.map((mark) => ({ ...mark, pieces: unsqueezeLines(mark.pieces) }));
  const rows = frame.rows.map((row) => ({ ...row, readouts: unsqueezeLines(row.readouts) }));
  return { ...frame, marks, rows };
}

// The table is lines of JSON: the grounds, and then each start, beginning with the one on show.
async function readTable(table) {
  const bytes = Uint8Array.from(atob(table), (letter) => letter.charCodeAt(0));
  const text = await inflated(bytes).text();
  const [grounds, ...starts] = text.trim().split("\n").map((line) => JSON.parse(line));
  return { grounds, starts };
}

function deflated(text) {
  return new Response(new Blob([text]).stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
}

function leastBy(items, measure) {
  return items.reduce((best, item) => (measure(item) < measure(best) ? item : best));
}

function nearestStart(starts, [across, up], isCurve) {
  return leastBy(starts, ({ place }) => Math.hypot(place[0] - across, isCurve ? 0 : place[1] - up));
}

function nextStart(starts, from, [across, down]) {
  const ahead = ({ place }) => (place[0] - from.place[0]) * across - (place[1] - from.place[1]) * down;
  const aside = ({ place }) => Math.abs((place[0] - from.place[0]) * down + (place[1] - from.place[1]) * across);
  const choices = starts.filter((start) => ahead(start) > 0);
  return choices.length ? leastBy(choices, (start) => ahead(start) + SIDEWAYS_COST * aside(start)) : from;
}

// Returns a function that answers a request as widget.py does. `arrow` is the way of the key behind a drag, if any.
function standIn({ grounds, starts }, isCurve) {
  let start = starts[0];
  let version = 0;
  return async (request, arrow) => {
    const to = request.from;
    if (request.drag) {
      start = arrow ? nextStart(starts, start, arrow) : nearestStart(starts, request.drag, isCurve);
      version++;
      const frame = unsqueeze(start.frames[request.want[0]]);
      return [{ to, version, oneStep: true }, [new TextEncoder().encode(JSON.stringify(frame))]];
    }
    const frames = request.want.map((key) => [key, grounds[key] ?? unsqueeze(start.frames[key])]);
    return [{ to, version }, [await deflated(JSON.stringify(Object.fromEntries(frames)))]];
  };
}
