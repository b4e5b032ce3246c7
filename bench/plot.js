// A bar for each figure that is a share of static's, with its target as a tick.
export function plot(figures) {
  const bars = figures.filter(({ work, least }) => least && work.includes("static"));
  const x = (share) => 290 + Math.round(share * 330);
  const rows = bars.map(
    ({ work, value, least }, index) => `<g transform="translate(0 ${30 + index * 22})">
<text x="282" y="12" text-anchor="end">${work.split(" / ")[0]}</text>
<rect x="${x(0)}" width="${x(value) - x(0)}" height="15" fill="#3a8f87"/>
<path d="M${x(least)} -2v19" stroke="#c0392b" stroke-width="2"/>
<text x="${x(Math.max(value, least)) + 6}" y="12">${value.toFixed(2)}</text></g>`,
  );
  return `<svg xmlns="http://www.w3.org/2000/svg" width="720" height="${40 + bars.length * 22}" font-family="sans-serif" font-size="12">
<rect width="100%" height="100%" fill="#fff"/>
<text x="290" y="18">Requests a second, as a share of a static file's. Red is the target.</text>
${rows.join("\n")}
</svg>
`;
}
