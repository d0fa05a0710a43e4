/** Over HTTPS, the prefix makes a browser refuse the cookie from a sibling subdomain or from plain HTTP. */
export function hostCookieName(requestUrl: string, name: string): string {
  return requestUrl.startsWith("https:") ? `__Host-${name}` : name;
}
