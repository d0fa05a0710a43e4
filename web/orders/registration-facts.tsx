import type { ReactElement } from "react";
import type { Registration } from "#domain/selling/orders";
import { Fact } from "../ui/facts";

type Props = { of: Registration; card?: string | undefined };

/** The person whom an AFA order registers. The card number is masked unless `card` is given. */
export function RegistrationFacts({ of, card }: Props): ReactElement {
  return (
    <>
      <Fact label="Full Name">{of.name}</Fact>
      <Fact label="Location">{of.location}</Fact>
      <Fact label="Ghana Card">{card ?? of.maskedCard ?? "Erased"}</Fact>
    </>
  );
}
