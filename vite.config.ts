import { vitePlugin as remix } from "@remix-run/dev";
import tailwindcss from "@tailwindcss/vite";
import { defineConfig, type Plugin } from "vite";

declare module "@remix-run/cloudflare" {
  interface Future {
    v3_singleFetch: true;
  }
}

/**
 * What nearly every screen needs, with all that it imports, in two files where there would be twenty:
 * each request costs a slow phone headers and a wait. The framework's file outlives most deploys.
 */
const sharedChunks = {
  framework: ["react", "react/jsx-runtime", "react-dom/client", "@remix-run/react"],
  ui: ["brand", "dialog", "error-view", "field", "flash-message", "form"].map((name) => `web/ui/${name}.tsx`),
};

export default defineConfig(({ isSsrBuild }) => ({
  build: isSsrBuild ? {} : { rollupOptions: { output: { manualChunks: sharedChunks } } },
  plugins: [
    tailwindcss(),
    remix({
      appDirectory: "web",
      ignoredRouteFiles: ["**/*.test.*"],
      future: {
        v3_fetcherPersist: true,
        v3_lazyRouteDiscovery: true,
        v3_relativeSplatPath: true,
        v3_singleFetch: true,
        v3_throwAbortReason: true,
      },
    }),
    workerEntry(),
  ],
  ssr: {
    target: "webworker",
    noExternal: true,
    resolve: { conditions: ["workerd", "worker", "browser"] },
  },
}));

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
