// The Evaluate view: `aula evaluate`, on a file that never leaves the page.

const evaluator = new Engine();
let chosenFile = null;
let fileColumns = [];
// What the last study wrote: the report, the model file and the JSON.
let outcome = null;
let lastJob = null;

// Runs a job in place of the one under way.
async function work(job) {
  evaluator.stop();
  lastJob = job;
  outcome = null;
  byId("outcome").hidden = true;
  byId("working").hidden = false;
  byId("progress").removeAttribute("value");
  setText(byId("progress-stage"), "");
  setText(byId("evaluate-message"), "");
  try {
    await job();
  } catch (error) {
    if (lastJob === job) setText(byId("evaluate-message"), error instanceof Cancelled ? say("cancelled") : error.message);
  }
  if (lastJob === job) byId("working").hidden = true;
}

const describeUpload = () => ({ name: chosenFile.name, options: byId("options").value, lang: state.lang });
const chosenTarget = () => fileColumns[byId("target").value]?.name;

async function inspect() {
  byId("reading").hidden = true;
  const { text, columns } = await evaluator.ask({ ask: "inspect", upload: describeUpload() }, chosenFile.bytes);
  const target = chosenTarget();
  fileColumns = columns;
  listColumns(byId("target"), columns, "");
  byId("target").selectedIndex = 1 + columns.findIndex(({ name }) => name === target);
  setText(byId("inspection"), text);
  byId("reading").hidden = false;
  byId("reading").open = true;
}

function showProgress({ stage, done }) {
  byId("progress").value = done;
  setText(byId("progress-stage"), stage);
}

async function evaluate() {
  const target = chosenTarget();
  await inspect();
  outcome = await evaluator.ask({ ask: "evaluate", upload: describeUpload(), target }, chosenFile.bytes, showProgress);
  byId("reading").open = false;
  byId("outcome").hidden = false;
  // A frame from `srcdoc` takes this page's address as its base, so the report's own links would lead out of it.
  byId("report").srcdoc = outcome.report.replace("<head>", '<head><base href="about:srcdoc">');
}

function takeFile(file) {
  byId("study").hidden = true;
  byId("reading").hidden = true;
  byId("target").replaceChildren();
  work(async () => {
    chosenFile = { name: file.name, bytes: await bytesOf(file) };
    // The options show even if the reading fails, since its message may ask for one.
    byId("study").hidden = false;
    await inspect();
  });
}

byId("file").onchange = ({ target }) => target.files[0] && takeFile(target.files[0]);
byId("options").onchange = () => work(() => inspect());
byId("study").onsubmit = (event) => {
  event.preventDefault();
  work(() => evaluate());
};
byId("cancel").onclick = () => {
  evaluator.stop();
  byId("start").focus();
};
byId("save-report").onclick = () => download("report.html", outcome.report);
byId("save-model").onclick = () => download("model.json", outcome.model);
byId("save-json").onclick = () => download("results.json", outcome.json);
