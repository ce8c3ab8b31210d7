// Runs view.js with no kernel: a stand-in for Python answers from the frames that the page holds.

for (const el of document.querySelectorAll(".gdkit-explorer[data-saved]")) {
  const { table, ...state } = JSON.parse(el.dataset.saved);
  delete el.dataset.saved;
  const prepared = unpack(Uint8Array.from(atob(table), (letter) => letter.charCodeAt(0)));
  const listeners = {};
  let start = null;
  let version = 0;
  const model = {
    get: (name) => state[name],
    set: (name, value) => (state[name] = value),
    save_changes() {},
    on: (event, listener) => (listeners[event] = listener),
    async send({ from: to, want, drag }) {
      const [grounds, starts] = await prepared;
      start ??= starts[0];
      if (!drag) return listeners["msg:custom"]({ to, version, frames: { ...grounds, ...start.frames } });
      const distance = ({ place }) => Math.hypot(place[0] - drag[0], state.opening.curve ? 0 : place[1] - drag[1]);
      start = starts.reduce((best, other) => (distance(other) < distance(best) ? other : best));
      listeners["msg:custom"]({ to, version: ++version, dragged: start.frames[want[0]] });
    },
  };
  render({ model, el });
}
