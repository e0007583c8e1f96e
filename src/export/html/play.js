import { drawView } from "./view.js";

// Lets a visitor trace the maze by keys, mouse or finger. Moves follow passages only.

/** @typedef {{ x: number, y: number, gates: Map<Cell, { x: number, y: number }>, visitCount: number }} Cell */
/**
 * @typedef {{ kinds: number[][], cells: number[], origin: number[], unit: number[], pitch: number,
 *   start: number, finish: number, gates: number[][], walls: number[][][] }} Graph
 */

/** @type {Record<string, number[]>} */
const HEADINGS = {
  ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0],
  KeyW: [0, -1], KeyS: [0, 1], KeyA: [-1, 0], KeyD: [1, 0],
  KeyQ: [-0.6, -0.8], KeyE: [0.6, -0.8], KeyZ: [-0.6, 0.8], KeyC: [0.6, 0.8],
};
/** How many cells the trace may run on to catch up with the pointer. */
const REACH = 4;
const STEP_MILLISECONDS = 220;

/** @param {string} id */
const getElement = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @type {Graph} */
const graph = JSON.parse(getElement("graph").textContent ?? "");
const svg = /** @type {SVGSVGElement} */ (document.querySelector("svg"));
const canvas = /** @type {HTMLCanvasElement} */ (getElement("view"));
const [message, timer, viewButton] = ["status", "timer", "first-person"].map(getElement);

/** @param {number[]} steps */
const toPosition = ([across, down]) => ({ x: graph.origin[0] + across * graph.unit[0], y: graph.origin[1] + down * graph.unit[1] });
const cursor = [0, 0];
/** @param {number} across @param {number} down */
const moveCursor = (across, down) => toPosition([(cursor[0] += across), (cursor[1] += down)]);
/** @type {Cell[]} */
const cells = graph.cells.map((kind) => ({ ...moveCursor(graph.kinds[kind][0], graph.kinds[kind][1]), gates: new Map(), visitCount: 0 }));
const gates = graph.gates.map(toPosition).values();
cells.forEach((cell, number) => {
  for (const next of graph.kinds[graph.cells[number]].slice(2).map((offset) => cells[number + offset])) {
    const gate = gates.next().value ?? { x: (cell.x + next.x) / 2, y: (cell.y + next.y) / 2 };
    cell.gates.set(next, gate);
    next.gates.set(cell, gate);
  }
});
const walls = graph.walls.flatMap(([rgb, steps]) =>
  Array.from({ length: steps.length / 4 }, (_, index) => ({
    from: moveCursor(steps[4 * index], steps[4 * index + 1]),
    to: moveCursor(steps[4 * index + 2], steps[4 * index + 3]),
    rgb,
  })));

const trail = [cells[graph.start]];
const getCurrentCell = () => trail[trail.length - 1];
const isSolved = () => trail.includes(cells[graph.finish]);
/** The passages from the current cell, each with its angle. */
function listPassages() {
  const { x, y, gates } = getCurrentCell();
  return [...gates].map(([cell, gate]) => ({ cell, angle: Math.atan2(gate.y - y, gate.x - x) }));
}
const [trace, walker] = [["polyline", "trace"], ["circle", "walker"]].map(([tag, id]) => {
  const shape = document.createElementNS(svg.namespaceURI, tag);
  shape.id = id;
  return svg.appendChild(shape);
});

let heading = listPassages()[0]?.angle ?? 0;
let camera = { x: trail[0].x, y: trail[0].y, heading };
let animationId = 0;
/** @type {number | undefined} */
let startTime;

function updateTimer() {
  const seconds = Math.floor((performance.now() - (startTime ?? performance.now())) / 1000);
  if (!isSolved()) timer.textContent = `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;
}

/** Moves the camera to the current cell and heading. */
function animateCamera() {
  const [from, to, began] = [camera, getCurrentCell(), performance.now()];
  const gate = to.gates.get(trail[trail.length - 2]);
  const via = gate && Math.hypot(to.x - from.x, to.y - from.y) > graph.pitch / 2 ? gate : to;
  const turn = Math.atan2(Math.sin(heading - from.heading), Math.cos(heading - from.heading));
  const drawFrame = () => {
    const share = canvas.hidden ? 1 : Math.min(1, (performance.now() - began) / STEP_MILLISECONDS);
    const [x, y] = /** @type {const} */ (["x", "y"]).map((axis) =>
      from[axis] * (1 - share) ** 2 + 2 * via[axis] * share * (1 - share) + to[axis] * share ** 2);
    camera = { x, y, heading: from.heading + turn * share };
    if (!canvas.hidden) drawView(canvas, { walls, finish: cells[graph.finish], pitch: graph.pitch }, camera);
    if (share < 1) animationId = requestAnimationFrame(drawFrame);
  };
  cancelAnimationFrame(animationId);
  drawFrame();
}

function drawTrail() {
  const points = trail.flatMap((cell, index) => [cell.gates.get(trail[index - 1]) ?? [], cell].flat());
  trace.setAttribute("points", points.map(({ x, y }) => `${x},${y}`).join(" "));
  walker.setAttribute("cx", `${getCurrentCell().x}`);
  walker.setAttribute("cy", `${getCurrentCell().y}`);
  message.textContent = isSolved() ? `${message.dataset.arrival} ✓` : "";
  animateCamera();
}

/** Stepping back onto the trail erases it. @param {Cell} cell */
function walkTo(cell) {
  const earlier = trail.indexOf(cell);
  startTime ??= performance.now();
  updateTimer();
  if (earlier < 0) trail.push(cell);
  else trail.length = earlier + 1;
  cell.visitCount += 1;
  drawTrail();
}

/** The passage nearest to `angle`. Of two that suit it, the one less walked. @param {number} angle */
function findPassage(angle) {
  const passages = listPassages().map((passage) => ({ ...passage, fit: Math.cos(passage.angle - angle) }));
  const leastFit = Math.max(0.3, ...passages.map(({ fit }) => fit - (graph.gates.length > 0 ? 0.3 : 0.05)));
  return passages.filter(({ fit }) => fit > leastFit).sort((a, b) => a.cell.visitCount - b.cell.visitCount || b.fit - a.fit).at(0);
}

/** In first person, up and down walk, and left and right turn to the next passage. @param {number[]} direction */
function steerCamera([across, down]) {
  if (Math.abs(across) < 1) {
    const passage = listPassages().find(({ angle }) => Math.cos(angle - heading) * -down > 0.99) ?? findPassage(down > 0 ? heading + Math.PI : heading);
    if (!passage) return;
    if (down < 0) heading = passage.angle;
    const previous = getCurrentCell();
    walkTo(passage.cell);
    const onward = findPassage(heading);
    if (down < 0 && onward && onward.cell !== previous) heading = onward.angle;
  } else {
    const turns = listPassages().map(({ angle }) => ((((angle - heading) * across - 0.01) % (2 * Math.PI)) + 2 * Math.PI) % (2 * Math.PI) + 0.01);
    const turn = Math.min(...turns);
    heading += across * (turn < 2.2 ? turn : Math.PI / 2);
  }
  animateCamera();
}

/** @param {PointerEvent} event */
function followPointer(event) {
  if (event.buttons === 0) return;
  const pointer = new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM()?.inverse());
  /** @param {Cell[]} path */
  const getDistance = (path) => Math.hypot(path[0].x - pointer.x, path[0].y - pointer.y);
  const paths = [[getCurrentCell()]];
  for (const path of paths) {
    const onward = path.length > REACH ? [] : [...path[0].gates.keys()].filter((cell) => !path.includes(cell));
    paths.push(...onward.map((cell) => [cell, ...path]));
  }
  const nearest = paths.reduce((best, path) => (getDistance(path) < getDistance(best) ? path : best));
  nearest.reverse().slice(1).forEach(walkTo);
}

addEventListener("keydown", (event) => {
  const direction = HEADINGS[event.code];
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.code === "Escape") {
    walkTo(trail[0]);
    startTime = undefined;
  }
  if (!direction) return;
  event.preventDefault();
  if (!canvas.hidden) return steerCamera(direction);
  const passage = findPassage(Math.atan2(direction[1], direction[0]));
  if (passage) walkTo(passage.cell);
});
addEventListener("resize", animateCamera);
svg.addEventListener("pointerdown", followPointer);
svg.addEventListener("pointermove", followPointer);
canvas.addEventListener("pointerdown", ({ offsetX, offsetY }) => {
  const across = Math.floor((3 * offsetX) / canvas.clientWidth) - 1;
  steerCamera([across, offsetY > 0.8 * canvas.clientHeight ? 1 : -1]);
});
viewButton?.addEventListener("click", () => {
  canvas.hidden = !canvas.hidden;
  viewButton.setAttribute("aria-pressed", `${!canvas.hidden}`);
  animateCamera();
});
for (const control of [timer, viewButton]) control?.removeAttribute("hidden");
setInterval(updateTimer, 250);
drawTrail();
