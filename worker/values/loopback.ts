const loopback = /^https?:\/\/(127(\.\d+){3}|localhost|\[::1\])(:\d+)?(\/|$)/i;

/** Whether the address is on this computer. */
export function isLoopback(url: string): boolean {
  return loopback.test(url);
}

/** Keys travel only over HTTPS, or stay on this computer. */
export function mayCarryKeys(url: string): boolean {
  return URL.canParse(url) && (url.startsWith("https://") || isLoopback(url));
}
