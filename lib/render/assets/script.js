// The theme's switch, and searching and sorting. Only the cards that have been scrolled to are in
// the document, so that the cost of a keystroke hardly depends on the length of the list.
"use strict";

const CARDS_AT_ONCE = 50;
const root = document.documentElement;
const byId = (id) => document.getElementById(id);

root.classList.add("js");

function setUpTheme() {
  byId("theme").addEventListener("click", () => {
    const dark = root.dataset.theme
      ? root.dataset.theme === "dark"
      : matchMedia("(prefers-color-scheme: dark)").matches;
    root.dataset.theme = dark ? "light" : "dark";
  });
}

function readCard(element) {
  const header = element.querySelector("header");
  return {
    element,
    name: header.firstChild.textContent,
    kind: header.querySelector("mark")?.textContent ?? "",
    text: header.textContent.toLowerCase(),
    values: element.dataset.sort.split(" ").map(Number),
  };
}

// `order` is "given", "name" or the index of a value. Cards without that value come last.
function sortCards(cards, order, reversed) {
  const sign = reversed ? -1 : 1;
  if (order === "given") return reversed ? [...cards].reverse() : cards;
  if (order === "name") {
    const { compare } = new Intl.Collator("en", { numeric: true });
    return [...cards].sort((a, b) => sign * compare(a.name, b.name));
  }
  const has = (card) => !Number.isNaN(card.values[order]);
  return cards
    .filter(has)
    .sort((a, b) => sign * (b.values[order] - a.values[order]))
    .concat(cards.filter((card) => !has(card)));
}

function withChart({ element }) {
  const waiting = element.querySelector("noscript");
  if (waiting) waiting.parentNode.innerHTML = waiting.textContent;
  return element;
}

function offerKinds(select, cards) {
  const counts = new Map();
  for (const { kind } of cards) if (kind) counts.set(kind, (counts.get(kind) ?? 0) + 1);
  for (const [kind, count] of counts) select.add(new Option(`${kind} (${count})`, kind));
  select.hidden = counts.size < 2;
}

function setUpCards(list) {
  const [search, kind, sort, reverse] = ["search", "kind", "sort", "reverse"].map(byId);
  const cards = Array.from(document.querySelectorAll("article"), readCard);
  const more = Object.assign(document.createElement("button"), { id: "more", type: "button" });
  let sorted = cards;
  let matches = cards;

  function showMore(count = CARDS_AT_ONCE) {
    const shown = list.childElementCount;
    for (const card of matches.slice(shown, shown + count)) list.append(withChart(card));
    const left = matches.length - list.childElementCount;
    more.hidden = left === 0;
    more.textContent = `${left} more`;
  }

  // `first` is a card to put ahead of the others.
  function refresh(first) {
    const words = search.value.toLowerCase().split(/\s+/);
    matches = sorted.filter(
      (card) =>
        card !== first &&
        (!kind.value || card.kind === kind.value) &&
        words.every((word) => card.text.includes(word)),
    );
    if (first) matches.unshift(first);
    byId("count").value = `${matches.length} of ${cards.length}`;
    list.replaceChildren();
    showMore();
  }

  function refreshFromTop() {
    refresh();
    if (list.getBoundingClientRect().top < 0) list.scrollIntoView();
  }

  function resort() {
    sorted = sortCards(cards, sort.value, reverse.getAttribute("aria-pressed") === "true");
    refreshFromTop();
  }

  // A link may lead to a card that is filtered out, or not yet in the document.
  function reveal(hash) {
    const card = cards.find(({ element }) => element.id && `#${element.id}` === hash);
    if (!card) return;
    if (card.element.parentNode !== list) refresh(card);
    card.element.scrollIntoView();
  }

  offerKinds(kind, cards);
  list.after(more);
  refresh();
  reveal(location.hash);

  search.addEventListener("input", refreshFromTop);
  kind.addEventListener("change", refreshFromTop);
  sort.addEventListener("change", resort);
  reverse.addEventListener("click", () => {
    reverse.setAttribute("aria-pressed", reverse.getAttribute("aria-pressed") !== "true");
    resort();
  });
  more.addEventListener("click", () => showMore());
  addEventListener("beforeprint", () => showMore(Infinity));
  new IntersectionObserver(
    (entries, observer) => {
      if (!entries.at(-1).isIntersecting) return;
      showMore();
      // A quick scroll can keep the button in view, and only a fresh watch reports that.
      observer.unobserve(more);
      observer.observe(more);
    },
    { rootMargin: "600px" },
  ).observe(more);
  addEventListener("click", ({ target }) => reveal(target.closest("a")?.hash));
  addEventListener("hashchange", () => reveal(location.hash));
  addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target.matches("input")) return;
    event.preventDefault();
    search.focus();
  });
}

addEventListener("DOMContentLoaded", () => {
  setUpTheme();
  if (byId("cards")) setUpCards(byId("cards"));
});
