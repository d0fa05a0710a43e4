import { plural } from "#values/text";
import { CommandError, type Flags } from "../command";
import { type Target, withTarget } from "../target/open-target";
import { checkAdmin, checkBooks, checkJobs, checkMigrations } from "./database-checks";
import { type Finding, fault } from "./finding";
import { checkBot, checkKeys } from "./service-checks";
import { checkAddress, checkSettings } from "./settings-checks";

const CHECKS: Record<string, (target: Target) => Promise<Finding[]>> = {
  Settings: checkSettings,
  Address: checkAddress,
  Migrations: checkMigrations,
  Admin: checkAdmin,
  Keys: checkKeys,
  Bot: checkBot,
  Jobs: checkJobs,
  Books: checkBooks,
};

const MARKS: Record<Finding["level"], string> = { fine: "✓", note: "–", fault: "✗" };

export async function runDoctor(flags: Flags): Promise<void> {
  const faults = await withTarget(flags, runChecks);
  if (faults > 0) throw new CommandError(`\nFound ${plural(faults, "fault")}.`);
  console.log("\nFound no fault.");
}

/** They only read, and one that breaks does not stop the others. Gives the number of faults. */
async function runChecks(target: Target): Promise<number> {
  let faults = 0;
  for (const [name, check] of Object.entries(CHECKS)) {
    const findings = await check(target).catch((error: Error) => [
      fault(
        `The check could not run: ${(error.cause instanceof Error ? error.cause : error).message}`,
        "Mend the faults above, check the connection, and run doctor again.",
      ),
    ]);
    for (const finding of findings) {
      console.log(`${MARKS[finding.level]} ${name}: ${finding.text}`);
      if (finding.level !== "fault") continue;
      console.log(`    Fix: ${finding.fix}`);
      faults++;
    }
  }
  return faults;
}
