import { sendLinkBySms } from "#domain/messaging/messages";
import {
  correctGuestOrder,
  type GuestOrder,
  promptAgain,
  reportGuestProblem,
  submitGuestCode,
  takeGuestRefund,
} from "#domain/selling/guests";
import { parsePhone, prefixWarning } from "#values/phone";
import { invalid, type Result } from "#values/result";
import type { Visit } from "../../http/route.server";
import type { Fields } from "../http/route.server";

/** Does what one of the tracking page's forms asks. */
export async function perform(
  { shop, context }: Visit,
  token: string,
  fields: Fields,
): Promise<Result<unknown>> {
  const { payerPhone, payerNetwork, receiver = "", refund } = fields;
  switch (fields.intent) {
    case "code":
      return submitGuestCode(shop, token, fields.code ?? "");
    case "retry": {
      const after = Number(fields.after);
      return promptAgain(shop, token, { after, payerPhone, payerNetwork, address: context.address });
    }
    case "correct":
      return correctGuestOrder(shop, token, { receiver, refund });
    case "refund":
      return takeGuestRefund(shop, token);
    case "problem":
      return reportGuestProblem(shop, token, fields.message ?? "", fields.cause);
    case "send-link":
      return sendLinkBySms(shop, { token });
    default:
      return invalid("intent", "The form could not be read. Please try again.");
  }
}

/** A corrected number that looks like another network's is asked about once, and sent the second time. */
export function newWarning({ network }: GuestOrder, fields: Fields): Fields | undefined {
  const phone = parsePhone(fields.receiver ?? "");
  if (fields.intent !== "correct" || !phone.ok || fields.warnedOf === phone.value) return undefined;
  const warning = prefixWarning(phone.value, network);
  return warning ? { warning, warnedOf: phone.value } : undefined;
}
