// Adding, moving and deleting points, by mouse, touch or keyboard. A place is [x, y], in the data's units.

const board = byId("board");
// The kind of scene, its frame and its points, and the plot's edges within the chart.
let scene = null;
let cursor = null;
// The position of the point that is being moved.
let held = null;

function showScene(described, area, isCurrent) {
  if (JSON.stringify(described.frame) !== JSON.stringify(scene?.frame)) {
    held = null;
    cursor = described.frame.map(([low, high]) => (low + high) / 2);
  }
  // A late answer must not take back the edits that were made while it was on its way.
  const points = isCurrent || !scene ? described.points : (state.points ?? described.points);
  scene = { ...described, area, points };
  showCursor();
}

const readPoints = () => scene.points.split("*").filter(Boolean).map((point) => point.split("_").map(Number));

function writePoints(points, partOf) {
  const written = ([x, y, kind]) => `${+x.toFixed(scene.decimals[0])}_${+y.toFixed(scene.decimals[1])}_${kind}`;
  scene.points = points.map(written).join("*");
  change({ points: scene.points }, partOf);
}

// For each axis, where its low and high ends are on the screen.
function screenEnds() {
  const svg = board.querySelector("svg");
  const box = svg.getBoundingClientRect();
  const [left, top, right, bottom] = scene.area.map((edge) => (edge * box.width) / svg.getAttribute("width"));
  return [[box.left + left, box.left + right], [box.top + bottom, box.top + top]];
}

function rescaled(place, from, to) {
  return [0, 1].map((axis) => {
    const share = (place[axis] - from[axis][0]) / (from[axis][1] - from[axis][0]);
    return to[axis][0] + share * (to[axis][1] - to[axis][0]);
  });
}

const placeOf = (pointer) => rescaled([pointer.clientX, pointer.clientY], screenEnds(), scene.frame);
const inFrame = (place) => scene.frame.map(([low, high], axis) => clamp(place[axis], low, high));

// The position of the nearest point within so many pixels, or null.
function nearestPoint(place, reach) {
  const ends = screenEnds();
  const [x, y] = rescaled(place, scene.frame, ends);
  const onScreen = readPoints().map((point) => rescaled(point, scene.frame, ends));
  const distances = onScreen.map((point) => Math.hypot(point[0] - x, point[1] - y));
  const least = Math.min(...distances);
  return least < reach ? distances.indexOf(least) : null;
}

function pointAt([x, y], kind) {
  return scene.kind === "strip" ? [x, Math.round(y), Math.round(y)] : [x, y, kind];
}

function addPoint() {
  const points = readPoints();
  if (points.length >= scene.most) setText(byId("play-error"), say("too-many-points"));
  else writePoints([...points, pointAt(cursor, Number(chosenTool()))]);
}

function deletePoint(position) {
  held = null;
  if (position !== null) writePoints(readPoints().toSpliced(position, 1));
}

function moveCursor(place) {
  cursor = inFrame(place);
  const points = readPoints();
  if (points[held]) writePoints(points.with(held, pointAt(cursor, points[held][2])), "drag");
  showCursor();
}

function hold(position) {
  endGesture();
  held = position;
  if (held !== null) cursor = readPoints()[held].slice(0, 2);
  showCursor();
}

function showCursor() {
  const ring = byId("cursor");
  ring.hidden = held === null && !board.classList.contains("keyed");
  ring.classList.toggle("holding", held !== null);
  if (ring.hidden) return;
  const [x, y] = rescaled(cursor, scene.frame, screenEnds());
  const box = board.getBoundingClientRect();
  ring.style.translate = `${x - box.left}px ${y - box.top}px`;
}

function useKeys(isKeyed) {
  board.classList.toggle("keyed", isKeyed);
  showCursor();
}

const MOUSE_REACH = 9;
const FINGER_REACH = 18;
// Whether the press that is under way began on no point.
let isOnNothing = false;

board.onpointerdown = (event) => {
  if (event.button !== 0 || !event.isPrimary) return;
  useKeys(false);
  const found = nearestPoint(placeOf(event), event.pointerType === "touch" ? FINGER_REACH : MOUSE_REACH);
  isOnNothing = found === null;
  board.setPointerCapture(event.pointerId);
  if (chosenTool() === "delete") deletePoint(found);
  else hold(found);
};
board.onpointermove = (event) => {
  if (held !== null && board.hasPointerCapture(event.pointerId)) moveCursor(placeOf(event));
};
board.onlostpointercapture = () => hold(null);
board.onclick = (event) => {
  const place = placeOf(event);
  const isInside = inFrame(place).every((value, axis) => value === place[axis]);
  if (!isOnNothing || !isInside || chosenTool() === "delete") return;
  cursor = place;
  addPoint();
};
// A finger on a point drags it. Anywhere else, it scrolls the page.
board.addEventListener("touchmove", (event) => held !== null && event.preventDefault(), { passive: false });

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

function nudge(direction, isFine) {
  const strides = scene.frame.map(([low, high]) => (high - low) / (isFine ? 200 : 40));
  if (scene.kind === "strip") strides[1] = 1;
  moveCursor(cursor.map((value, axis) => value + direction[axis] * strides[axis]));
}

board.onkeydown = (event) => {
  const deleteNearest = () => deletePoint(held ?? nearestPoint(cursor, Infinity));
  const actions = {
    Enter: chosenTool() === "delete" ? deleteNearest : addPoint,
    " ": () => hold(held === null ? nearestPoint(cursor, Infinity) : null),
    Escape: () => hold(null),
    Delete: deleteNearest,
    Backspace: deleteNearest,
  };
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.key in ARROWS) nudge(ARROWS[event.key], event.shiftKey);
  else if (event.key in actions) actions[event.key]();
  else return;
  event.preventDefault();
  useKeys(true);
};
board.onfocus = () => useKeys(board.matches(":focus-visible"));
board.onblur = () => {
  held = null;
  useKeys(false);
};
