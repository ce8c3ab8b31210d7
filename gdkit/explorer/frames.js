// Asks Python for frames, and keeps them. A frame's key is the notch of each slider, such as [12, 3].
// A ground is the panels' backgrounds. It changes only with a setting of the cost, so frames share it.

const AHEAD_BYTES = 600_000; // past this, frames are fetched only when a slider reaches them
const KEYS_PER_REQUEST = 40;
const NUDGE_MS = 1000; // the least time between nudges, however fast a control moves
const OVERDUE_MS = 2000; // for each request that is waiting, so that a long wait brings ever fewer nudges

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
  if (view.waiting.length >= (view.dragTo ? 2 : 1)) return nudge(view);
  keys ??= keysToFetch(view);
  if (keys.length === 0) return;
  send(view, keys.map(String), view.dragTo);
  view.dragTo = null;
}

// A request can be lost, or Python may only be busy. Asking for nothing tells which, and gives it no work.
function nudge(view) {
  if (performance.now() - view.sentAt > NUDGE_MS) send(view, []);
}

function send(view, want, drag) {
  const request = { from: Math.random(), want, drag, step: view.step }; // the reply's `to` repeats `from`
  view.waiting.push(request);
  view.model.send(request);
  view.sentAt = performance.now();
  clearTimeout(view.overdue);
  view.overdue = setTimeout(askForFrames, OVERDUE_MS * view.waiting.length, view);
}

// Python answers in order, so any request before the one that it has answered is lost.
function stopWaiting(view, { to }) {
  const answered = view.waiting.findIndex(({ from }) => from === to); // −1 for a repeat, or another view's reply
  const lastDrag = view.waiting.findLastIndex(({ drag }) => drag);
  if (lastDrag < answered) view.dragTo ??= view.waiting[lastDrag]?.drag;
  view.waiting.splice(0, answered + 1);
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
  stopWaiting(view, reply);
  if (!reply.dragged || reply.version < view.version) return update(view);
  askForFrames(view);
  queueDragged(view, reply.dragged);
}
