import fc from "fast-check";
import { expect, test } from "vitest";
import { linesOfText } from "#domain/selling/order-lists";
import { succeeded } from "#tests/results";
import { readReport } from "./read-report";

const numberAt = (place: number): string => `050${String(1_000_000 + place)}`;

/** In a report, `#F` stands for a number that must be ticked and `#N` for one that must not. */
function expectTicks(report: string): void {
  const wanted: [string, boolean][] = [];
  const text = report.replace(/#[FN]/g, (mark) => {
    wanted.push([numberAt(wanted.length), mark === "#F"]);
    return numberAt(wanted.length - 1);
  });
  const read = readReport(succeeded(linesOfText(text))).map(({ typed, verdict }) => [
    typed,
    verdict === "failed",
  ]);
  expect.soft(read, report).toEqual(wanted);
}

test.each(
  Object.entries({
    "a bare list is a list of failures": [
      "#F\n#F\n#F",
      "#F, #F and #F",
      "1. #F 5GB\n2. #F 10",
      "MTN\n• #F - 5gb\n• #F - 2gb",
      "Good morning boss, please check these numbers 🙏\n#F\n#F\nThanks",
      "Phone\tSize\n#F\t5\n#F\t10",
    ],
    "a heading holds until the next": [
      "Delivered: #N, #N,\n#N, #N\nFailed: #F",
      "Failed: #F, #F,\n#F\nDelivered: #N\n#N",
      "*Delivered:*\n#N\n#N\n\n*Not delivered:*\n\n#F\n\n#F",
      "Unsuccessful\n#F\nSuccessful (2)\n#N\n#N",
      "FAILED ❌\n#F\nDONE ✅\n#N",
      "❌\n#F\n#F\n✅\n#N",
      "Failed\n5GB\n#F\n10GB\n#F",
      "Failed:\n#F\nTopped up:\n#N",
      "Failed\n#F\nLanded\n#N",
      "all done\nthese bounced\n#F\n#F",
      "#N\n#N\nall done\nthese bounced\n#F",
      "all done\n#N\n#N\nthese bounced\n#F",
      "Report for Tuesday\nDelivered\n#N\nFailed\n#F\nWe will look into it",
      "Failed\n#F\n#F\nThe rest went through",
      "Not yet delivered:\n#N\nYet to be sent\n#N\nFailed:\n#F",
    ],
    "one line may hold several headings": [
      "Delivered: #N, #N Failed: #F, #F Pending: #N",
      "All done, these bounced: #F, #F",
      "Failed: #F. Delivered: #N.",
      "✅ 1. #N\n❌ 2. #F",
      "Failed: #F (wrong number), Delivered: #N",
      "Failed: #F, #F. The rest are done.",
    ],
    "words after a number speak for it alone": [
      "#N OK\n#N processed\n#N credited\n#N 👍\n#F failed",
      "#N ✅\n#N ✔️\n#F ❌",
      "#N delivered, #F failed, #N pending",
      "#F and #F were not delivered",
      "Sent\n#N\n#F failed\n#N",
      "Failed:\n#F\n#N delivered\n#F",
      "Failed:\n#F - barred\n#F (not eligible)",
      "Unfortunately #F failed",
      "All sent. #F bounced",
    ],
    "once a report speaks of outcomes, a number with none is not ticked": [
      "#N\n#F failed\n#N",
      "#N ✅\n#N\n#N ✅",
      "❌ #F\n#N\n❌ #F\n#N",
      "#F failed, #N",
      "#N not delivered yet\n#N",
    ],
    "an unknown word or mark is not failure": [
      "#N landed\n#N 🔥\n#N ayɛ yie",
      "#N +\n#N +",
      "Topped up\n#N\n#N",
      "Failed:\n#F\n#N landed",
      "Topped up: #N, #N failed",
      "All flopped except #N",
    ],
    "a portal's table is read by its status column": [
      "No\tCustomer\tPhone\tSize\tStatus\n1\tKofi Mensah\t#N\t5GB\tCompleted\n2\tAma Owusu\t#F\t2GB\tFailed\n3\tEsi\t#N\t1GB\t",
      "Phone,Name,Status,Error\n#N,Kofi,SUCCESS,\n#F,Ama,FAILED,Subscriber unknown\n#N,Esi,Fulfilled,",
      "Number\tStatus\tError\n#N\t\t\n#F\tFailed\tTimeout",
      "Phone,Size,Failed\n#N,5,0\n#N,5,1",
      "Failed | #F\n | #N",
      "Failed | #F | 5GB\nSuccess | #N | 5GB\nProcessing | #N | 1GB",
      "#F\t\t0\t5120\t0\tDELIVERY_FAILED\n#N\t\t0\t5120\t0\tIN_PROGRESS",
      "#F MTN 5GB GH₵ 22.50 05/03/2026 10:15 Failed\n#N MTN 5GB GH₵ 22.50 05/03/2026 10:16 Approved",
      "Phone: #F, Size: 5GB, Status: Failed\nPhone: #N, Size: 5GB, Status: Delivered",
    ],
    "a verdict may stand under a bare list": ["#F\n#F\nThese failed", "#N\n#N\nAll delivered"],
    "words that could belong to either neighbour tick neither": [
      "Tuesday\n#N\nFailed\n#N\nDelivered",
      "#N\nFailed\n#N\nDelivered\n#N",
      "Failed:\n#N\n\n#N\nDelivered",
      "Delivered: #N, #N failed",
      "#N\n#N\nFailed\n#N",
      "Failed #N #N delivered #N\n#N",
      "❌ #N ✅ #N",
      "#N failed #N ok",
      "#N went through but #N bounced",
      "Failed: #N landed, #N",
      "Phone: #N\nStatus: Failed\n\nPhone: #N\nStatus: Delivered",
      "#N\n#N\nfailed\n\n#N\n#N\ndelivered",
      "#N\n5GB\nCompleted\n#N\n5GB\nFailed\n#N\n2GB\nCompleted",
      "#N\nFailed\n#N\nDelivered\nFailed:\n#F",
      "Failed:\n#N. These went\n#N",
    ],
    "closing words can take a failure back": [
      "Failed: #N, #N\nThey have now been delivered",
      "Failed:\n#N\n#N\nUpdate: both delivered now",
      "#N failed\nResent, it has gone now",
      "Failed:\n#F\nSorry for the inconvenience",
    ],
    "an exception is the opposite of its rule": [
      "All went except #F and #F",
      "All done except these:\n#F\n#F",
      "Everything was delivered, apart from #F",
      "All successful\nexcept\n#F",
      "All done but these bounced\n#F",
      "None failed except #F",
      "All failed except #N",
      "None went through except #N",
      "All done but these are pending: #N",
    ],
    "a negation turns an outcome round": [
      "#F wasn’t delivered\n#F didn't go\n#F didnt go through\n#F could not be sent\n#F undelivered",
      "#F failed to deliver\n#F failed, not credited\n#F no go",
      "#N did not fail\n#N no error\n#N no problem\n#N don't refund",
      "#F has not been successfully delivered",
      "The following were not successful. Kindly verify them.\n#F",
      "Nothing failed\n#N",
      "Without errors:\n#N",
      "No failures:\n#N\n#N",
      "#N Failed: no",
    ],
    "a question, a guess or a second try is not failure": [
      "Did #N fail?",
      "#N failed?",
      "Failed:\n~#N~\n#F",
      "#N may have failed",
      "#N not sure it was delivered",
      "#N failed but landed",
      "#N failed, resent",
      "#N failed. Delivered on the second try",
      "Failed earlier, now delivered:\n#N",
      "Failed orders have been fixed:\n#N",
      "Previously failed:\n#N",
      "#N\n#N\nSome failed",
    ],
    "a count is not a heading for more numbers than it counts": [
      "Failed: 0\n#N\n#N",
      "Delivered: #N, #N\nFailed: 0",
      "#N\n#N\n0 failed",
      "#N\n#N\nFailed: none",
      "#N\n#N\none failed",
      "Delivered: 2, failed: 1\n#F",
      "Delivered: 2, failed: 1\n#N\n#N\n#N",
      "Failed (2):\n#F\n#F\n48 delivered",
      "This one failed: #F",
    ],
    "a copied chat is read sender by sender, and a sender is not a failure": [
      "[05/03, 10:15] +233 24 555 0000: #F\n[05/03, 10:16] +233 24 555 0000: #F",
      "[05/03, 10:15] Done Deal Data: Failed\n[05/03, 10:15] Done Deal Data: #F\n#F",
      "05/03/2026, 10:15 - +233 24 555 0000: all done\n05/03/2026, 10:16 - +233 24 555 0000: these bounced\n#F",
      "[05/03, 10:15] Hub: Failed: #F\n[05/03, 10:20] Me: #N 5\n#N 10",
      "[05/03, 10:15] Me: #N 5\n#N 10\n[05/03, 10:40] Hub: Done 👍",
      "[05/03, 10:15] Me: #N 5\n#N 10\n[05/03, 10:40] Hub: #N",
      "05/03/2026, 10:14 - +233 24 555 0000 joined using this group's invite link\n05/03/2026, 10:15 - Hub: #F failed",
    ],
  }),
)("%s", (_, reports) => {
  for (const report of reports) expectTicks(report);
});

const pick = fc.constantFrom;
const failedWord = pick("Failed", "FAILED ❌", "not delivered", "bounced", "didn't go", "Unsuccessful");
const otherWord = fc.oneof(
  pick("Delivered", "OK", "processed", "credited", "👍", "✅", "no errors", "pending", "not yet sent"),
  // Whatever suppliers write next.
  pick("Topped up", "landed", "🔥"),
  fc.stringMatching(/^z[a-z]{3,8}$/),
);
const group = fc.oneof(
  fc.record({ word: failedWord, isFailed: fc.constant(true), count: fc.integer({ min: 1, max: 4 }) }),
  fc.record({ word: otherWord, isFailed: fc.constant(false), count: fc.integer({ min: 1, max: 4 }) }),
);
/** Such a report is too easily misread, so it need not be ticked. */
const outcomeUnder = (word: string, numbers: string[]): string => `${numbers.join("\n")}\n${word}`;
const layouts: ((word: string, numbers: string[]) => string)[] = [
  (word, numbers) => `${word}:\n${numbers.join("\n")}`,
  (word, numbers) => `*${word}*\n${numbers.join("\n")}`,
  (word, numbers) => `${word} (${numbers.length})\n${numbers.join(", ")}`,
  (word, numbers) => `${word}: ${numbers.join(",\n")}`,
  outcomeUnder,
  (word, numbers) => `${numbers.join(", ")} ${word}`,
  (word, numbers) => numbers.map((number) => `${number} - ${word}`).join("\n"),
  (word, numbers) => numbers.map((number) => `Kofi Mensah\t${number}\t${word}`).join("\n"),
];
const report = fc.record({
  groups: fc.array(group, { minLength: 1, maxLength: 5 }),
  layout: pick(...layouts),
  size: pick("", " 5GB", " 10"),
  gap: pick("\n", "\n\n", "\r\n"),
  stamp: pick("", "[05/03, 10:15] +233 24 555 0000: ", "05/03/2026, 10:15 - Data Hub: "),
  opening: pick("", "Good morning boss", "Tuesday's run"),
  closing: pick("", "Thanks", "We close at six"),
});

test("no number is ticked unless its report calls it failed, and most that it does are", () => {
  const failures = { written: 0, ticked: 0 };
  fc.assert(
    fc.property(report, ({ groups, layout, size, gap, stamp, opening, closing }) => {
      const failed: string[] = [];
      const all: string[] = [];
      const blocks = groups.map(({ word, isFailed, count }) => {
        const numbers = Array.from({ length: count }, (_, place) => numberAt(all.length + place));
        all.push(...numbers);
        if (isFailed) failed.push(...numbers);
        return layout(
          word,
          numbers.map((number) => number + size),
        );
      });
      const text = [opening, ...blocks, closing].flatMap((block) => (block ? stamp + block : [])).join(gap);
      const read = readReport(succeeded(linesOfText(text)));
      const ticked = read.filter(({ verdict }) => verdict === "failed").map(({ typed }) => typed);
      expect(
        read.map(({ typed }) => typed),
        text,
      ).toEqual(all);
      expect(failed, text).toEqual(expect.arrayContaining(ticked));
      if (layout === outcomeUnder) return;
      failures.written += failed.length;
      failures.ticked += ticked.length;
    }),
    { seed: 13, numRuns: 2000 },
  );
  expect(failures.ticked / failures.written).toBeGreaterThan(0.9);
});
