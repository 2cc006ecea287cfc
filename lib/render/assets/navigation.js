// Follows links within the page, and makes Back and Reload return to where the reader was. The
// browser cannot do that alone, since most cards are not in the document.
"use strict";

const GAP_ABOVE_TARGET = 8;
const CARDS_NEAR_TARGET = 20;
const SAVE_DELAY_MS = 300; // Browsers limit how often a page may write to the history.

// Makes the heading a link to what it heads, so that the address is there to copy.
function linkHeading(heading, target) {
  const link = makeElement("a", { href: `#${target.id}`, className: "self" });
  link.append(...heading.childNodes);
  heading.append(link);
}

// The part of an id after a dot stands for keys, such as the package. A report has those only where
// they tell benchmarks apart, so a link from another report may have more or fewer of them.
function cardsOfLink(list, id) {
  const exact = list.cardOf(id);
  const stem = (text) => text.split(".")[0];
  return exact ? [exact] : list.cards.filter(({ element }) => stem(element.id) === stem(id));
}

class PageNavigation {
  #list; // Null for a page without cards.
  #timer = 0;

  constructor(list) {
    this.#list = list;
    history.scrollRestoration = "manual";
    addEventListener("click", (event) => this.#follow(event));
    addEventListener("popstate", () => this.#arrive(history.state));
    addEventListener("beforeunload", () => this.#save());
    for (const type of ["scroll", "input", "change", "click"]) {
      addEventListener(type, () => {
        clearTimeout(this.#timer);
        this.#timer = setTimeout(() => this.#save(), SAVE_DELAY_MS);
      });
    }
    const { state } = history;
    this.#arrive(state);
    // While it loads, the browser scrolls to the address's fragment on its own.
    if (location.hash) addEventListener("load", () => this.#arrive(state));
  }

  #follow(event) {
    const hash = event.target.closest("a[href^='#']")?.hash;
    if (!hash || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    this.#save();
    history[hash === location.hash ? "replaceState" : "pushState"](null, "", hash);
    this.#arrive(null);
  }

  // `state` is what #save left at this address, if the reader has been here.
  #arrive(state) {
    clearTimeout(this.#timer);
    const id = location.hash.slice(1);
    const cards = this.#list && id ? cardsOfLink(this.#list, id) : [];
    this.#mark(cards[0]?.element);
    if (state) {
      this.#restore(state);
    } else if (cards.length > 0) {
      this.#list.reveal(cards[0]);
      if (cards.length > 1) this.#list.describe(`The link fits ${cards.length} cards, and led to the first.`);
      this.#goTo(cards[0].element, this.#list.controls.offsetHeight);
    } else if (byId(id)) {
      this.#goTo(byId(id), 0);
    } else if (id && this.#list) {
      this.#list.describe(`This report has nothing for the link #${id}.`);
      this.#list.controls.scrollIntoView();
    }
    this.#save();
  }

  #mark(element) {
    for (const card of this.#list?.cards ?? []) card.element.classList.toggle("linked", card.element === element);
  }

  #goTo(element, covered) {
    element.querySelector("a.self")?.focus({ preventScroll: true });
    this.#scrollTo(element, covered + GAP_ABOVE_TARGET);
  }

  #scrollTo(element, top) {
    // A card out of sight has a guessed height, and would shift the target as it comes near.
    let above = element;
    for (let i = 0; i < CARDS_NEAR_TARGET && above?.matches("article"); ++i) {
      above.style.contentVisibility = "visible";
      above = above.previousElementSibling;
    }
    scrollBy(0, element.getBoundingClientRect().top - top);
  }

  // Within the list, a place is told by a card, since the cards above it may be others next time.
  #save() {
    const card = this.#list?.topCard();
    const focused = document.activeElement;
    history.replaceState(
      {
        view: this.#list?.view,
        card: card?.id,
        top: card ? card.getBoundingClientRect().top : -scrollY,
        focusedCard: focused.closest("article")?.id,
        focusedLink: [...(focused.closest("article") ?? document).querySelectorAll("a")].indexOf(focused),
        unfolded: Array.from(this.#folds(), ({ open }) => open),
      },
      "",
    );
  }

  #restore({ view, card: id, top, focusedCard, focusedLink, unfolded }) {
    this.#folds().forEach((details, i) => (details.open = unfolded[i]));
    if (view && this.#list) this.#list.view = view;
    const card = this.#list?.cardOf(id);
    if (card) this.#list.reveal(card);
    const scope = focusedCard ? byId(focusedCard) : document;
    scope?.querySelectorAll("a")[focusedLink]?.focus({ preventScroll: true });
    this.#scrollTo(card?.element ?? root, top);
  }

  #folds() {
    return document.querySelectorAll("details:not(article details)");
  }
}
