import { Link } from "@remix-run/react";
import { Users } from "lucide-react";
import type { ReactElement } from "react";
import type { User } from "#domain/people/accounts";
import { realEmail } from "#values/email";
import { levelLabel } from "#values/levels";
import { NoRecords } from "../../ui/empty-state";
import { Money } from "../../ui/money";
import { type Column, Table } from "../../ui/table";
import { UserChangeButtons } from "./level-and-ban";
import { displayName } from "./user-name";
import { UserStatus } from "./user-status";

const COLUMNS: Column<User & { place: number }>[] = [
  { header: "#", cell: ({ place }) => place },
  {
    header: "Username",
    place: "title",
    cell: (user) => (
      <Link to={`/admin/users/${user.id}`} className="link row-link block wrap-anywhere lg:max-w-56">
        {displayName(user)}
      </Link>
    ),
  },
  { header: "Phone", place: "line", cell: ({ phone }) => phone },
  {
    header: "Email",
    cell: ({ email }) => <div className="wrap-anywhere lg:max-w-64">{realEmail(email)}</div>,
  },
  { header: "Level", place: "line", cell: levelLabel },
  {
    header: "Wallet",
    align: "right",
    place: "end",
    cell: ({ balancePesewas, debtPesewas }) =>
      debtPesewas > 0 ? (
        <span className="text-danger">
          Owes <Money pesewas={debtPesewas} />
        </span>
      ) : (
        <Money pesewas={balancePesewas} />
      ),
  },
  {
    header: "Status",
    place: "corner",
    cell: (user) => <UserStatus user={user} />,
  },
  { header: "Actions", place: "rareActions", cell: (user) => <UserChangeButtons user={user} /> },
];

export function UserTable({ users }: { users: User[] }): ReactElement {
  return (
    <Table
      label="Users"
      columns={COLUMNS}
      rows={users.map((user, index) => ({ ...user, place: index + 1 }))}
      rowKey={({ id }) => id}
      empty={<NoRecords icon={Users}>Nobody has this level and status. Try another filter.</NoRecords>}
    />
  );
}
