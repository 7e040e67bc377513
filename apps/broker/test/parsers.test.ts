import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { HUMAN, newId, SYSTEM } from "@opal/core";
import { firstMatch, openBrokerStore, wordsOf } from "@opal/store";
import fc from "fast-check";
import { test as base, expect } from "vitest";
import { repositoryAt } from "../src/directory/repositories.ts";
import { renderDossier } from "../src/handoff/dossier.ts";
import { fragmentOf } from "../src/ledger/fragments.ts";
import { ledgerSearch } from "../src/ledger/searching.ts";
import { parseAddress } from "../src/links/addresses.ts";

fc.configureGlobal({ seed: 1 });

const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: vitest reads a fixture's dependencies from this pattern
  store: async ({}, use) => {
    const home = mkdtempSync(join(tmpdir(), "opal-"));
    const store = openBrokerStore(home, Date.now);
    await use(store);
    store.close();
    rmSync(home, { recursive: true });
  },
});

const madeOf = (units, limits = {}) => fc.string({ unit: fc.constantFrom(...units), ...limits });
const name = fc.stringMatching(/^[a-z][a-z0-9-]{0,8}$/);
const host = fc.oneof(fc.domain(), fc.ipV4(), fc.constantFrom("[::1]", "[fd00::a:1]"));
const port = fc.integer({ min: 1, max: 65535 });

test("a link's address gives back its parts, in one spelling and without its password", () => {
  const password = fc.string({ unit: "grapheme", minLength: 1 });
  fc.assert(
    fc.property(name, password, host, port, (user, password, host, port) => {
      const parts = { user, host: host.replace(/[[\]]/g, ""), port };
      const place = `${host}:${String(port).padStart(5, "0")}/`;
      expect(parseAddress(`SSH://${user}@${place}`)).toEqual({
        ...parts,
        scheme: "ssh",
        url: `ssh://${user}@${host}:${port}`,
      });
      expect(parseAddress(`nats://${user}:${encodeURIComponent(password)}@${place}`)).toEqual({
        ...parts,
        scheme: "nats",
        url: `nats://${user}@${host}:${port}`,
        password,
      });
    }),
  );
});

test("any other address is refused, or holds nothing but names", () => {
  const rest = madeOf([..."aaabbb0019@@::.-/ \n;$`%[]"], { maxLength: 6 });
  const property = fc.property(fc.constantFrom("ssh://", "nats://", "ssh://h:", "nats://u@"), rest, (start, rest) => {
    let address: ReturnType<typeof parseAddress>;
    try {
      address = parseAddress(start + rest);
    } catch (error) {
      return void expect(error.code).toBe("invalid_input");
    }
    for (const part of [address.host, address.user ?? "u"]) expect(part).toMatch(/^[\w:][\w.:@-]*$/);
    expect(address.port).not.toBe(0);
    expect(parseAddress(address.url)).toEqual({ ...address, password: undefined });
  });
  fc.assert(property, { numRuns: 1000, examples: [["ssh://h:", "0"]] });
});

test("every spelling of an origin is the same repository, and a path is none", () => {
  const path = fc.array(name, { minLength: 1, maxLength: 3 }).map((parts) => parts.join("/"));
  fc.assert(
    fc.property(host, port, path, fc.constantFrom("", "/", ".git", ".git/"), (host, port, path, end) => {
      const remote = [
        `git@${host}:`,
        `${host}:/`,
        `ssh://git@${host}:${port}/`,
        `git+ssh://${host}:/`,
        `https://me:p@ss@${host.toUpperCase()}/`,
      ];
      for (const start of remote) expect(repositoryAt(start + path + end)).toBe(`${host}/${path}`);
      for (const start of ["", "/", "../", "./a:", "file:///"])
        expect(repositoryAt(start + path + end)).toBeUndefined();
    }),
  );
});

test("no character can put the index's own syntax into a word", () => {
  const letters = Array.from({ length: 0x2_0000 }, (_, code) => String.fromCodePoint(code).toWellFormed());
  expect(wordsOf(letters.join(" ")).filter((word) => /[^a-z0-9\u0080-\u{10ffff}]/u.test(word))).toEqual([]);
});

test("words are the same in any case and composition, and are found where they stand", () => {
  const text = madeOf([...'aZ9éÉœßΣςйЁếกि分页が한🎉 _-/"*\n'], { maxLength: 30 });
  fc.assert(
    fc.property(text, (text) => {
      const words = wordsOf(text);
      for (const form of [text.normalize("NFD"), text.toUpperCase(), text.toLowerCase()])
        expect(wordsOf(form)).toEqual(words);
      for (const word of words) expect(wordsOf(text.slice(firstMatch(text, [[word]])))[0]).toBe(word);
    }),
  );
});

test("the cursors lead through every hit once, newest first, whatever arrives meanwhile", async ({ store }) => {
  const context = { store, peer: { caller: store.agents.byId(HUMAN.id), closed: new AbortController().signal } };
  const vocabulary = ["red", "OR", "NEAR", "分页", "_from_x"];
  const some = fc.subarray(vocabulary, { minLength: 1 });
  const sent = [];
  const send = (words) =>
    store.write(() => {
      const id = newId();
      store.messages.add({ id, senderId: SYSTEM.id, recipientId: HUMAN.id, kind: "notice", body: words.join('" (') });
      sent.unshift({ id, words });
    });
  const property = fc.asyncProperty(
    fc.array(some),
    some,
    fc.integer({ min: 3, max: 20 }),
    async (texts, query, limit) => {
      await Promise.all(texts.map(send));
      const expected = sent.filter(({ words }) => query.every((word) => words.includes(word))).map(({ id }) => id);
      const found = [];
      let cursor: string | undefined;
      do {
        const page = await ledgerSearch.run(context, { query: query.join("* "), limit, cursor });
        expect(page.hits).toHaveLength(Math.min(limit, expected.length - found.length));
        found.push(...page.hits.map(({ messageId }) => messageId));
        if (!cursor) await send(query);
        cursor = page.nextCursor;
        expect(Boolean(cursor)).toBe(found.length < expected.length);
      } while (cursor);
      expect(found).toEqual(expected);
    },
  );
  await fc.assert(property, { numRuns: 15 });
});

test("a text's fragments join to the text, and none begins inside a character", () => {
  const property = fc.property(madeOf([..."aé分🎉"], { minLength: 1 }), (unit) => {
    const bytes = Buffer.from(`é${unit.repeat(20_000 / unit.length)}`);
    let joined = "";
    for (let offset = 0; offset !== undefined; ) {
      const { text, nextOffset } = fragmentOf(bytes, offset);
      expect(Buffer.byteLength(text)).toBeLessThanOrEqual(16_384);
      [joined, offset] = [joined + text, nextOffset];
    }
    expect(joined).toBe(bytes.toString());
    for (const offset of [1, bytes.length + 1]) expect(() => fragmentOf(bytes, offset)).toThrow("offset:");
  });
  fc.assert(property, { numRuns: 30 });
});

test("in a path's pattern only * is special, and a relative one fits the end", async ({ store }) => {
  const part = madeOf([..."ab?[]^-\\%é"], { minLength: 1, maxLength: 2 });
  const property = fc.property(part, part, part, (folder, file, other) => {
    function fits(pattern, path) {
      const subscription = { id: "s", subscriberId: HUMAN.id, events: ["file_written"], project: null, agentId: null };
      store.subscriptions.add({ ...subscription, path: pattern, once: false, expiresAt: Number.MAX_SAFE_INTEGER });
      const { length } = store.subscriptions.live(path);
      store.subscriptions.remove("s");
      return length === 1;
    }
    const path = `/x/${folder}/${file}`;
    for (const pattern of [path, file, `./${folder}/${file}`, `${folder}/*`, `/*${file}`])
      expect(fits(pattern, path)).toBe(true);
    for (const pattern of [`/${folder}/${file}`, "x"]) expect(fits(pattern, path)).toBe(false);
    expect(fits(other, path)).toBe(other === file);
  });
  await store.write(() => fc.assert(property));
});

test("a dossier loses no word, and none of its texts can pass for a heading", () => {
  const text = madeOf(["\n", "\r\n", "\r", "\u2028", "\u0085", "\f", "Decisions:", "- ", "é"]).map(
    (rest) => `${rest}word`,
  );
  fc.assert(
    fc.property(text, text, text, text, (objective, summary, evidence, label) => {
      const references = [{ kind: "thread", target: objective, label }];
      const rendered = renderDossier({ objective, summary, results: [{ text: summary, evidence }], references });
      expect(rendered.match(/word/g)).toHaveLength(6);
      expect(rendered.split(/[\n\r\f\u0085\u2028]/).filter((line) => /^\S/.test(line))).toEqual([
        "Handoff dossier, version 1",
        "Objective:",
        "Summary:",
        "Results:",
        "References (not opened or checked by Opal):",
      ]);
    }),
  );
});
