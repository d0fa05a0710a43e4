import { AxeBuilder } from "@axe-core/playwright";
import { expect, type Page } from "@playwright/test";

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
  // Legacy mode opens no second page for each check. It skips only other sites' frames.
  const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ["violations"] });
  const { violations } = await axe.analyze();
  const findings = violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, help, nodes }) => nodes.map(({ html }) => `${id}: ${help}: ${html}`));
  expect(findings, `axe findings on ${page.url()}`).toEqual([]);

  const before = page.viewportSize();
  await page.setViewportSize(NARROW);
  const overflowPx = await page.evaluate(
    () => document.documentElement.scrollWidth - document.documentElement.clientWidth,
  );
  if (before) await page.setViewportSize(before);
  expect(overflowPx, `sideways scroll at ${NARROW.width} px on ${page.url()}`).toBe(0);
}
