import { Link } from "@remix-run/react";
import type { ReactElement } from "react";
import type { Stoppages } from "#domain/office/dashboard";
import { Message } from "../../ui/message";

/** Warns of a closed shop, a paused network or a supplier that is down. Staff get no link, since they cannot open those pages. */
export function StoppageNotices(props: Stoppages & { isStaff: boolean }): ReactElement {
  const { closure, pausedNetworks, outages, isStaff } = props;
  const notice = (text: string, to: string, label: string): ReactElement => (
    <Message key={text} tone="warning" className="mb-4">
      {`${text} `}
      {!isStaff && (
        <Link to={to} className="whitespace-nowrap underline">
          {label}
        </Link>
      )}
    </Message>
  );
  return (
    <>
      {closure &&
        notice(
          `Buyers see: ${closure.message}`,
          "/admin/hours",
          closure.opensAt === null ? "Reopen it" : "Change the hours",
        )}
      {pausedNetworks.length > 0 &&
        notice(
          `Sending is paused for ${new Intl.ListFormat("en-GB").format(pausedNetworks)}. Buyers can still pay, and their orders wait.`,
          "/admin/suppliers",
          "Resume sending",
        )}
      {outages.map((text) => notice(text, "/admin/suppliers", "See suppliers"))}
    </>
  );
}
