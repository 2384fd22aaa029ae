// Usage: node extract.mjs IN.pdf OUT.txt
// The text goes to a file, because pdf.js prints its warnings to standard output.
import { readFile, writeFile } from "node:fs/promises";
import { getDocument } from "pdfjs-dist/legacy/build/pdf.mjs";

const [source, out] = process.argv.slice(2);
const pdf = await getDocument({ data: new Uint8Array(await readFile(source)) }).promise;
const pages = [];
for (let number = 1; number <= pdf.numPages; number++) {
  const { items } = await (await pdf.getPage(number)).getTextContent();
  pages.push(items.map((item) => item.str + (item.hasEOL ? "\n" : "")).join(""));
}
await writeFile(out, pages.join("\n\n"));
