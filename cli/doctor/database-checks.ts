import { countStuckJobs, workPause } from "#domain/kernel/outbox";
import { recountBooks } from "#domain/office/books";
import { hasActiveAdmin } from "#domain/people/accounts";
import { plural } from "#values/text";
import { compareMigrations } from "../local/migrations";
import type { Target } from "../target/open-target";
import { type Finding, fault, fine } from "./finding";

export async function checkMigrations({ d1, isRemote }: Target): Promise<Finding[]> {
  const { pending, unknown } = await compareMigrations(d1);
  if (unknown.length > 0)
    return [fault(`A later release applied ${unknown.join(", ")}.`, "Install that release.")];
  if (pending.length === 0) return [fine("All are applied.")];
  return [
    fault(`Not applied: ${pending.join(", ")}.`, `Run "npx cedi-bundles ${isRemote ? "deploy" : "start"}".`),
  ];
}

export async function checkAdmin({ shop, isRemote }: Target): Promise<Finding[]> {
  if (await hasActiveAdmin(shop)) return [fine("The shop has an active Admin.")];
  const command = `npx cedi-bundles admin ${isRemote ? "--remote" : "--data DIR"} --phone NUMBER --email ADDRESS`;
  return [fault("The shop has no active Admin.", `Run "${command}".`)];
}

export async function checkJobs({ shop, isRemote }: Target): Promise<Finding[]> {
  const attention = `${shop.url}/admin/attention`;
  if ((await workPause.load(shop.db)).isPaused)
    return [
      fault("Outgoing work is paused after a restore.", `See what is held, and resume, at ${attention}`),
    ];
  // A local shop is stopped while it is checked, so its jobs are bound to wait.
  const stuck = (await countStuckJobs(shop)).filter(({ status }) => isRemote || status === "dead");
  const findings = stuck.map(({ lane, status, count }) =>
    status === "dead"
      ? fault(`The shop gave up on ${plural(count, `${lane} job`)}.`, `See why at ${attention}`)
      : fault(
          `Long overdue: ${plural(count, `${lane} job`)}.`,
          'Run "npx cedi-bundles deploy", which sets the schedule.',
        ),
  );
  return findings.length > 0 ? findings : [fine("None is stuck.")];
}

export async function checkBooks({ shop }: Target): Promise<Finding[]> {
  const { balanced, problems } = await recountBooks(shop);
  if (balanced) return [fine("They balance.")];
  const fix = `Take a backup, and change no row by hand. ${shop.url}/admin/audit shows who did what; restore an earlier backup if the database was edited.`;
  return [fault(["They do not balance.", ...problems].join("\n    "), fix)];
}
