// The commits or nodes that a page's dots stand for, as listed in `#places`.
"use strict";

const SHORT_HASH = 10;
const isHash = (id) => /^[0-9a-f]{7,64}$/.test(id);

// `word` is in lower case. A hash may be cut short on either side. A very short word must be the
// whole id, or it would find nearly every place.
function namesPlace(word, id) {
  if (isHash(id)) return word.length >= 4 && (id.startsWith(word) || word.startsWith(id));
  return word.length >= 3 ? id.toLowerCase().includes(word) : id.toLowerCase() === word;
}

function isSamePlace(a, b) {
  return a === b || (isHash(a) && isHash(b) && (a.startsWith(b) || b.startsWith(a)));
}

// The places where a card's benchmark changed or stands out.
function placesOfCard(article) {
  return article.dataset.places?.split("\n") ?? [];
}

function readPlaces() {
  const list = document.getElementById("places");
  return Array.from(list?.querySelectorAll("li") ?? [], (item) => {
    const id = item.querySelector("code").textContent;
    const name = isHash(id) && id.length >= 40 ? id.slice(0, SHORT_HASH) : id;
    return { id, name, remark: item.textContent.slice(id.length).trim(), noun: list.dataset.noun };
  });
}

// Copies the whole id of the place that `element` shows. Unlike navigator.clipboard, this also
// works in a page that is served without TLS.
function copyPlace(place, element) {
  const write = (event) => {
    event.clipboardData.setData("text/plain", place.id);
    event.preventDefault();
  };
  getSelection().selectAllChildren(element);
  addEventListener("copy", write);
  const copied = document.execCommand("copy");
  removeEventListener("copy", write);
  // After a refusal, the text stays selected for the reader to copy.
  if (copied) getSelection().removeAllRanges();
  return copied;
}
