// Fields for whole numbers.

/** Numbers go in text fields, since a number field hides what was typed if it is no number. */
export const NUMBER_FIELD = { type: "text", inputmode: "numeric", autocomplete: "off", class: "number" };

/** @param {string} text */
export function wholeNumber(text) {
  const plain = text.trim().replace("−", "-");
  return /^[+-]?\d{1,15}$/.test(plain) ? Number(plain) : null;
}

/**
 * Lets the arrow keys count up and down in the number fields of `panel`.
 * @param {HTMLElement} panel
 * @param {"input" | "change"} type The event that the panel acts on.
 */
export function stepWithArrows(panel, type) {
  panel.addEventListener("keydown", (event) => {
    const [field, step] = [event.target, { ArrowUp: 1, ArrowDown: -1 }[event.key]];
    if (!step || !(field instanceof HTMLInputElement) || field.inputMode !== "numeric") return;
    event.preventDefault();
    field.value = String((wholeNumber(field.value) ?? 0) + step);
    field.dispatchEvent(new Event(type, { bubbles: true }));
  });
}
