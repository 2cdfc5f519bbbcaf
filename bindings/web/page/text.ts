/** Tells a change to a text from its replacement. */

/** Whether half or more of the text is gone, counting all that lies between the first and the last change. */
export function replacesMost(before: string, after: string): boolean {
  const shorter = Math.min(before.length, after.length);
  let start = 0;
  while (start < shorter && before[start] === after[start]) start += 1;
  let end = 0;
  while (start + end < shorter && before.at(-1 - end) === after.at(-1 - end)) end += 1;
  return (start + end) * 2 <= before.length;
}
