/** Words that introduce an example, and then whatever of its list comes before the place in question. */
const INTRODUCTION =
  /(?:\be\.g\.|\b(?:for example|for instance|such as|like)\b|\bexamples?(?: \w+)?\**:)(?:[\s,:*]|`[^`]*`|\b(?:and|or)\b)*(?:`|\[[^\]]*\]\(<?|@)?$/i;

/** Whether what stands at an offset of a paragraph is offered as an example. */
export function isExample(paragraph: string, offset: number): boolean {
  return INTRODUCTION.test(paragraph.slice(Math.max(0, offset - 300), offset));
}
