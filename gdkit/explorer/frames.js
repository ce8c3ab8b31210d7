// Asks Python for frames, and keeps them. A frame's key is the notch of each slider, such as [12, 3].
// A ground is the panels' backgrounds. It changes only with a setting of the cost, so frames share it.

const AHEAD_BYTES = 600_000; // past this, frames are fetched only when a slider reaches them
const KEYS_PER_REQUEST = 40;

function mayFetchAhead(view) {
  return !view.dragging && view.received < AHEAD_BYTES;
}

function keysToFetch(view) {
  const { key: here, frames, grounds } = view;
  if (view.dragTo || (!frames[here] && !view.dragging)) return [here];
  if (frames[here] && !grounds[frames[here].ground]) return [frames[here].ground];
  if (!mayFetchAhead(view)) return [];
  const withNoGround = Object.values(frames).find((frame) => !grounds[frame.ground]);
  if (withNoGround) return [withNoGround.ground];
  const distance = (key) => key.reduce((sum, notch, i) => sum + Math.abs(notch - here[i]), 0);
  const missing = view.keys.filter((key) => !frames[key]);
  return missing.sort((a, b) => distance(a) - distance(b)).slice(0, KEYS_PER_REQUEST);
}

// A drag keeps two requests under way, so that Python works on one while the other travels.
// Never more: a fast hand skips positions and builds no queue.
function askForFrames(view, keys) {
  if (view.waiting >= (view.dragTo ? 2 : 1)) return;
  keys ??= keysToFetch(view);
  if (keys.length === 0) return;
  view.waiting++;
  view.model.send({ from: view.id, want: keys.map(String), drag: view.dragTo, step: view.step });
  view.dragTo = null;
}

// A newer version means that the start has moved, so the frames in hand are out of date.
function keepFrames(view, { version = 0, frames = {} }) {
  if (version > view.version) Object.assign(view, { version, frames: {}, received: 0 });
  for (const [key, item] of Object.entries(frames)) {
    if (item.panels) view.grounds[key] = item; // true for every start
    else if (version === view.version) view.frames[key] = item;
  }
}

function unpack(bytes) {
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

async function hear(view, reply, bytes) {
  keepFrames(view, bytes ? { ...reply, frames: await unpack(bytes) } : reply);
  view.received += bytes?.byteLength ?? 0;
  if (reply.to === view.id) view.waiting--;
  if (!reply.dragged) return update(view);
  askForFrames(view);
  queueDragged(view, reply.dragged);
}
