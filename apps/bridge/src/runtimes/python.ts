import { createHash } from "node:crypto";
import { createWriteStream, rmSync } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { OpalError } from "@opal/core";
import { targetTriple } from "@opal/platform";
import { extract } from "tar";
import { EnvHttpProxyAgent, interceptors, request } from "undici";
import type { ArchiveChoice, InstallContext } from "./request.ts";

const RELEASES = "https://github.com/astral-sh/python-build-standalone/releases/download/{tag}";
const BUILD_TAG = "20260610";
const MAX_ARCHIVE_BYTES = 2 ** 30;

function archiveUrl(version: string, choice: ArchiveChoice): URL {
  const { buildTag = BUILD_TAG, platform = targetTriple(), flavor = "install_only_stripped", mirror } = choice;
  const name = encodeURIComponent(`cpython-${version}+${buildTag}-${platform}-${flavor}.tar.gz`);
  const folder = (mirror ?? RELEASES).replaceAll("{tag}", encodeURIComponent(buildTag)).replace(/\/+$/, "");
  const url = URL.parse(choice.url ?? `${folder}/${name}`);
  if (url && /^https?:$/.test(url.protocol)) return url;
  throw new OpalError("invalid_input", "The address of Python's archive or mirror is not an http or https URL.");
}

/** Downloads the URL into the file, and returns the file's SHA-256. */
async function download(url: URL, file: string, { env, onBytes }: InstallContext): Promise<string> {
  const proxy = env.http_proxy ?? env.HTTP_PROXY ?? "";
  const agent = new EnvHttpProxyAgent({
    httpProxy: proxy,
    httpsProxy: env.https_proxy ?? env.HTTPS_PROXY ?? proxy,
    noProxy: env.no_proxy ?? env.NO_PROXY ?? "",
    proxyTunnel: false,
  });
  const login = Buffer.from(decodeURIComponent(`${url.username}:${url.password}`)).toString("base64");
  const hash = createHash("sha256");
  try {
    const { statusCode, headers, body } = await request(url, {
      dispatcher: agent.compose(interceptors.redirect({ maxRedirections: 5 })),
      headers: url.username ? { authorization: `Basic ${login}` } : {},
      headersTimeout: 60_000,
      bodyTimeout: 60_000,
    });
    if (statusCode !== 200) {
      await body.dump();
      throw new Error(`the server answered ${statusCode}`);
    }
    const total = Number(headers["content-length"] ?? 0);
    async function* counted(chunks: AsyncIterable<Buffer>) {
      let done = 0;
      for await (const chunk of chunks) {
        done += chunk.length;
        if (Math.max(done, total) > MAX_ARCHIVE_BYTES) throw new Error("it is over the limit of 1 GiB");
        hash.update(chunk);
        if (total) onBytes?.(done, total);
        yield chunk;
      }
    }
    await pipeline(body, counted, createWriteStream(file));
    return hash.digest("hex");
  } finally {
    await agent.destroy();
  }
}

/** Unpacks a standalone Python into `build`. */
export async function installPython(
  build: string,
  version: string,
  choice: ArchiveChoice,
  context: InstallContext,
): Promise<void> {
  const url = archiveUrl(version, choice);
  const expected = choice.sha256?.trim().toLowerCase();
  if (expected !== undefined && !/^[\da-f]{64}$/.test(expected))
    throw new OpalError("invalid_input", "A SHA-256 has 64 hexadecimal digits.");
  // Messages show the URL without its password and its query, which may contain a signature.
  const shown = url.origin + url.pathname;
  const failure = (what: string) =>
    new OpalError("install_failed", `${shown} ${what}`, {
      hint: "Nothing was changed. Check the version, the mirror and the proxy, then try again.",
    });
  const file = join(build, "archive.tar.gz");
  context.onStep?.(`Downloading ${shown}`);
  const actual = await download(url, file, context).catch((error) => {
    throw failure(`could not be downloaded: ${OpalError.from(error).message}`);
  });
  if (expected && actual !== expected) throw failure(`has the SHA-256 ${actual}, not ${expected}.`);
  context.onStep?.(`Unpacking the archive, whose SHA-256 is ${actual}`);
  await extract({ file, cwd: build, strip: 1, strict: true, preserveOwner: false }).catch((error) => {
    throw failure(`could not be unpacked: ${OpalError.from(error).message}`);
  });
  rmSync(file);
}
