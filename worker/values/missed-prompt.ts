import type { DataNetwork } from "./networks";

/**
 * How a payer finds a payment prompt that did not show: the code to dial, and what to do in its menu.
 * Entries are given by name, since the networks renumber their menus.
 */
export const missedPromptSteps: Record<DataNetwork, { dial: string; steps: string[] }> = {
  MTN: {
    dial: "*170#",
    steps: ["Choose My Wallet, then My Approvals.", "Enter your PIN, choose this payment and approve it."],
  },
  Telecel: {
    dial: "*110#",
    steps: ["Look for approvals, under your account.", "Choose this payment and approve it with your PIN."],
  },
  AirtelTigo: {
    dial: "*110#",
    steps: ["Look for approvals, under your wallet.", "Choose this payment and approve it with your PIN."],
  },
};
