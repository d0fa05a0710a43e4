import { createWorker } from "../../server/worker";

export { Hub, Runner, Wallet } from "../../server/objects";

/** The real Worker without its pages, which the browser tests cover. */
export default createWorker(async () => new Response("No pages here", { status: 404 }));
