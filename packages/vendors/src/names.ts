// What help texts, messages and defaults say about the vendors, so that no app has to name one.
import { vendors } from "./registry.ts";
import type { Vendor } from "./vendor.ts";

const [first = "", second = ""] = vendors.keys();

/** The two vendors that Opal pairs when the user names none, and that its examples use. */
export const DEFAULT_PAIR = [first, second] as const;

/** The vendor that gets a task when its owner names none. It is never the owner's own. */
export const anotherVendorThan = (provider: string): string => (provider === second ? first : second);

/** Joins words as a sentence does: "a, b or c". */
export function inWords(words: string[], conjunction: "and" | "or" | "nor"): string {
  return words.length < 2 ? words.join("") : `${words.slice(0, -1).join(", ")} ${conjunction} ${words.at(-1)}`;
}

/** The names of the vendors that pass the test, such as those with a `terminal`. */
export const vendorNames = (test: (vendor: Vendor) => unknown = () => true): string[] =>
  [...vendors].flatMap(([name, vendor]) => (test(vendor) ? name : []));

/** A vendor's name for people. Any other provider goes by its own name. */
export const titleOf = (name: string): string => vendors.get(name)?.title ?? name;

/** The vendor that another program's spelling stands for. Any other name is returned as it is. */
export const canonicalName = (name: string): string => vendorNames(({ aliases }) => aliases?.includes(name))[0] ?? name;
