// Every slide has the same size of type. On a crowded one the pictures give way first, then what is left over
// moves to a slide of its own. Only a single block that is too big for any slide is shrunk.

const TALLEST_PICTURE_PX = 600;
const SHORTEST_PICTURE_PX = 280;
const MIN_ZOOM = 0.1;
const SHRINK = 0.97; // each try at fitting is this much smaller
const ROUNDING_PX = 1;
const HEADINGS = "h1, h2, h3";

function fitSlides() {
  for (let section = document.querySelector(".slides > section"); section; section = section.nextElementSibling) {
    section.classList.add("measuring");
    const body = section.querySelector(".body");
    if (!fitPictures(body)) split(section, body);
    if (!fitPictures(body)) shrink(body);
    section.classList.remove("measuring");
  }
}

function overflows(body) {
  return isTooTall(body) || body.scrollWidth > body.clientWidth + ROUNDING_PX;
}

function isTooTall(body) {
  return body.scrollHeight > body.clientHeight + ROUNDING_PX;
}

// Returns whether the slide then fits.
function fitPictures(body) {
  for (let height = TALLEST_PICTURE_PX; height > SHORTEST_PICTURE_PX; height *= SHRINK) {
    body.style.setProperty("--picture", `${height}px`);
    if (!overflows(body)) return true;
  }
  return false;
}

function shrink(body) {
  for (let zoom = SHRINK; overflows(body) && zoom > MIN_ZOOM; zoom *= SHRINK) {
    body.style.setProperty("--zoom", zoom);
  }
}

// What a slide shows under its heading.
function blocks(parent) {
  const all = [...parent.querySelectorAll(":scope > .cell > *")];
  return all.filter((block) => !block.matches(`${HEADINGS}, style, script`));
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
    const isCaption = last.matches(".gdkit-caption") && last.previousElementSibling?.matches(".figure");
    if (isCaption && blocks(body).length === 2) break;
    const first = isCaption ? last.previousElementSibling : last;
    while (first.parentNode === cell) remainder.prepend(cell.lastChild);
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
