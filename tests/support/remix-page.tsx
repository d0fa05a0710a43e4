import { createRequestHandler } from "@remix-run/cloudflare";
import { Outlet, RemixServer, Scripts } from "@remix-run/react";
import { renderToReadableStream } from "react-dom/server.browser";
import { vi } from "vitest";

const ORIGIN = "https://shop.test";

/**
 * Serves a small app with Remix's real server, and opens its first route in just enough of a browser for Remix's
 * real client, as long as that draws no element. `routes` are modules by path; a null one's script will not load.
 */
export async function openRemixPage(routes) {
  const modules = { root: { default: Outlet }, ...routes };
  const described = Object.entries(modules).map(([id, module]) => ({
    id,
    ...(id === "root" ? { path: "" } : { path: id, parentId: "root" }),
    module: "/missing.js",
    hasLoader: Boolean(module?.loader),
    hasAction: Boolean(module?.action),
    hasClientAction: Boolean(module?.clientAction),
  }));
  const manifest = { entry: { module: "", imports: [] }, routes: byId(described), url: "", version: "" };
  const serve = createRequestHandler(
    {
      assets: manifest,
      entry: { module: { default: drawDocument } },
      future: { v3_singleFetch: true, v3_fetcherPersist: true, v3_relativeSplatPath: true },
      routes: byId(
        described.map((route) => ({ ...route, module: { ...modules[route.id], default: Scripts } })),
      ),
    },
    "production",
  );

  const location = new URL(Object.keys(routes)[0], ORIGIN);
  const html = await (await serve(new Request(location))).text();
  const reach = (url, init) => serve(new Request(new URL(url, ORIGIN), init));
  const network = vi.fn(reach);
  const window = stubBrowser(location, {
    fetch: network,
    __remixManifest: manifest,
    __remixRouteModules: Object.fromEntries(Object.entries(modules).filter(([, module]) => module)),
  });
  for (const [, script] of html.matchAll(/<script>(window\.__remixContext.*?)<\/script>/gs)) {
    new Function("window", script)(window);
  }
  const container = Object.assign(new EventTarget(), {
    nodeType: 1,
    tagName: "DIV",
    ownerDocument: document,
  });
  return { window, container, network, reach };
}

async function drawDocument(request, status, headers, context) {
  const body = await renderToReadableStream(<RemixServer context={context} url={request.url} />);
  return new Response(body, { status, headers });
}

function stubBrowser(location, globals) {
  const navigation = new EventTarget();
  const goTo = (state, _title, url = location.href) => {
    history.state = state;
    location.href = new URL(url, location).href;
  };
  const history = { state: null, pushState: goTo, replaceState: goTo };
  const reload = vi.fn(() =>
    navigation.dispatchEvent(
      Object.assign(new Event("navigate", { cancelable: true }), { navigationType: "reload" }),
    ),
  );
  const events = new EventTarget();
  const stubs = {
    ...globals,
    window: globalThis,
    document: Object.assign(new EventTarget(), { defaultView: globalThis, createElement: () => ({}) }),
    location: Object.assign(location, { reload, assign: vi.fn() }),
    history,
    navigation,
    addEventListener: events.addEventListener.bind(events),
    removeEventListener: events.removeEventListener.bind(events),
    dispatchEvent: events.dispatchEvent.bind(events),
    HTMLIFrameElement: class {},
    // Named here so that `vi.unstubAllGlobals` removes them.
    __remixContext: undefined,
    __remixRouter: undefined,
  };
  for (const [name, value] of Object.entries(stubs)) vi.stubGlobal(name, value);
  return globalThis;
}

function byId(routes) {
  return Object.fromEntries(routes.map((route) => [route.id, route]));
}
