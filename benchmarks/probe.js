// Stopwatches that run inside the page, so that the test driver's own delays aren't counted.
window.probe = {
  // Something that differs whenever the output shows a new picture (or text), and is empty while it is blank.
  look(cell) {
    const marks = cell.querySelector(".gdkit-picture .marks");
    if (marks) return [...cell.querySelectorAll(".marks")].map((each) => each.innerHTML).join("");
    const image = cell.querySelector(".jp-RenderedImage img"); // not the explorer's saved picture
    if (image) return image.complete ? image.src : "";
    return cell.querySelector(".floor")?.textContent ?? "";
  },

  // Milliseconds from `act` until the frame that shows a new picture has been painted.
  async time(cell, act, before = probe.look(cell)) {
    const changed = new Promise((done) => {
      const check = () => {
        const now = probe.look(cell);
        if (!now || now === before) return;
        watcher.disconnect();
        cell.removeEventListener("load", check, true);
        // A message that is sent from an animation frame arrives once that frame has been painted.
        const channel = new MessageChannel();
        channel.port1.onmessage = () => done(performance.now());
        requestAnimationFrame(() => channel.port2.postMessage(0));
      };
      const watcher = new MutationObserver(check);
      watcher.observe(cell, { subtree: true, childList: true, characterData: true, attributeFilter: ["d"] });
      cell.addEventListener("load", check, true);
    });
    const began = performance.now();
    act();
    return (await changed) - began;
  },

  countBytes() {
    probe.bytes = 0;
    probe.count ??= (event) => (probe.bytes += event.data.byteLength ?? event.data.length);
    jupyterapp.shell.currentWidget.sessionContext.session.kernel._ws.addEventListener("message", probe.count);
  },

  rest: (ms) => new Promise((done) => setTimeout(done, ms)),

  async repeat(cell, act, times) {
    const found = [];
    for (let i = 0; i < times; i++) {
      found.push(await probe.time(cell, () => act(i)));
      await probe.rest(60 + Math.random() * 17); // don't fall into step with the display
    }
    return found;
  },

  keys(cell, slider, times) {
    const handle = cell.querySelectorAll("[role=slider], input[type=range]")[slider];
    const press = (i) => {
      if (handle.type === "range") probe.slide(handle, handle.valueAsNumber + (i % 2 ? 1 : -1));
      else handle.dispatchEvent(new KeyboardEvent("keydown", { key: i % 2 ? "ArrowRight" : "ArrowLeft" }));
    };
    return probe.repeat(cell, press, times);
  },

  // A script's key or pointer events don't move a browser's own slider, so do what the browser would.
  slide(input, notch) {
    input.value = notch;
    input.dispatchEvent(new Event("input", { bubbles: true }));
  },

  move(target, x, y) {
    if (target.type === "range") {
      const { left, width } = target.getBoundingClientRect();
      return probe.slide(target, Math.round(((x - left) / width) * target.max));
    }
    const where = { clientX: x, clientY: y, bubbles: true, buttons: 1 };
    target.dispatchEvent(new PointerEvent("pointermove", { ...where, pointerId: 1 })); // the mouse
    target.dispatchEvent(new MouseEvent("mousemove", where));
  },

  // Counts the kernel's messages by kind, and their bytes, while `work` goes on.
  async messages(work) {
    const { kernel } = jupyterapp.shell.currentWidget.sessionContext.session;
    const kinds = {};
    const note = (_, { msg, direction }) => {
      const kind = `${direction} ${msg.content.execution_state ?? msg.content.data?.method ?? msg.header.msg_type}`;
      kinds[kind] = (kinds[kind] ?? 0) + 1;
    };
    kernel.anyMessage.connect(note);
    probe.countBytes();
    const result = await work();
    kernel.anyMessage.disconnect(note);
    return { ...result, kinds, bytes: probe.bytes };
  },

  // With the button held, move once on every display frame. Count the frames that show something new.
  async sweep(cell, target, left, width, y, stops, seconds) {
    let last = probe.look(cell), fresh = 0, blank = 0, i = 0;
    const began = performance.now();
    while (performance.now() - began < 1000 * seconds) {
      probe.move(target, left + (width * Math.abs((i++ % (2 * stops)) - stops)) / stops, y);
      await new Promise(requestAnimationFrame);
      const now = probe.look(cell);
      if (!now) blank++;
      else if (now !== last) [last, fresh] = [now, fresh + 1];
    }
    return { fps: fresh / seconds, blank };
  },
};
