// The only place that writes to the log, so that everything in it has been redacted.
import { AsyncLocalStorage } from "node:async_hooks";
import { describeError, redact } from "./redact";

export interface LogScope {
  requestId?: string;
  /** A pattern such as `/reset-password/:token`, never the address itself. */
  route: string;
}

type Facts = Record<string, string | number>;

const scopes = new AsyncLocalStorage<LogScope>();

/**
 * Runs work whose log lines carry the scope. The runtime would record an uncaught error word for word,
 * so one that escapes is logged here and thrown on in its redacted form.
 */
export function inLogScope<T>(scope: LogScope, work: () => Promise<T>): Promise<T> {
  return scopes.run(scope, async () => {
    try {
      return await work();
    } catch (error) {
      logError("Uncaught error", error);
      // A Durable Object's caller decides by these two whether to try again.
      const { retryable, overloaded } = Object(error) as Record<string, unknown>;
      throw Object.assign(new Error(describeError(error).message), { retryable, overloaded });
    }
  });
}

export function logError(event: string, error: unknown, facts: Facts = {}): void {
  console.error(line("error", event, facts, { error: describeError(error) }));
}

export function logWarning(event: string, facts: Facts = {}): void {
  console.warn(line("warn", event, facts));
}

function line(level: "error" | "warn", event: string, facts: Facts, rest?: object): string {
  const redacted = Object.entries(facts).map(([name, value]) => [
    name,
    typeof value === "string" ? redact(value) : value,
  ]);
  return JSON.stringify({ level, event, ...scopes.getStore(), ...Object.fromEntries(redacted), ...rest });
}
