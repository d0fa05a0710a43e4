import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { expect, type Page } from "@playwright/test";
import type Axe from "axe-core";

declare const axe: typeof Axe;

const AXE_SCRIPT = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");

/** The narrowest phone in use, and the width at which WCAG asks for reflow. */
const NARROW = { width: 320, height: 640 };

/** No serious axe finding, and no sideways scroll on a narrow phone. Needs JavaScript on. */
export async function expectAccessible(page: Page): Promise<void> {
  // Contrast is misjudged halfway through a fade.
  await page.waitForFunction(() =>
    document
      .getAnimations()
      .every((one) => one.playState !== "running" || one.effect?.getTiming().iterations === Infinity),
  );
  // Loading axe costs more than running it, so a document gets it once.
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(`${AXE_SCRIPT};undefined`);
  const findings = await page.evaluate(async () =>
    (await axe.run({ resultTypes: ["violations"] })).violations
      .filter(({ impact }) => impact === "serious" || impact === "critical")
      .flatMap(({ id, help, nodes }) => nodes.map(({ html }) => `${id}: ${help}: ${html}`)),
  );
  expect(findings, `axe findings on ${page.url()}`).toEqual([]);

  const before = page.viewportSize();
  await page.setViewportSize(NARROW);
  const overflowPx = await page.evaluate(
    () => document.documentElement.scrollWidth - document.documentElement.clientWidth,
  );
  if (before) await page.setViewportSize(before);
  expect(overflowPx, `sideways scroll at ${NARROW.width} px on ${page.url()}`).toBe(0);
}
