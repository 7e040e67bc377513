import type { Vendor, VendorBasics } from "./vendor.ts";
import * as listed from "./vendor-list.ts";

/** Every vendor by name, including those that Opal cannot start. */
export const allVendors: ReadonlyMap<string, VendorBasics> = new Map(
  Object.entries(listed).sort(([, one], [, other]) => one.order - other.order),
);

/** The vendors that have a driver, and so are providers, by name. */
export const vendors: ReadonlyMap<string, Vendor> = new Map(
  [...allVendors].filter((entry): entry is [string, Vendor] => "driver" in entry[1]),
);
