/** Makes a version 7 UUID. Consecutive ids sort close together in an index, so a commit writes few pages. */
export function newId(): string {
  const time = Date.now().toString(16).padStart(12, "0");
  return `${time.slice(0, 8)}-${time.slice(8)}-7${crypto.randomUUID().slice(15)}`;
}
