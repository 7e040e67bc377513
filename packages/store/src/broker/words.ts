/** Scripts in which a word need not end at a space. Each of their characters is indexed alone, and found in sequence. */
const UNSPACED = "\\p{scx=Han}\\p{scx=Hira}\\p{scx=Kana}\\p{sc=Hang}\\p{sc=Thai}\\p{sc=Laoo}\\p{sc=Khmr}\\p{sc=Mymr}";
const WORD = new RegExp(
  [
    `(?:[a-zA-Z0-9]|(?![${UNSPACED}])[\\p{L}\\p{N}])(?:[a-zA-Z0-9]|\\p{M}|(?![${UNSPACED}])[\\p{L}\\p{N}])*`,
    // A Korean syllable in its decomposed form.
    "[\\u1100-\\u115f][\\u1160-\\u11ff]+",
    "[\\p{L}\\p{N}][\\p{M}\\uff9e\\uff9f]*",
    "\\p{Extended_Pictographic}",
  ].join("|"),
  "gu",
);

/** The marks that a search ignores. Those of Hindi or Japanese are kept, because they make a different letter. */
const ACCENTS = /[\u0300-\u036f]|[\u0591-\u05c7]|[\u064b-\u065f]|\p{Variation_Selector}|[\p{P}\p{Z}\p{Sm}]/gu;
/** Letters that Unicode does not take apart. */
const PLAIN: Record<string, string> = { œ: "oe", æ: "ae", ø: "o", ł: "l", đ: "d", ß: "ss" };

function fold(word: string): string {
  if (/^\w+$/.test(word)) return word.toLowerCase();
  return word
    .normalize("NFKD")
    .replace(ACCENTS, "")
    .toUpperCase()
    .toLowerCase()
    .replace(/[œæøłđß]/g, (letter) => PLAIN[letter] ?? letter)
    .normalize("NFC");
}

/**
 * Splits a text into the words that the index holds, without case or accents. The only ASCII in a word is letters and
 * digits.
 */
export function wordsOf(text: string): string[] {
  return (text.match(WORD) ?? []).map(fold).filter(Boolean);
}

/** Where in `text` the first of these sequences of words begins, in UTF-16 units. */
export function firstMatch(text: string, phrases: string[][]): number {
  if (!phrases.length) return 0;
  const seen: { word: string; index: number }[] = [];
  for (const { 0: written, index } of text.matchAll(WORD)) {
    const word = fold(written);
    if (word) seen.push({ word, index });
    const found = phrases.find((phrase) => phrase.every((each, at) => seen.at(at - phrase.length)?.word === each));
    if (found) return seen.at(-found.length)?.index ?? 0;
  }
  return 0;
}
