/** Helpers for plain text. */

/** The parts of a message, which has semicolons between them. One within quotes is the user's own. */
export function clauses(message: string | null): string[] {
  return (message?.match(/(?:"[^"]*"|(?!; ).)+/gs) ?? []).map((clause) => clause.trim());
}

/** Whether half or more of the text is gone, counting all that lies between the first and the last change. */
export function replacesMost(before: string, after: string): boolean {
  const shorter = Math.min(before.length, after.length);
  let start = 0;
  while (start < shorter && before[start] === after[start]) start += 1;
  let end = 0;
  while (start + end < shorter && before.at(-1 - end) === after.at(-1 - end)) end += 1;
  return (start + end) * 2 <= before.length;
}
