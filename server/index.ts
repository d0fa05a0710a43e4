import * as build from "virtual:remix/server-build";
import { createRequestHandler } from "@remix-run/cloudflare";
import { pagePatterns } from "./route-pattern";
import { createWorker } from "./worker";

export { Hub, Runner, Wallet } from "./objects";

export default createWorker(createRequestHandler(build, "production"), pagePatterns(build.routes));
