import { readFileSync } from "node:fs";
import { vitePlugin as remix } from "@remix-run/dev";
import tailwindcss from "@tailwindcss/vite";
import { buildSync } from "esbuild";
import { defineConfig, type Plugin, type Rollup } from "vite";

declare module "@remix-run/cloudflare" {
  interface Future {
    v3_singleFetch: true;
  }
}

/**
 * What nearly every screen needs, with all that it imports, in three files where there would be forty:
 * each request costs a slow phone headers and a wait. The framework's file outlives most deploys.
 */
const sharedChunks = {
  framework: ["react", "react/jsx-runtime", "react-dom/client", "@remix-run/react"],
  ui: [
    ...["dialog", "error-view", "field", "flash-message", "logo"].map((name) => `web/ui/${name}.tsx`),
    "web/cart/use-stored-cart.ts",
    "web/forms/form.tsx",
    "web/layout/stylesheet.tsx",
    "web/live/use-session-end.ts",
    "web/public-pages/public-links.tsx",
    "web/ui/use-menu.ts",
  ],
  shop: [
    ...["confirm-step", "earlier-purchase", "offer-step", "product-card"].map(
      (name) => `web/buying/${name}.tsx`,
    ),
    "web/buying/revalidate-purchase.ts",
    "web/cart/cart-link.tsx",
    "web/cart/paste-box.tsx",
    "web/layout/bell.tsx",
    "web/layout/bottom-bar.tsx",
    "web/layout/notice.tsx",
    "web/live/use-live-updates.ts",
    "web/wallet/balance-card.tsx",
    "web/ui/empty-state.tsx",
    "web/ui/top-bar.tsx",
    "worker/values/levels.ts",
    "lucide-react/dist/esm/icons/package-open.mjs",
  ],
};

/** Every first visit fetches the list of all routes' files, which is a fifth smaller without their names. */
const fileNames: Rollup.OutputOptions = {
  entryFileNames: "assets/[hash].js",
  // A file that is fetched on demand is not in that list.
  chunkFileNames: ({ isDynamicEntry }) => (isDynamicEntry ? "assets/[name]-[hash].js" : "assets/[hash].js"),
};

export default defineConfig(({ isSsrBuild }) => ({
  build: isSsrBuild ? {} : { rollupOptions: { output: { manualChunks: sharedChunks, ...fileNames } } },
  plugins: [
    tailwindcss(),
    remix({
      appDirectory: "web",
      ignoredRouteFiles: ["**/*.test.*"],
      future: {
        v3_fetcherPersist: true,
        // Lazy discovery asks the server about every new link, such as each order that joins a live list.
        v3_lazyRouteDiscovery: false,
        v3_relativeSplatPath: true,
        v3_singleFetch: true,
        v3_throwAbortReason: true,
      },
    }),
    iconsByFile(),
    inlineScripts(),
    workerEntry(),
  ],
  ssr: {
    target: "webworker",
    noExternal: true,
    resolve: { conditions: ["workerd", "worker", "browser"] },
  },
}));

/**
 * Imports each icon from its own file. Through lucide's index, a shared chunk that has one icon
 * would take in every icon that any screen uses.
 */
function iconsByFile(): Plugin {
  const folder = "lucide-react/dist/esm";
  const index = readFileSync(`node_modules/${folder}/lucide-react.mjs`, "utf8").split("\n");
  function importOf(specifier: string): string {
    const [name, alias = name] = specifier.trim().split(" as ");
    const exported = new RegExp(`default as ${name}\\b.*'\\./(.+)'`);
    const file = index.find((line) => exported.test(line))?.match(exported)?.[1];
    if (!file) throw new Error(`lucide-react has no icon named ${name}.`);
    return `import ${alias} from "${folder}/${file}";`;
  }
  return {
    name: "icons-by-file",
    transform: (code) =>
      code.replace(/import \{([^}]+)\} from "lucide-react";/g, (_, names: string) =>
        names.split(",").map(importOf).join(""),
      ),
  };
}

/** Gives `file.ts?inline-script` as the text of one minified script, with its imports, for a page to carry. */
function inlineScripts(): Plugin {
  return {
    name: "inline-scripts",
    enforce: "pre",
    load(id) {
      const [file = "", query] = id.split("?");
      if (query !== "inline-script") return;
      const { outputFiles } = buildSync({
        entryPoints: [file],
        bundle: true,
        minify: true,
        format: "iife",
        charset: "utf8",
        // Cheap phones keep the browser that they were sold with.
        target: "es2018",
        write: false,
      });
      return `export default ${JSON.stringify(outputFiles[0]?.text.trim())};`;
    },
  };
}

/** Makes the Worker's entry the server build's input, so that the domain is bundled once. */
function workerEntry(): Plugin {
  return {
    name: "worker-entry",
    enforce: "post",
    config(config, { isSsrBuild }) {
      if (!isSsrBuild) return;
      config.build ??= {};
      config.build.rollupOptions = {
        ...config.build.rollupOptions,
        input: "server/index.ts",
        external: [/^cloudflare:/, /^node:/],
        output: { entryFileNames: "index.js", inlineDynamicImports: true },
      };
    },
  };
}
