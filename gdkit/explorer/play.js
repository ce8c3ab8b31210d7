// The Play button. It starts slowly and speeds up: the first steps are the ones to watch.

const FIRST_PAUSE_MS = 600;
const SHORTEST_PAUSE_MS = 30;
const STEPS_PER_STRIDE = 100; // after each this many steps, a tick moves one step further

function setControl(view, name, value) {
  view.model.set(name, value);
  view.model.save_changes();
}

function endOfPlay(view) {
  if (!view.frames[currentKey(view)]) return view.scene.steps;
  return Math.max(...view.frame.rows.map(lastStep));
}

function tick(view) {
  const step = view.model.get("step");
  const end = endOfPlay(view);
  if (step >= end) {
    setControl(view, "step", view.scene.steps); // so that the next α shows its whole run too
    setControl(view, "playing", false);
    return;
  }
  const stride = 1 + Math.floor(step / STEPS_PER_STRIDE);
  setControl(view, "step", Math.min(step + stride, end));
  const pause = Math.max(SHORTEST_PAUSE_MS, FIRST_PAUSE_MS / (1 + step / 2));
  view.timer = setTimeout(() => tick(view), pause);
}

function playOrPause(view) {
  clearTimeout(view.timer);
  if (!view.model.get("playing")) return;
  if (view.model.get("step") >= endOfPlay(view)) setControl(view, "step", 0);
  view.timer = setTimeout(() => tick(view), FIRST_PAUSE_MS);
}
