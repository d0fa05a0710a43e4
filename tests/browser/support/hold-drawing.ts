import type { Page } from "@playwright/test";

declare global {
  interface Window {
    holdDrawing(): void;
    resumeDrawing(): void;
  }
}

/**
 * Lets a test stop React's background drawing, as a busy phone does, while taps and the network go on.
 * Call it before the page opens. React schedules that work by posting `null` to a `MessageChannel`.
 */
export async function controlDrawing(
  page: Page,
): Promise<{ hold(): Promise<void>; resume(): Promise<void> }> {
  await page.addInitScript(() => {
    const { postMessage } = MessagePort.prototype;
    let held: (() => void)[] | null = null;
    MessagePort.prototype.postMessage = function (message) {
      if (held && message === null) held.push(() => postMessage.call(this, message));
      else postMessage.call(this, message);
    };
    window.holdDrawing = () => {
      held = [];
    };
    window.resumeDrawing = () => {
      for (const post of held ?? []) post();
      held = null;
    };
  });
  return {
    hold: () => page.evaluate(() => window.holdDrawing()),
    resume: () => page.evaluate(() => window.resumeDrawing()),
  };
}
