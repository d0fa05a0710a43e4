type Callbacks = Record<"onLoad" | "onSuccess" | "onCancel" | "onError", () => void>;

declare global {
  interface Window {
    PaystackPop?: new () => { resumeTransaction(accessCode: string, callbacks: Callbacks): unknown };
  }
}

/** The script and its frame take some seconds on a slow network. Past this, the hosted page is quicker. */
const OPEN_TIMEOUT_MS = 20_000;

export type Checkout = { scriptUrl: string; accessCode: string; authorizationUrl: string };

/**
 * Opens Paystack's checkout over the page, or goes to the hosted one if that fails. `onClosed` does not say
 * whether the payment was made, so it should ask the server. Returns a cleanup function.
 */
export function openInlineCheckout(checkout: Checkout, onClosed: () => void): () => void {
  let isWanted = true;
  const goHosted = (): void => {
    if (isWanted) window.location.assign(checkout.authorizationUrl);
  };
  const timer = setTimeout(goHosted, OPEN_TIMEOUT_MS);
  const onLoad = (): void => clearTimeout(timer);
  const close = (): void => {
    clearTimeout(timer);
    if (isWanted) onClosed();
  };

  loadScript(checkout.scriptUrl)
    .then(() => {
      if (!window.PaystackPop) return goHosted();
      const callbacks = { onLoad, onSuccess: close, onCancel: close, onError: goHosted };
      if (isWanted) new window.PaystackPop().resumeTransaction(checkout.accessCode, callbacks);
    })
    .catch(goHosted);
  return () => {
    isWanted = false;
    clearTimeout(timer);
  };
}

function loadScript(src: string): Promise<unknown> {
  if (window.PaystackPop) return Promise.resolve();
  return new Promise((onload, onerror) => {
    document.head.appendChild(Object.assign(document.createElement("script"), { src, onload, onerror }));
  });
}
