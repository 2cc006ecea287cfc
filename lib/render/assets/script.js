// Sets the page up, and has what all its scripts share.
"use strict";

const root = document.documentElement;
const byId = (id) => document.getElementById(id);
const makeElement = (tag, properties) => Object.assign(document.createElement(tag), properties);

root.classList.add("js");

// Fills a `.status` line. It says what a search or a filter hides, on paper too.
function showStatus(line, text, canClear) {
  line.firstElementChild.textContent = text;
  line.lastElementChild.hidden = !canClear;
}

function setUpTheme() {
  byId("theme").addEventListener("click", () => {
    const dark = root.dataset.theme
      ? root.dataset.theme === "dark"
      : matchMedia("(prefers-color-scheme: dark)").matches;
    root.dataset.theme = dark ? "light" : "dark";
  });
}

// Nothing can be unfolded on paper.
function setUpPrinting() {
  let folded = [];
  addEventListener("beforeprint", () => {
    folded = document.querySelectorAll("details:not([open], #places)");
    for (const details of folded) details.open = true;
  });
  addEventListener("afterprint", () => {
    for (const details of folded) details.open = false;
  });
}

addEventListener("DOMContentLoaded", () => {
  setUpTheme();
  for (const heading of document.querySelectorAll("section > h2")) linkHeading(heading, heading.parentNode);
  const places = readPlaces();
  const list = byId("cards") && new CardList(places);
  if (list) new Readings(list.element, places, (place) => list.isSearchedFor(place));
  // By the time that this unfolds the cards, the list must have added them all.
  setUpPrinting();
  new PageNavigation(list);
});
