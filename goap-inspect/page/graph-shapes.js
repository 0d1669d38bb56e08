// The SVG of a graph's cards and links, at the places that the server's layout gave them.

import { classes, svg } from "./dom.js";

const LETTER_WIDTH = 7.25;
const HEADER_HEIGHT = 28;
const ROW_HEIGHT = 19;

/**
 * @param {string} text
 * @param {number} width
 */
function clip(text, width) {
  const [letters, room] = [[...text], Math.round(width / LETTER_WIDTH)];
  return letters.length > room ? `${letters.slice(0, room - 1).join("")}…` : text;
}

/**
 * @param {Card["lines"][number]} line
 * @param {boolean | undefined} holds Undefined for an effect.
 * @param {number} width
 */
function lineShape({ role, text, rows, y }, holds, width) {
  const note = role === "implied" ? " (keeps an effect in range)" : "";
  const sign = role === null ? "M9 0h7m-3-3l3 3l-3 3" : holds ? "M9 0l2.5 3l4.5-6" : "M9.5-3l6 6m0-6l-6 6";
  return svg(
    "g",
    {
      class: `line ${role === null ? "effect" : holds ? "holds" : "fails"} ${role ?? ""}`,
      transform: `translate(0 ${y})`,
    },
    svg("title", {}, text + note),
    svg("path", { d: sign }),
    ...rows.map((row, index) => svg("text", { x: 23, y: 4 + index * ROW_HEIGHT }, clip(row, width - 34))),
  );
}

/**
 * The places of an action in the plan, on a tab above its card.
 * @param {number[]} places
 * @param {string | null} obstacle
 */
function tab(places, obstacle) {
  const text = places.length ? places.slice(0, 4).join(" ") + (places.length > 4 ? " …" : "") : obstacle;
  if (!text) return null;
  const plate = svg("rect", { x: -6, y: -9, width: text.length * 6.4 + 10, height: 16, rx: 8 });
  return svg("g", { class: places.length ? "places" : "obstacle" }, plate, svg("text", { x: -1, y: 3 }, text));
}

/**
 * @param {Card} card
 * @param {Reading} reading
 * @param {{ number: number, places: number[], flags: Record<string, boolean>, colour: string | null, doc: string | null }} look
 */
export function cardShape(card, { holds, amount, obstacle }, { number, places, flags, colour, doc }) {
  const { kind, name, formula, x, y, width, height } = card;
  const declared = formula && `${kind === "goal" ? "priority" : "cost"}: ${formula}`;
  return svg(
    "g",
    {
      class: classes({ card: true, [kind]: true, barred: obstacle, ...flags }),
      style: colour && `--goal: ${colour}`,
      transform: `translate(${x} ${y})`,
      "data-card": number,
    },
    svg("title", {}, [name, declared, doc].filter(Boolean).join("\n")),
    svg("rect", { class: "body", width, height, rx: 7 }),
    svg("path", { class: "head", d: `M1 ${HEADER_HEIGHT}V7q0-6 6-6H${width - 7}q6 0 6 6V${HEADER_HEIGHT}z` }),
    svg("text", { class: "name", x: 9, y: 19 }, clip(name, width - 22 - String(amount ?? "").length * LETTER_WIDTH)),
    svg("text", { class: "amount", x: width - 8, y: 19 }, amount),
    ...card.lines.map((line, index) => lineShape(line, holds[index], width)),
    tab(places, obstacle),
  );
}

/**
 * Where a link enters and leaves the column at a point of its route; nothing between columns.
 * @param {Point} point
 * @param {Card[]} cards
 */
function passage([x, y], cards) {
  const reach = Math.max(0, ...cards.map((card) => (Math.abs(card.x + card.width / 2 - x) < 1 ? card.width / 2 : 0)));
  return reach ? [-reach, reach].map((offset) => [x + offset, y]) : [];
}

/**
 * A curve from the side of an action's card to the condition that it serves.
 * @param {Link} link
 * @param {Card[]} cards
 * @param {Record<string, boolean>} flags
 */
export function linkShape({ from, to, line, route }, cards, flags) {
  const [source, target] = [cards[from], cards[to]];
  const [start, end] = [source.x + source.width, target.x - 5];
  const bends = route?.slice(1, -1).flatMap((point) => passage(point, cards)) ?? [];
  const points = [[start, source.y + source.height / 2], ...bends, [end, target.y + target.lines[line].y]];
  const curves = points.slice(1).map(([x, y], index) => {
    const [lastX, lastY] = points[index];
    const reach = x > lastX ? (x - lastX) / 2 : 60;
    return `C${lastX + reach} ${lastY} ${x - reach} ${y} ${x} ${y}`;
  });
  const d = `M${points[0].join(" ")}${curves.join("")}h4m-5-3.5l5 3.5l-5 3.5`;
  return svg("path", { class: classes({ link: true, loop: !route, ...flags }), d });
}
