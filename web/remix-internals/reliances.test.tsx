// Each test names something that Remix does without promising it, and runs Remix's own client and server to
// show that it still holds. One that fails after an upgrade points at the file in this folder to mend.
import { readdirSync, readFileSync } from "node:fs";
import { data, redirect } from "@remix-run/cloudflare";
import {
  RemixBrowser,
  useActionData,
  useFetcher,
  useLoaderData,
  useLocation,
  useNavigate,
  useRevalidator,
  useSubmit,
} from "@remix-run/react";
import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";
import { afterAll, afterEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { openRemixPage } from "../../tests/support/remix-page";
import { clientAction, followNextSend } from "../forms/client-action";
import { connection, lastFailedRequestId, postInBackground, surviveLostConnections } from "./connection";
import { holdReloadsUntilReachable } from "./hold-reloads";
import { decodePageData } from "./page-data";
import { isFetching, useHasArrived } from "./router-state";

const loader = vi.fn(({ request }) => new URL(request.url).search);
const action = vi.fn(() => "done");
const offline = () => Promise.reject(new TypeError("Failed to fetch"));
const stalled = (_url, { signal }) =>
  new Promise((_, reject) => signal.addEventListener("abort", () => reject(signal.reason)));

/** What the page's hooks gave at its last draw. */
let page = null;

function Page() {
  page = {
    loaded: useLoaderData(),
    answer: useActionData(),
    location: useLocation(),
    navigate: useNavigate(),
    submit: useSubmit(),
    fetcher: useFetcher(),
    revalidate: useRevalidator().revalidate,
    hasArrived: useHasArrived(),
  };
  return null;
}

const arrival = () =>
  vi.waitUntil(() => page.hasArrived() && !isFetching(), { timeout: 30_000, interval: 5 });
const post = () => page.submit({ amount: "5", password: "secret" }, { method: "post" });

// Remix keeps one router for each process, so the tests share a page.
const browser = await openRemixPage({
  page: { default: Page, loader, action, clientAction },
  unloadable: null,
});
surviveLostConnections();
holdReloadsUntilReachable();
await decodePageData();
const root = createRoot(browser.container);
// React warns that the server has drawn with the same contexts.
const warnings = vi.spyOn(console, "error").mockImplementation(() => {});
flushSync(() => root.render(<RemixBrowser />));
warnings.mockRestore();
const firstDraw = page;

afterEach(async () => {
  vi.useRealTimers();
  browser.network.mockReset();
  page.navigate("/page");
  await arrival();
  vi.clearAllMocks();
});

afterAll(async () => {
  root.unmount();
  // React has work left in its queue that reads `window`.
  await new Promise((resolve) => setImmediate(resolve));
  vi.unstubAllGlobals();
});

describe("page-data.ts", () => {
  test("RemixBrowser, once called outside React, draws the page's data without suspending", () => {
    expect(firstDraw).toMatchObject({ loaded: "" });
  });
});

describe("connection.ts", () => {
  test("a load is a fetch of a URL that ends in .data, so it can wait for the network", async () => {
    browser.network.mockImplementationOnce(offline);
    page.navigate("?n=2");
    await expect.poll(connection.isLost).toBe(true);
    expect(page.loaded).toBe("");

    dispatchEvent(new Event("online"));
    await arrival();
    expect([page.loaded, connection.isLost()]).toEqual(["?n=2", false]);
  });

  test("a load's signal is aborted when the user moves on, which ends its wait", async () => {
    browser.network.mockImplementation((url, init) => (url.search ? offline() : browser.reach(url, init)));
    page.navigate("?n=2");
    await expect.poll(connection.isLost).toBe(true);
    page.navigate("/page");
    await expect.poll(connection.isLost).toBe(false);
  });

  const cutShort = async () =>
    new Response(new ReadableStream({ pull: (body) => body.error(new TypeError("network error")) }));
  const timedOut = () => {
    queueMicrotask(() => vi.advanceTimersByTime(45_000));
    return new Promise(() => {});
  };
  test.each([
    ["cannot be made", offline],
    ["has its answer cut short", cutShort],
    ["stalls", timedOut],
  ])("serverAction throws what fetch threw, so a post that %s becomes a refusal", async (_, fault) => {
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
    browser.network.mockImplementationOnce(async () => {
      await null;
      return fault();
    });
    const send = followNextSend();
    post();
    await arrival();
    expect(page.answer).toMatchObject({ code: "connection_lost" });
    expect(page.answer.values).toEqual({ amount: "5" });
    expect(send.isAccepted).toBe(false);
    expect(browser.network.mock.calls.filter(([, { method }]) => method === "POST")).toHaveLength(1);
  });

  test("a failed action's status and headers are its reply's, so the request id can be read", async () => {
    action.mockReturnValueOnce(data(null, { status: 500 }));
    browser.network.mockImplementationOnce(async (url, init) => {
      const response = await browser.reach(url, init);
      response.headers.set("X-Request-Id", "request-1");
      return response;
    });
    post();
    await arrival();
    expect(lastFailedRequestId()).toBe("request-1");
  });

  test("a post to a route's .data address runs its action and no loader", async () => {
    expect(await postInBackground("/page", new URLSearchParams())).toMatchObject({ status: 200 });
    expect(action).toHaveBeenCalledOnce();
    expect(loader).not.toHaveBeenCalled();
  });
});

describe("router-state.ts", () => {
  test.each([
    ["a link", () => page.navigate("?n=2")],
    ["a post", post],
  ])("the router's state shows %s at once, before React draws it", async (_, start) => {
    const { key } = page.location;
    start();
    expect(page.hasArrived()).toBe(false);
    await arrival();
    expect(page.location.key).not.toBe(key);
  });

  test.each([
    ["a reload", () => page.revalidate()],
    ["a fetcher", () => page.fetcher.submit({}, { method: "post" })],
  ])("the router's state shows %s at once, and until it ends", async (_, start) => {
    start();
    expect(isFetching()).toBe(true);
    await arrival();
    expect(loader).toHaveBeenCalledOnce();
  });
});

describe("hold-reloads.ts", () => {
  test("a script that will not load reloads the page in mid-navigation, so the reload can be held", async () => {
    const log = vi.spyOn(console, "error").mockImplementation(() => {});
    onTestFinished(() => log.mockRestore());
    browser.network.mockImplementation(offline);
    page.navigate("/unloadable?tab=2");
    await expect.poll(connection.isLost).toBe(true);
    // `dispatchEvent` gives false for an event that was prevented.
    expect(location.reload).toHaveReturnedWith(false);
    expect(location.assign).not.toHaveBeenCalled();

    browser.network.mockResolvedValue(new Response());
    dispatchEvent(new Event("online"));
    await expect.poll(() => location.assign.mock.calls).toEqual([["/unloadable?tab=2"]]);
  });
});

describe("forms/client-action.ts", () => {
  const refusal = { ok: false, errors: {}, values: {} };
  test.each([
    ["an answer", () => "done", true],
    ["a redirect, which serverAction throws", () => redirect("/page?done"), true],
    ["a refusal", () => data(refusal, 400), false],
  ])("a send's outcome is known from %s", async (_, answer, isAccepted) => {
    action.mockImplementationOnce(answer);
    const send = followNextSend();
    post();
    await arrival();
    expect(action).toHaveBeenCalledOnce();
    expect(send).toEqual({ isAccepted });
  });

  test("a send that another interrupts is aborted, and is not taken for accepted", async () => {
    browser.network.mockImplementationOnce(stalled);
    const first = followNextSend();
    post();
    await expect.poll(() => browser.network.mock.calls).toHaveLength(1);
    const second = followNextSend();
    post();
    await arrival();
    expect([first.isAccepted, second.isAccepted]).toEqual([false, true]);
  });
});

describe("the rest of web/", () => {
  const sources = readdirSync("web", { recursive: true, encoding: "utf8" })
    .filter((file) => /(?<!\.test)\.tsx?$/.test(file) && !file.startsWith("remix-internals"))
    .map((file) => ({ file, text: readFileSync(`web/${file}`, "utf8") }));
  const filesWith = (pattern) => sources.filter(({ text }) => pattern.test(text)).map(({ file }) => file);

  test("touches none of Remix's internals", () => {
    expect(filesWith(/__remix|UNSAFE_|turbo-stream|\.data["`]/)).toEqual([]);
  });

  test("exports clientAction from every page that has an action", () => {
    // A route with no component is fetched by a script, and has no form to keep.
    const withAction = filesWith(/^export (async function |const |\{.*)\baction\b/m).filter((file) =>
      file.endsWith(".tsx"),
    );
    expect(withAction).not.toEqual([]);
    expect(filesWith(/^export \{.*\bclientAction\b/m)).toEqual(withAction);
  });
});
