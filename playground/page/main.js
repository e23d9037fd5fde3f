// The language, the choice of view, and the start.

let shownLanguage = null;

async function translate() {
  const parts = all("[data-say]");
  const ids = parts.map((part) => part.dataset.say);
  const { lang, words, most_bytes } = await painter.ask({ ask: "words", lang: state.lang, ids });
  for (const part of parts) part.textContent = words[part.dataset.say];
  document.documentElement.lang = lang;
  byId("language").value = lang;
  byId("starting").hidden = true;
  mostBytes = most_bytes;
  showSaveButtons();
}

function showState() {
  if (state.lang !== shownLanguage) translate();
  shownLanguage = state.lang;
  const view = state.view === "evaluate" ? "evaluate" : "play";
  for (const button of all("[data-view]")) {
    button.setAttribute("aria-pressed", button.dataset.view === view);
    byId(button.dataset.view).hidden = button.dataset.view !== view;
  }
  if (view === "play") showPlay();
  else setPlaying(false);
}

function openAddress() {
  clearTimeout(writing);
  setPlaying(false);
  readAddress();
  showState();
}

for (const button of all("[data-view]")) button.onclick = () => setState({ ...state, view: button.dataset.view });
byId("language").onchange = ({ target }) => setState({ ...state, lang: target.value });

// A file may be dropped anywhere. Left alone, the browser would open it in place of the page.
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  const [file] = event.dataTransfer.files;
  if (!file) return;
  event.preventDefault();
  const isPlay = !byId("play").hidden;
  byId(isPlay ? "own-file" : "file").files = event.dataTransfer.files;
  (isPlay ? takeOwnFile : takeFile)(file);
});

addEventListener("hashchange", openAddress);
openAddress();
