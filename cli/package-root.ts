import { existsSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

/** Works both from source and from the bundle, since `cli/` and `dist/` are each one level down. */
export const packageRoot: string = fileURLToPath(new URL("..", import.meta.url));

/** A checkout has the sources and can build them; an installed package has only the build. */
export const isCheckout: boolean = existsSync(join(packageRoot, "cli/main.ts"));

export const BUILD_DIR: string = join(packageRoot, "build");
