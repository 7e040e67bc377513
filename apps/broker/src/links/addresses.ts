import { OpalError } from "@opal/core";

const SSH = /^ssh:\/\/(?:(?<user>\w[\w.@-]*)@)?(?<host>\w[\w.-]*|\[[0-9a-f:]+\])(?::(?<port>\d{1,5}))?\/?$/i;
const NATS =
  /^nats:\/\/(?:(?<user>[^:@/]*)(?::(?<password>.*))?@)?(?<host>\w[\w.-]*|\[[0-9a-f:]+\])(?::(?<port>\d{1,5}))?\/?$/i;

/** The form of a NATS user's name, which is also used in subjects and as the name of a consumer. */
export const NATS_USER = /^[a-z0-9][\w-]{0,49}$/i;

export interface Address {
  /** The link's URL in its standard form, without the password. */
  url: string;
  scheme: "ssh" | "nats";
  host: string;
  port: number | undefined;
  user: string | undefined;
  password: string | undefined;
}

/** Parses a link's URL. The result holds nothing that a shell or `ssh` could take for an option or a command. */
export function parseAddress(text: string): Address {
  const scheme = SSH.test(text) ? "ssh" : "nats";
  const { user, password, host, port: digits } = (SSH.exec(text) ?? NATS.exec(text))?.groups ?? {};
  const port = digits ? Number(digits) : undefined;
  // The error does not quote the URL, which may hold a password.
  if (!host || port === 0 || (port ?? 0) > 65535)
    throw new OpalError("invalid_input", "url: must be ssh://[USER@]HOST[:PORT] or nats://USER@HOST[:PORT]", {
      hint: SSH.test(`ssh://${text}`) ? `Did you mean ssh://${text}?` : undefined,
    });
  if (scheme === "nats" && !NATS_USER.test(user ?? "")) {
    throw new OpalError(
      "invalid_input",
      "url: needs this machine's NATS user, of letters, digits, _ and -, as in nats://laptop@HOST",
      {
        hint: "`opal link users NAME...` prints the server's settings for them.",
      },
    );
  }
  return {
    url: `${scheme}://${user ? `${user}@` : ""}${host}${port ? `:${port}` : ""}`,
    scheme,
    host: host.replace(/^\[|\]$/g, ""),
    port,
    user,
    password:
      (password && new URLSearchParams(`p=${password.replace(/[+&]/g, encodeURIComponent)}`).get("p")) || undefined,
  };
}
