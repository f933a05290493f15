// Loaded by every page of the site, which is complete without it.

// An entry can move to another page as its pack grows. places.js says where each one is now.
const root = new URL("..", document.currentScript.src);
const wanted = () => decodeURIComponent(location.hash.slice(1));

function followLink(places) {
  if (Object.hasOwn(places, wanted())) {
    location.replace(new URL(places[wanted()] + location.hash, root));
  }
}

function lookElsewhere() {
  if (wanted() && !document.getElementById(wanted())) {
    const script = document.createElement("script");
    script.src = new URL("assets/places.js", root);
    document.head.append(script);
  }
}

// What the theme leaves undone for screen readers and keyboards.
document.querySelector(".md-search")?.setAttribute("aria-label", "Search");
for (const wide of document.querySelectorAll(".md-typeset pre > code, .scrolls")) wide.tabIndex = 0;

// Search needs a server.
document.documentElement.classList.toggle("from-disk", location.protocol === "file:");

addEventListener("hashchange", lookElsewhere);
lookElsewhere();
