// The built Worker inside a wrapper that counts its calls to D1. The shop itself knows nothing of it.
import shop, * as objects from "../../build/server/index.js";
import { watchDatabase } from "../support/watch-database";

// Locally the objects share the Worker's isolate, and so these.
let calls = [];
let delayMs = 0;
let tick = 0;
const requests = { worker: 0, object: 0, sweep: 0 };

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
  const namespaces = ["WALLETS", "RUNNERS", "HUB"].map((name) => [name, counted(env[name])]);
  // An isolate reads the saved connections by the clock, and not for a request, so that read is left out.
  const prepare = (text) =>
    (/^select "service", "sealed", "is_restored" from/.test(text) ? env.DB : d1).prepare(text);
  return { ...env, ...Object.fromEntries(namespaces), DB: { ...d1, prepare } };
}

/** The shop takes a new stub for each call to an object. */
function counted(namespace) {
  return {
    idFromName: (name) => namespace.idFromName(name),
    get(...args) {
      requests.object++;
      return namespace.get(...args);
    },
  };
}

const envs = {};
function envOf(env, by) {
  envs[by] ??= metered(env, by);
  return envs[by];
}

export class Hub extends objects.Hub {
  constructor(ctx, env) {
    super(ctx, envOf(env, "request"));
  }
}

export class Wallet extends objects.Wallet {
  constructor(ctx, env) {
    super(ctx, envOf(env, "request"));
  }
}

export class Runner extends objects.Runner {
  constructor(ctx, env) {
    super(ctx, envOf(env, "runner"));
  }

  alarm() {
    requests.object++;
    return super.alarm();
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
    if (request.url.endsWith("/__sweep")) {
      await shop.scheduled({}, envOf(env, "request"), ctx);
      return Response.json({});
    }
    if (request.url.endsWith("/__line"))
      return new Response("<p>Hello</p>", { headers: { "Content-Type": "text/html" } });
    if (request.url.endsWith("/__requests")) return Response.json(requests);
    if (!request.url.endsWith("/__meter")) {
      requests.worker++;
      return shop.fetch(request, envOf(env, "request"), ctx);
    }
    const taken = calls;
    ({ delayMs } = await request.json());
    calls = [];
    return Response.json(taken);
  },
  scheduled(controller, env, ctx) {
    requests.sweep++;
    return shop.scheduled(controller, envOf(env, "sweep"), ctx);
  },
};
