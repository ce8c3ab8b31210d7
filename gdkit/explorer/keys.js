// Shares out the keyboard. A control keeps the keys that it uses, and the rest go to JupyterLab or the slides.

const SLIDERS = "[role=slider], input[type=range]";
const SLIDER_KEYS = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Home", "End", "PageUp", "PageDown"];
const BUTTON_KEYS = ["Enter", "Space"];

function keysUsedBy(control) {
  if (control.matches(SLIDERS)) return SLIDER_KEYS;
  if (control.matches("button")) return BUTTON_KEYS;
  return control.getAttribute("data-gdkit-keys")?.split(" ") ?? [];
}

function isShortcut(event) {
  return event.ctrlKey || event.metaKey || event.altKey || (event.shiftKey && event.key === "Enter");
}

function shareKey(event) {
  const key = event.key === " " ? "Space" : event.key;
  if (keysUsedBy(event.target).includes(key) && !isShortcut(event)) {
    event.stopPropagation();
  } else if (key === "Escape") {
    event.target.blur();
    event.target.closest(".jp-Cell")?.focus({ preventScroll: true });
  }
}
