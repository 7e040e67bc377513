/** A refusal with a code that reaches the agent and the widget, such as `NOT_FOUND` or `FORBIDDEN`. */
export class AppError extends Error {
  override readonly name = "AppError";
  readonly code: string;
  /** Extra fields that the client gets beside `code` and `message`. */
  readonly details: Readonly<Record<string, unknown>>;

  constructor(code: string, message: string, details: Record<string, unknown> = {}) {
    super(message);
    this.code = code;
    this.details = details;
  }

  /**
   * Converts anything thrown. An error keeps its `code` unless that is a system error's; all others become `INTERNAL`.
   */
  static from(thrown: unknown): AppError {
    if (thrown instanceof AppError) return thrown;
    // Some services' clients throw plain objects.
    const { code, errno, hint, message, cause } = Object(thrown) as Record<string, unknown>;
    if (typeof message !== "string") return new AppError("INTERNAL", String(thrown));
    if (typeof code === "string" && errno === undefined && /^(?!ERR_)[a-z][a-z\d_]+$/i.test(code)) {
      return new AppError(code.toUpperCase(), message, typeof hint === "string" ? { hint } : {});
    }
    return new AppError("INTERNAL", cause instanceof Error ? `${message}: ${cause.message}` : message);
  }

  toJSON() {
    return { ...this.details, code: this.code, message: this.message };
  }
}
