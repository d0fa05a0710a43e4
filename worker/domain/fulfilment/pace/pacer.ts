import { followAttemptJob, sendLotJob } from "#domain/fulfilment/delivery";
import type { SupplierName } from "#domain/fulfilment/suppliers";
import { commit, newId, read, type Shop } from "#domain/kernel";
import { type Job, jobsDueSince, leaseMs, someDueJobs, workPause } from "#domain/kernel/outbox";
import { Allowance, type LearnedLimit, nothingLearned } from "./allowance";
import { JobQueue } from "./job-queue";
import { defaultLimits, maxCallsInFlight, paceSetting } from "./limits";
import { SendQueue } from "./send-queue";
import { SendWindow } from "./send-window";
import type { EndedTurn, Turn } from "./turn";

/** While sends wait, look-ups and the lane's other jobs get this share of the turns and of the slots. */
const jobsShare = 0.1;
const sendsBetweenJobs = 1 / jobsShare - 1;

/** A job that makes no call costs the sends only a moment, but thousands in a row would hold them up. */
const maxFreeJobsInARow = 10;

/** A job is dated before its commit, so a scan for new ones reaches this far behind the last. */
const commitLagMs = 5000;
/** Any that even so was missed is found by a scan of all that are due. */
const fullScanEveryMs = 10_000;

/** An object that is idle for ten seconds loses its memory, and a pacer would forget the calls it has counted. */
const keepAwakeMs = 5000;

export interface PacerStatus {
  /** How many turns could start now. */
  turns: number;
  /** It has a turn out, or a learned limit to store, and so must be asked again soon. */
  isBusy: boolean;
  /** Set while the allowance lets no call start. The pacer must be asked then, even if no job is due. */
  askAgainAt: number | undefined;
}

interface OpenTurn {
  number: number;
  startedAt: number;
  order: { lot: string; orderId: number } | undefined;
}

/**
 * Decides when each call to one supplier is made, and for whom. It holds nothing that D1 cannot give again, and
 * safety does not rest on it: an order is sent only by whoever wins its claim, so two pacers may overlap.
 */
export class Pacer {
  readonly #window = new SendWindow();
  readonly #allowance = new Allowance();
  readonly #sends: SendQueue;
  readonly #jobs = new JobQueue();
  readonly #open = new Map<string, OpenTurn>();
  #callsInFlight = defaultLimits.callsInFlight;
  #sendsSinceJob = 0;
  #freeJobsSinceSend = 0;
  #turns = 0;
  #scannedAt = { recent: 0, all: 0 };
  #oldestRoutineAt = Infinity;
  #stored = nothingLearned;
  #refreshing: Promise<void> | undefined;

  constructor(private readonly supplier: SupplierName) {
    this.#sends = new SendQueue(supplier);
  }

  /** Catches up with D1, and says what it has for runners to do. */
  async status(shop: Shop): Promise<PacerStatus> {
    this.#refreshing ??= this.#refresh(shop).finally(() => {
      this.#refreshing = undefined;
    });
    await this.#refreshing;
    const now = shop.now();
    for (const [id, { startedAt }] of this.#open)
      if (now - startedAt >= leaseMs)
        this.#end(now, { id, calls: [{ result: "neutral" }], hasFailed: false });
    const turns = Math.min(this.#room(now), this.#sendRoom(now) + this.#jobRoom());
    const isBusy = this.#open.size > 0 || !isSameLimit(this.#allowance.learned, this.#stored);
    const waitMs = Math.min(this.#allowance.nextCallAt(now) - now, keepAwakeMs);
    return { turns, isBusy, askAgainAt: waitMs > 0 ? now + waitMs : undefined };
  }

  /** Takes back the turns that have ended and gives up to `count` new ones, from memory alone. */
  exchange({ now, random }: Shop, ended: readonly EndedTurn[], count: number): Turn[] {
    for (const turn of ended) this.#end(now(), turn);
    const turns: Turn[] = [];
    while (turns.length < count && this.#room(now()) > 0) {
      const turn = this.#start(now());
      if (!turn) break;
      // Random, so that a turn from before a restart is not mistaken for a new one.
      const id = newId(random);
      this.#open.set(id, turn);
      turns.push(turn.order ? { id, orderId: turn.order.orderId } : { id, jobId: this.#jobs.next() });
    }
    return turns;
  }

  #room(now: number): number {
    return Math.max(0, Math.min(this.#callsInFlight - this.#open.size, this.#allowance.room(now)));
  }

  #sendRoom(now: number): number {
    return Math.min(this.#sends.size, this.#window.room(now, this.#callsInFlight));
  }

  #jobRoom(): number {
    if (this.#sends.size === 0) return this.#jobs.size;
    const running = [...this.#open.values()].filter(({ order }) => !order).length;
    const slots = Math.ceil(this.#callsInFlight * jobsShare) - running;
    // A slot that the window leaves empty costs the sends nothing, but a call of the allowance does.
    const hasShare = this.#sendsSinceJob >= sendsBetweenJobs || this.#allowance.callsAMinute === Infinity;
    return hasShare ? Math.max(0, Math.min(this.#jobs.size, slots)) : 0;
  }

  #start(now: number): OpenTurn | undefined {
    const [maySend, mayRunJob] = [this.#sendRoom(now) > 0, this.#jobRoom() > 0];
    if (!maySend && !mayRunJob) return undefined;
    const isJob = mayRunJob && (!maySend || this.#sendsSinceJob >= sendsBetweenJobs);
    const number = ++this.#turns;
    this.#allowance.start(now);
    if (isJob) {
      this.#sendsSinceJob = 0;
      return { number, startedAt: now, order: undefined };
    }
    this.#sendsSinceJob++;
    this.#freeJobsSinceSend = 0;
    this.#window.start(number, now);
    return { number, startedAt: now, order: this.#sends.next() };
  }

  #end(now: number, { id, calls, hasFailed }: EndedTurn): void {
    const turn = this.#open.get(id);
    if (!turn) return;
    this.#open.delete(id);
    this.#allowance.end(turn.startedAt, calls, now);
    const [call] = calls;
    if (turn.order) {
      this.#window.end(turn.number, call?.result ?? "neutral");
      this.#sends.end(turn.order.lot, turn.order.orderId, hasFailed ? "failed" : call ? "sent" : "skipped");
    } else if (!call && ++this.#freeJobsSinceSend < maxFreeJobsInARow) {
      // A job that had nothing to ask, as when a webhook came first, has not used the jobs' share.
      this.#sendsSinceJob = sendsBetweenJobs;
    }
  }

  async #refresh(shop: Shop): Promise<void> {
    const { db } = shop;
    const [now, setting, learned] = [shop.now(), paceSetting(this.supplier), this.#allowance.learned];
    const isFullScan = now - this.#scannedAt.all >= fullScanEveryMs;
    const since = isFullScan ? 0 : this.#scannedAt.recent - commitLagMs;
    // Starting no earlier than it must, this scan does not pass thousands of `send_lot` jobs at every look.
    const routineSince = Math.min(since, this.#oldestRoutineAt);
    const reads = {
      setting: setting.query(db),
      pause: workPause.query(db),
      due: jobsDueSince(shop, this.supplier, since, followAttemptJob.kind),
      routine: someDueJobs(shop, this.supplier, routineSince, followAttemptJob.kind, maxCallsInFlight),
    };
    const isNew = !isSameLimit(learned, this.#stored);
    const found = await (isNew ? commit(db, [setting.change(db, learned)], reads) : read(db, reads));
    this.#scannedAt = { recent: now, all: isFullScan ? now : this.#scannedAt.all };
    this.#oldestRoutineAt = found.routine[0]?.runAt ?? Infinity;
    const { callsInFlight, callsAMinute, ...stored } = setting.from(found.setting);
    this.#callsInFlight = callsInFlight;
    this.#allowance.ownersLimit = callsAMinute;
    // They differ after a restart, and when the owner has saved the limits.
    if (!isSameLimit(stored, learned)) this.#allowance.restore(stored, now);
    this.#stored = stored;
    const isSend = ({ kind }: Job): boolean => kind === sendLotJob.kind;
    this.#jobs.refresh(
      found.due.filter((job) => !isSend(job)),
      isFullScan,
      found.routine.length,
    );
    if (workPause.from(found.pause).isPaused) this.#sends.forgetOrders();
    else await this.#sends.refresh(shop, found.due.filter(isSend));
  }
}

function isSameLimit(one: LearnedLimit, other: LearnedLimit): boolean {
  return one.taughtCallsAMinute === other.taughtCallsAMinute && one.restUntil === other.restUntil;
}
