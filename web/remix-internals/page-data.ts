import { RemixBrowser } from "@remix-run/react";

/**
 * On its first call `RemixBrowser` throws a promise, and decodes the page's data. If that happens
 * while a tap is hurrying React 18, React fails and never hydrates the page. So call this first.
 */
export async function decodePageData(): Promise<void> {
  try {
    RemixBrowser({});
  } catch (decoding) {
    await decoding;
  }
}
