// Pan and zoom. A drawing stays fitted to its element until the user moves it.

/** A pointer that has moved this far is dragging, not clicking. */
const DRAG_PIXELS = 4;
const MARGIN = 0.25;
const SCALES = [1e-9, 1e9];

export class Viewport {
  scale = 1;
  x = 0;
  y = 0;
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
    surface.addEventListener("wheel", (event) => this.#zoom(event), { passive: false });
    surface.addEventListener("pointermove", (event) => this.#drag(event));
    surface.addEventListener("pointerdown", () => {
      this.#dragged = 0;
    });
    surface.addEventListener("click", (event) => this.#dragged > DRAG_PIXELS && event.stopImmediatePropagation());
    new ResizeObserver(redraw).observe(element);
  }

  reset() {
    this.#isFitted = true;
  }

  /**
   * @param {Box} box
   * @param {number} padding
   * @param {number} largestScale
   */
  fit({ left, top, right, bottom }, padding, largestScale) {
    const { width, height } = this.#element.getBoundingClientRect();
    if (!this.#isFitted || Math.min(width, height) <= 2 * padding) return;
    this.scale = Math.min(
      (width - 2 * padding) / (right - left),
      (height - 2 * padding) / (bottom - top),
      largestScale,
    );
    this.x = (width - (left + right) * this.scale) / 2;
    this.y = (height - (top + bottom) * this.scale) / 2;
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
  #zoom(event) {
    event.preventDefault();
    const { left, top } = this.#element.getBoundingClientRect();
    const [x, y, factor] = [event.clientX - left, event.clientY - top, Math.exp(-event.deltaY / 500)];
    if (this.scale * factor < SCALES[0] || this.scale * factor > SCALES[1]) return;
    this.scale *= factor;
    this.#moveTo(x + (this.x - x) * factor, y + (this.y - y) * factor);
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    if (event.buttons !== 1) return;
    this.#dragged += Math.hypot(event.movementX, event.movementY);
    if (this.#dragged > DRAG_PIXELS) this.#moveTo(this.x + event.movementX, this.y + event.movementY);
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
