import type { LucideIcon } from "lucide-react";
import type { WaitingWork } from "#domain/office/dashboard";
import { sumOf } from "#values/money";

/** What the domain allows the person who is signed in. It only chooses links: each route has its own guard. */
export type Access = { isAdmin: boolean; looksUpMoney: boolean };

export type Group = { label: string; icon: LucideIcon; sections: readonly Section[] };

export type Section = {
  label: string;
  to: string;
  /** Pages that belong to it, though their addresses do not start with its own. */
  covers?: readonly string[];
  icon: LucideIcon;
  /** One line on a phone. */
  description: string;
  /** Who sees its link. Without this, only a full Admin does. */
  isShown?: (access: Access) => boolean;
  /** What may wait there. Each has a line at the top of the dashboard, and their sum is its badge. */
  tasks?: readonly Task[];
};

type Task = { label: string; to: string; count: (work: WaitingWork) => number };

export const toAllStaff = (): boolean => true;
export const toMoneyStaff = (access: Access): boolean => access.looksUpMoney;

/** The groups with only the sections that this person may open. An empty group is left out. */
export function groupsFor(groups: readonly Group[], access: Access): Group[] {
  return groups
    .map((group) => ({
      ...group,
      sections: group.sections.filter(({ isShown }) => isShown?.(access) ?? access.isAdmin),
    }))
    .filter(({ sections }) => sections.length > 0);
}

export function sectionsOf(groups: readonly Group[]): Section[] {
  return groups.flatMap(({ sections }) => sections);
}

export function isAt({ to, covers = [] }: Section, pathname: string): boolean {
  return [to, ...covers].some((path) => `${pathname}/`.startsWith(`${path}/`));
}

/** The count on a badge for these sections, or null when nothing waits there. */
export function waitingIn(sections: readonly Section[], work: WaitingWork): string | null {
  return shownCount(sumOf(tasksOf(sections), ({ count }) => count(work)));
}

export function tasksOf(sections: readonly Section[]): Task[] {
  return sections.flatMap(({ tasks = [] }) => tasks);
}

export function shownCount(count: number): string | null {
  if (count === 0) return null;
  return count > 99 ? "99+" : String(count);
}
