// The built Worker inside a wrapper that counts its calls to D1. The shop itself knows nothing of it.
import shop, * as objects from "../../build/server/index.js";
import { watchDatabase } from "../support/watch-database";

// Locally the objects share the Worker's isolate, and so these.
let calls = [];
let delayMs = 0;
let tick = 0;

function metered(env, by) {
  if (!env.METERED) return env;
  const { d1 } = watchDatabase({
    prepare: (text) => env.DB.prepare(text),
    async batch(statements) {
      const call = { by, from: ++tick, to: Number.MAX_SAFE_INTEGER, rowsRead: 0, rowsWritten: 0 };
      calls.push(call);
      if (delayMs > 0) await new Promise((resolve) => setTimeout(resolve, delayMs));
      const results = await env.DB.batch(statements);
      for (const { meta } of results) {
        call.rowsRead += meta.rows_read;
        call.rowsWritten += meta.rows_written;
      }
      call.to = ++tick;
      return results;
    },
  });
  return { ...env, DB: d1 };
}

const envs = {};
function envOf(env, by) {
  envs[by] ??= metered(env, by);
  return envs[by];
}

export const { Hub } = objects;

export class Wallet extends objects.Wallet {
  constructor(ctx, env) {
    super(ctx, envOf(env, "request"));
  }
}

export class Runner extends objects.Runner {
  constructor(ctx, env) {
    super(ctx, envOf(env, "runner"));
  }
}

export default {
  async fetch(request, env, ctx) {
    if (request.url.endsWith("/__bare")) {
      await env.DB.prepare("insert into bare (body) values (?)")
        .bind(await request.text())
        .run();
      return Response.json({});
    }
    if (request.url.endsWith("/__line"))
      return new Response("<p>Hello</p>", { headers: { "Content-Type": "text/html" } });
    if (!request.url.endsWith("/__meter")) return shop.fetch(request, envOf(env, "request"), ctx);
    const taken = calls;
    ({ delayMs } = await request.json());
    calls = [];
    return Response.json(taken);
  },
  scheduled: (controller, env, ctx) => shop.scheduled(controller, envOf(env, "sweep"), ctx),
};
