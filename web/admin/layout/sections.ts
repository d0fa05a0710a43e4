import {
  BookOpen,
  ChartColumn,
  Clock,
  CreditCard,
  HandCoins,
  History,
  Layers,
  type LucideIcon,
  Megaphone,
  MessageCircleWarning,
  MessageSquareText,
  Package,
  ReceiptText,
  Scale,
  Send,
  Smartphone,
  Store,
  Tags,
  TrendingUp,
  TriangleAlert,
  Truck,
  Users,
  Wallet,
} from "lucide-react";
import type { WaitingWork } from "#domain/office/dashboard";
import { sumOf } from "#values/money";

export type Section = {
  label: string;
  to: string;
  icon: LucideIcon;
  description: string;
  /** Whether it has a tab on every screen, or on a wide one. The rest are under "More". */
  tab?: "always" | "wide";
  /** Whether staff see its link. The route itself checks permission. */
  forStaff?: true;
  /** What may wait there for an admin. Each has a card at the top of the dashboard, and their sum is its badge. */
  tasks?: readonly Task[];
};

type Task = { label: string; to: string; count: (work: WaitingWork) => number };

/** The navigation and the dashboard's tiles are both drawn from this. */
const SECTIONS: readonly Section[] = [
  {
    label: "Products",
    to: "/admin/products",
    tab: "wide",
    icon: Package,
    description: "Set packages, prices and what is in stock.",
  },
  {
    label: "Orders",
    to: "/admin/orders",
    forStaff: true,
    tab: "always",
    icon: ReceiptText,
    description: "Process, complete or reject orders.",
    tasks: [
      { label: "Pending orders", to: "/admin/orders?status=pending", count: (work) => work.pendingOrders },
      {
        label: "Processing orders",
        to: "/admin/orders?status=processing",
        count: (work) => work.processingOrders,
      },
    ],
  },
  {
    label: "Batches",
    to: "/admin/batches",
    forStaff: true,
    icon: Layers,
    description: "Hand a network's waiting orders to a supplier at once.",
  },
  {
    label: "Topups",
    to: "/admin/finance",
    tab: "always",
    icon: Wallet,
    description: "Approve top-ups, and credit or debit a wallet.",
    tasks: [
      {
        label: "Top-ups to approve",
        to: "/admin/finance?status=pending",
        count: (work) => work.pendingTopUps,
      },
    ],
  },
  {
    label: "Needs attention",
    to: "/admin/attention",
    forStaff: true,
    tab: "always",
    icon: TriangleAlert,
    description: "Refusals, lost replies and odd payments.",
    tasks: [{ label: "Needs attention", to: "/admin/attention", count: (work) => work.incidents }],
  },
  {
    label: "Payments",
    to: "/admin/payments",
    tab: "wide",
    icon: CreditCard,
    description: "Paystack checkouts, refunds and disputes.",
  },
  {
    label: "Summary",
    to: "/admin/statistics",
    tab: "wide",
    icon: ChartColumn,
    description: "Sales, payments received and wallet funds.",
  },
  {
    label: "Users",
    to: "/admin/users",
    tab: "wide",
    icon: Users,
    description: "Find a user, change their level, or ban them.",
  },
  {
    label: "Stores",
    to: "/admin/stores",
    icon: Store,
    description: "Agents' stores, and the rules for guests and commission.",
  },
  {
    label: "Mobile money",
    to: "/admin/momo",
    icon: Smartphone,
    description: "Payments to review, and automatic credit.",
    tasks: [{ label: "Payments to review", to: "/admin/momo", count: (work) => work.momoToReview }],
  },
  {
    label: "Payouts",
    to: "/admin/payouts",
    icon: HandCoins,
    description: "Pay agents' earnings out to mobile money.",
    tasks: [{ label: "Payouts to approve", to: "/admin/payouts", count: (work) => work.waitingPayouts }],
  },
  {
    label: "Problems",
    to: "/admin/problems",
    icon: MessageCircleWarning,
    description: "Answer what buyers report, and close or refund.",
    tasks: [{ label: "Problems", to: "/admin/problems", count: (work) => work.openProblems }],
    forStaff: true,
  },
  {
    label: "Profit",
    to: "/admin/profit",
    icon: TrendingUp,
    description: "What each day, package and agent earned.",
  },
  {
    label: "Books",
    to: "/admin/books",
    icon: BookOpen,
    description: "Money in and out, and what users are owed.",
  },
  {
    label: "Weekly prices",
    to: "/admin/prices",
    icon: Tags,
    description: "Set a network's cost and prices per GB.",
  },
  {
    label: "Suppliers",
    to: "/admin/suppliers",
    icon: Truck,
    description: "Choose who delivers each network, and see balances.",
  },
  {
    label: "Supplier report",
    to: "/admin/supplier-report",
    icon: Scale,
    description: "Each supplier's orders, spend and speed by day.",
  },
  {
    label: "Messages",
    to: "/admin/messages",
    icon: MessageSquareText,
    description: "Choose which SMS are sent, and who hears of purchases.",
  },
  {
    label: "Telegram",
    to: "/admin/telegram",
    icon: Send,
    description: "The bot, your alerts and the shop's channel.",
  },
  {
    label: "Opening hours",
    to: "/admin/hours",
    icon: Clock,
    description: "Set the week's hours, or close the shop now.",
  },
  {
    label: "Other Info",
    to: "/admin/extras",
    icon: Megaphone,
    description: "The notice, mobile money, support and shop name.",
  },
  { label: "Audit log", to: "/admin/audit", icon: History, description: "Who did what, and when." },
];

export function sectionsFor(isStaff: boolean): Section[] {
  return SECTIONS.filter(({ forStaff }) => forStaff || !isStaff);
}

/** The count on a badge for these sections, or null when nothing waits there. */
export function waitingIn(sections: Section[], work: WaitingWork): string | null {
  return shownCount(sumOf(tasksOf(sections), ({ count }) => count(work)));
}

export function tasksOf(sections: Section[]): Task[] {
  return sections.flatMap(({ tasks = [] }) => tasks);
}

export function shownCount(count: number): string | null {
  if (count === 0) return null;
  return count > 99 ? "99+" : String(count);
}
