import type { Finding } from "#domain/fulfilment/delivery";

export const FINDING_NAMES = ["delivered", "send_again", "not_bought"] as const;

type Wording = {
  /** The supplier's answer, as its button words it. */
  label: string;
  /** Begins the confirming button, before the number of orders. */
  verb: string;
  warning: string;
  /** Follows the number of orders, once it is done. */
  done: string;
};

export const FINDINGS: Record<Finding, Wording> = {
  delivered: {
    label: "Delivered",
    verb: "Complete",
    warning: "Each is completed and its buyer is told. This is final.",
    done: "completed",
  },
  send_again: {
    label: "Not bought: send again",
    verb: "Send",
    warning:
      "Each is bought again, from the first supplier on its route that is working. If the first try does arrive, the shop pays twice.",
    done: "marked as not bought, to be sent again",
  },
  not_bought: {
    label: "Not bought: I will decide",
    verb: "Release",
    warning:
      "Each waits under Needs attention for you to retry it, take it by hand or reject it. If the first try does arrive after that, the shop pays twice.",
    done: "marked as not bought, for you to decide under Needs attention",
  },
};
