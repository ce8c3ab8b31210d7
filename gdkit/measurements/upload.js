// The upload button. Jupyter's server drops a message of over 10 MB, so a file goes in pieces.
const PIECE_BYTES = 2_000_000;

let latest = null; // the file chosen last

async function send(model, file) {
  latest = file;
  model.send({ name: file.name, size: file.size });
  if (file.size > model.get("max_bytes")) return;
  const content = await file.arrayBuffer().catch(() => null);
  if (file !== latest) return;
  if (content === null) return model.send({ failed: true });
  for (let start = 0; start < content.byteLength; start += PIECE_BYTES) {
    model.send({}, undefined, [content.slice(start, start + PIECE_BYTES)]);
  }
}

function render({ model, el }) {
  el.innerHTML = `<input type="file" hidden>
    <button class="jupyter-button widget-button gdkit-upload">Upload</button>
    <span role="status" style="margin-left: 0.5em; color: var(--jp-ui-font-color1)"></span>`;
  const [input, button, status] = el.children;
  const showStatus = () => (status.textContent = model.get("status"));

  button.onclick = () => input.click();
  input.onchange = () => {
    const [file] = input.files;
    if (!file) return;
    status.textContent = `Sending ${file.name}… If this stays, run the cell again.`;
    send(model, file);
    input.value = ""; // so that the same file can be chosen again once it is mended
  };
  model.on("change:status", showStatus);
  model.on("msg:custom", showStatus);
  showStatus();
}

export default { render };
