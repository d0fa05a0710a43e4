import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { packageRoot } from "../../../cli/package-root";

type Route = { id: string; path?: string; index?: boolean; file: string; children?: Route[] };

export interface PageDoor {
  /** As the table names it: `GET /home/orders/:reference`. */
  name: string;
  routeId: string;
  isIndex: boolean;
  /** A browser can ask for this route's data alone, without its layout's guard. */
  hasOwnData: boolean;
}

/** Every page and action, from Remix's own list of routes and what each file exports. */
export function pageDoors(): PageDoor[] {
  const json = execFileSync("npx", ["remix", "routes", "--json"], { cwd: packageRoot, encoding: "utf8" });
  const routes = flatten(JSON.parse(json)[0].children, "");
  const { metafile } = buildSync({
    absWorkingDir: join(packageRoot, "web"),
    entryPoints: routes.map(({ file }) => file),
    outdir: "unwritten",
    format: "esm",
    write: false,
    metafile: true,
  });
  return routes.flatMap(({ id, file, path, index }) => {
    const { exports } = Object.values(metafile.outputs).find(({ entryPoint }) => entryPoint === file);
    const door = { routeId: id, isIndex: Boolean(index) };
    const [isPage, hasLoader] = [exports.includes("default"), exports.includes("loader")];
    return [
      ...(isPage || hasLoader ? [{ ...door, name: `GET ${path}`, hasOwnData: isPage && hasLoader }] : []),
      ...(exports.includes("action") ? [{ ...door, name: `POST ${path}`, hasOwnData: false }] : []),
    ];
  });
}

function flatten(routes: Route[], parent: string): Route[] {
  return routes.flatMap((route) => {
    const path = route.path ? `${parent}/${route.path}` : parent;
    return [{ ...route, path: path || "/" }, ...flatten(route.children ?? [], path)];
  });
}

/** Every call in the OpenAPI document, named as `PUT /api/user/{id}/level`. */
export function apiDoors(openApi: { paths: Record<string, object> }): string[] {
  return Object.entries(openApi.paths).flatMap(([path, methods]) =>
    Object.keys(methods).map((method) => `${method.toUpperCase()} /api${path.replace(/^\/api\//, "/")}`),
  );
}
