import { sweep } from "#domain/kernel/outbox";
import { endRefunds, endTransfers } from "./stories/paystack";
import type { World } from "./world";

/** Starts what runs with nobody asking: the runners, the sweep, the suppliers' deliveries and Paystack's payments. */
export function startBackground(world: World): void {
  const { clock } = world;
  function every(gapMs: number, work: () => void): void {
    const repeat = async (): Promise<void> => {
      for (;;) await clock.sleep(gapMs).then(work);
    };
    clock.detach(repeat());
  }
  // The stories call the domain, and so pass by the Worker, which wakes the dispatcher after a change.
  every(500, () => {
    const due = "select 1 from jobs where status = 'waiting' and run_at <= ? limit 1";
    if (world.sqlite.rows(due, clock.now).length > 0) world.runners.wake();
  });
  every(60_000, () => clock.detach(world.inWorker(sweep)));
  every(3000, () => deliverBundles(world));
  every(5000, () => endRefunds(world));
  every(5000, () => endTransfers(world));
}

/** In any order. Some fail, and a few are reported failed after they were reported delivered. */
function deliverBundles(world: World): void {
  const { chance, clock } = world;
  for (const book of world.suppliers) {
    if (book.balancePesewas < 10_000 && (!world.hasFaults || chance.oneIn(10)))
      book.balancePesewas += 100_000;
    for (const bought of book.bought) {
      if (bought.status !== "pending" || chance.oneIn(2)) continue;
      clock.detach(book.setStatus(bought, world.strikes("bundle fails", 20) ? "failed" : "completed"));
    }
    const recent = chance.pick(book.bought.slice(-20));
    if (recent?.status === "completed" && world.strikes("delivery taken back", 30)) {
      world.diary.takenBack.add(recent.receiver);
      clock.detach(book.setStatus(recent, "failed"));
    }
  }
}
