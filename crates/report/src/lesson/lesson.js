"use strict";

// A slider shows one of its figure's frames, which were all drawn beforehand.
for (const slider of document.querySelectorAll(".slider")) {
  const input = slider.querySelector("input");
  const frames = [...slider.parentElement.querySelectorAll(".frame")];
  const showFrame = () => {
    const shown = frames[input.valueAsNumber];
    for (const frame of frames) frame.hidden = frame !== shown;
    slider.querySelector("output").value = shown.dataset.value;
    input.setAttribute("aria-valuetext", shown.dataset.value);
  };
  input.addEventListener("input", showFrame);
  slider.hidden = false;
  showFrame();
}

// The projector view shows one section at a time, as large as fits the screen.
const projector = document.querySelector("#projector");
const sections = [...document.querySelectorAll("main > section")];
const STEPS = { ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1 };
const SCROLLS = { ArrowDown: 80, ArrowUp: -80 };
const LARGEST_ZOOM = 1.8;
// Any smaller, and a chart's small print could not be read. A longer section scrolls.
const SMALLEST_ZOOM = 0.8;
let current = 0;

function isProjecting() {
  return document.body.classList.contains("projecting");
}

function fitSection() {
  if (!isProjecting()) return;
  const main = document.querySelector("main");
  const largest = Math.max(1, Math.min(LARGEST_ZOOM, innerWidth / 1260));
  for (let percent = 5 * Math.floor(20 * largest); percent >= 100 * SMALLEST_ZOOM; percent -= 5) {
    sections[current].style.setProperty("--zoom", `${percent}%`);
    if (main.scrollHeight <= main.clientHeight) break;
  }
}

function showSection(position) {
  current = Math.max(0, Math.min(sections.length - 1, position));
  for (const section of sections) section.classList.toggle("current", section === sections[current]);
  document.querySelector("#position").value = `${current + 1} / ${sections.length}`;
  document.querySelector("main").scrollTop = 0;
  fitSection();
}

function project(isOn) {
  const beingRead = sections.findIndex((section) => section.getBoundingClientRect().bottom > 100);
  document.body.classList.toggle("projecting", isOn);
  projector.setAttribute("aria-pressed", isOn);
  if (isOn) showSection(beingRead);
  else sections[current].scrollIntoView();
}

function onKey(event) {
  if (!isProjecting() || event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.key === "Escape") project(false);
  // A slider that has the focus keeps its arrow keys. Page Up and Page Down always turn the page.
  const isForSlider = event.target.matches("input") && event.key.startsWith("Arrow");
  if (event.key in STEPS && !isForSlider) {
    event.preventDefault();
    showSection(current + STEPS[event.key]);
  } else if (event.key in SCROLLS && !isForSlider) {
    event.preventDefault();
    document.querySelector("main").scrollBy(0, SCROLLS[event.key]);
  }
}

function followLink(event) {
  const link = event.target.closest("a[href^='#']");
  if (!isProjecting() || !link) return;
  showSection(sections.indexOf(document.getElementById(link.hash.slice(1)).closest("section")));
}

if (projector) {
  projector.hidden = false;
  projector.addEventListener("click", () => project(!isProjecting()));
  document.addEventListener("keydown", onKey);
  document.addEventListener("click", followLink);
  document.addEventListener("toggle", fitSection, true);
  addEventListener("resize", fitSection);
}
