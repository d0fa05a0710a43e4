import type { ReactElement } from "react";
import { ButtonLink } from "../ui/button";

export function StatementLink(): ReactElement {
  return (
    <ButtonLink to="/home/statement" variant="secondary" size="small">
      Wallet statement
    </ButtonLink>
  );
}
