import type { ReactElement } from "react";
import { Select } from "../../ui/field";
import { SettingDialog } from "./action-form";
import { labelOf, type RouteProps } from "./route-list";

/** The fields for the first supplier and each backup, with their labels. */
const places = [
  ["supplier", "Delivered by"],
  ["backup1", "Backup"],
  ["backup2", "Second backup"],
  ["backup3", "Third backup"],
] as const;

export function RouteDialog({ route, suppliers }: RouteProps): ReactElement {
  const { network, choices } = route;
  const names = [...new Set([...choices, ...route.suppliers])];
  return (
    <SettingDialog title={`Who delivers ${network}?`} actionName="route" subject={{ network }}>
      <p className="text-sm text-muted">
        Each order goes to the first of these that can take it. A change also applies to orders that are
        waiting.
      </p>
      {places.slice(0, Math.max(1, names.length)).map(([field, label], place) => (
        <Select
          key={`${field} ${route.suppliers}`}
          name={field}
          label={label}
          defaultValue={route.suppliers[place] ?? ""}
          options={names.map((name) => [name, labelOf(suppliers, name)])}
        >
          <option value="">{place === 0 ? "By hand" : "None"}</option>
        </Select>
      ))}
    </SettingDialog>
  );
}
