// The admin's one search box, which looks in every list at once.

export { type Found, type Matches, searchShop } from "./search-shop";
