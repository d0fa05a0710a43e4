import { hasActiveAdmin } from "#domain/accounts/owner-access";
import { recountBooks } from "#domain/books/check-books";
import { countStuckJobs } from "#domain/outbox/stuck-jobs";
import { plural } from "#values/text";
import { compareMigrations } from "../local/prepare-database";
import type { Target } from "../target/open-target";
import { type Finding, fault, fine } from "./finding";

export async function checkMigrations({ d1, isRemote }: Target): Promise<Finding[]> {
  const { pending, unknown } = await compareMigrations(d1);
  if (unknown.length > 0)
    return [fault(`A later release applied ${unknown.join(", ")}.`, "Install that release.")];
  if (pending.length === 0) return [fine("All are applied.")];
  return [
    fault(`Not applied: ${pending.join(", ")}.`, `Run "cedi-bundles ${isRemote ? "deploy" : "start"}".`),
  ];
}

export async function checkAdmin({ shop, isRemote }: Target): Promise<Finding[]> {
  if (await hasActiveAdmin(shop)) return [fine("The shop has an active Admin.")];
  const command = `cedi-bundles admin ${isRemote ? "--remote" : "--data DIR"} --phone NUMBER --email ADDRESS`;
  return [fault("The shop has no active Admin.", `Run "${command}".`)];
}

export async function checkJobs({ shop, isRemote }: Target): Promise<Finding[]> {
  const wake = isRemote
    ? `If outgoing work is paused, resume it in the admin. Otherwise run "cedi-bundles deploy", which sets the schedule.`
    : "Start the shop, which runs them.";
  const findings = (await countStuckJobs(shop)).map(({ lane, status, count }) =>
    status === "dead"
      ? fault(
          `The shop gave up on ${plural(count, `${lane} job`)}.`,
          `See why at ${shop.url}/admin/attention`,
        )
      : fault(`Long overdue: ${plural(count, `${lane} job`)}.`, wake),
  );
  return findings.length > 0 ? findings : [fine("None is stuck.")];
}

export async function checkBooks({ shop }: Target): Promise<Finding[]> {
  const { balanced, problems } = await recountBooks(shop);
  if (balanced) return [fine("They balance.")];
  const fix = `Take a backup, and change no row by hand. ${shop.url}/admin/audit shows who did what; restore an earlier backup if the database was edited.`;
  return [fault(["They do not balance.", ...problems].join("\n    "), fix)];
}
