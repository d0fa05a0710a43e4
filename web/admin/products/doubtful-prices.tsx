import { Link } from "@remix-run/react";
import type { ReactElement } from "react";
import type { DoubtfulPrices } from "#domain/selling/catalog";
import { plural } from "#values/text";
import { Message } from "../../ui/message";

/** Keeps the warning shorter than a phone's screen. */
const MAX_SHOWN = 5;

type Props = { users: DoubtfulPrices[]; className?: string };

/** The users whose special prices the shop's costs or prices have passed. */
export function DoubtfulPricesWarning({ users, className }: Props): ReactElement | null {
  if (users.length === 0) return null;
  return (
    <Message tone="warning" className={className}>
      Special prices do not move with the others. Check these:
      <ul className="mt-1 grid gap-1 font-normal wrap-anywhere">
        {users.slice(0, MAX_SHOWN).map(({ userId, username, count, example }) => (
          <li key={userId}>
            <Link to={`/admin/users/${userId}/prices`} className="font-semibold underline">
              {username}
            </Link>
            , {example} {count > 1 && `And ${count - 1} more.`}
          </li>
        ))}
        {users.length > MAX_SHOWN && <li>And {plural(users.length - MAX_SHOWN, "more user")}.</li>}
      </ul>
    </Message>
  );
}
