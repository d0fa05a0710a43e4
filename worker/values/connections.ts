export const connectionsPath = "/admin/connections";

/** Opens the form for a service's key. */
export function connectionPath(service: string): string {
  return `${connectionsPath}?edit=${service}`;
}
