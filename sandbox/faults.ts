import type { HonoRequest, MiddlewareHandler } from "hono";

export const FAULTS = {
  stall: "Stall: act, then give no reply",
  drop: "Act, then drop the reply",
  garble: "Act, then reply with a proxy's error page",
  down: "Be down: do nothing, and reply 503",
  refuse: "Refuse, as the service itself would",
  repeat: "Send every webhook twice",
} as const;

export type Fault = keyof typeof FAULTS;

/** Longer than the shop waits for any reply. */
const STALL_MS = 30_000;

/** One stand-in's fault switch. `refuse` and `repeat` are for the stand-in itself to act on. */
export class FaultSwitch {
  current: Fault | undefined;
  /** How many calls are stalled now. */
  stalled = 0;
  /** The calls on which a fault that is set for some `times` is not spent, since it is meant for another. */
  spares: ((call: HonoRequest) => boolean | Promise<boolean>) | undefined;
  #timesLeft = 0;
  #changes = 0;

  /** Without `times`, it lasts until it is cleared. */
  set(fault: Fault, times = Number.POSITIVE_INFINITY): void {
    this.current = fault;
    this.#timesLeft = times;
    this.#changes += 1;
  }

  /** Also ends the stalled calls, with no reply. */
  clear(): void {
    this.current = undefined;
    this.#changes += 1;
  }

  /** Whether this fault strikes now. Each time that it does is counted. */
  strikes(fault: Fault): boolean {
    if (this.current !== fault) return false;
    if (--this.#timesLeft <= 0) this.current = undefined;
    return true;
  }

  readonly middleware: MiddlewareHandler = async (c, next) => {
    if (this.current && Number.isFinite(this.#timesLeft) && (await this.spares?.(c.req))) return next();
    if (this.strikes("down")) return c.text("Service Unavailable", 503);
    const fault = (["stall", "drop", "garble"] as const).find((kind) => this.strikes(kind));
    await next();
    if (fault === "stall") await this.#stall();
    if (fault === "garble") c.res = new Response("<html><h1>502 Bad Gateway</h1></html>", { status: 502 });
    else if (fault) c.res = new Response(new ReadableStream({ pull: (body) => body.error("Dropped") }));
  };

  // It polls, because the Workers runtime cancels a request that waits only on another request.
  async #stall(): Promise<void> {
    const [changes, until] = [this.#changes, Date.now() + STALL_MS];
    this.stalled += 1;
    while (changes === this.#changes && Date.now() < until) await new Promise((wake) => setTimeout(wake, 25));
    this.stalled -= 1;
  }
}
