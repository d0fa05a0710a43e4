import { runDueJobs, sweep } from "#domain/kernel/outbox";
import { allJobHandlers } from "../../server/jobs";
import { Instance } from "./instance";
import type { World } from "./world";

/** Starts what runs with nobody asking: the runners, the sweep and the suppliers' deliveries. */
export function startBackground(world: World): void {
  const { clock } = world;
  function every(gapMs: number, work: () => void): void {
    const repeat = async (): Promise<void> => {
      for (;;) await clock.sleep(gapMs).then(work);
    };
    clock.detach(repeat());
  }
  const busyLanes = new Set<string>();
  every(500, () => {
    const due = "select distinct lane from jobs where status = 'waiting' and run_at <= ?";
    for (const { lane } of world.sqlite.rows(due, clock.now)) {
      if (busyLanes.has(lane) && !world.strikes("runner overlaps", 10)) continue;
      busyLanes.add(lane);
      clock.detach(runLane(world, lane).then(() => busyLanes.delete(lane)));
    }
  });
  every(60_000, () => clock.detach(world.inWorker(sweep)));
  every(3000, () => deliverBundles(world));
}

async function runLane(world: World, lane): Promise<void> {
  const runner = new Instance(world);
  do {
    if (world.strikes("runner dies", 40)) {
      world.clock.detach(world.clock.sleep(world.chance.below(400)).then(() => runner.kill()));
      await world.tryOn(runner, (shop) => runDueJobs(shop, allJobHandlers, lane));
      return;
    }
  } while (await world.tryOn(runner, (shop) => runDueJobs(shop, allJobHandlers, lane)));
}

/** In any order. Some fail, and a few are reported failed after they were reported delivered. */
function deliverBundles(world: World): void {
  const { chance, clock, sandbox } = world;
  for (const book of [sandbox.datamart, sandbox.hubnet]) {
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
