import type { ReactElement } from "react";
import type { User } from "#domain/people/accounts";
import { levelLabel } from "#values/levels";
import { formatPhone } from "#values/phone";
import { plural } from "#values/text";
import { Card } from "../../ui/card";
import { DateFact, Fact, Facts, LinkFact } from "../../ui/facts";
import { RowButton } from "../lists/list-parts";
import { fullName } from "./user-name";
import { UserStatus } from "./user-status";

export function UserAccount({
  user,
  specialPriceCount,
}: {
  user: User;
  specialPriceCount: number;
}): ReactElement {
  const isBanned = user.status === "Banned";
  return (
    <Card title="Account">
      <div className="-mt-2 mb-3">
        <Facts>
          {fullName(user) && <Fact label="Name">{fullName(user)}</Fact>}
          <LinkFact label="Phone" to={`tel:${user.phone}`} text={formatPhone(user.phone)} />
          <Fact label="Level">{levelLabel(user)}</Fact>
          <Fact label="Status">
            <UserStatus user={user} />
          </Fact>
          <DateFact label="Registered" at={user.createdAt} />
          <LinkFact
            label="Prices"
            to={`/admin/users/${user.id}/prices`}
            text={specialPriceCount > 0 ? plural(specialPriceCount, "special price") : "Set special prices"}
          />
        </Facts>
      </div>
      <div className="grid grid-cols-2 gap-2 *:first:col-span-2">
        <RowButton opens={{ change: "level" }} variant="soft">
          Change level
        </RowButton>
        <RowButton opens={{ change: "freeze" }} variant={user.isBuyingFrozen ? "soft" : "softDanger"}>
          {user.isBuyingFrozen ? "Unfreeze" : "Freeze"}
        </RowButton>
        <RowButton opens={{ change: "status" }} variant={isBanned ? "soft" : "softDanger"}>
          {isBanned ? "Unban" : "Ban"}
        </RowButton>
      </div>
    </Card>
  );
}
