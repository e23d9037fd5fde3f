// The Play view. One worker fits the model, and another cross-validates it, so the slow job never holds up the quick one.

const painter = new Engine();
const validator = new Engine();
// Validation waits for a drag to rest this long.
const REST_MS = 200;
let resting = 0;
let lastValidated = null;

function widths() {
  const card = all(".card").find((each) => !each.hidden);
  return { main: board.clientWidth, other: card?.clientWidth ?? board.clientWidth };
}

function showCharts(figures, charts) {
  for (const figure of figures) {
    const chart = charts[figure.dataset.chart];
    figure.hidden = !chart;
    // The library escapes all text in a chart.
    if (chart) figure.querySelector(".chart").innerHTML = chart.svg;
  }
}

function showNotes(place, notes) {
  rebuild(place, notes, () => notes.map((note) => element("p", {}, note)));
}

const showPlayError = (error) => setText(byId("play-error"), error.message);

const paint = coalesced(async () => {
  const address = state;
  try {
    const picture = await painter.ask({ ask: "picture", address, widths: widths() });
    showCharts(all("[data-chart]:not(.validated)"), picture.charts);
    showScene(picture.scene, picture.charts.model.area, address === state);
    showNotes(byId("notes"), picture.notes);
    setText(byId("play-error"), "");
    if (address !== state) return;
    showControls(picture.controls, picture.scene.kind);
    showDescent(picture.descent);
    setText(byId("code"), picture.code);
  } catch (error) {
    showPlayError(error);
  }
  if (address === state) byId("stage").setAttribute("aria-busy", false);
});

// Validation is of the finished fit, so the steps of a descent do not change it.
function validationRequest() {
  const { descent, rate, step, ...address } = state;
  return { ask: "validation", address, widths: widths() };
}

const validate = coalesced(async () => {
  const request = validationRequest();
  try {
    const { charts, notes } = await validator.ask(request);
    showCharts(all(".validated"), charts);
    showNotes(byId("validation-notes"), notes);
  } catch (error) {
    showPlayError(error);
  }
  const isCurrent = JSON.stringify(request.address) === JSON.stringify(validationRequest().address);
  if (isCurrent) byId("play").classList.remove("validating");
});

function showPlay() {
  byId("undo").disabled = past.length === 0;
  byId("stage").setAttribute("aria-busy", true);
  paint();
  const request = JSON.stringify(validationRequest());
  if (request === lastValidated) return;
  lastValidated = request;
  byId("play").classList.add("validating");
  clearTimeout(resting);
  resting = setTimeout(validate, REST_MS);
}

async function saveChart(chart, format) {
  const { base64 } = await validator.ask({ ask: "chart_file", address: state, chart, format });
  download(`${chart}.${format}`, fromBase64(base64));
}

function showSaveButtons() {
  for (const figure of all("[data-chart]")) {
    const button = (format) => {
      const onclick = () => saveChart(figure.dataset.chart, format).catch(showPlayError);
      return element("button", { onclick, value: format }, `${say("save")} ${format.toUpperCase()}`);
    };
    figure.querySelector(".saving").replaceChildren(button("svg"), button("png"));
  }
}

byId("save-code").onclick = () => download("main.rs", byId("code").textContent);

// Charts are drawn at the size at which they are shown, so their text stays readable.
let lastWidths = null;
const onResize = new ResizeObserver(() => {
  if (byId("play").hidden || JSON.stringify(widths()) === lastWidths) return;
  lastWidths = JSON.stringify(widths());
  showPlay();
});
for (const part of [board, ...all(".card")]) onResize.observe(part);
