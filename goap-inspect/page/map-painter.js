// Paints agents and targets, at places given in pixels.

import { svg } from "./dom.js";

const FONT = "11px system-ui, sans-serif";
const GROUND = "#0e1218";
const KIND_COLOURS = ["#8fa3bf", "#b59f7b", "#7fb094", "#b08aa6", "#7fa9b5", "#b5877f", "#a3a878"];

/** The corners and the turn of the polygon that stands for a kind. */
const KIND_SHAPES = [
  [4, 0.125],
  [3, 0.75],
  [4, 0],
  [6, 0],
  [5, 0.75],
];

/**
 * The corners of a kind's polygon, around the origin.
 * @param {number} kind
 * @param {number} radius
 */
function outline(kind, radius) {
  const [corners, turn] = KIND_SHAPES[kind % KIND_SHAPES.length];
  const angles = Array.from({ length: corners }, (_, corner) => 2 * Math.PI * (turn + corner / corners));
  return angles.map((angle) => [radius * Math.cos(angle), radius * Math.sin(angle)]);
}

/** @param {number} kind */
const colourOf = (kind) => KIND_COLOURS[kind % KIND_COLOURS.length];

/**
 * A kind's polygon, for the legend.
 * @param {number} kind
 */
export const kindSymbol = (kind) =>
  svg(
    "svg",
    { viewBox: "-6 -6 12 12" },
    svg("polygon", { points: outline(kind, 5.5).join(" "), fill: colourOf(kind) }),
  );

export class Painter {
  #pen;
  #width;
  #height;
  /** @type {Box[]} */
  #taken = [];

  /**
   * Clears the canvas, at the size and the resolution it has on the screen.
   * @param {HTMLCanvasElement} canvas
   * @param {CanvasRenderingContext2D} pen
   */
  constructor(canvas, pen) {
    this.#pen = pen;
    this.#width = canvas.clientWidth;
    this.#height = canvas.clientHeight;
    canvas.width = this.#width * devicePixelRatio;
    canvas.height = this.#height * devicePixelRatio;
    pen.scale(devicePixelRatio, devicePixelRatio);
    Object.assign(pen, { font: FONT, textBaseline: "top", lineJoin: "round" });
  }

  /**
   * @param {Point} origin
   * @param {number} scale Pixels per unit of the game.
   */
  grid([left, top], scale) {
    const pen = this.#pen;
    const gap = scale * 2 ** Math.ceil(Math.log2(24 / scale));
    pen.beginPath();
    for (let x = left % gap; x < this.#width; x += gap) pen.rect(Math.round(x), 0, 1, this.#height);
    for (let y = top % gap; y < this.#height; y += gap) pen.rect(0, Math.round(y), this.#width, 1);
    pen.fillStyle = "#161c26";
    pen.fill();
  }

  /**
   * @param {Point} at
   * @param {number} radius
   * @param {number} kind
   * @param {boolean} isSolid
   */
  target([x, y], radius, kind, isSolid) {
    const [pen, colour] = [this.#pen, colourOf(kind)];
    pen.beginPath();
    for (const [right, down] of outline(kind, radius)) pen.lineTo(x + right, y + down);
    pen.closePath();
    Object.assign(pen, { strokeStyle: colour, fillStyle: `${colour}99`, lineWidth: radius > 4 ? 1.5 : 1 });
    if (isSolid) pen.fill();
    pen.stroke();
  }

  /**
   * @param {Point} at
   * @param {number} radius
   * @param {string} colour
   */
  agent([x, y], radius, colour) {
    const pen = this.#pen;
    pen.fillStyle = colour;
    if (radius < 3) return pen.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
    this.ring([x, y], radius, GROUND);
    pen.fill();
  }

  /**
   * @param {Point} at
   * @param {number} radius
   * @param {string} colour
   */
  ring([x, y], radius, colour) {
    const pen = Object.assign(this.#pen, { strokeStyle: colour, lineWidth: 2 });
    pen.beginPath();
    pen.arc(x, y, radius, 0, 2 * Math.PI);
    pen.stroke();
  }

  /**
   * @param {Point} from
   * @param {Point} to
   * @param {string} colour
   */
  route(from, to, colour) {
    const pen = Object.assign(this.#pen, { strokeStyle: colour, lineWidth: 1.25 });
    pen.setLineDash([3, 4]);
    pen.beginPath();
    pen.moveTo(...to);
    pen.lineTo(...from);
    pen.stroke();
    pen.setLineDash([]);
  }

  /**
   * A line from the first of `places` through the others, each of which gets a ring.
   * @param {Point[]} places
   * @param {string} colour
   */
  itinerary(places, colour) {
    const pen = Object.assign(this.#pen, { strokeStyle: `${colour}aa`, lineWidth: 1.5 });
    pen.beginPath();
    for (const place of places) pen.lineTo(...place);
    pen.stroke();
    for (const place of places.slice(1)) this.ring(place, 4, colour);
  }

  /**
   * Claims room for `text` on a plate of its own, in the nearest free place around a point, and returns what draws it.
   * @param {Point} at
   * @param {string} text
   * @param {string} colour
   */
  plate([x, y], text, colour) {
    const width = this.#pen.measureText(text).width + 6;
    const places = [8, 24, 40].flatMap((gap) => [
      [x - width / 2, y + gap],
      [x + gap, y - 7],
      [x - gap - width, y - 7],
      [x - width / 2, y - gap - 14],
    ]);
    const boxes = places.map(([left, top]) => ({ left, top, right: left + width, bottom: top + 14 }));
    const box = boxes.find((each) => this.#isFree(each) && each.left >= 0 && each.right <= this.#width) ?? boxes[0];
    this.#taken.push(box);
    return () => {
      const pen = Object.assign(this.#pen, { fillStyle: colour });
      pen.fillRect(box.left, box.top, width, 14);
      pen.fillStyle = GROUND;
      pen.fillText(text, box.left + 3, box.top + 2);
    };
  }

  /** @param {Box} box */
  #isFree = (box) =>
    !this.#taken.some((it) => it.left < box.right && box.left < it.right && it.top < box.bottom && box.top < it.bottom);

  /**
   * Claims room for `text` above or below a point, and returns what writes it there: nothing if earlier labels are
   * in the way.
   * @param {Point} at
   * @param {number} offset
   * @param {string} text
   * @param {string} colour
   */
  label([x, y], offset, text, colour) {
    const width = this.#pen.measureText(text).width;
    const isInside = x >= 0 && x <= this.#width;
    const left = isInside ? Math.max(2, Math.min(this.#width - width - 2, x - width / 2)) : x - width / 2;
    const box = { left, right: left + width + 3, top: y + offset - 6, bottom: y + offset + 6 };
    if (!this.#isFree(box)) return () => {};
    this.#taken.push(box);
    return () => {
      const pen = Object.assign(this.#pen, { strokeStyle: GROUND, lineWidth: 3, fillStyle: colour });
      pen.strokeText(text, left, box.top);
      pen.fillText(text, left, box.top);
    };
  }
}
