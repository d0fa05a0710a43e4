#!/usr/bin/env node
// Plain JavaScript that imports no package, because it runs before anything is installed or built.
import { existsSync } from "node:fs";
import { exitWithCaller } from "./processes.js";

exitWithCaller();

if (existsSync(new URL("../cli/main.ts", import.meta.url))) {
  const { prepareCheckout } = await import("./prepare-checkout.js");
  await prepareCheckout();
}

const { main } = await import(new URL("../dist/cli.js", import.meta.url).href);
await main(process.argv.slice(2));
