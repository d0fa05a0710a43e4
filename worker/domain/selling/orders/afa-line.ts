import type { Shop } from "#domain/kernel";
import { maskGhanaCard, parseBirthDate, parseGhanaCard } from "#values/identity";
import { afa } from "#values/networks";
import { parsePhone } from "#values/phone";
import { allOk, invalid, ok, type Result } from "#values/result";
import { parseText } from "#values/text";
import type { OrderLine, SealedAfa } from "./price-lines";

/** The person to register. */
export type AfaDetails = Record<"name" | "phone" | "card" | "dob" | "location", string>;

export type TypedAfaDetails = { [Field in keyof AfaDetails]?: string | undefined };

/** Parses and normalizes the five details, or refuses the first that is wrong. */
export function parseAfaDetails(typed: TypedAfaDetails, now: number): Result<AfaDetails> {
  return allOk({
    name: parseText(typed.name, { field: "name", label: "Full Name", maxLength: 100 }),
    phone: parsePhone(typed.phone ?? ""),
    card: parseGhanaCard(typed.card ?? ""),
    dob: parseBirthDate(typed.dob ?? "", now),
    location: parseText(typed.location, { field: "location", label: "Location", maxLength: 100 }),
  });
}

/** Builds an AFA registration's order line, which is handled like any other. The card number is encrypted. */
export function afaLine(
  { vault, now }: Shop,
  wanted: { offer: string; receiver?: string | undefined; details: TypedAfaDetails },
): Result<OrderLine> {
  const details = parseAfaDetails(
    { ...wanted.details, phone: wanted.details.phone || wanted.receiver },
    now(),
  );
  if (!details.ok) return details;
  const { name, phone, card, dob, location } = details.value;
  const receiver = parsePhone(wanted.receiver || phone, "receiver");
  if (!receiver.ok) return receiver;
  if (receiver.value !== phone) {
    return invalid("receiver", "The receiver must be the phone number that is being registered.");
  }
  const registration: SealedAfa = {
    name,
    location,
    maskedCard: maskGhanaCard(card),
    sealed: vault.seal(JSON.stringify({ card, dob })),
    fingerprint: vault.fingerprint(JSON.stringify(details.value)),
  };
  return ok({ network: afa, offer: wanted.offer, receiver: phone, registration });
}
