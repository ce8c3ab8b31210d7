// Runs view.js with no kernel: native controls, and a stand-in for the widget's model.

for (const el of document.querySelectorAll(".gdkit-explorer[data-saved]")) {
  const { table, ...state } = JSON.parse(el.dataset.saved);
  delete el.dataset.saved;
  const listeners = {};
  const emit = (event, ...details) => listeners[event]?.forEach((listener) => listener(...details));
  const answerer = readTable(table).then((prepared) => {
    state.background.starts = prepared.starts.map((start) => start.place);
    emit("change:first"); // to draw them
    return standIn(prepared, state.background.curve);
  });
  // A key moves the start less far than to the next prepared one, so note which way it pointed.
  let arrow = null;
  el.addEventListener("keydown", (event) => (arrow = ARROW_KEYS[event.key] ?? arrow), true);
  el.addEventListener("pointerdown", () => (arrow = null), true);
  const model = {
    get: (name) => state[name],
    set(name, value) {
      state[name] = value;
      emit(`change:${name}`);
    },
    save_changes() {},
    on: (event, listener) => (listeners[event] ??= []).push(listener),
    async send(request) {
      const answer = await answerer;
      emit("msg:custom", ...(await answer(request, arrow)));
    },
  };

  const controls = add(el, "div", "gdkit-controls");
  function slider(name, label, readouts, value) {
    const holder = add(controls, "label", "");
    add(holder, "span", "").textContent = label;
    const input = Object.assign(add(holder, "input", ""), { type: "range", max: readouts.length - 1 });
    const readout = add(holder, "span", "value");
    model.on(`change:${name}`, () => {
      input.value = state[name];
      readout.textContent = readouts[state[name]];
    });
    input.oninput = () => model.set(name, input.valueAsNumber);
    model.set(name, value);
  }

  const { sliders, steps } = state.background;
  const first = Object.keys(state.first.frames)[0].split(",");
  sliders.forEach(({ label, readouts }, i) => slider(`notch${i}`, label, readouts, Number(first[i])));
  state.step = steps;
  if (steps) {
    slider("step", "step k", [...Array(steps + 1).keys()], steps);
    const button = Object.assign(add(controls, "button", ""), { textContent: "Play" });
    button.onclick = () => model.set("playing", !state.playing);
    model.on("change:playing", () => (button.textContent = state.playing ? "Pause" : "Play"));
  }
  render({ model, el });
}
