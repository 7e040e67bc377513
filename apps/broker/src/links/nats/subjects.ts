export const STREAM = "OPAL";

// The last token of each subject is the sender. The server lets a user publish only under its own name, so the sender
// cannot be forged.
export const subjects = {
  /** Carries batches of mail, which JetStream keeps until their host has stored them. */
  mail: (to: string, from: string) => `opal.mail.${to}.${from}`,
  /** Carries the bytes of the live sessions between brokers. */
  live: (to: string, from: string) => `opal.live.${to}.${from}`,
  beacon: (from: string) => `opal.beacon.${from}`,
};

export const senderOf = (subject: string) => subject.slice(subject.lastIndexOf(".") + 1);

export const inboxOf = (user: string) => `opal.inbox.${user}`;

/**
 * The permissions that a broker needs on the server. None of them lets it read another broker's mail or speak for it.
 */
export function permissionsOf(user: string) {
  const consumer = `${STREAM}.${user}`;
  return {
    publish: [
      subjects.mail("*", user),
      subjects.live("*", user),
      subjects.beacon(user),
      `$JS.API.STREAM.CREATE.${STREAM}`,
      `$JS.API.CONSUMER.CREATE.${consumer}.${subjects.mail(user, "*")}`,
      `$JS.API.CONSUMER.INFO.${consumer}`,
      `$JS.API.CONSUMER.MSG.NEXT.${consumer}`,
      `$JS.ACK.${consumer}.>`,
    ],
    subscribe: [subjects.live(user, "*"), subjects.beacon("*"), `${inboxOf(user)}.>`],
  };
}
