import { createSandbox, type Sandbox } from "./sandbox";

let sandbox: Sandbox | undefined;

/** The stand-ins as a Worker of their own, so that none of them is in the Worker that is deployed. */
export default {
  fetch(request: Request, env: { SHOP_URL: string; TOUR: "demo" | "empty" }): Promise<Response> {
    sandbox ??= createSandbox({
      url: new URL(request.url).origin,
      shopUrl: env.SHOP_URL,
      isShopEmpty: env.TOUR === "empty",
      now: () => Date.now(),
      fetchShop: (call) => fetch(call),
    });
    return sandbox.fetch(request);
  },
  async scheduled(): Promise<void> {
    await sandbox?.tick();
  },
};
