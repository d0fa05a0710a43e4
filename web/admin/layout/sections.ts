// Every page of the admin area, grouped by task. The sidebar, the phone's tabs and the dashboard are drawn from this.
import {
  BookOpen,
  Boxes,
  CalendarCheck,
  ChartColumn,
  ChartLine,
  Clock,
  CreditCard,
  FileSpreadsheet,
  HandCoins,
  History,
  Info,
  Layers,
  Megaphone,
  MessageCircleWarning,
  MessageSquareText,
  Package,
  Palette,
  Percent,
  Plug,
  ReceiptText,
  Scale,
  Send,
  Settings,
  Smartphone,
  Store,
  Tags,
  TrendingUp,
  TriangleAlert,
  Truck,
  UserRound,
  UserRoundPlus,
  Users,
  Wallet,
} from "lucide-react";
import { type Group, toAllStaff, toMoneyStaff } from "./section";

export const ORDERS: Group = {
  label: "Orders",
  icon: ReceiptText,
  sections: [
    {
      label: "Orders",
      to: "/admin/orders",
      icon: ReceiptText,
      description: "Process, complete or reject orders.",
      isShown: toAllStaff,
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
      icon: Layers,
      description: "Hand many orders to a supplier at once.",
      isShown: toAllStaff,
    },
    {
      label: "Needs attention",
      to: "/admin/attention",
      covers: ["/admin/reconcile"],
      icon: TriangleAlert,
      description: "Refusals, lost replies and odd payments.",
      isShown: toAllStaff,
      tasks: [{ label: "Needs attention", to: "/admin/attention", count: (work) => work.incidents }],
    },
    {
      label: "Problems",
      to: "/admin/problems",
      icon: MessageCircleWarning,
      description: "Answer what buyers report.",
      isShown: toAllStaff,
      tasks: [{ label: "Problems", to: "/admin/problems", count: (work) => work.openProblems }],
    },
  ],
};

export const MONEY: Group = {
  label: "Money",
  icon: Wallet,
  sections: [
    {
      label: "Topups",
      to: "/admin/finance",
      icon: Wallet,
      description: "Approve users' requests to fill a wallet.",
      isShown: toMoneyStaff,
      tasks: [
        {
          label: "Top-ups to approve",
          to: "/admin/finance?status=pending",
          count: (work) => work.pendingTopUps,
        },
      ],
    },
    {
      label: "MoMo texts",
      to: "/admin/momo",
      icon: Smartphone,
      description: "Money sent to the shop's own phone.",
      isShown: toMoneyStaff,
      tasks: [{ label: "MoMo texts to review", to: "/admin/momo", count: (work) => work.momoToReview }],
    },
    {
      label: "Paystack payments",
      to: "/admin/payments",
      covers: ["/admin/guest-refunds"],
      icon: CreditCard,
      description: "Online checkouts, refunds and disputes.",
      isShown: toMoneyStaff,
    },
    {
      label: "Payouts",
      to: "/admin/payouts",
      icon: HandCoins,
      description: "Send agents what their stores earned.",
      tasks: [{ label: "Payouts to approve", to: "/admin/payouts", count: (work) => work.waitingPayouts }],
    },
    {
      label: "Close the day",
      to: "/admin/close-day",
      icon: CalendarCheck,
      description: "Check that the day's money adds up.",
    },
  ],
};

export const PEOPLE: Group = {
  label: "People",
  icon: Users,
  sections: [
    {
      label: "Users",
      to: "/admin/users",
      icon: Users,
      description: "Wallets, levels, special prices and bans.",
    },
    {
      label: "Stores",
      to: "/admin/stores",
      icon: Store,
      description: "Agents' stores, and the rules for guests.",
    },
    {
      label: "Announcements",
      to: "/admin/announcements",
      icon: Megaphone,
      description: "Write to everyone, or to one level.",
    },
    {
      label: "Import users",
      to: "/admin/import-users",
      icon: UserRoundPlus,
      description: "Bring people over from another shop.",
    },
  ],
};

export const REPORTS: Group = {
  label: "Reports",
  icon: ChartLine,
  sections: [
    { label: "Overview", to: "/admin/overview", icon: ChartLine, description: "How the business is doing." },
    {
      label: "Summary",
      to: "/admin/statistics",
      icon: ChartColumn,
      description: "Sales, payments received and wallet funds.",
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
      description: "Money in and out, and what is owed.",
    },
    {
      label: "Supplier report",
      to: "/admin/supplier-report",
      icon: Scale,
      description: "Each supplier's orders, spend and speed.",
    },
    { label: "Audit log", to: "/admin/audit", icon: History, description: "Who did what, and when." },
  ],
};

export const SELLING: Group = {
  label: "Selling",
  icon: Boxes,
  sections: [
    {
      label: "Products",
      to: "/admin/products",
      icon: Package,
      description: "Packages, prices and what is in stock.",
    },
    {
      label: "Price list",
      to: "/admin/price-list",
      icon: FileSpreadsheet,
      description: "Paste or upload many prices at once.",
    },
    {
      label: "Weekly prices",
      to: "/admin/prices",
      icon: Tags,
      description: "Price a whole network by the GB.",
    },
    {
      label: "Suppliers",
      to: "/admin/suppliers",
      icon: Truck,
      description: "Who delivers each network, and balances.",
    },
    {
      label: "Opening hours",
      to: "/admin/hours",
      icon: Clock,
      description: "Set the week's hours, or close now.",
    },
  ],
};

export const SETTINGS: Group = {
  label: "Settings",
  icon: Settings,
  sections: [
    {
      label: "Connections",
      to: "/admin/connections",
      icon: Plug,
      description: "Keys for suppliers, Paystack and the rest.",
    },
    {
      label: "Payment settings",
      to: "/admin/payment-settings",
      icon: Percent,
      description: "Minimum top-up, card fee and accounts.",
    },
    {
      label: "Messages",
      to: "/admin/messages",
      icon: MessageSquareText,
      description: "Which SMS the shop sends by itself.",
    },
    {
      label: "Telegram",
      to: "/admin/telegram",
      icon: Send,
      description: "The bot, your alerts and the channel.",
    },
    { label: "Look", to: "/admin/look", icon: Palette, description: "Logo, colour, tagline and app icon." },
    {
      label: "Other Info",
      to: "/admin/extras",
      icon: Info,
      description: "The notice, MoMo number and support.",
    },
    {
      label: "Profile",
      to: "/admin/user-details",
      icon: UserRound,
      description: "Your password and two-step sign-in.",
      isShown: toAllStaff,
    },
  ],
};

export const GROUPS: readonly Group[] = [ORDERS, MONEY, PEOPLE, REPORTS, SELLING, SETTINGS];
