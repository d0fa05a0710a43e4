import { DurableObject } from "cloudflare:workers";
import { createWorker } from "../../server/worker";

export { Hub, Runner, Wallet } from "../../server/objects";

/** Only its storage is used: see `object-database.ts`. */
export class TestDatabase extends DurableObject {}

/** The real Worker without its pages, which the browser tests cover. */
export default createWorker(async () => new Response("No pages here", { status: 404 }));
