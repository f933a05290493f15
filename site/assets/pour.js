// Moves content into frames of a fixed size, measuring as it goes, so that nothing is clipped.
//
//   .keep    stays with what follows it
//   .whole   takes the whole width (.wide) if no column could hold it, and is divided if no frame could
//   .splits  may be divided between its children; so may any list or table inside it

const DIVISIBLE = ".splits, .splits :is(ul, ol, table, tbody, blockquote, .scene, .scrolls)";
const INDIVISIBLE = "tr, thead, svg, img, h1, h2, h3, h4, h5, h6";
// Trying a long list all at once, in each frame that it reaches, would take quadratic time.
const LONG = 40;

/** Fills the frame's `.flow` from the start of `source`. It always takes something. */
function pour(source, frame) {
  const flow = frame.querySelector(".flow");
  const fits = () => flow.getBoundingClientRect().height <= frame.getBoundingClientRect().height;
  const begun = () => [...flow.children].some((child) => !child.matches(".keep"));

  if (move(source, flow, fits, false)) return;
  if (!begun() && source.firstChild.matches(".whole:not(.wide)")) {
    source.firstChild.classList.add("wide");
    return pour(source, frame);
  }
  if (!begun() && !move(source, flow, fits, true) && !begun()) {
    // Not even a row fits. It is laid out again as plain blocks, which do divide.
    const row = source.firstElementChild.querySelector("tbody > tr");
    if (row) {
      flatten(row);
      return pour(source, frame);
    }
    if (!flow.firstChild) flow.append(source.firstChild);
  }
  while (source.firstChild && begun() && flow.lastElementChild.matches(".keep")) {
    source.prepend(flow.lastElementChild);
  }
}

/** True if all of `from` went into `to`. With `force`, it divides even a paragraph. */
function move(from, to, fits, force) {
  for (let node; (node = from.firstChild); ) {
    const divisible = node.matches?.(DIVISIBLE);
    const mayDivide = (divisible || force) && !node.matches?.(INDIVISIBLE);
    if (!(mayDivide && node.querySelector?.(`:nth-child(${LONG})`))) {
      to.append(node);
      if (fits()) continue;
      from.prepend(node);
    }
    if (node.nodeType === Node.TEXT_NODE) {
      if (force) moveWords(node, to, fits);
      return false;
    }
    if (!mayDivide || !divide(node, to, fits, force)) return false;
    node.remove();
  }
  return true;
}

function divide(node, to, fits, force) {
  const part = to.appendChild(node.cloneNode(false));
  if (move(node, part, fits, force)) return true;
  if ([...part.children].every(isHeading) && !ownText(part)) {
    node.prepend(...part.childNodes);
    part.remove();
    return false;
  }
  part.classList.remove("keep");
  node.removeAttribute("id");
  if (part.tHead) node.prepend(part.tHead.cloneNode(true));
  if (node.matches("ol")) node.start = part.start + part.children.length;
  node.classList.add("continued");
  if (node.matches(".whole")) node.classList.add("splits");
  return false;
}

const isHeading = (element) => element.matches(".keep, thead, .stat > b, .scene > p");
const ownText = (element) =>
  [...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());

function moveWords(text, to, fits) {
  const words = text.data.match(/\s*\S{1,40}/gu) ?? [];
  const taken = to.appendChild(document.createTextNode(""));
  let [low, high] = [0, words.length];
  while (low < high) {
    const count = Math.ceil((low + high) / 2);
    taken.data = words.slice(0, count).join("");
    [low, high] = fits() ? [count, high] : [low, count - 1];
  }
  taken.data = words.slice(0, low).join("");
  text.data = words.slice(low).join("");
}

function flatten(row) {
  const table = row.closest("table");
  for (const cell of row.cells) {
    const block = document.createElement("div");
    block.className = cell.matches("th") ? "subhead keep" : "";
    block.append(...cell.childNodes);
    table.before(block);
  }
  row.remove();
  if (!table.querySelector("tbody > tr")) table.remove();
}
