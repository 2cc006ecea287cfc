// Zooms and searches the flame graphs of a page.
"use strict";

function readFrame(element) {
  const [start, width] = ["x", "width"].map((name) => parseFloat(element.getAttribute(name)));
  return { element, start, end: start + width, name: element.querySelector("text").textContent.toLowerCase() };
}

function setUpFlame(flame) {
  const [search, zoomOut, status] = ["input", "button", "output"].map((tag) => flame.querySelector(tag));
  const frames = Array.from(flame.querySelectorAll(".frame"), readFrame);
  const whole = { start: 0, end: 100 };

  function zoom(view) {
    const scale = 100 / (view.end - view.start);
    for (const { element, start, end } of frames) {
      const [left, right] = [Math.max(start, view.start), Math.min(end, view.end)];
      // The places are rounded, so neighbours may overlap by a little.
      element.classList.toggle("outside", right - left < 0.005);
      element.setAttribute("x", `${(left - view.start) * scale}%`);
      element.setAttribute("width", `${Math.max(0, right - left) * scale}%`);
    }
    zoomOut.disabled = view === whole;
  }

  function find() {
    const wanted = search.value.trim().toLowerCase();
    let share = 0;
    let covered = 0;
    // A caller comes before its callees, which must not count twice.
    for (const { element, name, start, end } of frames) {
      element.classList.toggle("unmatched", !name.includes(wanted));
      if (!name.includes(wanted) || end <= covered) continue;
      share += end - Math.max(start, covered);
      covered = end;
    }
    status.value = !wanted ? "" : share > 0 ? `The matches hold ${share.toFixed(1)}% of the cost.` : "No function matches.";
  }

  for (const frame of frames) {
    const { element } = frame;
    const describe = () => (status.value = element.querySelector("title").textContent);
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
}

addEventListener("DOMContentLoaded", () => document.querySelectorAll(".flame").forEach(setUpFlame));
