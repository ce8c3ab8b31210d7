// Type is as large as fits: a sparse slide is scaled up, and a crowded one down, not cut off.
function fit(section) {
  const body = section?.querySelector(".body");
  if (!body) return;
  const overflows = () => body.scrollHeight > body.clientHeight + 1 || body.scrollWidth > body.clientWidth + 1;
  let zoom = body.querySelector("h1, .figure, .gdkit-explorer") ? 1 : 1.2;
  do {
    body.style.setProperty("--zoom", zoom);
    zoom *= 0.97;
  } while (overflows() && zoom > 0.1);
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

// Chromium prints once no timer is left, without waiting for animation frames, in which reveal.js makes its pages.
if (location.search.includes("print-pdf")) window.requestAnimationFrame = (then) => setTimeout(then, 16);

// The explorers are modules, which have all run by the time the page has loaded.
addEventListener("load", () => {
  document.querySelectorAll(".gdkit-explorer").forEach((explorer) => (explorer.dataset.preventSwipe = ""));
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
