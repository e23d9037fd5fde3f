// Stepping through gradient descent. The library finds the whole path, and the state says which step to show.

const PAUSE_MS = 120;
let shownDescent = null;
let isPlaying = false;
let nextStep = 0;

function showDescent(descent) {
  shownDescent = descent;
  byId("stepping").hidden = !descent;
  byId("arithmetic").hidden = !descent;
  const isAtEnd = !descent || descent.step === descent.last;
  if (isAtEnd) setPlaying(false);
  if (!descent) return;
  setText(byId("verdict"), descent.verdict);
  byId("verdict").classList.toggle("warning", descent.is_warning);
  // The library makes this markup from numbers alone.
  byId("formulas").innerHTML = descent.formulas.join("");
  clearTimeout(nextStep);
  if (isPlaying) nextStep = setTimeout(takeStep, PAUSE_MS);
}

function takeStep() {
  const step = Math.min((Number(state.step) || 0) + 1, shownDescent.last);
  change({ step: String(step) }, "steps");
}

function setPlaying(playing) {
  isPlaying = playing;
  clearTimeout(nextStep);
  byId("run-label").hidden = playing;
  byId("pause-label").hidden = !playing;
  byId("verdict").setAttribute("aria-busy", playing);
}

byId("descent").onchange = ({ target }) => {
  const changes = { descent: target.checked ? "on" : undefined, step: undefined };
  // Only a line has few enough parameters to draw.
  if (target.checked && knobNames.includes("degree")) changes.degree = "1";
  change(changes);
};
byId("run").onclick = () => {
  setPlaying(!isPlaying);
  if (!isPlaying) return;
  if (shownDescent.step === shownDescent.last) change({ step: undefined }, "steps");
  else takeStep();
};
byId("step").onclick = () => {
  setPlaying(false);
  endGesture();
  takeStep();
};
byId("rewind").onclick = () => {
  setPlaying(false);
  change({ step: undefined });
};
for (const id of ["undo", "reset"]) byId(id).addEventListener("click", () => setPlaying(false));
