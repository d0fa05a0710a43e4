import { Link } from "@remix-run/react";
import { type ReactElement, useState } from "react";
import { identityKeptDays, parseBirthDate, parseGhanaCard } from "#values/identity";
import { afa } from "#values/networks";
import { parsePhone } from "#values/phone";
import type { Failure, FormValues } from "../forms/failure";
import { Form } from "../forms/form";
import { useRootData } from "../layout/root-data";
import { Field, PhoneField } from "../ui/field";
import { Money } from "../ui/money";
import { MethodChoice } from "./method-choice";
import { NetworkName } from "./network-look";
import { OfferSelect, WalletBalance } from "./offer-step";
import { ScriptsField } from "./pay-buttons";
import type { ShelfProduct } from "./product-card";

const FIELDS = ["name", "phone", "card", "dob", "location"];

type Props = Pick<ShelfProduct, "offers"> & {
  typed: FormValues;
  /** Why the stored details cannot be reviewed. */
  failure: Failure | null;
};

export function AfaFields({ offers, typed, failure }: Props): ReactElement {
  // Once the form is sent again, its own result replaces the loader's failure.
  const [isSent, setIsSent] = useState(false);
  const { shopName } = useRootData();
  const sole = offers.length === 1 ? offers[0] : undefined;
  // Agents register other people, so the browser must neither offer nor remember these.
  const field = (name: string) => ({ name, defaultValue: typed[name], autoComplete: "off", required: true });
  return (
    <Form
      fields={FIELDS}
      failure={isSent ? null : failure}
      onSubmit={() => setIsSent(true)}
      onSuccess={() => setIsSent(false)}
      movesMoney
      preventScrollReset
    >
      <ScriptsField />
      <p className="-mt-2 flex justify-between gap-3 font-semibold">
        <NetworkName network={afa} />
        {sole && <Money pesewas={sole.pricePesewas} />}
      </p>
      {sole ? (
        <input type="hidden" name="offer" value={sole.offer} />
      ) : (
        <OfferSelect offers={offers} chosen={typed.offer ?? ""} />
      )}
      <Field
        {...field("name")}
        label="Full Name"
        hint="Exactly as it is on the card."
        autoCapitalize="words"
      />
      <PhoneField
        {...field("phone")}
        label="Phone Number"
        placeholder="The MTN number to register"
        check={parsePhone}
      />
      <Field
        {...field("card")}
        label="Ghana Card"
        placeholder="GHA-000000000-0"
        autoCapitalize="characters"
        spellCheck={false}
        check={parseGhanaCard}
      />
      <div className="grid grid-cols-2 items-start gap-3">
        <Field
          {...field("dob")}
          label="Date of Birth"
          placeholder="DD/MM/YYYY"
          check={(text) => parseBirthDate(text, Date.now())}
        />
        <Field {...field("location")} label="Location" placeholder="Town or district" />
      </div>
      <p className="text-sm text-muted">
        {`${shopName} needs all five details and passes them to its supplier and to MTN, only to register this number. The card number and date of birth are stored encrypted, and erased ${identityKeptDays} days after the order ends. `}
        <Link to="/privacy" target="_blank" className="link scroll-mb-32 underline">
          Privacy policy
        </Link>
      </p>
      <WalletBalance />
      {/* Kept in view, except where a keyboard leaves so little room that it would cover the fields. */}
      <div className="-bottom-5 -my-2 bg-surface py-2 [@media(height>=38rem)]:sticky">
        <MethodChoice
          offers={offers}
          step="review"
          ready={({ offer, phone = "" }) => !!offer && parsePhone(phone).ok}
        />
      </div>
    </Form>
  );
}
