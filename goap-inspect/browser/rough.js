// With ROUGH=1, the page's requests and the test's own steps stall at random, as they do on a busy machine.
// A test that fails only then has a race, in itself or in the page.

import { setTimeout } from "node:timers/promises";

const LONGEST_STALL_MILLISECONDS = 400;
const STEPS = ["click", "fill", "press", "hover", "selectOption", "textContent", "evaluate"];

/** Most stalls are short, since two events that are close together swap most easily. */
const stall = () => setTimeout(Math.random() ** 6 * LONGEST_STALL_MILLISECONDS);

function stallFetches() {
  const send = window.fetch;
  window.fetch = async (address, request) => {
    await window.stall();
    return send(address, request).finally(window.stall);
  };
}

export async function roughen(page) {
  await page.exposeFunction("stall", stall);
  await page.addInitScript(stallFetches);
  for (const name of STEPS) {
    const step = page[name].bind(page);
    page[name] = (...parameters) => step(...parameters).finally(stall);
  }
}
