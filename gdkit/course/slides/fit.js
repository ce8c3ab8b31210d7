// Every slide has the same size of type. On a crowded one the pictures give way first, then what is left over
// moves to a slide of its own. Only a single block that is too big for any slide is shrunk.

const TALLEST_PICTURE_PX = 600;
const SHORTEST_PICTURE_PX = 280;
const MIN_ZOOM = 0.1;
const SHRINK = 0.97; // each try at fitting is this much smaller
const ROUNDING_PX = 1;
const HEADINGS = "h1, h2, h3";

function fitSlides() {
  // `children` is live, so the loop also reaches the slides that a split adds.
  for (const section of document.querySelector(".slides").children) {
    section.classList.add("measuring");
    const body = section.querySelector(".body");
    if (!fitPictures(body)) split(section, body);
    if (!fitPictures(body)) squeeze(body, "--zoom", SHRINK, MIN_ZOOM);
    section.classList.remove("measuring");
  }
}

function isTooTall(body) {
  return body.scrollHeight > body.clientHeight + ROUNDING_PX;
}

function fitPictures(body) {
  return squeeze(body, "--picture", TALLEST_PICTURE_PX, SHORTEST_PICTURE_PX);
}

// Lower a variable of deck.css until the slide fits. Returns whether it does.
function squeeze(body, variable, largest, smallest) {
  for (let size = largest; size > smallest; size *= SHRINK) {
    body.style.setProperty(variable, size);
    const isTooWide = body.scrollWidth > body.clientWidth + ROUNDING_PX;
    if (!isTooWide && !isTooTall(body)) return true;
  }
  return false;
}

// What a slide shows under its heading. A caption counts as part of its figure.
function blocks(body) {
  return [...body.querySelectorAll(`:scope > .cell > :not(${HEADINGS}, style, script, .figure + .gdkit-caption)`)];
}

// Whole cells move first, so that code stays with its output if it can.
function split(section, body) {
  const rest = body.cloneNode(false);
  while (isTooTall(body) && blocks(body).some((block) => block.parentNode !== body.lastElementChild)) {
    rest.prepend(body.lastElementChild);
  }
  const cell = body.lastElementChild;
  const remainder = cell.cloneNode(false);
  while (isTooTall(body) && blocks(body).length > 1) {
    const last = blocks(body).at(-1);
    while (last.parentNode === cell) remainder.prepend(cell.lastChild);
  }
  if (remainder.hasChildNodes()) rest.prepend(remainder);
  if (!rest.hasChildNodes()) return;
  rest.firstElementChild.classList.remove("fragment"); // turning the page reveals it
  const heading = body.querySelector(HEADINGS);
  if (heading && !rest.firstElementChild.firstElementChild?.matches(HEADINGS)) {
    rest.prepend(Object.assign(document.createElement("h2"), { innerHTML: heading.innerHTML }));
  }
  const next = document.createElement("section");
  next.append(rest, section.querySelector(".notes").cloneNode(true));
  section.after(next);
}
