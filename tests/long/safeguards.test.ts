import { expect, test } from "vitest";
import type { Patch } from "../../cli/checkout/bundle-simulation";
import { runSimulation } from "../simulation/run-simulation";

/** Any change to the shop deals each seed a new hand, so a few are tried. */
const maxSeeds = 8;

const removals: { safeguard: string; patch: Patch; broken: RegExp }[] = [
  {
    safeguard: "the checks that a balance is not negative",
    patch: { file: "migrations", from: /"balance(_after)?_pesewas" >= 0/g, to: '"id" is not null' },
    broken: /No wallet is negative/,
  },
  {
    safeguard: "the uniqueness of an idempotency key",
    patch: { file: "migrations", from: /,\s*PRIMARY KEY\(`scope`, `key`\)/, to: "" },
    broken: /A request acts once/,
  },
  {
    safeguard: "the uniqueness of an order's event numbers",
    patch: { file: "migrations", from: /UNIQUE (INDEX `order_events_once`)/, to: "$1" },
    broken:
      /bought twice|refunds a bundle|both bundle and refund|never both|acknowledged is lost|books|work drains/,
  },
  {
    safeguard: "the rule that a lost reply is no refusal",
    patch: {
      file: "worker/domain/fulfilment/delivery/attempts/next-state.ts",
      from: /case "unknown":\s+return state;/,
      to: 'case "unknown": return isOnlyCall ? "refused" : state;',
    },
    broken: /bought twice|refunds a bundle|never both/,
  },
  {
    safeguard: "the rule that an unknown order never passes to a backup",
    patch: {
      file: "worker/domain/fulfilment/delivery/attempts/next-state.ts",
      from: /case "not_found":/,
      to: 'case "not_found": return state === "unknown" ? "refused" : state;',
    },
    broken: /bought twice|refunds a bundle|never both/,
  },
  {
    safeguard: "the rule that DataMart's catch-all is no refusal",
    patch: {
      file: "worker/domain/fulfilment/delivery/attempts/next-state.ts",
      from: /case "unknown_upstream":/,
      to: 'case "unknown_upstream": return isOnlyCall ? "refused" : state;',
    },
    broken: /bought twice|refunds a bundle|never both/,
  },
  {
    safeguard: "the checks of a wallet's debt",
    patch: { file: "migrations", from: /CHECK\("debt_checks"[^)]*\)/g, to: "CHECK(1)" },
    broken: /debt|books/,
  },
  {
    safeguard: "the check that earnings are not overdrawn",
    patch: { file: "migrations", from: /CHECK\(available_pesewas >= 0\)/, to: "CHECK(1)" },
    broken: /No withdrawal overdraws/,
  },
  {
    safeguard: "the uniqueness of a payment's event numbers, which gives a guest's refund one outcome",
    patch: { file: "migrations", from: /UNIQUE (INDEX `payment_events_in_turn`)/, to: "$1" },
    broken: /guest|refund is|books|work drains/,
  },
  {
    safeguard: "the uniqueness of a payout's event numbers",
    patch: { file: "migrations", from: /PRIMARY KEY\(`payout_reference`, `number`\),/, to: "" },
    broken: /A payout/,
  },
  {
    safeguard: "the rule that a refund whose reply was lost is not repeated",
    patch: {
      file: "worker/domain/selling/checkout/guest-refunds/send.ts",
      from: /const answer = (await gateway\.refund\([^;]*);/,
      to: 'let answer = $1; if (answer.outcome === "unknown") answer = $1;',
    },
    broken: /A refund is asked for again only if it failed/,
  },
];

for (const { safeguard, patch, broken } of removals) {
  test(`the simulation fails without ${safeguard}`, async () => {
    let caught: string | undefined;
    for (let seed = 1; seed <= maxSeeds && !caught; seed++) {
      const { output } = await runSimulation({ seed, operations: 1000, patch });
      caught = /^✗ (seed .*? operations: [^:]*)/m.exec(output)?.[1];
    }
    console.log(`Without ${safeguard}: ${caught}`);
    expect(caught).toMatch(broken);
  });
}
