import { setTimeout } from "node:timers/promises";
import { type Live, logError, retryWhile, secureRandom, type Wallets } from "#domain/kernel";
import type { ConnectionsReading } from "#domain/office/connections";
import { adminTopicNews, type Listener } from "#domain/office/live";
import { type Result, refuse } from "#values/result";
import { listenerHeader } from "./sockets";
import { hubOf, type ObjectBindings, runnerOf, walletOf } from "./stubs";

/** The domain's wallets, as calls to their Durable Objects. Each takes along the connections that the caller knows. */
export function objectWallets(
  env: ObjectBindings,
  connections?: () => ConnectionsReading | undefined,
): Wallets {
  return {
    async run(userId, command) {
      try {
        return (await callObject(() =>
          walletOf(env, userId).run(userId, command, connections?.()),
        )) as Result<unknown>;
      } catch (error) {
        if (!hasFlag(error, "overloaded")) throw error;
        return refuse("busy", "This wallet is very busy. Send the same request again in a moment.");
      }
    },
  };
}

export function objectLive(env: ObjectBindings): Live {
  const send = (call: () => Promise<void>): Promise<void> =>
    callObject(call).catch((error: unknown) => logError("Could not reach open pages", error));
  return {
    tellUser: (userId, news) => send(() => walletOf(env, userId).publish(userId, news)),
    tellEveryone: (news) => send(() => hubOf(env).tellEveryone(news)),
    tellAdmins: (records) => send(() => hubOf(env).tellAdmins(adminTopicNews.of(records))),
    closeSessions: (userId, sessionIds) => send(() => walletOf(env, userId).closeSessions(sessionIds)),
  };
}

/** Nobody notices this wait before a delivery, and under load it saves most calls to the dispatcher. */
const gatherMs = 100;

/**
 * Returns a function that wakes the dispatcher `gatherMs` from now. Calls made in the first half of that
 * delay are skipped, since the same run will see their jobs.
 */
export function runnerWaker(env: ObjectBindings): () => Promise<void> {
  let servedUntil = 0;
  return async () => {
    const now = Date.now();
    if (now < servedUntil) return;
    servedUntil = now + gatherMs / 2;
    await callObject(() => runnerOf(env, "dispatcher").wake("dispatcher", now + gatherMs)).catch(
      (error: unknown) => logError("Could not wake the job runners", error),
    );
  };
}

/** Hands a socket's upgrade to its user's wallet object. */
export function openSocket(env: ObjectBindings, listener: Listener): Promise<Response> {
  const headers = { Upgrade: "websocket", [listenerHeader]: JSON.stringify(listener) };
  return walletOf(env, listener.userId).fetch("https://wallet/live", { headers });
}

/**
 * A deploy resets objects in mid-call. Repeating is safe: commands carry keys, and news replaces by id.
 * `call` gets a new stub each time, because one that has thrown stays broken.
 */
function callObject<T>(call: () => Promise<T>): Promise<T> {
  const isRetryable = (error: unknown): boolean =>
    hasFlag(error, "retryable") && !hasFlag(error, "overloaded");
  return retryWhile({ sleep: setTimeout, random: secureRandom }, call, isRetryable);
}

function hasFlag(error: unknown, flag: "retryable" | "overloaded"): boolean {
  return error instanceof Error && Reflect.get(error, flag) === true;
}
