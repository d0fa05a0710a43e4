// What an admin sees of one user.

export { getUserOverview, type UserOverview } from "./get-overview";
