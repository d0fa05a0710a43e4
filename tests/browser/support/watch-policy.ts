import type { Browser } from "@playwright/test";

/**
 * Collects what Chromium reports against a content security policy, in every context that is opened
 * until `stop`. The console has these reports even on a page whose scripts are off.
 */
export function watchPolicy(browser: Browser): { violations: string[]; stop(): void } {
  const violations: string[] = [];
  const { newContext } = browser;
  browser.newContext = async (options) => {
    const context = await newContext.call(browser, options);
    context.on("console", (message) => {
      if (/Content.Security.Policy/i.test(message.text())) {
        violations.push(`${message.page()?.url()}: ${message.text()}`);
      }
    });
    return context;
  };
  return {
    violations,
    stop() {
      browser.newContext = newContext;
    },
  };
}
