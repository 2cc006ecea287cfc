// Zooms and searches the flame graphs of a page.
"use strict";

const FRAME_LETTER_WIDTH = 7.25; // In pixels, of the font that flame.css gives the frames.

function readFrame(element) {
  const [start, width] = ["x", "width"].map((name) => parseFloat(element.getAttribute(name)));
  const label = element.querySelector("text");
  return { element, label, start, end: start + width, name: label.textContent };
}

// For each name, how many letters it has in common with the start of any other.
function sharedStarts(names) {
  const sorted = [...new Set(names)].sort();
  const common = (a, b = "") => {
    let length = 0;
    while (length < a.length && a[length] === b[length]) ++length;
    return length;
  };
  return new Map(sorted.map((name, i) => [name, Math.max(common(name, sorted[i - 1]), common(name, sorted[i + 1]))]));
}

// At most `room` letters of the name, among them the first that tells it from the others.
function fitName(name, shared, room) {
  if (name.length <= room) return name;
  if (room < 6) return "";
  if (shared < room - 1) return `${name.slice(0, room - 1)}…`;
  const word = name.slice(0, shared).search(/\w*$/);
  const start = Math.min(shared - word < room / 2 ? word : shared, name.length - (room - 1));
  return start + room - 1 >= name.length ? `…${name.slice(start)}` : `…${name.slice(start, start + room - 2)}…`;
}

function setUpFlame(flame) {
  const [search, zoomOut, reading, status] = ["input", "button", "output", ".status"].map((s) => flame.querySelector(s));
  const frames = Array.from(flame.querySelectorAll(".frame"), readFrame);
  const shared = sharedStarts(frames.map(({ name }) => name));
  const whole = { start: 0, end: 100 };
  let view = whole;

  function fitNames() {
    const pixels = flame.clientWidth / 100;
    for (const { element, label, name } of frames) {
      const room = Math.floor((parseFloat(element.getAttribute("width")) * pixels - 6) / FRAME_LETTER_WIDTH);
      label.textContent = fitName(name, shared.get(name), room);
    }
  }

  function zoom(frame) {
    view = frame;
    const scale = 100 / (view.end - view.start);
    for (const { element, start, end } of frames) {
      const [left, right] = [Math.max(start, view.start), Math.min(end, view.end)];
      // The places are rounded, so neighbours may overlap by a little.
      element.classList.toggle("outside", right - left < 0.005);
      element.setAttribute("x", `${(left - view.start) * scale}%`);
      element.setAttribute("width", `${Math.max(0, right - left) * scale}%`);
    }
    // A button that is truly disabled would drop the focus.
    zoomOut.ariaDisabled = view === whole;
    fitNames();
    find();
  }

  function find() {
    const wanted = search.value.trim().toLowerCase();
    let share = 0;
    let covered = 0;
    // A caller comes before its callees, which must not count twice.
    for (const { element, name, start, end } of frames) {
      const matches = name.toLowerCase().includes(wanted);
      element.classList.toggle("unmatched", !matches);
      if (!matches || end <= covered) continue;
      share += end - Math.max(start, covered);
      covered = end;
    }
    const quoted = `“${search.value.trim()}”`;
    const found = frames.some(({ element }) => !element.classList.contains("unmatched"))
      ? `The functions that match ${quoted} hold ${share.toFixed(1)}% of the cost.`
      : `No function matches ${quoted}.`;
    const sentences = [view !== whole && `Zoomed in on ${view.name}.`, wanted && found];
    showStatus(status, sentences.filter(Boolean).join(" "), Boolean(wanted));
  }

  for (const frame of frames) {
    const { element } = frame;
    const describe = () => (reading.value = element.querySelector("title").textContent);
    element.addEventListener("pointerenter", describe);
    element.addEventListener("focus", describe);
    element.addEventListener("click", () => zoom(frame));
    element.addEventListener("keydown", (event) => {
      if (!["Enter", " ", "Escape"].includes(event.key)) return;
      event.preventDefault();
      zoom(event.key === "Escape" ? whole : frame);
    });
  }
  zoomOut.addEventListener("click", () => zoom(whole));
  search.addEventListener("input", find);
  status.lastElementChild.addEventListener("click", () => {
    search.value = "";
    search.focus();
    find();
  });
  new ResizeObserver(fitNames).observe(flame);
  // Paper has a width of its own.
  matchMedia("print").addEventListener("change", fitNames);
}

addEventListener("DOMContentLoaded", () => document.querySelectorAll(".flame").forEach(setUpFlame));
