/** Longer than the shop waits for Paystack. After it, a form whose page never came can be sent again. */
const busyMs = 20_000;

/** Shows that a form is being sent, ignores a second tap, and keeps the page when there is no connection. */
export function sendFormsOnce(): void {
  addEventListener("submit", (event) => {
    const form = event.target as HTMLFormElement;
    if (form.hasAttribute("aria-busy")) return event.preventDefault();
    showOffline(form, !navigator.onLine);
    if (!navigator.onLine) return event.preventDefault();
    form.setAttribute("aria-busy", "true");
    const release = (): void => {
      form.removeAttribute("aria-busy");
    };
    setTimeout(release, busyMs);
    // Back can bring the page out of memory just as it was left.
    addEventListener("pageshow", release);
  });
}

function showOffline(form: HTMLFormElement, isOffline: boolean): void {
  const message = form.querySelector("[data-offline]");
  if (message) message.textContent = isOffline ? "You are offline. Connect, and try again." : "";
}
