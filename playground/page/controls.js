// The menus, sliders and tools, as the library describes them.

let knobNames = [];

function showControls(controls, kind) {
  showMenu(byId("data"), controls.data);
  showMenu(byId("model"), controls.model);
  setText(byId("about"), controls.about);
  knobNames = controls.knobs.map((knob) => knob.name);
  showSliders(byId("knobs"), controls.knobs);
  byId("descent-switch").hidden = !controls.can_descend;
  byId("descent").checked = controls.rate !== null;
  showSliders(byId("rate"), controls.rate ? [controls.rate] : []);
  showTools(kind === "plane" ? controls.classes : []);
}

function showMenu(select, { options, chosen }) {
  rebuild(select, options, () => options.map(({ value, label }) => new Option(label, value)));
  select.value = chosen;
}

function showSliders(place, knobs) {
  rebuild(place, knobs.map(({ label, stops }) => [label, stops]), () => knobs.map(slider));
  knobs.forEach((knob, position) => {
    const input = place.children[position].querySelector("input");
    input.value = knob.position;
    input.setAttribute("aria-valuetext", knob.shown);
    setText(place.children[position].querySelector("b"), knob.shown);
  });
}

function slider({ name, label, stops }) {
  const input = element("input", { type: "range", name, max: stops.length - 1, onchange: endGesture });
  input.oninput = () => change({ [name]: String(stops[input.value]) }, name);
  return element("label", {}, element("span", {}, `${label}: `, element("b", {})), input);
}

// On a plane, the tool says which class a new point has. Elsewhere its height says so.
function showTools(classes) {
  const tools = byId("tools");
  const legend = tools.querySelector("legend");
  const tool = (value, ...label) => {
    const input = element("input", { type: "radio", name: "tool", value, checked: value === 0 });
    return element("label", { className: "inline" }, input, element("span", {}, ...label));
  };
  const swatch = (position) => element("i", { className: `swatch class-${position}` });
  const adders = () => classes.map((name, position) => tool(position, `${say("add")} `, swatch(position), name));
  rebuild(tools, [classes, say("add"), say("delete")], () => [
    legend,
    ...(classes.length > 0 ? adders() : [tool(0, say("add-point"))]),
    tool("delete", say("delete")),
  ]);
}

const chosenTool = () => document.querySelector("[name=tool]:checked").value;

byId("data").onchange = ({ target }) => startFrom({ data: target.value, model: state.model });
byId("model").onchange = ({ target }) => {
  const defaults = Object.fromEntries(knobNames.map((name) => [name, undefined]));
  change({ ...defaults, model: target.value, step: undefined });
};
byId("undo").onclick = undo;
byId("reset").onclick = () => startFrom(start);
addEventListener("keydown", (event) => {
  const isUndo = (event.ctrlKey || event.metaKey) && !event.shiftKey && event.key === "z";
  if (isUndo && !byId("play").hidden) undo();
});
