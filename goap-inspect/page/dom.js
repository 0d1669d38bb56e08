// Building and updating elements. Strings only ever become text nodes and attribute values.

/**
 * @template {Element} T
 * @param {string} id
 * @param {{ new (): T }} type
 * @returns {T}
 */
export function byId(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`the page has no ${type.name} #${id}`);
  return element;
}

/** @param {Child[]} children */
const nodes = (children) =>
  children
    .filter((child) => child !== null && child !== undefined && child !== false)
    .map((child) => (child instanceof Node ? child : document.createTextNode(String(child))));

/**
 * The content policy refuses a `style` attribute, but not the same text given to the style object.
 * @param {HTMLElement | SVGElement} element
 * @param {string} name
 * @param {string} value
 */
function setAttribute(element, name, value) {
  if (name === "style") element.style.cssText = value;
  else element.setAttribute(name, value);
}

/**
 * @param {HTMLElement | SVGElement} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value !== null && value !== undefined) {
      setAttribute(element, name, value === true ? "" : String(value));
    }
  }
  element.append(...nodes(children));
  return element;
}

/** @type {(tag: string, attributes?: Attributes, ...children: Child[]) => Element} */
export const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);

/** @type {(tag: string, attributes?: Attributes, ...children: Child[]) => Element} */
export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/**
 * The names whose values are true, as a class list.
 * @param {Record<string, unknown>} flags
 */
export const classes = (flags) =>
  Object.keys(flags)
    .filter((name) => flags[name])
    .join(" ");

/**
 * Text in which backticks mark code.
 * @param {string} text
 */
export const prose = (text) => text.split("`").map((part, index) => (index % 2 ? html("code", {}, part) : part));

/** @param {number} number */
export const figure = (number) => number.toLocaleString("en");

/**
 * Whether the pointer or the keyboard is in `element`, whose content must then not move.
 * @param {Element} element
 */
export const isAimedAt = (element) => element.matches(":hover") || element.querySelector(":focus-visible") !== null;

/** @param {Node | null} node */
const keyOf = (node) => (node instanceof Element ? node.getAttribute("data-key") : null);

/**
 * Makes `parent` hold `children`, keeping the elements it has, so that a click or the caret survives.
 * An element with a `data-key` is kept for that key alone, and the others go by their positions.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function patch(parent, children) {
  const wanted = nodes(children);
  const keyed = keepKeyed(parent, new Set(wanted.map(keyOf)));
  for (const [index, fresh] of wanted.entries()) {
    const there = parent.childNodes[index] ?? null;
    const old = keyOf(fresh) === keyOf(there) ? there : keyed.get(keyOf(fresh));
    keyed.delete(keyOf(fresh));
    if (!old || old !== there) insert(parent, old ?? fresh, there);
    if (old) update(old, fresh);
  }
  while (parent.childNodes.length > wanted.length) parent.lastChild?.remove();
}

/**
 * An element that is moved loses the focus, so this gives it back.
 * @param {Element} parent
 * @param {Node} child
 * @param {Node | null} next
 */
function insert(parent, child, next) {
  const focused = document.activeElement;
  parent.insertBefore(child, next);
  if (focused instanceof HTMLElement && child.contains(focused)) focused.focus({ preventScroll: true });
}

/**
 * Removes the children whose keys are not wanted, and returns the other keyed ones.
 * @param {Element} parent
 * @param {Set<string | null>} keys
 */
function keepKeyed(parent, keys) {
  /** @type {Map<string | null, Element>} */
  const kept = new Map();
  for (const child of [...parent.children].filter(keyOf)) {
    if (keys.has(keyOf(child))) kept.set(keyOf(child), child);
    else child.remove();
  }
  return kept;
}

/**
 * @param {ChildNode} old
 * @param {Node} fresh
 */
function update(old, fresh) {
  if (old.nodeName !== fresh.nodeName) old.replaceWith(fresh);
  else if ((old instanceof HTMLElement || old instanceof SVGElement) && fresh instanceof Element) morph(old, fresh);
  else if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
}

/**
 * @param {HTMLElement | SVGElement} old
 * @param {Element} fresh
 */
function morph(old, fresh) {
  const value = fresh instanceof HTMLInputElement || fresh instanceof HTMLSelectElement ? fresh.value : "";
  for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const each of fresh.attributes) {
    if (old.getAttribute(each.name) !== each.value) setAttribute(old, each.name, each.value);
  }
  patch(old, [...fresh.childNodes]);
  if (old instanceof HTMLInputElement) old.checked = fresh.hasAttribute("checked");
  const isField = old instanceof HTMLInputElement || old instanceof HTMLSelectElement;
  if (isField && old !== document.activeElement) old.value = value;
}

/**
 * Handles events from the elements within `parent` that have the attribute `data-NAME`.
 * @param {Element} parent
 * @param {string} type
 * @param {string} name
 * @param {(value: string, element: Element) => void} handle
 */
export function delegate(parent, type, name, handle) {
  parent.addEventListener(type, ({ target }) => {
    const element = target instanceof Element ? target.closest(`[data-${name}]`) : null;
    if (element) handle(element.getAttribute(`data-${name}`) ?? "", element);
  });
}
