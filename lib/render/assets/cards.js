// Searches and sorts the cards. Only a stretch of the list is in the document, and it grows as the
// reader scrolls, so that the cost of a keystroke hardly depends on the length of the list.
"use strict";

const CARDS_AT_ONCE = 50;

function readCard(element) {
  const header = element.querySelector("header");
  return {
    element,
    name: header.firstChild.textContent,
    kind: header.querySelector("mark")?.textContent ?? "",
    text: header.textContent.toLowerCase(),
    places: placesOfCard(element),
    values: element.dataset.sort.split(" ").map(Number),
    prepared: false,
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

// Finishes a card when it is first shown.
function elementOf(card) {
  const { element } = card;
  if (card.prepared) return element;
  card.prepared = true;
  const waiting = element.querySelector("noscript");
  if (waiting) waiting.parentNode.innerHTML = waiting.textContent;
  linkHeading(element.querySelector("h3"), element);
  Readings.prepare(element);
  return element;
}

function offerKinds(select, cards) {
  const counts = new Map();
  for (const { kind } of cards) if (kind) counts.set(kind, (counts.get(kind) ?? 0) + 1);
  for (const [kind, count] of counts) select.add(new Option(`${kind} (${count})`, kind));
  select.hidden = counts.size < 2;
}

class CardList {
  element = byId("cards");
  controls = byId("controls");
  cards = Array.from(document.querySelectorAll("article"), readCard);

  #places;
  #search = byId("search");
  #kind = byId("kind");
  #sort = byId("sort");
  #reverse = byId("reverse");
  #earlier = makeElement("button", { id: "earlier", type: "button" });
  #more = makeElement("button", { id: "more", type: "button" });
  #sorted = this.cards;
  #listed = []; // The matches, after the guest if there is one.
  #guest = null; // A card that a link led to, though the filter leaves it out.
  #start = 0; // The stretch of #listed that is in the document.
  #end = 0;

  constructor(places) {
    this.#places = places;
    offerKinds(this.#kind, this.cards);
    this.element.before(this.#earlier);
    this.element.after(this.#more);
    this.#filter();
    this.#listen();
  }

  // The state of the controls, as plain data.
  get view() {
    const [search, kind, sort] = [this.#search, this.#kind, this.#sort].map(({ value }) => value);
    return { search, kind, sort, reversed: this.#reverse.ariaPressed === "true", guest: this.#guest?.element.id };
  }

  set view(view) {
    if (JSON.stringify(view) === JSON.stringify(this.view)) return;
    this.#search.value = view.search;
    // The report at this address may have been replaced, and lack the option.
    this.#kind.value = view.kind;
    this.#sort.value = view.sort;
    for (const select of [this.#kind, this.#sort]) select.selectedIndex = Math.max(select.selectedIndex, 0);
    this.#reverse.ariaPressed = view.reversed;
    this.#sortCards();
    this.#filter(this.cardOf(view.guest));
  }

  cardOf(id) {
    return this.cards.find(({ element }) => element.id === id);
  }

  // The element of the card just below the controls, once those stick to the top of the window.
  topCard() {
    const { top, bottom } = this.controls.getBoundingClientRect();
    const isInView = (element) => element.getBoundingClientRect().bottom > bottom;
    return top < 1 ? [...this.element.children].find(isInView) : undefined;
  }

  isSearchedFor(place) {
    return this.#words().some((word) => namesPlace(word, place.id));
  }

  // Puts the card into the document, and leaves the filter and the order as they are.
  reveal(card) {
    const at = this.#listed.indexOf(card);
    if (at < 0) {
      this.#filter(card);
    } else if (at < this.#start || at >= this.#end + CARDS_AT_ONCE) {
      this.#showFrom(at < CARDS_AT_ONCE ? 0 : at);
    } else if (at + CARDS_AT_ONCE / 2 >= this.#end) {
      this.#extend(0, 2 * CARDS_AT_ONCE);
    }
    this.describe();
  }

  // Says what the filter is and what it leaves, and then the remark.
  describe(remark = "") {
    const matches = this.#listed.length - (this.#guest ? 1 : 0);
    const count = `${matches} of ${this.cards.length}`;
    const [search, kind] = [this.#search.value.trim(), this.#kind.value];
    const filter = [search && `the search “${search}”`, kind && `the verdict “${kind}”`].filter(Boolean).join(" and ");
    const sentences = [];
    if (filter) sentences.push(matches > 0 ? `Showing ${count}, for ${filter}.` : `Nothing matches ${filter}.`);
    const place = matches === 0 && !kind && this.#places.find(({ id }) => namesPlace(search.toLowerCase(), id));
    if (place) sentences.push(`The ${place.noun} ${place.name} was measured, and nothing stands out there.`);
    if (this.#guest) sentences.push(`${this.#guest.name} is shown for its link.`);
    if (remark) sentences.push(remark);
    byId("count").textContent = count;
    showStatus(byId("filter"), sentences.join(" "), Boolean(filter));
  }

  #words() {
    return this.#search.value.toLowerCase().split(/\s+/).filter(Boolean);
  }

  #sortCards() {
    this.#sorted = sortCards(this.cards, this.#sort.value, this.#reverse.ariaPressed === "true");
  }

  #filter(guest = null) {
    const [words, kind] = [this.#words(), this.#kind.value];
    const holds = (card, word) => card.text.includes(word) || card.places.some((id) => namesPlace(word, id));
    this.#listed = this.#sorted.filter(
      (card) => (!kind || card.kind === kind) && words.every((word) => holds(card, word)),
    );
    this.#guest = this.#listed.includes(guest) ? null : guest;
    if (this.#guest) this.#listed.unshift(guest);
    this.#showFrom(0);
    this.describe();
  }

  #showFrom(start) {
    const focused = this.element.contains(document.activeElement) ? document.activeElement : null;
    this.element.replaceChildren();
    this.#start = this.#end = start;
    this.#extend(0, CARDS_AT_ONCE);
    if (focused) (focused.isConnected ? focused : this.#search).focus({ preventScroll: true });
  }

  #extend(before, after) {
    const start = Math.max(0, this.#start - before);
    const end = Math.min(this.#listed.length, this.#end + after);
    const added = new Map([
      [this.#earlier, this.#listed.slice(start, this.#start).map(elementOf)],
      [this.#more, this.#listed.slice(this.#end, end).map(elementOf)],
    ]);
    for (const element of added.get(this.#earlier).toReversed()) this.element.prepend(element);
    for (const element of added.get(this.#more)) this.element.append(element);
    // A button moves away or vanishes, so the focus goes to the card that takes its place.
    const successor = added.get(document.activeElement)?.at(document.activeElement === this.#more ? 0 : -1);
    successor?.querySelector("a").focus();
    [this.#start, this.#end] = [start, end];
    this.#earlier.hidden = start === 0;
    this.#earlier.textContent = `${start} earlier`;
    this.#more.hidden = end === this.#listed.length;
    this.#more.textContent = `${this.#listed.length - end} more`;
  }

  #refresh() {
    this.#filter();
    const hidden = this.controls.getBoundingClientRect().bottom - this.element.getBoundingClientRect().top;
    if (hidden > 0) scrollBy(0, -hidden);
  }

  #listen() {
    const resort = () => {
      this.#sortCards();
      this.#refresh();
    };
    this.#search.addEventListener("input", () => this.#refresh());
    this.#kind.addEventListener("change", () => this.#refresh());
    this.#sort.addEventListener("change", resort);
    this.#reverse.addEventListener("click", () => {
      this.#reverse.ariaPressed = this.#reverse.ariaPressed !== "true";
      resort();
    });
    byId("filter").lastElementChild.addEventListener("click", () => {
      this.#search.value = this.#kind.value = "";
      this.#search.focus({ preventScroll: true });
      this.#refresh();
    });
    this.#earlier.addEventListener("click", () => this.#extend(CARDS_AT_ONCE, 0));
    this.#more.addEventListener("click", () => this.#extend(0, CARDS_AT_ONCE));
    addEventListener("beforeprint", () => this.#extend(Infinity, Infinity));
    addEventListener("keydown", (event) => {
      if (event.key !== "/" || event.target.matches("input")) return;
      event.preventDefault();
      this.#search.focus();
    });
    new IntersectionObserver(
      (entries, observer) => {
        if (!entries.at(-1).isIntersecting) return;
        this.#extend(0, CARDS_AT_ONCE);
        // A quick scroll can keep the button in view, and only a fresh watch reports that.
        observer.unobserve(this.#more);
        observer.observe(this.#more);
      },
      { rootMargin: "600px" },
    ).observe(this.#more);
    // The controls stick to the top, and their height depends on the width and on what they say.
    new ResizeObserver(() => {
      this.element.style.setProperty("--controls", `${this.controls.offsetHeight}px`);
    }).observe(this.controls);
  }
}
