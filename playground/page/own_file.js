// Reading the user's file, and playing with some of its columns.

// The library sets the limit.
let mostBytes = 0;

async function bytesOf(file) {
  if (file.size > mostBytes) throw new Error(say("too-large"));
  return new Uint8Array(await file.arrayBuffer());
}

// Options are known by their position, since a column may have any name, or none.
function listColumns(select, columns, first) {
  const options = columns.map(({ name }, position) => new Option(name, position));
  select.replaceChildren(...(first === undefined ? [] : [new Option(first, "")]), ...options);
}

const ownReader = new Engine();
let own = null;

function showOwnMessage(text, isError) {
  setText(byId("own-message"), text);
  byId("own-message").classList.toggle("warning", isError);
}

async function openOwnFile(file) {
  byId("own-columns").hidden = true;
  showOwnMessage("", false);
  const upload = { name: file.name, options: "", lang: state.lang };
  const bytes = await bytesOf(file);
  const { columns } = await ownReader.ask({ ask: "inspect", upload }, bytes);
  own = { upload, bytes, columns };
  listColumns(byId("own-x"), columns);
  listColumns(byId("own-y"), columns);
  listColumns(byId("own-class"), columns, say("none"));
  const numbers = [...columns.keys()].filter((position) => columns[position].is_number);
  byId("own-x").value = numbers[0] ?? 0;
  byId("own-y").value = numbers[1] ?? columns.length - 1;
  if (numbers.length > 1 && !columns.at(-1).is_number) byId("own-class").value = columns.length - 1;
  byId("own-columns").hidden = false;
}

async function useOwnColumns() {
  const name = (id) => own.columns[byId(id).value]?.name;
  const columns = { x: name("own-x"), y: name("own-y"), class: name("own-class") };
  const upload = { ...own.upload, lang: state.lang };
  const { address, note } = await ownReader.ask({ ask: "scene", upload, columns }, own.bytes);
  showOwnMessage(note, false);
  startFrom({ ...address, model: state.model });
}

const showOwnError = (error) => showOwnMessage(error.message, true);

function takeOwnFile(file) {
  byId("own").open = true;
  openOwnFile(file).catch(showOwnError);
}

byId("own-file").onchange = ({ target }) => target.files[0] && takeOwnFile(target.files[0]);
byId("own-columns").onsubmit = (event) => {
  event.preventDefault();
  useOwnColumns().catch(showOwnError);
};
