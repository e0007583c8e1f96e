// Draws the view from inside the maze.

/** @typedef {{ x: number, y: number }} Position */
/** @typedef {Position & { heading: number }} Camera */
/** @typedef {{ from: Position, to: Position, rgb: number[] }} Wall */

/** In pitches. */
const SIGHT_DISTANCE = 10;
const HALF_HEIGHT = 0.42;

/**
 * @param {HTMLCanvasElement} canvas
 * @param {{ walls: Wall[], finish: Position, pitch: number }} maze
 * @param {Camera} camera
 */
export function drawView(canvas, { walls, finish, pitch }, camera) {
  const [width, height] = [canvas.width, canvas.height] = [canvas.clientWidth, canvas.clientHeight];
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const focalLength = Math.max(width * 0.46, height * 0.42);
  const [cos, sin] = [Math.cos(camera.heading) / pitch, Math.sin(camera.heading) / pitch];
  /** To the right and ahead, in pitches. @param {Position} position */
  const toCamera = ({ x, y }) => ({ x: (y - camera.y) * cos - (x - camera.x) * sin, y: (x - camera.x) * cos + (y - camera.y) * sin });
  const ground = context.createLinearGradient(0, 0, 0, height);
  ["#55525e", "#14121c", "#f1ece6"].forEach((color, index) => ground.addColorStop(index / 2, color));
  context.fillStyle = ground;
  context.fillRect(0, 0, width, height);
  const visible = walls
    .map(({ from, to, rgb }) => ({ a: toCamera(from), b: toCamera(to), rgb, facing: Math.abs(Math.cos(Math.atan2(to.y - from.y, to.x - from.x))) }))
    .filter(({ a, b }) => Math.max(a.y, b.y) > 0 && Math.min(a.y, b.y) < SIGHT_DISTANCE);
  const flag = toCamera(finish);
  for (let column = 0; column < width; column++) {
    const slope = (column + 0.5 - width / 2) / focalLength;
    let nearest = { depth: SIGHT_DISTANCE, rgb: [20, 18, 28], facing: 1 };
    for (const { a, b, rgb, facing } of visible) {
      const share = (slope * a.y - a.x) / (b.x - a.x - slope * (b.y - a.y));
      const depth = a.y + share * (b.y - a.y);
      if (share >= 0 && share <= 1 && depth > 0.01 && depth < nearest.depth) nearest = { depth, rgb, facing };
    }
    const reach = (HALF_HEIGHT * focalLength) / nearest.depth;
    const light = (0.72 + 0.28 * nearest.facing) / (1 + nearest.depth ** 2 * 0.1);
    for (const [top, share] of [[-1, 1], [-0.9, 0.88], [0.8, 0.66]]) {
      context.fillStyle = `rgb(${nearest.rgb.map((amount) => 18 + (amount - 18) * light * share)})`;
      context.fillRect(column, height / 2 + top * reach, 1, (1 - top) * reach);
    }
    const square = Math.floor((slope * flag.y - flag.x + 0.18) / 0.09);
    if (flag.y > 0.1 && flag.y < nearest.depth && square >= 0 && square < 4) {
      const side = (0.09 * focalLength) / flag.y;
      for (let row = 0; row < 4; row++) {
        context.fillStyle = (square + row) % 2 ? "#000" : "#fff";
        context.fillRect(column, height / 2 + (row - 3) * side, 1, side);
      }
    }
  }
}
