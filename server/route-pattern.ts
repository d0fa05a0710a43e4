export type RouteTree = Record<string, { path?: string | undefined; parentId?: string | undefined }>;

/** The full pattern of each page, from Remix's nested routes. */
export function pagePatterns(routes: RouteTree): string[] {
  const partsOf = (id: string | undefined): string[] => {
    const route = id === undefined ? undefined : routes[id];
    return route ? [...partsOf(route.parentId), ...segmentsOf(route.path ?? "")] : [];
  };
  return Object.keys(routes).map((id) => `/${partsOf(id).join("/")}`);
}

/** Names a request for the log. It gives one of the patterns, so no part of an address can get through. */
export function routeNamer(patterns: readonly string[]): (pathname: string) => string {
  const routes = [...new Set(patterns)]
    .map((pattern) => ({ pattern, parts: segmentsOf(pattern) }))
    .sort((a, b) => a.pattern.split(":").length - b.pattern.split(":").length);
  return (pathname) => {
    const segments = segmentsOf(pathname.replace(/(_root)?\.data$/, ""));
    const fits = (part: string, index: number): boolean => part.startsWith(":") || part === segments[index];
    const route = routes.find(({ parts }) => parts.length === segments.length && parts.every(fits));
    return route?.pattern ?? "(no route)";
  };
}

function segmentsOf(path: string): string[] {
  return path.split("/").filter(Boolean);
}
