// The graph and the map: by keyboard, in a crowd, and in a small window.

import assert from "node:assert/strict";
import { choose, eventually, pageTests, pause, reach, sees, settle, tickOf } from "./harness.js";

const SMALL = { width: 1024, height: 700 };

const onPage = await pageTests();

const graphMatrix = (page) =>
  page.locator("#drawing").evaluate((drawing) => {
    const { a: scale, e: x } = drawing.getCTM();
    return { scale, x };
  });

/** The boxes of the labels in the map's next picture. The chosen agent's comes last. */
const mapLabels = (page) =>
  page.locator("#map").evaluate(
    (canvas) =>
      new Promise((resolve) => {
        const [pen, labels] = [canvas.getContext("2d"), []];
        pen.fillText = (text, x, y) => {
          labels.push({ text, x, y, width: pen.measureText(text).width });
          queueMicrotask(() => delete pen.fillText && resolve(labels));
        };
      }),
  );

onPage("keys pan and zoom the graph and the map", "inspected", async (page) => {
  await pause(page);
  const own = async () => (await mapLabels(page)).at(-1);
  const [fitted, label] = [await graphMatrix(page), await own()];
  await page.press("#graph", "ArrowRight");
  assert.equal(Math.round(fitted.x - (await graphMatrix(page)).x), 60);
  await page.press("#graph", "+");
  assert.ok((await graphMatrix(page)).scale > fitted.scale * 1.2);
  await page.press("#graph", "0");
  assert.deepEqual(await graphMatrix(page), fitted);
  await page.press("#map", "ArrowDown");
  assert.equal(Math.round(label.y - (await own()).y), 60);
});

onPage("the zoomed map follows the chosen agent", "village --inspect", async (page) => {
  await page.fill("#filter", "is:moving");
  await sees(page, "#agent-count", /^[1-9]\d* of/);
  await choose(page, await page.textContent(".agent b"));
  await page.click("#map-follow");
  for (const key of "++++") await page.press("#map", key);
  const { width, height } = await page.locator("#map").boundingBox();
  for (const ticks of [5, 10]) {
    await reach(page, (await tickOf(page)) + ticks);
    const own = (await mapLabels(page)).at(-1);
    assert.ok(Math.abs(own.x + own.width / 2 - width / 2) < 2 && Math.abs(own.y - height / 2) < 30);
  }
  await page.press("#map", "ArrowLeft");
  assert.equal(await page.getAttribute("#map-follow", "aria-pressed"), "false");
});

onPage("in a crowd, the map names an agent and finds it in the list", "inspected 500", async (page) => {
  const { width, height } = await page.locator("#map").boundingBox();
  const position = { x: width / 2 + 40, y: height / 2 + 40 };
  await page.hover("#map", { position });
  await sees(page, "#map-tip", /^Cutter \d{2,}$/);
  const name = await page.textContent("#map-tip");
  await page.click("#map", { position });
  await sees(page, ".agent.selected", name);
  await settle(page);
  const [row, list] = [
    await page.locator(".agent.selected").boundingBox(),
    await page.locator("#agent-scroll").boundingBox(),
  ];
  assert.ok(row.y >= list.y && row.y + row.height <= list.y + list.height);
});

onPage("the domain's doc comments are shown, as text", "foundry", async (page) => {
  await sees(page, "#detail .doc", "Works metal into <b>wares</b>.");
  await sees(page, ".standing .doc", "The day's order.");
  assert.equal(await page.getByTitle("What is in the crucible.").textContent(), "molten");
  await page.click(".card.current");
  await sees(page, "#graph-caption", "stoke Burns one load of fuel.");
});

for (const game of ["refuge", "hospital", "village"]) {
  const look = async (page) => {
    await page.selectOption("#speed", "16");
    await reach(page, 400);
    await pause(page);
    const spills = await page
      .locator(".bar, #legend, #lanes span, header")
      .evaluateAll((all) =>
        all
          .filter((each) => each.scrollWidth > each.clientWidth && !each.matches(".goals span"))
          .map((each) => each.outerHTML),
      );
    assert.deepEqual(spills, []);
    const labels = await mapLabels(page);
    const overlap = (one, other) =>
      Math.abs(one.y - other.y) < 11 && one.x < other.x + other.width && other.x < one.x + one.width;
    assert.ok(labels.every((one) => labels.every((other) => one === other || !overlap(one, other))));

    await page.selectOption("#scope", "all");
    await settle(page);
    const { scale } = await graphMatrix(page);
    assert.ok(12 * scale >= 9);
    await page.click("[data-enlarge=graph]");
    await eventually(async () => assert.ok((await graphMatrix(page)).scale > 1.25 * scale));
  };
  onPage(`${game} is legible in a small window`, `${game} --inspect`, look, SMALL);
}
