// What the shop asks of a supplier, and what each one sells.

export * from "./charges";
export * from "./listed-packages";
export * from "./package-lists";
export * from "./references";
export * from "./supplier";
