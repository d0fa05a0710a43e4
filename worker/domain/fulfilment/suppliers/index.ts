// What the shop asks of a supplier, and what each one sells.

export * from "./listed-packages";
export * from "./supplier";
