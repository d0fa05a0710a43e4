import { useLocation } from "@remix-run/react";
import { ListChecks } from "lucide-react";
import type { ReactElement } from "react";
import { setupPages } from "#values/setup";
import { ButtonLink } from "../../ui/button";

/** Shows on the pages to which the set-up list leads, the admin's own wallet among them. */
export function BackToSetup({ adminId }: { adminId: string }): ReactElement | null {
  const { pathname } = useLocation();
  if (![...Object.values(setupPages), `/admin/users/${adminId}`].includes(pathname)) return null;
  return (
    <ButtonLink to="/admin" variant="soft" size="small" className="mb-3 max-sm:w-full">
      <ListChecks size={18} />
      Back to the set-up list
    </ButtonLink>
  );
}
