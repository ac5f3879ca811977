// Double rules in arrays. MathJax would draw the second \hline on top of the first.

import BaseMethods from "@mathjax/src/js/input/tex/base/BaseMethods.js";

// It notes how many rows lie above each double rule.
export function horizontalRule(parser, name) {
  BaseMethods.HLine(parser, name);
  if (/^\s*\\hline/.test(parser.string.slice(parser.i))) {
    const { arraydef, table } = parser.stack.Top();
    arraydef["data-doubled"] = `${arraydef["data-doubled"] ?? ""} ${table.length}`.trim();
    parser.i = parser.string.indexOf(name, parser.i) + name.length;
  }
}

// Between rows, the stage draws a line of the style "double". At an edge, a further frame does.
export function doubleRules(table) {
  const doubled = table.attributes.get("data-doubled").split(" ").map(Number);
  const lines = table.attributes.get("rowlines").split(" ");
  const styled = lines.map((style, row) => (doubled.includes(row + 1) ? "double" : style));
  if (table.childNodes.length > 1 && lines.includes("solid")) {
    table.attributes.set("rowlines", styled.join(" "));
  }
  const edges = { 0: "top", [table.childNodes.length]: "bottom" };
  const notation = doubled.flatMap((row) => edges[row] ?? []).join(" ");
  if (notation) {
    const framed = table.Parent.isKind("menclose") ? table.Parent : table;
    const frame = table.factory.create("menclose", { notation, "data-padding": "0.13em" });
    framed.parent.replaceChild(frame, framed);
    frame.appendChild(framed);
    frame.inheritAttributesFrom(framed);
  }
}
