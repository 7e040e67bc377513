// The kit validates input before it gets here. The service keeps the state and its rules.
const CODES = { 404: "NOT_FOUND", 412: "VERSION_CONFLICT", 422: "VALIDATION_ERROR" };

const failure = (code, message) => Object.assign(new Error(message), { code });

async function request(method, path, { body, expectedVersion } = {}) {
  const service = process.env.STOCK_URL ?? "http://127.0.0.1:7410";
  const response = await fetch(service + path, {
    method,
    headers: expectedVersion === undefined ? {} : { "if-match": `"${expectedVersion}"` },
    body: body && JSON.stringify(body),
    signal: AbortSignal.timeout(10_000),
  }).catch(() => {
    throw failure("DEPENDENCY_UNAVAILABLE", `Nothing answers at ${service}. Start it with \`node service.mjs\`.`);
  });
  const data = await response.json();
  if (!response.ok) throw failure(CODES[response.status] ?? "DEPENDENCY_UNAVAILABLE", data.error);
  return { data, version: Number(JSON.parse(response.headers.get("etag"))) };
}

export function createApplicationAdapter() {
  const unsupported = async () => {
    throw failure("UNSUPPORTED", "The stock service has no batches and no audit.");
  };
  return {
    // The kit refuses previews, batches and audit queries, since they are not claimed here.
    getCapabilities: async () => ({ supports: { optimisticConcurrency: true } }),
    async getState({ projectDir }) {
      const { data: items, version } = await request("GET", "/items");
      return { projectDir, state: { version, items } };
    },
    async executeAction({ action, input, expectedVersion, mutationId = crypto.randomUUID() }) {
      if (action === "list_items") {
        const { data: items, version } = await request("GET", "/items", { expectedVersion });
        return { items, beforeVersion: version, afterVersion: version };
      }
      const [method, body] = action === "remove_item" ? ["DELETE"] : ["PATCH", { change: input.change }];
      const path = `/items/${encodeURIComponent(input.sku)}`;
      const { data: item, version } = await request(method, path, { body, expectedVersion });
      return { item, mutationId, beforeVersion: version - 1, afterVersion: version };
    },
    applyOperations: unsupported,
    getEvents: unsupported,
  };
}
