// PDFs of Letter size, as a form's file.

// A page's content that paints its quarters, each a colour as `quartersOf` names it.
export const quarters = (...colours) =>
  colours
    .map((colour, at) => {
      const levels = [...colour].map((level) => (level === "f" ? 1 : 0)).join(" ");
      return `${levels} rg ${(at % 2) * 306} ${at < 2 ? 396 : 0} 306 396 re f`;
    })
    .join(" ");

export const plain = (colour) => quarters(colour, colour, colour, colour);

// A page's content with these lines, in 10 points.
export const lines = (texts) =>
  `BT /F 10 Tf 13 TL 60 740 Td ${texts.map((text) => `(${text})'`).join(" ")} ET`;

export function pdf(contents, author = "SECRETMARK") {
  const kids = contents.map((_, at) => `${5 + 2 * at} 0 R`).join(" ");
  const font = "/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Times-Roman>>>>>>";
  const objects = [
    "<</Type/Catalog/Pages 2 0 R>>",
    `<</Type/Pages/MediaBox[0 0 612 792]/Count ${contents.length}/Kids[${kids}]${font}>>`,
    `<</Author(${author})>>`,
    ...contents.flatMap((content, at) => [
      `<</Length ${content.length}>>\nstream\n${content}\nendstream`,
      `<</Type/Page/Parent 2 0 R/Contents ${4 + 2 * at} 0 R>>`,
    ]),
  ];
  let file = "%PDF-1.4\n";
  let index = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  objects.forEach((object, at) => {
    index += `${String(file.length).padStart(10, "0")} 00000 n \n`;
    file += `${at + 1} 0 obj\n${object}\nendobj\n`;
  });
  const trailer = `trailer<</Root 1 0 R/Info 3 0 R/Size ${objects.length + 1}>>`;
  const bytes = Buffer.from(`${file}${index}${trailer}\nstartxref\n${file.length}\n%%EOF\n`);
  return { name: "memo.pdf", bytes };
}
