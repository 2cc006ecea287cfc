// Tells the value of the dot that is pointed at, or chosen with the keys. One ring and one label
// serve all charts, and a chart's dots are parsed only when somebody looks at it.
"use strict";

// `path` is as lib/plot/marks.cc writes it: `d` has a relative move for each dot, and `data-values`
// has its text, after `INDEX=` where the index is not the next.
function dotsOfPath(path) {
  const moves = [...path.getAttribute("d").matchAll(/m(-?\d+) ?(-?\d+)/g)];
  let [x, y, index] = [0, 0, -1];
  return path.dataset.values.split("|").map((value, i) => {
    const [text, given] = value.split("=").reverse();
    x += Number(moves[i][1]);
    y += Number(moves[i][2]);
    index = given === undefined ? index + 1 : Number(given);
    return { path, x, y, index, text, side: path.dataset.side };
  });
}

class Readings {
  #places;
  #wanted;
  #dots = new WeakMap();
  #ring = document.createElementNS("http://www.w3.org/2000/svg", "path");
  #label = makeElement("div", { className: "reading" });
  #text = makeElement("output");
  #copy = makeElement("button", { type: "button" });
  #shown = null;
  #chosen = null; // By a click or the keys. It comes back when the pointer leaves the charts.

  // `wanted` tells whether the search names a place.
  constructor(list, places, wanted) {
    this.#places = places;
    this.#wanted = wanted;
    this.#ring.setAttribute("class", "ring");
    this.#label.append(this.#text, this.#copy);
    this.#copy.addEventListener("click", () => this.#copyShown());
    list.addEventListener("pointermove", (event) => this.#point(event));
    list.addEventListener("pointerleave", () => this.#show(this.#chosen));
    list.addEventListener("pointerdown", (event) => this.#press(event));
    list.addEventListener("focusin", ({ target }) => this.#enter(target));
    list.addEventListener("focusout", ({ relatedTarget }) => this.#leave(relatedTarget));
    list.addEventListener("keydown", (event) => this.#step(event));
  }

  // Makes a card's chart a stop for Tab.
  static prepare(article) {
    const figure = article.querySelector("figure");
    if (!figure?.querySelector("[data-values]")) return;
    figure.tabIndex = 0;
    figure.setAttribute("role", "application");
    figure.setAttribute("aria-label", `${figure.lastChild.ariaLabel}. The arrow keys read its dots.`);
  }

  // From left to right.
  #dotsOf(figure) {
    if (!this.#dots.has(figure)) {
      const dots = [...figure.querySelectorAll("[data-values]")].flatMap(dotsOfPath);
      this.#dots.set(figure, dots.sort((a, b) => a.x - b.x || a.index - b.index));
    }
    return this.#dots.get(figure);
  }

  #placeOf(dot) {
    return dot.side === undefined ? this.#places[dot.index] : undefined;
  }

  // The dots of the places that the card is about, such as the commit of a step.
  #markedDots(figure) {
    const ids = placesOfCard(figure.parentNode);
    if (ids.length === 0) return [];
    return this.#dotsOf(figure).filter((dot) => ids.some((id) => isSamePlace(id, this.#placeOf(dot).id)));
  }

  #nearest({ target, clientX, clientY }) {
    const figure = target.closest("figure");
    const dots = figure ? this.#dotsOf(figure) : [];
    if (dots.length === 0) return null;
    const { a, d, e, f } = dots[0].path.getScreenCTM();
    // Height counts for little, so that a sweep across the chart visits the dots in turn.
    const distance = (dot) => Math.hypot(a * dot.x + e - clientX, (d * dot.y + f - clientY) / 4);
    return dots.reduce((best, dot) => (distance(dot) < distance(best) ? dot : best));
  }

  #point(event) {
    if (!this.#label.contains(event.target)) {
      this.#show(this.#nearest(event) ?? this.#chosen);
    } else if (this.#label.parentNode.contains(this.#chosen?.path)) {
      // The way up to the button leads past other dots.
      this.#show(this.#chosen);
    }
  }

  #press(event) {
    this.#choose(this.#label.contains(event.target) ? this.#shown : this.#nearest(event));
  }

  #enter(figure) {
    if (!figure.matches("figure") || figure.contains(this.#chosen?.path)) return;
    const dots = this.#dotsOf(figure);
    const searched = dots.find((dot) => this.#placeOf(dot) && this.#wanted(this.#placeOf(dot)));
    this.#choose(searched ?? this.#markedDots(figure)[0] ?? dots[0]);
  }

  #leave(next) {
    if (!this.#chosen?.path.closest("figure").contains(next)) this.#choose(null);
  }

  #step(event) {
    const figure = event.target.closest("figure");
    if (!figure?.contains(this.#chosen?.path) || event.altKey) return;
    if (event.key === "c" && this.#placeOf(this.#chosen) && getSelection().isCollapsed) {
      event.preventDefault();
      this.#show(this.#chosen);
      this.#copyShown();
      return;
    }
    const dots = this.#dotsOf(figure);
    const at = dots.indexOf(this.#chosen);
    const stops = event.shiftKey ? this.#markedDots(figure).map((dot) => dots.indexOf(dot)) : [at - 1, at + 1];
    const next = {
      ArrowLeft: stops.findLast((stop) => stop < at) ?? 0,
      ArrowRight: stops.find((stop) => stop > at) ?? dots.length - 1,
      Home: 0,
      End: dots.length - 1,
    }[event.key];
    if (next === undefined) return;
    event.preventDefault();
    this.#choose(dots[next] ?? this.#chosen);
  }

  #choose(dot) {
    this.#chosen = dot;
    this.#show(dot);
  }

  #show(dot) {
    if (dot === this.#shown) return;
    const figure = dot?.path.closest("figure");
    // The label must not be taken from under the focus.
    if (document.activeElement === this.#copy && this.#chosen && figure !== this.#label.parentNode) return;
    this.#shown = dot;
    if (!dot) {
      this.#ring.remove();
      this.#label.remove();
      return;
    }
    this.#ring.setAttribute("d", `m${dot.x} ${dot.y}h0`);
    dot.path.parentNode.append(this.#ring);
    if (this.#label.parentNode !== figure) figure.append(this.#label);

    const unit = figure.querySelector(".unit")?.firstChild.textContent ?? "";
    const value = makeElement("b", { textContent: dot.text.replace(/^\S+/, (number) => `${number} ${unit}`) });
    const place = this.#placeOf(dot);
    if (place) {
      const name = makeElement("code", { textContent: place.name });
      this.#text.replaceChildren(value, " at ", name, place.remark && ` ${place.remark}`);
    } else {
      this.#text.replaceChildren(value, `, sample ${dot.index + 1} of ${dot.side}`);
    }
    this.#copy.hidden = !place;
    this.#copy.textContent = "Copy";
    this.#copy.title = place ? `Copy ${place.id} (C)` : "";
  }

  #copyShown() {
    const copied = copyPlace(this.#placeOf(this.#shown), this.#text.querySelector("code"));
    this.#copy.textContent = copied ? "Copied" : "Press Ctrl+C";
  }
}
