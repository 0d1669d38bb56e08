// Pan and zoom, by pointer and by keyboard. A drawing stays fitted to its element until the user moves it.

/** A pointer that has moved this far is dragging, not clicking. */
const DRAG_PIXELS = 4;
const KEY_PIXELS = 60;
const KEY_ZOOM = 1.25;
const MARGIN = 0.25;
const SCALES = [1e-9, 1e9];

export class Viewport {
  scale = 1;
  x = 0;
  y = 0;
  /** Whether it keeps to the point that `follow` is given. Panning ends that, and zooming does not. */
  isFollowing = false;
  /** Whether the fitted drawing has had to be cut off, to stay legible. */
  isCropped = false;
  #element;
  #redraw;
  #isFitted = true;
  #dragged = 0;

  /**
   * @param {HTMLElement | SVGElement} element
   * @param {() => void} redraw
   */
  constructor(element, redraw) {
    this.#element = element;
    this.#redraw = redraw;
    const surface = /** @type {HTMLElement} */ (element);
    surface.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    surface.addEventListener("keydown", (event) => this.#press(event));
    surface.addEventListener("pointermove", (event) => this.#drag(event));
    surface.addEventListener("pointerdown", () => {
      this.#dragged = 0;
    });
    surface.addEventListener("click", (event) => this.#dragged > DRAG_PIXELS && event.stopImmediatePropagation());
    new ResizeObserver(redraw).observe(element);
  }

  reset() {
    this.#isFitted = true;
    this.isFollowing = false;
  }

  /**
   * Shows all of `box` or, where that would take too small a scale, the part around `anchor`.
   * @param {Box} box
   * @param {number} padding
   * @param {Point} scales The least and the greatest.
   * @param {Point} anchor
   */
  fit({ left, top, right, bottom }, padding, [least, greatest], anchor = [left, top]) {
    const { width, height } = this.#element.getBoundingClientRect();
    this.isCropped = false;
    if (!this.#isFitted || Math.min(width, height) <= 2 * padding) return;
    const whole = Math.min((width - 2 * padding) / (right - left), (height - 2 * padding) / (bottom - top), greatest);
    this.scale = Math.max(whole, least);
    this.isCropped = whole < least;
    /** @type {(room: number, low: number, high: number, wanted: number) => number} */
    const offset = (room, low, high, wanted) => {
      const reach = Math.min((room / 2 - padding) / this.scale, (high - low) / 2);
      return room / 2 - Math.min(Math.max(wanted, low + reach), high - reach) * this.scale;
    };
    this.x = offset(width, left, right, anchor[0]);
    this.y = offset(height, top, bottom, anchor[1]);
  }

  /** @param {Point} point */
  follow([x, y]) {
    if (!this.isFollowing) return;
    const { width, height } = this.#element.getBoundingClientRect();
    [this.x, this.y, this.#isFitted] = [width / 2 - x * this.scale, height / 2 - y * this.scale, false];
  }

  /**
   * @param {Point} point
   * @returns {Point}
   */
  toScreen([x, y]) {
    return [this.x + x * this.scale, this.y + y * this.scale];
  }

  /** The part of the drawing that is in sight, with a margin; null while all of it is. */
  sight() {
    if (this.#isFitted) return null;
    const { width, height } = this.#element.getBoundingClientRect();
    const [left, right] = [-MARGIN * width, (1 + MARGIN) * width].map((x) => (x - this.x) / this.scale);
    const [top, bottom] = [-MARGIN * height, (1 + MARGIN) * height].map((y) => (y - this.y) / this.scale);
    return { left, top, right, bottom };
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    event.preventDefault();
    const { left, top } = this.#element.getBoundingClientRect();
    this.#zoom([event.clientX - left, event.clientY - top], Math.exp(-event.deltaY / 500));
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const { width, height } = this.#element.getBoundingClientRect();
    const way = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] }[event.key];
    const factor = { "+": KEY_ZOOM, "=": KEY_ZOOM, "-": 1 / KEY_ZOOM }[event.key];
    if (way) this.#pan(way[0] * KEY_PIXELS, way[1] * KEY_PIXELS);
    else if (factor) this.#zoom([width / 2, height / 2], factor);
    else if (event.key === "0") this.reset();
    else return;
    event.preventDefault();
    this.#redraw();
  }

  /**
   * @param {Point} around
   * @param {number} factor
   */
  #zoom([x, y], factor) {
    if (this.scale * factor < SCALES[0] || this.scale * factor > SCALES[1]) return;
    this.scale *= factor;
    this.#moveTo(x + (this.x - x) * factor, y + (this.y - y) * factor);
  }

  /**
   * @param {number} right
   * @param {number} down
   */
  #pan(right, down) {
    this.isFollowing = false;
    this.#moveTo(this.x + right, this.y + down);
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    if (event.buttons !== 1) return;
    this.#dragged += Math.hypot(event.movementX, event.movementY);
    if (this.#dragged > DRAG_PIXELS) this.#pan(event.movementX, event.movementY);
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  #moveTo(x, y) {
    [this.x, this.y, this.#isFitted] = [x, y, false];
    this.#redraw();
  }
}

/**
 * The least box around `points` and `box`.
 * @param {Point[]} points
 * @param {Box} box
 * @returns {Box}
 */
export function enclose(points, box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity }) {
  let { left, top, right, bottom } = box;
  for (const [x, y] of points) {
    [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x), Math.max(bottom, y)];
  }
  return { left, top, right, bottom };
}
