const SPARSE_ZOOM = 1.2; // for a slide with no title or picture
const MIN_ZOOM = 0.1;
const SHRINK = 0.97; // each try at fitting is this much smaller
const ROUNDING_PX = 1;
const FRAME_MS = 16;

// Type is as large as fits: a sparse slide is scaled up, and a crowded one down, not cut off.
function fit(section) {
  const body = section?.querySelector(".body");
  if (!body) return;
  let zoom = body.querySelector("h1, .figure, .gdkit-explorer") ? 1 : SPARSE_ZOOM;
  do {
    body.style.setProperty("--zoom", zoom);
    zoom *= SHRINK;
  } while (overflows(body) && zoom > MIN_ZOOM);
}

function overflows(body) {
  const tooTall = body.scrollHeight > body.clientHeight + ROUNDING_PX;
  const tooWide = body.scrollWidth > body.clientWidth + ROUNDING_PX;
  return tooTall || tooWide;
}

// A clicker sends PageDown and PageUp. They must turn the page even while a slider has the focus,
// which then keeps only the arrow keys.
addEventListener(
  "keydown",
  (event) => {
    const turn = { PageDown: Reveal.next, PageUp: Reveal.prev }[event.key];
    if (!turn) return;
    event.preventDefault();
    event.stopPropagation();
    document.activeElement.blur();
    turn();
  },
  true,
);

// An explorer stops the keys that it uses. reveal.js would ignore the rest while a slider has the focus.
document.body.addEventListener("keydown", (event) => {
  const movesFocus = ["Tab", "Shift"].includes(event.key);
  if (!movesFocus && event.target.matches(".gdkit-explorer input")) event.target.blur();
});

// Chromium prints once no timer is left, without waiting for animation frames, in which reveal.js makes its pages.
if (location.search.includes("print-pdf")) {
  window.requestAnimationFrame = (then) => setTimeout(then, FRAME_MS);
}

// The explorers are modules, which have all run by the time the page has loaded.
addEventListener("load", () => {
  for (const explorer of document.querySelectorAll(".gdkit-explorer")) {
    explorer.dataset.preventSwipe = "";
  }
  Reveal.on("ready", () => fit(Reveal.getCurrentSlide()));
  Reveal.on("slidechanged", () => fit(Reveal.getCurrentSlide()));
  Reveal.on("pdf-ready", () => document.querySelectorAll("section").forEach(fit));
  Reveal.initialize({
    width: 1280,
    height: 720,
    margin: 0,
    center: false,
    controls: false,
    hash: true,
    slideNumber: "c/t",
    transition: "none",
    pdfSeparateFragments: false,
    pdfMaxPagesPerSlide: 1,
    plugins: [RevealNotes],
  });
});
