import { createContext } from "react";

/** Facts about the HTML document itself. Unlike loader data, they exist on error pages too. */
export type PageFacts = {
  /** The request to quote on an error page: the last that failed, or else the document's. */
  requestId: () => string;
  /** Random for each document, and the same on the server and in the browser. */
  seed: string;
  /** What the content security policy asks of an inline script or style. */
  nonce: string;
  /** The stylesheet's text, which the server leaves empty for a browser that has stored it. */
  css: string;
};

export const PageContext = createContext<PageFacts>({
  requestId: () => "",
  seed: "",
  nonce: "",
  css: "",
});
