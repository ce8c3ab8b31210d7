const FRAME_MS = 16;

// Clicks go down the slide, one question at a time, and a question's right answer comes last.
function orderFragments() {
  const order = new Set();
  for (const fragment of document.querySelectorAll(".fragment")) {
    order.add(fragment);
    for (const right of fragment.closest(".question")?.querySelectorAll(".right") ?? []) {
      order.delete(right);
      order.add(right);
    }
  }
  [...order].forEach((fragment, i) => (fragment.dataset.fragmentIndex = i));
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
  fitSlides();
  orderFragments();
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
