const loopback = /^https?:\/\/(127(\.\d+){3}|localhost|\[::1\])(:\d+)?(\/|$)/i;

export function isLoopback(url: string): boolean {
  return loopback.test(url);
}

/** Whether it is safe to send secret keys to this address: it uses HTTPS, or is on this computer. */
export function mayCarryKeys(url: string): boolean {
  return URL.canParse(url) && (url.startsWith("https://") || isLoopback(url));
}
