// Beamer's commands. A formula is shown whole, so it is set as on the last of its overlays.

import { ParseUtil } from "@mathjax/src/js/input/tex/ParseUtil.js";

const tex = String.raw;
const OVERLAYS = /^\s*<([\d\s,+.()|:a-z-]+)>/;
const OVERLAID = "alert|structure|only|alt|uncover|(?:in)?visible|onslide|temporal|(?:text)?color";
const EVERY_OVERLAYS = new RegExp(tex`\\(?:${OVERLAID})\s*<([\d\s,-]+)>`, "g");

// Reads overlays such as <2-3,5>, if they come next, and says if they include the formula's last.
export function includesLast(parser) {
  const found = OVERLAYS.exec(parser.string.slice(parser.i));
  if (!found) return true;
  parser.i += found[0].length;
  const named = [...(parser.texParser ?? parser).configuration.mathItem.math.matchAll(EVERY_OVERLAYS)];
  const last = Math.max(...named.flatMap((one) => one[1].match(/\d+/g) ?? []));
  // A range that ends in no number is open, or counts from the last pause.
  const ends = found[1].split(",").map((range) => Number(range.split("-").at(-1)));
  return ends.some((end) => !end || end >= last);
}

// A command with that many arguments, and what it becomes within its overlays and outside them.
function overlaid(count, within, outside) {
  return (parser, name) => {
    const body = includesLast(parser) ? within : outside;
    const given = Array.from({ length: count }, () => parser.GetArgument(name));
    const rest = parser.string.slice(parser.i);
    parser.string = ParseUtil.addArgs(parser, ParseUtil.substituteArgs(parser, given, body), rest);
    parser.i = 0;
    ParseUtil.checkMaxMacros(parser);
  };
}

export const BEAMER = {
  alert: overlaid(1, tex`\textcolor{red}{#1}`, "#1"),
  structure: overlaid(1, tex`\textcolor{structure}{#1}`, "#1"),
  only: overlaid(1, "#1", ""),
  alt: overlaid(2, "#1", "#2"),
  temporal: overlaid(3, "#2", "#3"),
  uncover: overlaid(1, "#1", tex`\phantom{#1}`),
  visible: overlaid(1, "#1", tex`\phantom{#1}`),
  invisible: overlaid(1, tex`\phantom{#1}`, "#1"),
  onslide: (parser, name) => {
    const hasArgument = /^\s*(<[^>]*>)?\s*\{/.test(parser.string.slice(parser.i));
    (hasArgument ? BEAMER.uncover : includesLast)(parser, name);
  },
  pause: (parser) => {
    parser.i += /^(\[\d+\])?/.exec(parser.string.slice(parser.i))[0].length;
  },
};
