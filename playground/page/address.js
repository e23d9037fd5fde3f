// The state: the names and values after the # of the page's address. The library checks what they mean.

let state = {};
// Where Reset leads: the state in which the page was opened, or in which its data was chosen.
let start = {};
const past = [];
const MOST_UNDOS = 200;
// A drag or a slide makes many changes, which are undone as one.
let gesture = null;
let writing = 0;

function readAddress() {
  state = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  state.lang ??= navigator.language.slice(0, 2);
  start = state;
  past.length = 0;
}

function setState(next) {
  state = Object.fromEntries(Object.entries(next).filter(([, value]) => value !== undefined));
  // Browsers limit how often an address may change.
  clearTimeout(writing);
  writing = setTimeout(() => history.replaceState(null, "", `#${new URLSearchParams(state)}`), 250);
  showState();
}

// A change that can be undone. A value of undefined brings back the default.
function change(changes, partOf = null) {
  if (partOf === null || partOf !== gesture) remember();
  gesture = partOf;
  setState({ ...state, ...changes });
}

function endGesture() {
  gesture = null;
}

function remember() {
  past.push({ state, start });
  if (past.length > MOST_UNDOS) past.shift();
}

// Undo and Reset leave the language and the view alone.
function goTo(other) {
  endGesture();
  setState({ ...other, lang: state.lang, view: state.view });
}

function startFrom(other) {
  remember();
  start = other;
  goTo(other);
}

function undo() {
  const before = past.pop();
  if (!before) return;
  start = before.start;
  goTo(before.state);
}
