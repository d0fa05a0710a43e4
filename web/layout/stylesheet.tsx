import { type ReactElement, useContext, useEffect } from "react";
import href from "../buyers.css?url";
import { PageContext } from "./page-context";

/** Names the stylesheet that this browser has cached. */
export const STYLES_COOKIE = { name: "styles", value: href.replace(/\W/g, "") };
const YEAR_SECONDS = 365 * 24 * 60 * 60;

/**
 * A first visit gets the CSS inside the page, which saves a round trip before the first paint.
 * The file is then fetched into the cache, and later pages only link to it.
 */
export function Stylesheet(): ReactElement {
  const { inlineCss, nonce } = useContext(PageContext);
  useEffect(() => {
    if (inlineCss !== null) cacheStylesheet().catch(() => "The next page is sent with its CSS inside again.");
  }, [inlineCss]);

  if (inlineCss === null) return <link rel="stylesheet" href={href} />;
  return <style id="inline-css" nonce={nonce} dangerouslySetInnerHTML={{ __html: inlineCss }} />;
}

async function cacheStylesheet(): Promise<void> {
  const response = await fetch(href);
  await response.blob();
  if (!response.ok) return;
  // biome-ignore lint/suspicious/noDocumentCookie: older phones have no Cookie Store
  document.cookie = `${STYLES_COOKIE.name}=${STYLES_COOKIE.value}; Path=/; Max-Age=${YEAR_SECONDS}; SameSite=Lax`;
}
