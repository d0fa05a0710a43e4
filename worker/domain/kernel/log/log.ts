// The only place that writes to the log, so that everything in it has been redacted.
import { AsyncLocalStorage } from "node:async_hooks";
import { describeError, redact } from "./redact";

export interface LogScope {
  requestId?: string;
  /** A pattern such as `/reset-password/:token`, never the address itself. */
  route: string;
}

type LogFields = Record<string, string | number>;

const scopes = new AsyncLocalStorage<LogScope>();

/**
 * Runs `work` with the scope attached to its log lines. The runtime would log an uncaught error unredacted,
 * so an error that escapes is logged here and rethrown in redacted form.
 */
export function inLogScope<T>(scope: LogScope, work: () => Promise<T>): Promise<T> {
  return scopes.run(scope, async () => {
    try {
      return await work();
    } catch (error) {
      logError("Uncaught error", error);
      // The caller of a Durable Object uses these two flags to decide whether to retry.
      const { retryable, overloaded } = Object(error) as Record<string, unknown>;
      throw Object.assign(new Error(describeError(error).message), { retryable, overloaded });
    }
  });
}

export function logError(event: string, error: unknown, fields: LogFields = {}): void {
  console.error(formatLine("error", event, fields, { error: describeError(error) }));
}

export function logWarning(event: string, fields: LogFields = {}): void {
  console.warn(formatLine("warn", event, fields));
}

function formatLine(level: "error" | "warn", event: string, fields: LogFields, rest?: object): string {
  const redacted = Object.entries(fields).map(([name, value]) => [
    name,
    typeof value === "string" ? redact(value) : value,
  ]);
  return JSON.stringify({ level, event, ...scopes.getStore(), ...Object.fromEntries(redacted), ...rest });
}
