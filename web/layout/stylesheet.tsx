import { type ReactElement, useContext, useEffect } from "react";
import href from "../app.css?url";
import { PageContext } from "./page-context";

/** Names the stylesheet that this browser has stored. */
export const STYLES_COOKIE = { name: "styles", value: href.replace(/\W/g, "") };
export const STYLES_ID = "styles";
const YEAR_SECONDS = 365 * 24 * 60 * 60;

/** A phone that is short of space empties a site's storage and keeps its cookies. */
const fetchedCss = `@import "${href}";`;
const fillFromStorage = `{const s=document.getElementById("${STYLES_ID}");if(!s.textContent)s.textContent=localStorage.${STYLES_ID}||'${fetchedCss}'}`;

/**
 * A first visit gets the CSS inside the page, which saves a round trip before the first paint. The browser
 * stores that text for later pages, since filling its cache would mean downloading the same CSS again.
 */
export function Stylesheet(): ReactElement {
  const { css, nonce } = useContext(PageContext);
  useEffect(() => storeStylesheet(css), [css]);
  return (
    <>
      <style id={STYLES_ID} nonce={nonce} dangerouslySetInnerHTML={{ __html: css }} />
      <script nonce={nonce} suppressHydrationWarning dangerouslySetInnerHTML={{ __html: fillFromStorage }} />
      <noscript>{css === "" && <link rel="stylesheet" href={href} />}</noscript>
    </>
  );
}

function storeStylesheet(css: string): void {
  let version = "";
  try {
    if (css !== fetchedCss) {
      localStorage.setItem(STYLES_ID, css);
      version = STYLES_COOKIE.value;
    }
  } catch {
    // The storage is full or forbidden, so the next page comes with its CSS inside again.
  }
  // biome-ignore lint/suspicious/noDocumentCookie: older phones have no Cookie Store
  document.cookie = `${STYLES_COOKIE.name}=${version}; Path=/; Max-Age=${YEAR_SECONDS}; SameSite=Lax`;
}
