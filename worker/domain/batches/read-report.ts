// A supplier's report often lists the bundles that arrived beside those that did not.
import { splitBefore } from "#values/split-before";
import { readChat } from "../order-lists/chat";
import type { Line } from "../order-lists/line";
import { addLine, type Group, type Part, type Remark } from "./report-line";
import { combine, type Verdict } from "./verdict";

/** One number of a report. It has no verdict if the report speaks only of others. */
export type Reported = Group["numbers"][number] & { verdict: Verdict | undefined };

/** The groups between two remarks. */
type Run = { above: Remark | undefined; groups: Group[]; below?: Verdict };

/** Every number in a report, with what is said of it. One sender's bare list is a list of failures. */
export function readReport(lines: Line[]): Reported[] {
  // A heading ends where another sender speaks.
  const turns = splitBefore(
    readChat(lines),
    (line, [first]) => line.message?.sender !== first?.message?.sender,
  )
    .map((turn) => turn.map(({ body }) => body).reduce(addLine, []))
    .filter((parts) => parts.length > 0);
  const isBare = turns.length === 1 && turns.flat().every(({ verdict }) => !verdict);
  return turns
    .flatMap((parts) => splitBefore(parts, (part) => "isHeading" in part && part.isHeading))
    .flatMap(readSection)
    .map((number) => (isBare ? { ...number, verdict: "failed" } : number));
}

/**
 * Reads from one heading to the next. Remarks may stand over their numbers or under them, and a section shows
 * which by naming an outcome at its top or at its foot. Where both fit, the two readings must agree.
 */
function readSection(parts: Part[]): Reported[] {
  const runs = runsOf(parts);
  const [top, foot] = [runs[0]?.above?.verdict, runs.at(-1)?.below];
  const isUnder = !top && isOutcome(foot);
  const isOver = top && (!foot || (isOutcome(top) && !isOutcome(foot)));
  return runs.flatMap(({ above, groups, below }) => {
    const isPastCount = groups.flatMap(({ numbers }) => numbers).length > (above?.count ?? Infinity);
    const over = isPastCount ? "unclear" : above?.verdict;
    const shared = isUnder ? below : isOver || !below || below === over ? over : "unclear";
    return groups.flatMap(({ numbers, verdict = shared }) => numbers.map((one) => ({ ...one, verdict })));
  });
}

function runsOf(parts: Part[]): Run[] {
  const runs: Run[] = [];
  let above: Remark | undefined;
  for (const part of parts) {
    const run = runs.at(-1);
    if (!("numbers" in part)) {
      if (run) run.below = combine(run.below, part.verdict);
      above = part;
    } else if (run && !run.below) run.groups.push(part);
    else runs.push({ above, groups: [part] });
  }
  return runs;
}

function isOutcome(verdict: Verdict | undefined): boolean {
  return verdict === "failed" || verdict === "delivered" || verdict === "pending";
}
