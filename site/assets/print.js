// Lays a print piece out on pages that fit both A4 and Letter. Without it, the browser's own
// page breaks apply.

const SCREEN_PAGES = 2;
const SCREEN_SIZES = [9, 8.5, 8, 7.75, 7.5, 7.25, 7, 6.75, 6.5];
const CARD_SIZES = [9, 8.5, 8, 7.5, 7];
const PREVIEW_PIXELS = 840;

const byId = (id) => document.getElementById(id);

function newPage() {
  return byId("pages").appendChild(byId("paper").content.firstElementChild.cloneNode(true));
}

/** Each page leaves the document once it is full, so that measuring the next stays quick. */
function pagesOf(source) {
  const pages = [];
  while (source.firstElementChild) {
    const page = newPage();
    pour(source, page.querySelector(".frame"));
    pages.push(page);
    page.remove();
  }
  return pages;
}

function number(pages, first = 1) {
  let chapter = "";
  pages.forEach((page, place) => {
    chapter = page.querySelector(".opening h1")?.textContent ?? chapter;
    page.querySelector(".running").textContent = chapter;
    page.querySelector(".number").textContent = page.dataset.number = first + place;
    chapter = [...page.querySelectorAll(".opening h1")].at(-1)?.textContent ?? chapter;
    byId("pages").append(page);
  });
}

/** The first size of type at which there are few enough parts; failing that, a middling one. */
function squeezed(sizes, most, layOut) {
  for (const size of sizes) {
    const parts = layOut(`${size}pt`);
    if (parts.length <= most) return parts;
    if (parts.length > 2 * most) break;
  }
  return layOut(`${sizes[2]}pt`);
}

function cardsOf(model, size) {
  const blank = model.cloneNode(true);
  const source = blank.querySelector(".flow");
  source.replaceWith(source.cloneNode(false));
  for (const block of source.children) block.classList.add("splits");
  blank.style.fontSize = size;
  const cards = [];
  do {
    const card = byId("pages").appendChild(blank.cloneNode(true));
    card.classList.toggle("continued", cards.length > 0);
    pour(source, card.querySelector(".frame"));
    cards.push(card);
    card.remove();
  } while (source.firstElementChild);
  return cards;
}

const PIECES = {
  booklet(source) {
    for (const chart of source.querySelectorAll("details")) chart.open = true;
    number(pagesOf(source), 2);
    for (const link of document.querySelectorAll(".toc a, .letter a")) {
      const page = byId(decodeURIComponent(link.hash.slice(1)))?.closest(".paper");
      link.closest("li").dataset.page = page?.dataset.number ?? "";
    }
  },

  screen(source) {
    const layOut = (size) => {
      byId("pages").style.fontSize = size;
      return pagesOf(source.cloneNode(true));
    };
    number(squeezed(SCREEN_SIZES, SCREEN_PAGES, layOut));
  },

  sheet(source) {
    number(pagesOf(source));
  },

  cards(source) {
    const deck = [...source.children].flatMap((model) => {
      const cards = squeezed(CARD_SIZES, 1, (size) => cardsOf(model, size));
      cards.forEach((card, place) => {
        if (cards[1]) card.querySelector(".number").textContent = `${place + 1} of ${cards.length}`;
      });
      return cards;
    });
    for (let start = 0; start < deck.length; start += 9) {
      newPage().append(...deck.slice(start, start + 9));
    }
  },
};

document.documentElement.className = "pouring";

addEventListener("load", () => {
  const paper = new URLSearchParams(location.search).get("paper");
  if (["a4", "letter"].includes(paper)) {
    document.documentElement.dataset.paper = paper;
    document.head.appendChild(document.createElement("style")).append(`@page { size: ${paper} }`);
  }
  byId("print").onclick = () => print();
  const source = byId("source");
  source.remove();
  for (const node of [...source.childNodes]) if (node.nodeType === Node.TEXT_NODE) node.remove();
  PIECES[document.body.classList[1]](source);
  // On a narrow screen, the pages shrink to fit.
  const fit = Math.min(1, document.documentElement.clientWidth / PREVIEW_PIXELS);
  document.documentElement.style.setProperty("--fit", fit);
  document.documentElement.className = "poured";
});
