// Asks Python for frames, and keeps them. A frame's key is the notch of each slider, such as [12, 3].

const AHEAD_BYTES = 600_000; // past this, frames are fetched only when a slider reaches them
const KEYS_PER_REQUEST = 40;

function currentKey(view) {
  return view.scene.sliders.map((_, i) => view.model.get(`notch${i}`));
}

function keyAndStep(view) {
  return `${currentKey(view)} ${view.model.get("step")}`;
}

function everyKey(sliders) {
  let keys = [[]];
  for (const slider of sliders) {
    keys = keys.flatMap((key) => slider.readouts.map((_, notch) => [...key, notch]));
  }
  return keys;
}

// A ground is the panels' backgrounds. It changes only with a setting of the cost, so frames share it.
function groundOf(view, frame) {
  return frame.ground === view.scene.ground ? view.scene : view.grounds[frame.ground];
}

function missingGrounds(view, frames) {
  return [...new Set(frames.filter((frame) => !groundOf(view, frame)).map((frame) => frame.ground))];
}

function mayFetchAhead(view) {
  return !view.dragging && (view.scene.offline || view.received < AHEAD_BYTES);
}

function keysToFetch(view) {
  const here = currentKey(view);
  if (view.dragTo) return [here];
  if (!view.frames[here] && !view.dragging) return [here];
  if (view.frames[here] && !groundOf(view, view.frames[here])) return [view.frames[here].ground];
  if (!mayFetchAhead(view)) return [];
  const grounds = missingGrounds(view, Object.values(view.frames));
  if (grounds.length) return grounds;
  const distance = (key) => key.reduce((sum, notch, i) => sum + Math.abs(notch - here[i]), 0);
  const missing = view.keys.filter((key) => !view.frames[key]);
  return missing.sort((a, b) => distance(a) - distance(b)).slice(0, KEYS_PER_REQUEST);
}

function request(view, keys, details = {}) {
  view.waiting++;
  view.model.send({ from: view.id, want: keys.map(String), ...details });
}

// A drag keeps two requests under way, so that Python works on one while the other travels.
// Never more: a fast hand skips positions and builds no queue.
function askForFrames(view) {
  const mostUnderWay = view.dragTo ? 2 : 1;
  if (view.waiting >= mostUnderWay) return;
  const keys = keysToFetch(view);
  if (keys.length === 0) return;
  request(view, keys, { drag: view.dragTo, step: view.model.get("step") });
  if (view.dragTo) view.draggedAt = keyAndStep(view);
  view.dragTo = null;
}

// A newer version means that the start has moved, so the frames in hand are out of date.
function keepFrames(view, batch) {
  if (batch.version > view.version) {
    view.version = batch.version;
    view.frames = {};
    view.received = 0;
  }
  for (const [key, item] of Object.entries(batch.frames)) {
    if (item.panels) view.grounds[key] = item; // true for every start
    else if (batch.version === view.version) view.frames[key] = item;
  }
}

function inflated(bytes) {
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")));
}

function unpack(bytes) {
  return inflated(bytes).json();
}

function takeReply(view, reply, frames, byteCount) {
  keepFrames(view, { version: reply.version, frames });
  view.received += byteCount;
  if (reply.to === view.id) view.waiting--;
}
