import type { ReactElement } from "react";
import type { StaffApprovals } from "#domain/money/top-ups";
import type { Grants } from "#domain/people/accounts";
import { formatCedis, plainCedis } from "#values/money";
import { KeptCheckbox } from "../../ui/checkbox";
import { Facts, LinkFact } from "../../ui/facts";
import { AmountField } from "../../ui/field";
import { SettingsGroup } from "../settings/settings-group";

type Props = { user: Grants; today: StaffApprovals | null };

/** On the page of one of the staff: what they may do beyond orders, and what they have approved today. */
export function StaffGrants({ user: { mayViewPayments, approvalLimitPesewas }, today }: Props): ReactElement {
  return (
    <SettingsGroup
      intent="grants"
      title="Staff permissions"
      fields={["dailyApprovalLimit"]}
      footer={
        today && (approvalLimitPesewas > 0 || today.approvedPesewas > 0) && <ApprovedToday {...today} />
      }
    >
      <KeptCheckbox
        name="mayViewPayments"
        label="Look up top-ups and payments"
        hint="Read only. They see no balances, costs, profit or exports."
        defaultChecked={mayViewPayments}
      />
      <AmountField
        name="dailyApprovalLimit"
        label="Approve top-ups, up to this total a day"
        hint="Empty for none. It includes looking up and declining. They cannot approve their own, but could a friend's, so allow only what you can afford to lose."
        defaultValue={approvalLimitPesewas > 0 ? plainCedis(approvalLimitPesewas) : ""}
      />
    </SettingsGroup>
  );
}

function ApprovedToday({ approvedPesewas, leftPesewas, approvals }: StaffApprovals): ReactElement {
  const summary = `Approved today: ${formatCedis(approvedPesewas)}, with ${formatCedis(leftPesewas)} left`;
  if (approvals.length === 0) return <p className="text-sm text-muted">Nothing approved today.</p>;
  return (
    <details>
      <summary className="cursor-pointer py-3 text-sm font-semibold">{summary}</summary>
      <Facts boxed>
        {approvals.map(({ reference, username, amountPesewas }) => (
          <LinkFact
            key={reference}
            label={formatCedis(amountPesewas)}
            to={`/admin/finance?q=${reference}`}
            text={`${username}, ${reference}`}
          />
        ))}
      </Facts>
    </details>
  );
}
