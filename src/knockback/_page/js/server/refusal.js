// Why a request was not done, and how that is put to the user.

/** @type {Map<string, string>} by a field's name, the label that it last had on the screen */
export const labelsSeen = new Map();

/** The server's error object. */
export class Refusal extends Error {
  /** @param {{message: string, field?: string | null, problem?: string, can_force?: boolean}} error */
  constructor({ message, field, problem, can_force }) {
    super(message);
    this.field = field;
    this.problem = problem;
    this.canForce = Boolean(can_force);
  }

  /** @param {string} path the end of a field's path, such as "obstacles[0].at_ft" */
  blames(path) {
    return `.${this.field}`.replace(/\[\d+\]$/, "").endsWith(`.${path}`);
  }

  /**
   * The message with no path in it.
   * @param {string | null} label of the field that it blames, if that is on the screen
   */
  worded(label = null) {
    const { problem, field, message } = this;
    if (!problem) return message;
    if (!/^\p{Ll}/u.test(problem)) return problem;
    const name = field?.match(/(\w+)(\[\d+\])*$/)?.[1] ?? "";
    const words = name.replace(/_(ft|in)$/, "").replaceAll("_", " ");
    return `${label ?? labelsSeen.get(name) ?? (name ? `The ${words}` : "That")} ${problem}`;
  }
}

/** No answer came. */
export class Silence extends Refusal {}

/**
 * What was caught, if it is a refusal. Anything else is a fault, and is thrown on.
 * @param {unknown} error
 */
export function refusalOf(error) {
  if (error instanceof Refusal) return error;
  throw error;
}
