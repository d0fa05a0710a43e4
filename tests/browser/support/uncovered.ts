import { expect, type Locator } from "@playwright/test";

/** It is wholly on the screen, and no sticky bar or button lies over it. */
export async function expectUncovered(locator: Locator): Promise<void> {
  await expect(locator).toBeInViewport({ ratio: 0.99 });
  const isOnTop = (element: Element) => {
    const { x, width, top, bottom } = element.getBoundingClientRect();
    return [top + 2, bottom - 2].every((y) => element.contains(document.elementFromPoint(x + width / 2, y)));
  };
  await expect.poll(() => locator.evaluate(isOnTop)).toBe(true);
}
